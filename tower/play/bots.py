"""Bots at the table. They buzz, step and tap with the same events as people."""

from random import Random

from drivers.events import Buzzed, Objected
from games.bots import Plan, plan
from games.table import Table
from tower.play.events import Event, Touched
from tower.play.screen_game import ScreenGame
from tower.play.view import Claim, Stage

_STEP_S = 0.2  # between two steps of its buzzer
_SPEAK_S = 0.9


class Bots:
    def __init__(self, players: tuple[int, ...], rng: Random) -> None:
        self._players, self._rng = players, rng
        self._table: Table | None = None
        self._plans: dict[int, tuple[float, Plan]] = {}  # each with when it will buzz, on the seeking clock

    def move(self, contest: ScreenGame) -> Event | None:
        if not self._players or contest.paused or contest.finished:
            return None
        if contest.stage is Stage.SEEK:
            return self._look(contest)
        if (claim := contest.claim) and claim.player in self._plans and not claim.settled:
            return self._follow_through(contest, claim)
        return None

    def _look(self, contest: ScreenGame) -> Event | None:
        if contest.table is not self._table:
            self._table, self._plans = contest.table, {}
        for bot in filter(contest.may_claim, self._players):
            if bot not in self._plans:
                new = plan(contest.options.bot_level, len(contest.game.pairs(contest.table, bot)), self._rng)
                self._plans[bot] = (contest.seek_s + new.look_s, new)
        ready = tuple(bot for bot, (at_s, _) in self._plans.items() if at_s <= contest.seek_s)
        return Buzzed(contest.now, ready) if ready else None

    def _follow_through(self, contest: ScreenGame, claim: Claim) -> Event | None:
        _, its = self._plans[claim.player]
        saying = contest.stage is Stage.SAY
        if saying and not claim.by_touch and claim.choice < its.choice:
            return Buzzed(contest.now, (claim.player,)) if contest.stage_s >= _STEP_S else None
        if saying and contest.stage_s < _SPEAK_S:
            return None
        del self._plans[claim.player]
        if not claim.by_touch:
            return None if its.right else Objected(contest.now)  # nobody hears a bot, so it owns up
        aim = claim._replace(choice=its.choice)
        match, card = contest.match(aim), contest.table.face_up()[aim.pair.target]
        others = [symbol for symbol in contest.deck.cards[card] if symbol != match]
        return Touched(contest.now, match if its.right else self._rng.choice(others), aim.pair.target)
