"""Repacks the built-in deck from its names and art: `python -m tower.deckmaker.edition`.

The result is a new edition, which no longer matches the cards that people have printed.
"""

import msgspec
import pygame

from games.plane import cards_for
from tower.cards.art import Drawing
from tower.cards.folder import BUILT_IN, MANIFEST, Manifest, built_in_svg
from tower.deckmaker.outline import INK_ALPHA, Mask, enclosing_circle, trace
from tower.deckmaker.packer import pack

_CANVAS = 72  # OpenMoji's, and so ours, in SVG units
_PX_PER_UNIT = 20


def _ink(drawing: Drawing, size_px: int) -> Mask:
    alpha = pygame.surfarray.array_alpha(drawing.draw(size_px)).T
    margin_px = (len(alpha) - size_px) // 2
    return alpha[margin_px:-margin_px, margin_px:-margin_px] >= INK_ALPHA


def _circle(svg: str) -> tuple[float, float, float]:
    whole = Drawing(svg, (_CANVAS / 2, _CANVAS / 2, _CANVAS))
    centre, diameter = enclosing_circle(_ink(whole, _CANVAS * _PX_PER_UNIT))
    x, y, across = (round(px / _PX_PER_UNIT, 2) for px in (centre.real, centre.imag, diameter))
    return x, y, across


def repack() -> None:
    manifest = msgspec.json.decode((BUILT_IN / MANIFEST).read_bytes(), type=Manifest)
    names = msgspec.json.decode((BUILT_IN / "art.json").read_bytes())
    circles = {name: _circle(built_in_svg(name)) for name in names}
    outlines = [trace(_ink(Drawing(built_in_svg(name), circle), 640)) for name, circle in circles.items()]
    manifest.cards = pack(outlines, cards_for(len(outlines)), seed=1, effort=8)
    (BUILT_IN / MANIFEST).write_bytes(manifest.encode())
    lines = (f'  "{name}": {list(circle)}' for name, circle in circles.items())
    (BUILT_IN / "art.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    repack()
