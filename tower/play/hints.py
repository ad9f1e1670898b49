"""Hints: wrong symbols fade, one by one, when a pair has gone unclaimed for a while."""

from collections.abc import Collection, Iterable
from itertools import chain
from random import Random

from games.deck import Deck

FIRST_HINT_S = 5.0
_NEXT_HINT_S = 1.0


def faded(deck: Deck, pairs: Collection[tuple[int, int]], late_s: float) -> frozenset[int]:
    """The symbols that have faded, `late_s` after the first was due. No match of these pairs ever fades."""
    if late_s < 0:
        return frozenset()
    matches = {deck.match(*pair) for pair in pairs}
    cards = sorted({card for pair in pairs for card in pair})
    in_turn = chain.from_iterable(zip(*(_shuffled(deck.cards[card], card) for card in cards), strict=True))
    wrong = [symbol for symbol in dict.fromkeys(in_turn) if symbol not in matches]
    return frozenset(wrong[: 1 + int(late_s / _NEXT_HINT_S)])


def _shuffled(symbols: Iterable[int], card: int) -> list[int]:
    """By the card's own dice, so that hints do not change what a seed deals."""
    order = list(symbols)
    Random(card).shuffle(order)
    return order
