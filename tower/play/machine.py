"""The top of the state machine: Ready, a game, its result, and the menu over any of them."""

import math
from random import Random

from msgspec.structs import replace

from drivers.events import (
    Buzzed,
    BuzzerReleased,
    Cause,
    Effect,
    Held,
    Holding,
    Idled,
    MotorChanged,
    MotorState,
    Pressed,
    Switched,
)
from drivers.motor import AFTER_SURPRISE_S, IDLE_S
from games.deck import Deck
from games.table import HouseRules, Table
from tower.play.camera_events import CameraStatus, NewPair, PaperPair
from tower.play.events import Cue, Event, Note, Report, Seen, Tick
from tower.play.menu import Action, Menu
from tower.play.options import SEATS, Memory, obstacle
from tower.play.sitting import Sitting
from tower.play.view import FAULTS, GOODBYE, SORRY, Message, Over, Ready, Scene, Seat, View

OVER_S = 30.0
_NEW_DEAL = ("id", "cards", "bots", "hot_potato_rounds")  # settings that a game under way cannot adopt


class Play:
    def __init__(self, deck: Deck, memory: Memory, buzzers: int, speed: int, rng: Random, now: float) -> None:
        self._deck, self.memory, self._buzzers = deck, memory, buzzers
        self._speed, self._rng, self._now = speed, rng, now
        self.room_for_cards = SEATS + 1  # on the display, at a size that can be read
        self.people: set[int] = set()
        self.powering_off = False
        self._state: Sitting | Over | None = None  # None is Ready
        self._menu: Menu | None = None
        self._message: Message | None = None
        self._camera = CameraStatus(present=True)
        self._pair: PaperPair | None = None  # what lies in the slots
        self._input_at = self._over_at = now
        self._quiet_until = -math.inf  # a press before this was probably meant for what has just ended
        self._outputs: list[Report] = []
        self._to_ready()
        self._shuffle()

    @property
    def may_spin(self) -> bool:
        if self._menu or self.powering_off or self._now < self._quiet_until:
            return False
        if isinstance(self._state, Sitting):
            return self._state.spins
        return self.memory.options.game.spins  # which any table can play, on any display

    @property
    def running(self) -> bool:
        return isinstance(self._state, Sitting) and not self._state.current.paused

    @property
    def calibrating(self) -> bool:
        return self._menu is not None and self._menu.calibrating

    @property
    def apologising(self) -> bool:
        return self._message == SORRY and not self._menu

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Bots take the free numbers after the last person's. They do not play paper cards."""
        options, last = self.memory.options, max(self.people, default=0)
        free = sorted(set(range(1, SEATS + 1)) - self.people, key=lambda player: (player < last, player))
        bots = free[: options.bots] if options.cards == "screen" else []
        players = () if options.cards == "spin-only" else sorted([*self.people, *bots])
        return tuple(Seat(player, player in bots) for player in players)

    @property
    def obstacle(self) -> str | None:
        return obstacle(self.memory.options, self._deck, len(self.seats), self.room_for_cards)

    def step(self, event: Event) -> list[Report]:
        if isinstance(event, Holding | Idled | BuzzerReleased):
            return []
        if isinstance(event, Pressed) and event.effect is not Effect.NONE:
            return []
        self._now = max(self._now, event.at)
        if not isinstance(event, Tick | Seen | MotorChanged):
            self._input_at = self._now
        if isinstance(self._state, Sitting):
            self._step_sitting(self._state, event)
        match event:
            case Tick():
                self._time_passes()
            case MotorChanged():
                self._motor_changed(event)
            case Switched():
                self._speed = event.speed
                self._adjust()
            case Seen(news=CameraStatus() as status):
                self._camera = status
            case Seen(news=news):
                self._pair = news.pair if isinstance(news, NewPair) else None
            case _ if self.powering_off:
                pass
            case _ if self._menu:
                self._step_menu(self._menu, event)
            case Held():
                self._pause()
                self._menu = Menu(self.memory, self._deck, self._buzzers, self.room_for_cards, self._now)
            case Pressed() if self._now >= self._quiet_until and not self.may_spin:
                self._pause() if self.running else self._go()
            case Buzzed(players=players) if self._state is None and self.memory.options.cards != "spin-only":
                self.people ^= set(players)
                self._message = None
        outputs = self._outputs.copy()
        self._outputs.clear()
        if Cue.CLAIM in outputs:  # a bot's, too, is play
            self._input_at = self._now
        return outputs

    def view(self) -> View:
        return View(self._scene(), self._speed)

    def apologise(self, now: float, message: Message = SORRY) -> None:
        """Drop whatever was going on. The head stops, and a fresh press starts a new game."""
        self._to_ready()
        self._menu, self.powering_off = None, False
        self._message, self._quiet_until = message, now + AFTER_SURPRISE_S

    def _scene(self) -> Scene:
        options = self.memory.options
        if self.powering_off:
            return GOODBYE
        if self._menu:
            return self._menu.view()
        if self._message:
            return self._message
        if isinstance(self._state, Sitting):
            return self._state.view(self._camera)
        if self._state:
            return self._state
        notice = self._camera.advice if options.cards == "camera" else None
        return Ready(
            options.game, options.cards, self._sample, self.seats, self.obstacle, notice, self._upcoming
        )

    def _to_ready(self) -> None:
        first, second = self._rng.sample(list(self._deck.cards), 2)
        self._state, self._message, self._sample = None, None, (first, second)

    def _shuffle(self) -> None:
        """Ahead of each game, so that the screen can get its first pair ready."""
        self._pack = Table.shuffled(self._deck.cards, (), HouseRules(), self._rng)

    @property
    def _upcoming(self) -> tuple[int, ...]:
        """The pair that a press will set turning on the screen, if it will."""
        options = self.memory.options
        if options.cards != "screen" or not options.game.spins:
            return ()
        return tuple(options.game.deal(self._pack, Random(0)).face_up().values())

    def _go(self) -> None:
        self._message, self._input_at = None, self._now
        if isinstance(self._state, Sitting):
            self._state.current.paused = False
        elif self.obstacle:
            self._state = None  # Ready says what is missing
        else:
            options, emit = self.memory.options, self._outputs.append
            self._state = Sitting(
                self._deck,
                self._pack,
                options,
                self.seats,
                self._speed,
                self._pair,
                self._rng,
                self._now,
                emit,
            )
            self._shuffle()

    def _pause(self) -> None:
        if isinstance(self._state, Sitting):
            self._state.current.paused = True

    def _adjust(self) -> None:
        if isinstance(self._state, Sitting):
            self._state.adjust(self.memory.options, self._speed)

    def _time_passes(self) -> None:
        if self._menu and self._now >= self._menu.closes_at:
            self._menu, self._quiet_until = None, self._now + AFTER_SURPRISE_S
        if isinstance(self._state, Over) and self._now >= self._over_at + OVER_S:
            self._to_ready()
        if self._now >= self._input_at + IDLE_S and not self.may_spin:  # the driver stops the others
            self._pause()

    def _motor_changed(self, change: MotorChanged) -> None:
        self._outputs.append(Note(self._now, "motor", {"state": change.state.value}))
        if change.state is MotorState.FAULT:
            self._message = FAULTS[change.cause]
            self._outputs.append(Cue.JAM)
        if change.state.spinning and change.cause is Cause.BUTTON and self.may_spin:
            self._go()
        elif not change.state.spinning and isinstance(self._state, Sitting) and self._state.spins:
            self._pause()

    def _step_sitting(self, sitting: Sitting, event: Event) -> None:
        heard = Tick(event.at) if self._menu and not isinstance(event, Seen) else event
        sitting.step(heard, self._now, self.room_for_cards)
        if (result := sitting.result) is None:
            return
        if result.time_s is not None:
            best_s, key = self.memory.best_s, f"{result.game.id}/{len(self._deck.cards)}"
            if sitting.flawless_solo and result.time_s < best_s.get(key, math.inf):
                self.memory = replace(self.memory, best_s={**best_s, key: result.time_s})
            result = replace(result, best_s=self.memory.best_s.get(key))
        self._state = replace(result, upcoming=self._upcoming)
        self._over_at, self._quiet_until = self._now, self._now + AFTER_SURPRISE_S

    def _step_menu(self, menu: Menu, event: Event) -> None:
        action = menu.step(event)
        before, self.memory = self.memory.options, menu.memory
        changed = any(getattr(before, key) != getattr(self.memory.options, key) for key in _NEW_DEAL)
        if changed or action is Action.NEW_GAME:
            self._to_ready()
        if before.cards != self.memory.options.cards:
            self._camera, self._pair = CameraStatus(present=True), None
        self._adjust()
        self.powering_off = action is Action.POWER_OFF
        if action:
            self._menu = None
