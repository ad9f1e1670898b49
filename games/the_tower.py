"""Variant 2: win cards from the centre onto your own."""

from games.table import CENTRE, DRAW, Game, Pair, Progress, Wins, hand

THE_TOWER = Game(
    id="tower",
    title="The Tower",
    how=(
        "Match your card with the centre card.",
        "Name it first, and that card goes on top of yours.",
        "Most cards wins.",
    ),
    deal=lambda table, rng: table.deal_one_each().move_all(DRAW, CENTRE),
    pairs=lambda table, player: [Pair(hand(player), CENTRE)],
    take=lambda table, player, pair: table.move(CENTRE, hand(player)),
    finished=lambda table: not table.count(CENTRE),
    progress=lambda table: Progress("left", table.count(CENTRE)),
    wins=Wins.MOST,
    score_pile=hand,
)
