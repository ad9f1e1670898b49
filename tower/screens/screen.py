"""From a view to a frame, redrawing no more than has changed."""

import math
from collections.abc import Iterator
from itertools import islice

import pygame
from msgspec.structs import replace

from games.table import LEFT
from tower.cards.faces import Faces
from tower.play.view import (
    Aiming,
    Crosshair,
    HowTo,
    Listing,
    Message,
    Over,
    Playing,
    Ready,
    Scene,
    Spinning,
    Stage,
    View,
    Watching,
)
from tower.screens import menu, messages, paper, ready, table
from tower.screens.canvas import Canvas
from tower.screens.cards import CardPainter
from tower.screens.layout import PAIR, Spot, arrange, table_area
from tower.screens.paint import backdrop
from tower.screens.turning import TurningCard


class Screen:
    def __init__(self, faces: Faces, size: tuple[int, int]) -> None:
        self.size = size
        self._cards = CardPainter(faces)
        self._backdrop = backdrop(size)
        self._still, self._frame = Canvas(size, self._cards), Canvas(size, self._cards)
        self._still_view: View | None = None
        self._drawn: tuple[View, float] | None = None
        self.busy = False  # getting cards ready, a little at each `draw`
        self._preparing: Iterator[object] = iter(())

    @property
    def frame(self) -> pygame.Surface:
        return self._frame.surface

    def draw(self, view: View, angle_deg: float, most_steps: int | None = None) -> bool:
        """Bring `frame` up to date. False if it already was, or if its cards need more than `most_steps`."""
        scene = view.scene
        turning = self._turning(scene)
        angle_deg = angle_deg if turning else 0.0
        steps = (step for card, _ in turning for step in card.preparing())
        if len(list(islice(steps, most_steps))) == most_steps:
            self.busy = True
            return False
        if (still_view := _without_motion(view)) != self._still_view:
            self._still_view = still_view
            self._paint(view)
            self._preparing = self._prepare(scene)
            self.busy = True
        else:
            self.busy = next(self._preparing, False) is not False
        if (view, angle_deg) == self._drawn:
            return False
        self._drawn = view, angle_deg
        self.frame.blit(self._still.surface, (0, 0))
        for card, spot in turning:
            card.stamp(self.frame, spot.centre, angle_deg)
        if isinstance(scene, Playing):
            table.animate(self._frame, scene)
        return True

    def symbol_at(self, x: float, y: float) -> tuple[int, str] | None:
        """The symbol at this point of the last frame, and its card's place."""
        if self._drawn is None:
            return None
        view, angle_deg = self._drawn
        if isinstance(scene := view.scene, Playing) and not scene.covered:
            for place, card in scene.showing.items():
                spot = table.spots(self._frame, scene)[place]
                if (symbol := self._cards.symbol_at(card, spot, angle_deg, complex(x, y))) is not None:
                    return symbol, place
        return None

    def _turning(self, scene: Scene) -> list[tuple[TurningCard, Spot]]:
        if isinstance(scene, Playing) and scene.turning:
            cards, lit = [scene.showing[place] for place in PAIR], scene.match
            spots = list(table.spots(self._frame, scene).values())
        elif isinstance(scene, Watching) and scene.pair and scene.pair.cards and not scene.covered:
            cards, lit, spots = list(scene.pair.cards), None, paper.spots(self._frame, scene)
        else:
            return []
        return [
            (self._cards.turning(card, spot.diameter, lit), spot)
            for card, spot in zip(cards, spots, strict=True)
        ]

    def _prepare(self, scene: Scene) -> Iterator[object]:
        """Gets ready the cards that may show next."""
        pair_px = arrange(table_area(self.size), PAIR)[LEFT].diameter
        if isinstance(scene, Playing) and not scene.game.spins:
            diameter = table.spots(self._frame, scene)[scene.places[0]].diameter
            yield from self._cards.preparing_faces(scene.upcoming, diameter)
        elif isinstance(scene, Playing | Ready | Over):
            showing = scene.showing.values() if isinstance(scene, Playing) else ()
            match = self._cards.faces.deck.match(*showing) if showing else None
            for card, lit in (dict.fromkeys(showing, match) | dict.fromkeys(scene.upcoming)).items():
                yield from self._cards.turning(card, pair_px, lit).preparing()

    def _paint(self, view: View) -> None:
        canvas = self._still
        canvas.surface.blit(self._backdrop, (0, 0))
        match scene := view.scene:
            case Playing():
                table.paint(canvas, scene)
            case Watching():
                paper.paint(canvas, scene)
            case Aiming():
                paper.paint_aiming(canvas, scene)
            case Ready():
                ready.paint(canvas, scene, view.speed)
            case Spinning():
                messages.paint_spinning(canvas, scene, view.speed)
            case Over():
                messages.paint_over(canvas, scene)
            case HowTo():
                messages.paint_how_to(canvas, scene)
            case Message():
                messages.paint_message(canvas, scene)
            case Listing():
                menu.paint_listing(canvas, scene)
            case Crosshair():
                menu.paint_crosshair(canvas, scene)


def _without_motion(view: View) -> View:
    if not isinstance(scene := view.scene, Playing):
        return view
    count = math.ceil(scene.left_s or 0) if scene.stage is Stage.COUNTDOWN else None
    return View(replace(scene, left_s=count, flown=1.0))
