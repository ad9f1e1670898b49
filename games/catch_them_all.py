"""From the classic rules: open cards lie round the centre, and belong to whoever matches them."""

from random import Random

from games.table import CENTRE, DRAW, Game, Pair, Progress, Table, Wins, kept


def deal(table: Table, rng: Random) -> Table:
    table = table.next_round().move(DRAW, CENTRE)
    for number in range(1, min(len(table.players), table.count(DRAW)) + 1):
        table = table.move(DRAW, f"open{number}")
    return table


def open_places(table: Table) -> list[str]:
    return [place for place in table.face_up() if place != CENTRE]


def take(table: Table, player: int, pair: Pair) -> Table:
    table = table.move(pair.target, kept(player))
    return table if open_places(table) else table.move(CENTRE, DRAW, under=True)


CATCH_THEM_ALL = Game(
    id="catch-them-all",
    title="Catch Them All",
    how=(
        "Match the centre card with any open card.",
        "Name it first, and you keep the open card.",
        "Most cards wins.",
    ),
    deal=deal,
    pairs=lambda table, player: [Pair(CENTRE, place) for place in open_places(table)],
    take=take,
    # The centre card always returns, so the pile never runs out: the game ends when it alone is left.
    finished=lambda table: not table.face_up() and table.count(DRAW) == 1,
    progress=lambda table: Progress("left", table.count(DRAW) + len(open_places(table))),
    wins=Wins.MOST,
    score_pile=kept,
    has_targets=True,
)
