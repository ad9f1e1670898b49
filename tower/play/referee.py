"""Who may claim now, who was first, lock-outs, objections, and taking a claim back.

These rules are the same for cards on the screen and cards on paper.
"""

import math
from collections.abc import Callable, Collection, Mapping

from drivers.events import Buzzed, BuzzerReleased
from games.table import Wins
from tower.play.events import Cue, Note, Say
from tower.play.room import Room
from tower.play.view import Claim, Seat

FRESH_S = 0.5  # a buzz this soon after new cards was meant for the last ones
REST_S = 0.5  # a buzzer that has not rested for this long is being mashed
LOCKOUT_S = 2.0
TAKE_BACK_S = 3.0  # from when the answer is shown
# In fair play, a lead of a fifth of the cards sleeps for 8 s, which is as long as a small child needs.
_SLEEP_FOR_ALL_CARDS_S = 40.0
_LONGEST_SLEEP_S = 12.0
EPSILON_S = 1e-9  # so that sums of floats meet the limits that they should


class Referee:
    def __init__(self, room: Room, bots: Collection[int] = ()) -> None:
        self._room, self._bots = room, bots
        self.claim: Claim | None = None
        self.open_s = 0.0  # how long cards have been open to claims: the clock of lock-outs and solo times
        self.found = self.mistakes = 0
        self._dealt_s = 0.0  # `open_s` when these cards came
        self._answer_age_s = 0.0
        self._last: Claim | None = None  # the settled claim that the table could take back
        self._locked_until_s: dict[int, float] = {}
        self._missed_by: int | None = None
        self._sleep_s: dict[int, float] = {}  # in fair play, from when new cards come
        self._buzzer_moved_at: dict[int, float] = {}

    @property
    def looked_s(self) -> float:
        """How long these cards have been open to claims."""
        return self.open_s - self._dealt_s

    @property
    def fresh(self) -> bool:
        return self.open_s < self._dealt_s + FRESH_S

    @property
    def take_back_s(self) -> float:
        """How much longer the last claim can be taken back."""
        left_s = TAKE_BACK_S - self._answer_age_s
        return left_s if self._last and left_s > EPSILON_S else 0.0

    @property
    def missed_by(self) -> int | None:
        """Who made the last mistake, while they are locked out for it."""
        return self._missed_by if self._missed_by is not None and self.locked_out(self._missed_by) else None

    def pass_time(self, seconds: float, cards_open: bool) -> None:
        self._answer_age_s += seconds
        if cards_open:
            self.open_s += seconds

    def new_cards(self) -> None:
        self._dealt_s = self.open_s

    def note_scores(self, scores: Mapping[int, int], wins: Wins, cards_at_stake: int) -> None:
        last = (max if wins is Wins.FEWEST else min)(scores.values(), default=0)
        card_s = _SLEEP_FOR_ALL_CARDS_S / cards_at_stake
        sleep_s = {player: abs(score - last) * card_s for player, score in scores.items()}
        # A seat that never scores would put everyone at the limit, so all wake earlier by the same time.
        excess_s = max(0.0, max(sleep_s.values(), default=0) - _LONGEST_SLEEP_S)
        self._sleep_s = {player: seconds - excess_s for player, seconds in sleep_s.items()}

    def locked_out(self, player: int) -> bool:
        return self.open_s < self._locked_until_s.get(player, 0)

    def may_claim(self, player: int) -> bool:
        return self.claim is None and not self.locked_out(player) and not self._asleep_s(player)

    def seat(self, player: int, score: int | None, has_part: bool = True) -> Seat:
        out = self.locked_out(player) or not has_part
        return Seat(player, player in self._bots, score, out, math.ceil(self._asleep_s(player)))

    def first(self, buzz: Buzzed | BuzzerReleased, has_part: Callable[[int], bool]) -> int | None:
        """Who has won the right to claim by this, if anyone. It must hear every move of every buzzer."""
        if isinstance(buzz, BuzzerReleased):
            self._buzzer_moved_at[buzz.player] = buzz.at
            return None
        rested = [player for player in buzz.players if player in self._bots or self._rested(player, buzz.at)]
        self._buzzer_moved_at |= dict.fromkeys(buzz.players, buzz.at)
        eligible = [player for player in rested if has_part(player) and self.may_claim(player)]
        if self.fresh or not eligible:
            return None
        return self._room.rng.choice(eligible)  # a dead heat goes by lot

    def open(self, claim: Claim) -> None:
        """From now on, the claim before it stands."""
        self.claim, self._last = claim, None
        if claim.ok and not claim.unclaimed:
            self._room.reports.append(Cue.CLAIM)

    def overrule(self) -> bool:
        """The mistake button, on a claim that is still open. True if that has made it wrong."""
        claim = self.claim
        if claim is None or claim.settled or not _is_open_to_doubt(claim):
            return False
        self.claim = claim._replace(ok=False)
        self._room.reports.append(Cue.MISTAKE)
        return True

    def take_back(self, now: float) -> Claim | None:
        """The mistake button, on a claim that has been settled. Returns it, if it is not too late."""
        claim = self._last
        if claim is None or not self.take_back_s:
            return None
        self._last, self.found = None, self.found - 1
        if self.claim:  # its match is still lit
            self.claim = claim._replace(ok=False)
        self._punish(claim.player)
        self._room.reports += [Note(now, "revoked", {"player": claim.player}), Cue.MISTAKE]
        return claim

    def show_answer(self, symbol: int | None) -> None:
        self._answer_age_s = 0.0
        if symbol is not None:
            self._room.reports.append(Say(symbol))

    def settle(self, now: float, claim: Claim, symbol: int | None, target: str | None = None) -> None:
        """`symbol` is the one that was named, if that is known."""
        self.claim = claim = claim._replace(settled=True)
        if claim.ok and not claim.unclaimed:
            self.found += 1
        elif not claim.unclaimed:
            self._punish(claim.player)
        # Nobody hears a bot, so nobody can say that it was wrong.
        self._last = claim if _is_open_to_doubt(claim) and claim.player not in self._bots else None
        name = None if symbol is None else self._room.deck.symbols[symbol].name
        facts = {"player": claim.player, "symbol": name, "target": target, "ok": claim.ok}
        self._room.reports.append(Note(now, "claim", facts))

    def close(self) -> None:
        """The claim is done with, or has lapsed."""
        self.claim = None

    def _rested(self, player: int, at: float) -> bool:
        return at - self._buzzer_moved_at.get(player, -math.inf) >= REST_S - EPSILON_S

    def _asleep_s(self, player: int) -> float:
        if not self._room.options.fair:
            return 0.0
        return max(0.0, self._sleep_s.get(player, 0) - self.looked_s)

    def _punish(self, player: int) -> None:
        self.mistakes += 1
        self._missed_by = player
        self._locked_until_s[player] = self.open_s + LOCKOUT_S


def _is_open_to_doubt(claim: Claim) -> bool:
    """The tower judges a touch itself, and a pair that nobody claimed had no call to be wrong."""
    return claim.ok and not claim.by_touch and not claim.unclaimed
