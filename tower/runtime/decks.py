"""The decks that the menu can choose between."""

import logging
from pathlib import Path

from msgspec.structs import replace

from tower.cards.faces import Faces
from tower.cards.folder import MANIFEST, load_deck
from tower.config import reader
from tower.errors import UserError
from tower.play.options import DeckChoice, Memory, Options

_log = logging.getLogger(__name__)


def decks_beside(config_path: Path | None) -> tuple[str, ...]:
    """The deck folders in the folder "decks" beside the config file."""
    shelf = (config_path or reader.DEFAULT_PATH).absolute().with_name("decks")
    return tuple(sorted((str(file.parent) for file in shelf.glob(f"*/{MANIFEST}")), key=str.casefold))


def try_deck(choice: DeckChoice) -> Faces | None:
    try:
        return load_deck(Path(choice.folder) if choice.folder else None, choice.symbols)
    except (UserError, OSError) as error:
        _log.warning("%s", error)
        return None


def first_deck(configured: Options, remembered: Memory) -> tuple[Faces, Memory]:
    """The deck that was last chosen in the menu. If that has gone, the config file's, which must load."""
    options = remembered.options
    if options.deck_choice != configured.deck_choice and (faces := try_deck(options.deck_choice)):
        return faces, remembered
    options = replace(options, deck=configured.deck, symbols=configured.symbols)
    return load_deck(options.deck_path, options.symbols), replace(remembered, options=options)
