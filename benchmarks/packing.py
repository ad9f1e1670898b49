"""How well cards are packed: `python -m benchmarks.packing [DECK_FOLDER...]`.

With no folder it measures the built-in decks, and decks that `tower deck make` packs from OpenMoji PNGs.
Each symbol is drawn by itself at its place on a 1000 px card. Pixels that are at least half opaque are ink,
and OpenCV measures them, so none of the packer's own geometry is trusted. Lengths are in card diameters.
"""

import math
import random
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pygame

from tower.cards.art import Drawing
from tower.cards.faces import Faces
from tower.cards.folder import BUILT_IN_SIZES, built_in_svg, load_deck

THINGS = [*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F440), *range(0x1F680, 0x1F6A5)]
ROUND = [*range(0x1F550, 0x1F568), *range(0x1F600, 0x1F638)]  # clocks and smileys


@dataclass(frozen=True)
class Figures:
    ink: float  # share of the card
    packing: float  # that, over the share of its own circle that a symbol fills on average
    worst_packing: float
    smallest: float
    size_ratio: float  # largest over smallest on a card, mean
    least_variety: float  # largest over smallest of one symbol across the deck, least
    rim: float
    gap: float


def measure(faces: Faces, card_px: int = 1000) -> Figures:
    centre = (card_px - 1) / 2
    inks, ratios, rims, gaps = [], [], [], []
    sizes, fills = defaultdict(list), defaultdict(list)
    for placements in faces.layout.values():
        card = np.zeros((card_px, card_px), bool)
        for placement in placements:
            layer = pygame.Surface(card.shape, pygame.SRCALPHA)
            layer.blit(*faces.stamp(placement, card_px))
            ink = pygame.surfarray.array_alpha(layer) >= 128
            hull = cv2.convexHull(cv2.findNonZero(ink.astype(np.uint8))).reshape(-1, 2)
            size_px = 2 * cv2.minEnclosingCircle(hull)[1] + 1
            sizes[placement.symbol].append(size_px / card_px)
            fills[placement.symbol].append(ink.sum() / _disc(size_px))
            rims.append(0.5 - np.hypot(*(hull - centre).T).max() / card_px)
            if card.any():
                to_others = cv2.distanceTransform(
                    (~card).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE
                )
                gaps.append(to_others[ink].min() / card_px)
            card |= ink
        here = [sizes[placement.symbol][-1] for placement in placements]
        ratios.append(max(here) / min(here))
        inks.append(card.sum() / _disc(card_px))
    fill = np.mean([np.mean(seen) for seen in fills.values()])
    return Figures(
        ink=np.mean(inks),
        packing=np.mean(inks) / fill,
        worst_packing=min(inks) / fill,
        smallest=min(map(min, sizes.values())),
        size_ratio=np.mean(ratios),
        least_variety=min(max(seen) / min(seen) for seen in sizes.values()),
        rim=min(rims),
        gap=min(gaps),
    )


def _disc(diameter: float) -> float:
    return math.pi * diameter**2 / 4


def _make(code_points: list[int], scratch: Path) -> tuple[Faces, float]:
    """A deck from 600 px PNGs, and the CPU seconds of the whole command."""
    pictures, deck = scratch / "pictures", scratch / "deck"
    pictures.mkdir()
    for code in (f"{point:X}" for point in code_points):
        pygame.image.save(Drawing(built_in_svg(code), (36, 36, 72)).draw(600), pictures / f"{code}.png")
    before_s = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "tower", "deck", "make", pictures, "-o", deck]
    subprocess.run(command, check=True, capture_output=True)
    return load_deck(deck), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before_s


def _report(name: str, faces: Faces, cpu_s: float | None = None) -> None:
    figures = " | ".join(f"{figure:.3f}" for figure in vars(measure(faces)).values())
    print(f"| {name} | {len(faces.layout)} | {figures} | {f'{cpu_s:.1f}' if cpu_s else ''} |", flush=True)


def main(folders: list[str]) -> None:
    columns = ["deck", "cards", *(name.replace("_", " ") for name in Figures.__annotations__), "CPU s"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for folder in folders:
        _report(folder, load_deck(Path(folder)))
    if not folders:
        for symbols in BUILT_IN_SIZES:
            _report(f"built in, {symbols} on a card", load_deck(symbols=symbols))
        sets = {f"mixed {seed}": random.Random(seed).sample(THINGS, 57) for seed in (1, 2, 3)}
        for name, code_points in (sets | {"all round": ROUND}).items():
            with tempfile.TemporaryDirectory() as scratch:
                _report(name, *_make(code_points, Path(scratch)))


if __name__ == "__main__":
    main(sys.argv[1:])
