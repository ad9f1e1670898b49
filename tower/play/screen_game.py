"""One game or play-off with cards on the screen: who may claim when, and how a claim is judged."""

import math
from collections.abc import Callable
from random import Random

from drivers.events import Buzzed, Objected
from games.deck import Deck
from games.table import TABLE, Game, Table, Wins
from tower.play.events import Cue, Event, Note, Report, Touched, claim_note
from tower.play.options import Options
from tower.play.view import Claim, Flight, Playing, Seat, Stage

PACE_S = {1: 10.0, 2: 6.0}  # how long a pair stays in a table game, by the switch
COUNTDOWN_S = 3.0
FRESH_S = 0.5  # a buzz this soon was meant for the last cards
TAP_S = 3.0
LIT_S = 1.5
CHECK_S = 0.7  # the part of LIT_S that stays dark where a wrong claim leaves the match in play
LOCKOUT_S = 2.0
_FLIGHT_S = 0.35


class ScreenGame:
    """Its clocks stand still while it is paused."""

    def __init__(
        self,
        game: Game,
        deck: Deck,
        table: Table,
        bots: tuple[int, ...],
        options: Options,
        speed: int,
        rng: Random,
        now: float,
        emit: Callable[[Report], None],
    ) -> None:
        self.game, self.deck, self.options = game, deck, options
        self._bots, self._speed, self._rng, self.now, self._emit = bots, speed, rng, now, emit
        self.table = table
        self.paused = self.finished = False
        self.claim: Claim | None = None
        self.stage, self.stage_s, self._length_s = Stage.COUNTDOWN, 0.0, math.inf
        self.seek_s = 0.0  # how long cards have been open to claims: the clock of lockouts and solo times
        self.pairs_done = self.mistakes = 0
        self._fresh_until_s = 0.0
        self._locked_until_s: dict[int, float] = {}
        self._missed_by = TABLE  # who made the last mistake
        self._flights: tuple[Flight, ...] = ()
        self._deal(countdown=not game.spins)

    def advance(self, now: float) -> None:
        while not (self.paused or self.finished) and self.now < now:
            seconds = min(now - self.now, self._length_s - self.stage_s)
            self.now += seconds
            self.stage_s += seconds
            self.seek_s += seconds if self.stage is Stage.SEEK else 0
            if self._length_s - self.stage_s > 1e-9:
                break
            self._time_up()
        if not self.finished:
            self.now = now

    def step(self, event: Event) -> None:
        """An input from a person. People have no say in a bot's claim, and cannot use its buzzer."""
        if self.claim and self.claim.player in self._bots:
            return
        if isinstance(event, Buzzed):
            event = Buzzed(event.at, tuple(player for player in event.players if player not in self._bots))
        self.take_input(event)

    def take_input(self, event: Event) -> None:
        match event:
            case Objected():
                self._object()
            case Buzzed(players=players) if not self.paused:
                self._buzz(players)
            case Touched() if not self.paused:
                self._touch(event)

    def set_speed(self, speed: int) -> None:
        if self.stage is Stage.SEEK and not self.table.players:
            self.stage_s *= PACE_S[speed] / self._length_s
            self._length_s = PACE_S[speed]
        self._speed = speed

    def may_claim(self, player: int) -> bool:
        return (
            player in (self.table.players or (TABLE,))
            and self.seek_s >= self._locked_until_s.get(player, 0)
            and bool(self.game.pairs(self.table, player))
        )

    def match(self, claim: Claim) -> int:
        cards = self.table.face_up()
        return self.deck.match(cards[claim.pair.own], cards[claim.pair.target])

    def view(self, frozen_scores: dict[int, int] | None) -> Playing:
        """A play-off shows the scores of the game that it settles."""
        table, showing = self.table, self.table.face_up()
        scores = frozen_scores or self.game.scores(table)
        counted = self.game.wins is not Wins.NOBODY
        flying = self._flights and self.stage_s < _FLIGHT_S and not self.paused
        return Playing(
            game=self.game,
            seats=tuple(
                Seat(player, player in self._bots, score if counted else None, not self.may_claim(player))
                for player, score in scores.items()
            ),
            places=self._places,
            showing=showing,
            upcoming=tuple((showing if self.stage is Stage.COUNTDOWN else table.face_up(2)).values()),
            progress=self.game.progress(table),
            stage=self.stage,
            left_s=None if self._length_s == math.inf else self._length_s - self.stage_s,
            length_s=self._length_s,
            paused=self.paused,
            claim=self.claim,
            match=self.match(self.claim) if self.claim and self.stage is Stage.LIT else None,
            missed_by=self._missed_by if self.seek_s < self._locked_until_s.get(self._missed_by, 0) else None,
            clock_s=int(self.seek_s) if len(table.players) == 1 and counted else None,
            flights=self._flights if flying else (),
            flown=self.stage_s / _FLIGHT_S if flying else 1.0,
        )

    def _enter(self, stage: Stage, length_s: float) -> None:
        self.stage, self.stage_s, self._length_s = stage, 0.0, length_s
        self._flights = ()

    def _deal(self, countdown: bool) -> None:
        last_round, self.table = self.table.round, self.game.deal(self.table, self._rng)
        self._places = tuple(self.table.face_up())
        if countdown or self.table.round != last_round:
            self._enter(Stage.COUNTDOWN, COUNTDOWN_S)
        else:
            self._show_cards()

    def _show_cards(self) -> None:
        self._emit(Note(self.now, "cards", {"showing": self.table.face_up()}))
        self._fresh_until_s = self.seek_s + FRESH_S
        self._seek()

    def _seek(self) -> None:
        self._enter(Stage.SEEK, math.inf if self.table.players else PACE_S[self._speed])

    def _claim_for(self, player: int, by_touch: bool) -> Claim:
        return Claim(player, tuple(self.game.pairs(self.table, player)), by_touch=by_touch)

    def _buzz(self, players: tuple[int, ...]) -> None:
        claim = self.claim
        if self.stage is Stage.SEEK and self.seek_s >= self._fresh_until_s:
            if eligible := [player for player in players if self.may_claim(player)]:
                self.claim = self._claim_for(self._rng.choice(eligible), self.options.judge == "touch")
                self._enter(Stage.SAY, TAP_S if self.claim.by_touch else self.options.say_s)
                self._emit(Cue.CLAIM)
        elif self.stage is Stage.SAY and claim and claim.player in players and claim.steps:
            self.claim = claim._replace(choice=(claim.choice + 1) % len(claim.pairs))
            self._enter(Stage.SAY, self.options.say_s)

    def _touch(self, touch: Touched) -> None:
        people = [player for player in self.table.players or (TABLE,) if player not in self._bots]
        if self.stage is Stage.SAY and self.claim and self.claim.by_touch:
            claim = self.claim
        elif self.stage is Stage.SEEK and len(people) == 1 and self.may_claim(people[0]):
            claim = self._claim_for(people[0], by_touch=True)  # there is no doubt whose finger it is
        else:
            return
        alone = len(claim.pairs) == 1
        aims = [
            claim._replace(choice=choice)
            for choice, pair in enumerate(claim.pairs)
            if touch.place in (None, pair.target) or (alone and touch.place == pair.own)
        ]
        if aims:
            cards = self.table.face_up()
            aim = max(
                aims,
                key=lambda aim: (
                    self.match(aim) == touch.symbol,
                    touch.symbol in self.deck.cards[cards[aim.pair.target]],
                ),
            )
            right = self.match(aim) == touch.symbol
            if right and self.stage is Stage.SEEK:
                self._emit(Cue.CLAIM)
            self._rule(aim._replace(ok=right), touch.symbol, LIT_S)

    def _object(self) -> None:
        claim = self.claim
        if claim is None or claim.by_touch or claim.settled or not claim.ok or claim.player == TABLE:
            return
        if self.game.spins:  # these cards go either way, so the match is still shown
            self.claim = claim._replace(ok=False)
            self._emit(Cue.MISTAKE)
        else:
            self._rule(claim._replace(ok=False), None, 0)

    def _time_up(self) -> None:
        claim = self.claim
        if self.stage is Stage.COUNTDOWN:
            self._show_cards()
        elif claim is None:  # a table game's pair has had its time
            self.claim = self._claim_for(TABLE, by_touch=False)
            self._enter(Stage.LIT, LIT_S)
        elif self.stage is Stage.SAY and claim.by_touch:
            self._rule(claim._replace(ok=False), None, LIT_S)
        elif self.stage is Stage.SAY:
            self._enter(*((Stage.LIT, LIT_S) if self.game.spins else (Stage.CHECK, CHECK_S)))
        elif self.stage is Stage.CHECK:
            self._rule(claim, self.match(claim), LIT_S - CHECK_S)
        else:
            if not claim.settled:
                self._settle(claim, self.match(claim) if claim.ok else None)
            self._move_cards(claim)

    def _rule(self, claim: Claim, symbol: int | None, lit_s: float) -> None:
        """Settle a claim now. The match is lit only if it cannot be claimed again."""
        self._settle(claim, symbol)
        if not claim.ok:
            self._emit(Cue.MISTAKE)
        if claim.ok or self.game.miss(self.table) != self.table:
            self._enter(Stage.LIT, lit_s)
        else:
            self.claim = None
            if self.stage is not Stage.SEEK:  # a wrong tap does not wind a table game's clock back
                self._seek()

    def _settle(self, claim: Claim, symbol: int | None) -> None:
        self.claim = claim._replace(settled=True)
        if not claim.ok:
            self.mistakes, self._missed_by = self.mistakes + 1, claim.player
            self._locked_until_s[claim.player] = self.seek_s + LOCKOUT_S
        aimed = self.game.has_targets and not (claim.by_touch and symbol is None)
        name = None if symbol is None else self.deck.symbols[symbol].name
        self._emit(claim_note(self.now, claim.player, name, claim.pair.target if aimed else None, claim.ok))

    def _move_cards(self, claim: Claim) -> None:
        before, game = self.table, self.game
        self.table = game.take(before, claim.player, claim.pair) if claim.ok else game.miss(before)
        self.claim, self.finished = None, game.finished(self.table)
        self.pairs_done += 1
        if self.finished:
            return
        where = {card: place for place, pile in self.table.piles.items() for card in pile}
        shown = before.face_up()
        flights = [Flight(card, place, where[card], shown.get(where[card])) for place, card in shown.items()]
        if self.table.face_up():
            self._show_cards()
        else:
            self._deal(countdown=False)
        self._flights = tuple(flight for flight in flights if flight.source != flight.to)
