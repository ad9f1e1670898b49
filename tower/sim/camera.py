"""A simulated camera above simulated paper cards, and the hands that take them."""

import math
import time
from functools import cached_property
from typing import TYPE_CHECKING

import pygame

from drivers.gpio.rotor import Rotor
from tower.errors import UserError, require_extra
from tower.play.camera_events import NOT_INSTALLED
from tower.play.events import Seen
from tower.play.view import Over, Watching
from tower.runtime.firmware import Firmware

if TYPE_CHECKING:
    from drivers.camera import Frame
    from tower.sim.frames import PaperTable
    from tower.vision.tracker import Tracker

_REACH_S = 0.5  # from a buzz to its hand
_SPOT_S = 6.0  # how long a table with no buzzers looks at a pair
_FRAME_S = 1 / 6
_SETTLED_S = 8.0  # a picture that has been still this long has no more news


class PaperPlayers:
    """They take a pair after a buzz, or by themselves if nobody is seated, and refill the slots afterwards.

    `watch` and `take` belong to the main thread. `read` may be the camera's.
    """

    def __init__(self, firmware: Firmware, head: Rotor, seed: int) -> None:
        self._firmware, self._head, self._seed = firmware, head, seed
        self._waiting: tuple[object, float] = (None, 0.0)  # what they are looking at, and since when
        self._taking = self._refilling = False
        self.moved_at = 0.0
        self.last_frame: pygame.Surface | None = None

    @cached_property
    def table(self) -> "PaperTable":
        from tower.sim.frames import PaperTable

        return PaperTable(self._firmware.faces, self._seed)

    def take(self) -> None:
        self._taking = True

    def watch(self, now: float) -> None:
        scene, sight, patience_s = self._firmware.play.view().scene, None, math.inf
        if isinstance(scene, Watching) and scene.pair and not scene.paused:
            sight = (scene.taken, scene.claim and scene.claim.player)
            patience_s = _REACH_S if scene.claim else math.inf if scene.seats else _SPOT_S
        self._refilling |= isinstance(scene, Over)
        if sight != self._waiting[0]:
            self._waiting = (sight, now)
        elif now - self._waiting[1] >= patience_s:
            self._waiting, self._taking = (sight, math.inf), True
        if self._taking or self._refilling or self._head.rpm:
            self.moved_at = now

    def frame(self, now: float) -> "Frame":
        if self._refilling and None in self.table.tops:
            self.table.refill()
        if self._taking:
            self.table.take(now)
        self._taking = self._refilling = False
        return self.table.frame(now, 360 * self._head.turns, self._head.rpm)

    def read(self) -> "Frame":
        frame = self.frame(time.monotonic())
        self.last_frame = pygame.image.frombytes(frame[..., ::-1].tobytes(), frame.shape[1::-1], "RGB")
        return frame

    def close(self) -> None:
        """As a camera, it holds nothing."""


class VirtualCamera:
    """Does in virtual time what the camera's thread does in real time."""

    def __init__(self, firmware: Firmware, head: Rotor, seed: int) -> None:
        self._firmware, self.players = firmware, PaperPlayers(firmware, head, seed)
        self._tracker: Tracker | None = None
        self._due: float | None = None

    def look(self, now: float) -> None:
        if self._due is None:
            self._due = self.players.moved_at = now
            self._open(now)
        self.players.watch(now)
        if self._tracker and self._due <= now < self.players.moved_at + _SETTLED_S:
            self._due = now + _FRAME_S - 0.02
            for news in self._tracker.look(self.players.frame(now), now):
                self._firmware.post(Seen(now, news))

    def _open(self, now: float) -> None:
        try:
            require_extra("camera")
        except UserError:
            self._firmware.post(Seen(now, NOT_INSTALLED))
            return
        from tower.vision.tracker import Tracker

        self._tracker = Tracker(self._firmware.faces)
