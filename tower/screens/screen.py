"""From a view to a frame, redrawing no more than has changed."""

from functools import partial

import pygame

from tower.cards.faces import Faces
from tower.play.view import Listing, Over, Playing, Ready, Scene, View, Watching
from tower.screens import menu, paper, scenes, table
from tower.screens.canvas import Canvas
from tower.screens.cards import CardPainter, Easel
from tower.screens.layout import PAIR, Spot


class Screen:
    def __init__(
        self, faces: Faces, size: tuple[int, int], easel: Easel | None = None, is_round: bool = False
    ) -> None:
        self.size, self._easel = size, easel or Easel()
        self._cards = CardPainter(faces, self._easel)
        self._still, self._frame = Canvas(size, self._cards, is_round), Canvas(size, self._cards, is_round)
        self._still_view: View | None = None
        self._drawn: tuple[View, float] | None = None

    @property
    def frame(self) -> pygame.Surface:
        return self._frame.surface

    def draw(self, view: View, angle_deg: float) -> bool:
        """Bring `frame` up to date. False if it already was."""
        scene = view.scene
        turning = [] if view.dark else self._turning(scene)
        angle_deg = angle_deg if turning else 0.0
        if (view, angle_deg) == self._drawn:
            return False
        self._drawn = view, angle_deg
        still_view = scenes.without_motion(view)
        if changed := still_view != self._still_view:
            self._still_view = still_view
            scenes.paint(self._still, view)
        self.frame.blit(self._still.surface, (0, 0))
        lit = scene.match if isinstance(scene, Playing) else None
        faded = scene.faded if isinstance(scene, Playing | Watching) else frozenset()
        for card, spot in turning:
            self._cards.draw_turned(self.frame, card, spot, angle_deg, lit, faded)
        scenes.animate(self._frame, view)
        if changed:
            self._easel.paint_ahead(partial(self._paint_coming_cards, scene))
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

    def rows_at(self, y: float) -> tuple[int | None, int | None]:
        """In the menu, what a tap at this height asks for: a row to choose, or a row to turn the page to."""
        if self._drawn and isinstance(scene := self._drawn[0].scene, Listing):
            return menu.row_at(self._frame, scene, y), menu.page_at(self._frame, scene, y)
        return None, None

    def _turning(self, scene: Scene) -> list[tuple[int, Spot]]:
        """The cards that turn with the head, and where they lie."""
        if isinstance(scene, Playing) and scene.turning:
            spots = table.spots(self._frame, scene)
            return [(scene.showing[place], spots[place]) for place in PAIR]
        if isinstance(scene, Watching) and scene.pair and scene.pair.cards and not scene.covered:
            return list(zip(scene.pair.cards, paper.spots(self._frame, scene), strict=True))
        return []

    def _paint_coming_cards(self, scene: Scene) -> None:
        """This runs on a worker thread. It draws nothing, and only fills the painter's caches."""
        if isinstance(scene, Playing) and not scene.on_head:
            diameter = table.spots(self._frame, scene)[scene.places[0]].diameter
            for card in scene.upcoming:
                self._cards.face(card, diameter)
        elif isinstance(scene, Playing | Ready | Over):
            diameter = table.pair_px(self._frame)
            for card in scene.upcoming:
                self._cards.turning_ink(card, diameter)
            if isinstance(scene, Playing) and (pair := list(scene.showing.values())):
                for card in pair:
                    self._cards.turning_ink(card, diameter, lit=self._cards.faces.deck.match(*pair))
