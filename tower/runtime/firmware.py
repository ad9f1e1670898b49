"""The whole tower, with no thread or clock of its own. `live` runs it in real time, the rig in virtual."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from random import Random

import pygame

from drivers.buzzers import Buzzers
from drivers.events import Buzzed, MotorChanged, MotorState, Objected
from drivers.gpio.board import Board
from drivers.motor import MotorDriver
from drivers.settings import Motor
from tower.cards.faces import Faces
from tower.play.calibration import locate
from tower.play.camera_events import NewPair
from tower.play.events import Cue, Event, Probed, Report, Seen, Tick, Touched
from tower.play.machine import Play
from tower.play.options import Memory
from tower.play.view import Playing
from tower.screens.layout import Size, room_for_cards
from tower.screens.screen import Screen

_log = logging.getLogger(__name__)

INBOX = 4096  # more than every input, chattering, can report before the lease runs out


class Firmware:
    """`control` belongs to the control thread, `post` to any, and the rest to the main thread."""

    def __init__(
        self,
        board: Board,
        motor: Motor,
        faces: Faces,
        memory: Memory,
        rng: Random,
        now: float,
        report: Callable[[Report], None],
    ) -> None:
        self.faces, self._report = faces, report
        self.inbox: deque[Event] = deque(maxlen=INBOX)
        self._outbox: deque[Report] = deque()
        self.wake = threading.Event()  # set whenever the inbox has something
        self.motor = MotorDriver(board, motor, report=self.post)
        self.motor.permit(now, False)
        self._buzzers = Buzzers(board, self.post)
        self.play = Play(faces.deck, memory, len(board.pins.buzzers), self.motor.speed, rng, now)
        self._size: Size | None = None
        self._screen: Screen | None = None
        self._still_deg: float | None = None  # where the cards stand while a player taps one

    @property
    def busy(self) -> bool:
        """Whether it wants frames at the full rate."""
        return self.play.running or bool(self._screen and self._screen.busy)

    def post(self, event: Event) -> None:
        self.inbox.append(event)
        self.wake.set()

    def control(self, now: float) -> float:
        """Returns when it is next due, if no edge comes first."""
        return min(self.motor.tick(now), self._buzzers.tick(now))

    def think(self, now: float) -> None:
        """Step the play through all that has happened, and renew the motor's lease."""
        self.wake.clear()
        for event in [*(self.inbox.popleft() for _ in range(len(self.inbox))), Tick(now)]:
            try:
                self._step(event, now)
            except Exception:
                self._apologise(now)
        self.motor.permit(now, self.play.may_spin)
        while self._outbox:  # outside the guard above: a closed pipe is no fault of the game's
            self._report(self._outbox.popleft())

    def fit(self, size: Size | None) -> None:
        """The display has come, gone or changed."""
        if size != self._size:
            self._size, self._screen = size, None
            if size:
                self.play.room_for_cards = room_for_cards(size)

    def draw(
        self, now: float, even_unchanged: bool = False, most_steps: int | None = None
    ) -> pygame.Surface | None:
        """The new frame, if there is one."""
        if self._size is None:
            return None
        try:
            self._screen = self._screen or Screen(self.faces, self._size)
            angle_deg = self.motor.angle_deg(now) if self._still_deg is None else self._still_deg
            changed = self._screen.draw(self.play.view(), angle_deg, most_steps)
        except Exception:
            self._apologise(now)
            return None
        return self._screen.frame if changed or even_unchanged else None

    def tap(self, now: float, x: float, y: float) -> None:
        """A finger on the last frame, in its pixels."""
        try:
            if self.play.calibrating:
                self._step(Probed(now, (x, y)), now)
            elif self._screen and (found := self._screen.symbol_at(x, y)):
                self._step(Touched(now, *found), now)
        except Exception:
            self._apologise(now)

    def touch(self, now: float, raw: tuple[float, float]) -> None:
        """A finger on a touch panel, in its own units, which mean nothing until it is calibrated."""
        if self.play.calibrating:
            self.tap(now, *raw)
        elif (calibration := self.play.memory.touch) and self._size:
            x, y = locate(calibration, raw)
            self.tap(now, x * self._size[0], y * self._size[1])

    def _step(self, event: Event, now: float) -> None:
        match event:
            case Buzzed() | Objected() | Touched() | Seen(news=NewPair()):
                self.motor.note_play(now)
            case MotorChanged(state=MotorState.FAULT):
                _log.warning("The motor was stopped by %s", event.cause.value)
        if not (outputs := self.play.step(event)):
            return
        if Cue.CLAIM in outputs:  # a bot's too
            self.motor.note_play(now)
        self._outbox += (it for it in outputs if self.play.memory.options.sound or not isinstance(it, Cue))
        if not (isinstance(scene := self.play.view().scene, Playing) and scene.still):
            self._still_deg = None
        elif self._still_deg is None:
            self._still_deg = self.motor.angle_deg(now)

    def _apologise(self, now: float) -> None:
        _log.exception("The game failed, and has been dropped")
        self._screen = self._still_deg = None
        # A screen that cannot even say sorry must not go on barring the next press.
        if not self.play.apologising:
            self.play.apologise(now)
