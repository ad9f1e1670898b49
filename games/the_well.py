"""Variant 3: be the first to drop all your cards into the centre."""

from random import Random

from games.table import CENTRE, DRAW, Game, Pair, Progress, Table, Wins, hand


def deal(table: Table, rng: Random) -> Table:
    table = table.move(DRAW, CENTRE)
    each, extras = divmod(table.count(DRAW), len(table.players))
    unlucky = [] if table.house.equal_well else rng.sample(table.players, extras)
    for player in table.players:
        table = table.move(DRAW, hand(player), each + (player in unlucky))
    return table


def shortest_pile(table: Table) -> int:
    return min(table.count(hand(player)) for player in table.players)


THE_WELL = Game(
    id="well",
    title="The Well",
    how=(
        "Match your top card with the centre card.",
        "Name it first, and yours drops onto the centre.",
        "The first with no cards wins.",
    ),
    deal=deal,
    pairs=lambda table, player: [Pair(hand(player), CENTRE)],
    take=lambda table, player, pair: table.move(hand(player), CENTRE),
    finished=lambda table: shortest_pile(table) == 0,
    progress=lambda table: Progress("to go", shortest_pile(table)),
    wins=Wins.FEWEST,
    score_pile=hand,
)
