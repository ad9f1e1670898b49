"""From a folder of pictures to a deck folder."""

import itertools
import re
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from games.deck import Symbol, fold
from games.plane import SYMBOL_COUNTS, cards_for
from tower.cards.folder import LONGEST_NAME, VERSION, Manifest, picture_name
from tower.deckmaker.cutout import cut_out, ink_of
from tower.deckmaker.outline import trace
from tower.deckmaker.packer import pack
from tower.deckmaker.picture import SUFFIXES, UnusableError, read_picture
from tower.deckmaker.writer import LITTER, new_deck
from tower.errors import UserError

MOST_FILES = 500
_HIDDEN = re.compile(r"(?i)\..*|\$RECYCLE\.BIN|System Volume Information")


@dataclass(frozen=True)
class Found:
    file: Path
    name: str
    picture: Image.Image
    thumbnail: NDArray[np.int16]


@dataclass
class Selection:
    used: list[Found] = field(default_factory=list)
    left_out: dict[Path, str] = field(default_factory=dict)  # and why
    usable: int = 0

    @property
    def next_size(self) -> int | None:
        return next((count for count in SYMBOL_COUNTS if count > self.usable), None)


def list_files(folder: Path) -> list[Path]:
    """Everything but litter and hidden files, with "2.png" before "10.png"."""
    wanted = (f for f in folder.iterdir() if not (_HIDDEN.fullmatch(f.name) or LITTER.fullmatch(f.name)))
    files = list(itertools.islice(wanted, MOST_FILES + 1))
    if len(files) > MOST_FILES:
        raise UserError(f"{folder} holds over {MOST_FILES} files. Copy those that you want to a new folder.")
    return sorted(files, key=lambda file: (re.sub(r"\d+", lambda n: n[0].zfill(20), fold(file.stem)), file))


def select(files: Sequence[Path], on_file: Callable[[], None]) -> Selection:
    """The pictures for the largest deck that these files allow, first come first served."""
    selection = Selection()
    for file in files:
        try:
            selection.used.append(_admit(file, selection.used))
        except UnusableError as reason:
            selection.left_out[file] = str(reason)
        on_file()
    selection.usable = len(selection.used)
    count = max((count for count in SYMBOL_COUNTS if count <= selection.usable), default=selection.usable)
    selection.left_out |= {spare.file: f"not needed for {count} symbols" for spare in selection.used[count:]}
    del selection.used[count:]
    return selection


def make_deck(found: Sequence[Found], folder: Path, seed: int, on_stage: Callable[[], None]) -> Manifest:
    outlines = [trace(ink_of(one.picture)) for one in found]
    on_stage()
    cards = pack(outlines, cards_for(len(found)), seed, on_stage)
    manifest = Manifest(VERSION, tuple(Symbol(one.name) for one in found), cards)
    with new_deck(folder, manifest) as draft:
        for symbol, one in enumerate(found):
            one.picture.save(draft / picture_name(symbol), compress_type=zlib.Z_RLE)
    return manifest


def _admit(file: Path, others: Sequence[Found]) -> Found:
    if file.is_dir():
        raise UnusableError("a folder; move its pictures up beside the others")
    if file.suffix.lower() not in SUFFIXES or not file.is_file():
        raise UnusableError("not a PNG, JPEG, WebP, GIF or SVG file")
    if len(others) == SYMBOL_COUNTS[-1]:
        raise UnusableError(f"not needed for {len(others)} symbols")
    picture = read_picture(file)
    small = np.asarray(picture.convert("RGBa").resize((32, 32), reducing_gap=3), np.int16)
    thumbnail = small[..., :3] + 255 - small[..., 3:]  # on white
    for other in others:
        if _is_copy(thumbnail, other.thumbnail):
            raise UnusableError(f"a duplicate of {other.file.name}")
    return Found(file, _name(file, {fold(other.name) for other in others}), cut_out(picture), thumbnail)


def _is_copy(thumbnail: NDArray[np.int16], other: NDArray[np.int16]) -> bool:
    """Resizing and recompressing change a thumbnail by a share of its contrast, which fine lines lack."""
    difference = np.abs(thumbnail - other)
    return bool(difference.mean() <= 1.5 and difference.max() <= 4 + np.ptp(thumbnail, (0, 1)).max() / 10)


def _name(file: Path, taken: set[str]) -> str:
    """The file's name as a player would say it, numbered if another picture has it already."""
    letters = unicodedata.normalize("NFC", file.stem)  # macOS keeps accents apart from their letters
    spaced = "".join(" " if c == "_" or unicodedata.category(c) in ("Cc", "Cs") else c for c in letters)
    name = " ".join(spaced.split()) or "picture"
    endings = itertools.chain([""], (f" {n}" for n in itertools.count(2)))
    names = (name[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if fold(name) not in taken)
