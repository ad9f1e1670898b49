"""Variant 1 with paper cards. Only the camera moves this game on; no timer does."""

from collections.abc import Callable
from random import Random

from drivers.events import Buzzed, Objected
from games.deck import Deck
from games.table import LEFT, RIGHT, TABLE
from tower.play.camera_events import NewPair, PaperPair, SlotEmpty
from tower.play.events import Cue, Event, Note, Report, Seen, claim_note
from tower.play.screen_game import FRESH_S, LOCKOUT_S
from tower.play.view import Claim, Seat, Watching

HOLD_S = 5.0  # how long a buzz waits for its cards to be taken


class PaperGame:
    """Cards that are taken during a pause still count: they really are gone."""

    def __init__(
        self,
        deck: Deck,
        players: tuple[int, ...],
        pair: PaperPair | None,
        rng: Random,
        now: float,
        emit: Callable[[Report], None],
    ) -> None:
        self._deck, self._rng, self.now, self._emit = deck, rng, now, emit
        self.scores = dict.fromkeys(players, 0)
        self.paused = self.finished = False
        self.pairs_done = 0
        self.clock_s = self._shown_s = self._buzzed_s = 0.0
        self._locked_until_s = dict.fromkeys(players, 0.0)
        self._claim: Claim | None = None
        self._last_taker: int | None = None  # the table can take their pair back until the next buzz
        self._pair: PaperPair | None = None
        self._last: PaperPair | None = None
        if pair:
            self._show(pair)

    def advance(self, now: float) -> None:
        self.clock_s += 0 if self.paused else now - self.now
        self.now = now
        if self._claim and self.clock_s - self._buzzed_s >= HOLD_S:
            if not self._claim.ok:
                self._emit(claim_note(now, self._claim.player, None, None, False))
            self._claim = None

    def step(self, event: Event) -> None:
        match event:
            case Seen(news=NewPair(pair=pair)):
                self._take()
                self._show(pair)
            case Seen(news=SlotEmpty()) if self._pair:
                self._take()
                self.finished = True
            case Buzzed(players=players) if self._pair and not (self.paused or self._claim):
                eligible = [player for player in players if player in self.scores and not self._out(player)]
                if eligible and self.clock_s - self._shown_s >= FRESH_S:
                    self._claim, self._buzzed_s = Claim(self._rng.choice(eligible), ()), self.clock_s
                    self._last_taker = None
                    self._emit(Cue.CLAIM)
            case Objected() if self._claim and self._claim.ok:
                self._claim = self._claim._replace(ok=False)
                self._punish(self._claim.player)
            case Objected() if (player := self._last_taker) is not None:
                self.scores[player] -= 2
                self._last_taker = None
                self._emit(Note(self.now, "revoked", {"player": player}))
                self._punish(player)

    def view(self, advice: str | None) -> Watching:
        seats = tuple(Seat(player, False, score, self._out(player)) for player, score in self.scores.items())
        match = self._match(self._last)
        return Watching(
            seats, self._pair, self._last, match, self.pairs_done, self._claim, self.paused, advice
        )

    def _out(self, player: int) -> bool:
        return self.clock_s < self._locked_until_s[player]

    def _punish(self, player: int) -> None:
        self._locked_until_s[player] = self.clock_s + LOCKOUT_S
        self._emit(Cue.MISTAKE)

    def _match(self, pair: PaperPair | None) -> int | None:
        return self._deck.match(*pair.cards) if pair and pair.cards and len(set(pair.cards)) == 2 else None

    def _show(self, pair: PaperPair) -> None:
        self._pair, self._shown_s = pair, self.clock_s
        showing = dict(zip((LEFT, RIGHT), pair.cards or (), strict=False))
        self._emit(Note(self.now, "cards", {"showing": showing}))

    def _take(self) -> None:
        if self._pair is None:
            return
        claim, match = self._claim or Claim(TABLE, ()), self._match(self._pair)
        self._last_taker = claim.player if claim.ok and claim.player != TABLE else None
        if self._last_taker:
            self.scores[claim.player] += 2
        if not claim.ok:
            self._locked_until_s[claim.player] = self.clock_s + LOCKOUT_S
        name = self._deck.symbols[match].name if claim.ok and match is not None else None
        self._emit(claim_note(self.now, claim.player, name, None, claim.ok))
        self._last, self._pair, self._claim = self._pair, None, None
        self.pairs_done += 1
