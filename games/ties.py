"""Play-offs for first place. Each is one hand of Hot Potato, won by the first to pass a card on."""

from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

from games.hot_potato import HOT_POTATO, holders
from games.table import Game, Progress, hand

POTATO_PLAY_OFF = replace(
    HOT_POTATO,
    title="Play-off",
    take=lambda table, player, pair: table.move_all(pair.own, pair.target),
    finished=lambda table: len(holders(table)) < len(table.players),
    progress=lambda table: Progress("play-off"),
    score_pile=hand,
)
DUEL = replace(POTATO_PLAY_OFF, id="duel", title="Duel", has_targets=False)


class PlayOff(NamedTuple):
    game: Game
    waiting: tuple[int, ...]  # those still in it, the next to play first

    @classmethod
    def between(cls, tied: tuple[int, ...], most_cards: int, rng: Random) -> Self:
        if 2 < len(tied) <= most_cards:
            return cls(POTATO_PLAY_OFF, tied)
        return cls(DUEL, tuple(rng.sample(tied, len(tied))))  # for more than two, a knockout

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(sorted(self.waiting[:2] if self.game is DUEL else self.waiting))

    def won_by(self, winner: int) -> Self:
        return self._replace(waiting=(*self.waiting[len(self.players) :], winner))
