"""Who is at the table."""

import math
from collections.abc import Iterable

from drivers.events import Buzzed
from tower.play.options import SEATS, Options
from tower.play.view import Seat

_SECOND_THOUGHTS_S = 1.0  # a buzz this soon after the last is an eager child, who means to stay


class Seating:
    def __init__(self, people: Iterable[int]) -> None:
        self.people = set(people)
        self._buzzed_at: dict[int, float] = {}

    def hear(self, buzz: Buzzed, may_leave: bool) -> None:
        """A buzz takes a seat, and a later one gives it up."""
        for player in buzz.players:
            deliberate = buzz.at - self._buzzed_at.get(player, -math.inf) >= _SECOND_THOUGHTS_S
            self._buzzed_at[player] = buzz.at
            if player in self.people and may_leave and deliberate:
                self.people.remove(player)
            else:
                self.people.add(player)

    def seats(self, options: Options) -> tuple[Seat, ...]:
        """Bots take the free numbers after the last person's. They do not play paper cards."""
        if options.cards == "spin-only":
            return ()
        last = max(self.people, default=0)
        free = [
            player for player in (*range(last + 1, SEATS + 1), *range(1, last)) if player not in self.people
        ]
        bots = free[: options.bots] if options.cards == "screen" else []
        return tuple(Seat(player, player in bots) for player in sorted([*self.people, *bots]))
