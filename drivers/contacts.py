"""A button or a switch, however worn: from the levels of its pin to presses and releases.

    UP --closes--> GOING_DOWN --closed for 1 ms in all: a press--> DOWN --opens--> GOING_UP
    UP <--open for 20 ms: noise-- GOING_DOWN                       DOWN <--closes-- GOING_UP
    UP <-------------------------- open for 50 ms: a release ---------------------- GOING_UP

A press is timed by its first edge. gpiozero's own `bounce_time` delays it, so the bouncier of two buzzers
would lose a race that it won.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

from drivers.gpio.board import Board
from drivers.line import EPSILON_S, LATE_S, NOISE_S, POLL_S, Line, Stretch

RELEASE_S = 0.05
_GAP_S = 0.02  # cheap switches bounce with gaps of up to 15 ms,
_BOUNCE_S = 0.07  # and for up to 50 ms: spikes that are further apart than this never add up
_SPIKE_S = 0.0001  # a pulse that is shorter than this does not put off a release
_WATCH_S = 2.0  # a press is polled closely for longer than any hold takes


class State(Enum):
    UP = auto()
    GOING_DOWN = auto()
    DOWN = auto()
    GOING_UP = auto()


class Change(NamedTuple):
    """A press or a release. The two lengths are those of the press, so far."""

    at: float
    down: bool
    closed_s: float  # in all
    held_s: float  # from its first edge


class Contact:
    """One that is down from the start reports its release, but no press."""

    def __init__(self, board: Board, pin: int, look_twice: bool = False) -> None:
        """With `look_twice`, a drop-out at start-up cannot make a held contact look like a new press."""
        self._board, self._pin, self._line = board, pin, Line(board, pin)
        if look_twice and self._line.stretch.high:
            board.pause(_GAP_S)
            self._line.stretch = Stretch(bool(board.levels([pin])), 0.0, 0.0)
        self._stretch = self._line.stretch
        self._state = State.DOWN if self._is_closed(self._stretch) else State.UP
        self._pressed_at = self._opened_at = -math.inf
        self._closed_s = 0.0
        self._seen_s = math.inf  # since the first edge, less any time that a lost edge leaves in doubt
        self.held_s = math.inf  # how long the latest press is known to have lasted
        self.due = math.inf  # when `read` next has something to decide

    @property
    def down(self) -> bool:
        return self._state in (State.DOWN, State.GOING_UP)

    @property
    def undecided_at(self) -> float:
        """The stamp of an edge that may yet prove to be the first of a press."""
        if self._state is State.GOING_DOWN:
            return self._pressed_at
        return self._line.edges[0][0] if self._line.edges else math.inf

    def read(self, now: float, urgent: bool = False) -> list[Change]:
        """If it is `urgent`, a press that polls have seen does not wait for its edge."""
        line, high = self._line, bool(self._board.levels([self._pin]))
        if self.due == math.inf and not line.edges and high == self._stretch.high:
            return []
        patience_s = NOISE_S if urgent and not self.down else LATE_S
        changes = [change for stretch in line.read(now, high, patience_s) if (change := self._step(stretch))]
        self.due = now + min(patience_s, POLL_S) if line.doubt else self._next_look(now)
        return changes

    def _is_closed(self, stretch: Stretch) -> bool:
        return not stretch.high

    def _step(self, stretch: Stretch) -> Change | None:
        last, self._stretch = self._stretch, stretch
        if (stretch.high, stretch.start) != (last.high, last.start):
            if self._is_closed(stretch):
                self._closes(stretch.start)
            elif self._state is State.DOWN or not self._is_closed(last):  # else a spike, or bounce
                self._opens(stretch.start)
            return None
        self._seen_s += stretch.end - last.end
        if self._is_closed(stretch):
            self._closed_s += stretch.end - last.end
            return self._stays_closed(stretch)
        return self._stays_open(stretch)

    def _closes(self, at: float) -> None:
        stale = self._state is State.GOING_DOWN and at - self._pressed_at > _BOUNCE_S
        if self._state is State.UP or stale:
            self._state, self._pressed_at = State.GOING_DOWN, at
            self._closed_s = self._seen_s = 0.0

    def _opens(self, at: float) -> None:
        if self.down:
            self._state, self._opened_at = State.GOING_UP, at

    def _stays_closed(self, stretch: Stretch) -> Change | None:
        pressed = self._state is State.GOING_DOWN and _reaches(self._closed_s, NOISE_S)
        if pressed or (self.down and _reaches(stretch.end - stretch.start, _SPIKE_S)):
            self._state, self.held_s = State.DOWN, self._seen_s
        return self._change(self._pressed_at) if pressed else None

    def _stays_open(self, stretch: Stretch) -> Change | None:
        if self._state is State.GOING_DOWN and _reaches(stretch.end - stretch.start, _GAP_S):
            self._state = State.UP
        elif self._state is State.GOING_UP and _reaches(stretch.end - self._opened_at, RELEASE_S):
            self._state = State.UP
            self._line.settled_at = max(self._line.settled_at, self._opened_at + RELEASE_S - 2 * EPSILON_S)
            return self._change(self._opened_at)
        return None

    def _change(self, at: float) -> Change:
        return Change(at, self.down, self._closed_s, self.held_s)

    def _next_look(self, now: float) -> float:
        match self._state:
            case State.UP:
                return math.inf
            case State.DOWN:
                return now + POLL_S if self.held_s < _WATCH_S else math.inf
            case _ if self._is_closed(self._stretch):
                return now + NOISE_S - (self._stretch.end - self._stretch.start)
            case State.GOING_UP if now < self._opened_at + RELEASE_S:
                return min(now + POLL_S, self._opened_at + RELEASE_S)
            case _:
                return now + POLL_S


def _reaches(seconds: float, limit_s: float) -> bool:
    return seconds >= limit_s - EPSILON_S
