"""How much a turning card shimmers and how sharp it is, against plain `rotozoom` of its face.

Each frame is turned back upright by a much finer filter. Shimmer is how much its pixels still vary from
frame to frame. Sharpness is the slope between neighbouring pixels. Both are RMS, in grey levels.
"""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
import pygame

from benchmarks.processes import photo_deck
from tower.cards.folder import load_deck
from tower.screens.cards import CardPainter, Easel, rotozoom
from tower.screens.layout import Spot
from tower.screens.warp import warp

CARDS = (1, 20, 40)
ANGLES_DEG = np.arange(0.8, 90, 3.2)

Draw = Callable[[pygame.Surface, int, Spot, float], None]


def measure(draw: Draw, card: int, diameter: int) -> tuple[float, float]:
    side, middle = diameter + 20, diameter // 2 + 10
    inside = np.hypot(*(np.mgrid[:side, :side] - middle)) < 0.47 * diameter
    upright, slopes = [], []
    for angle_deg in ANGLES_DEG:
        surface = pygame.Surface((side, side), 0, 32)
        surface.fill("white")
        draw(surface, card, Spot(complex(middle, middle), diameter), angle_deg)
        grey = pygame.surfarray.array3d(surface).mean(2).T
        back = cv2.getRotationMatrix2D((middle, middle), angle_deg, 1)
        upright.append(cv2.warpAffine(grey, back, (side, side), flags=cv2.INTER_LANCZOS4)[inside])
        slopes.append(np.hypot(*np.gradient(grey))[inside])
    return np.var(upright, axis=0).mean() ** 0.5, np.square(slopes).mean() ** 0.5


def plain(faces: dict[int, pygame.Surface], surface, card: int, spot: Spot, angle_deg: float) -> None:
    turned = pygame.transform.rotozoom(faces[card], -angle_deg, 1)
    surface.blit(turned, turned.get_rect(center=(spot.centre.real, spot.centre.imag)))


def main() -> None:
    for title, deck in (("Built-in deck", load_deck(None)), ("Photo deck", load_deck(photo_deck()))):
        for diameter in (158, 378):  # as on 320x240 and 800x480
            ways = {
                "plain rotozoom": partial(plain, {card: deck.face(card, diameter) for card in CARDS}),
                "ours without OpenCV": CardPainter(deck, Easel(turn=rotozoom)).draw_turned,
                "ours with OpenCV": CardPainter(deck, Easel(turn=warp)).draw_turned,
            }
            for way, draw in ways.items():
                shimmer, sharpness = np.mean([measure(draw, card, diameter) for card in CARDS], axis=0)
                print(f"{title}, {diameter} px, {way}: shimmer {shimmer:.2f}, sharpness {sharpness:.1f}")


if __name__ == "__main__":
    main()
