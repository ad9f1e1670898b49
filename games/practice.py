"""The warm-up: two random cards, then two more, for as long as anyone likes."""

from random import Random

from games.table import DRAW, LEFT, RIGHT, Game, Pair, Table, Wins, kept


def deal(table: Table, rng: Random) -> Table:
    table = Table.shuffled(table.piles[DRAW], table.players, table.house, rng)
    return table.move(DRAW, LEFT).move(DRAW, RIGHT)


PRACTICE = Game(
    id="practice",
    title="Practice",
    how=(
        "Any two cards share exactly one symbol.",
        "Find it and name it, and two new cards come.",
        "Nobody wins, and it never ends.",
    ),
    deal=deal,
    pairs=lambda table, player: [Pair(LEFT, RIGHT)],
    take=lambda table, player, pair: table.move(LEFT, DRAW).move(RIGHT, DRAW),
    finished=lambda table: False,
    progress=lambda table: None,
    wins=Wins.NOBODY,
    score_pile=kept,
    cards_needed=lambda players, house: 2,
    least_players=1,
    plays_unseated=True,
)
