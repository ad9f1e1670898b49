"""Following a game. Not seeing a card means "unknown", never "taken"."""

from dataclasses import dataclass

from tower.vision.recogniser import Sighting

NAMED_S = 0.3  # how long a pair must be steady
UNNAMED_S = 0.7  # longer, since a card of ours looks foreign while it is half covered
DOUBTFUL_S = 2.5  # an unnamed pair in a game whose cards have had names
EMPTY_S = 1.5
LAPSE_S = 1.0  # what has not been seen for this long must begin again
SAME_CARD = 0.65  # the likeness of two sightings

SightedPair = tuple[Sighting, Sighting]


@dataclass
class _Spell:
    """A run of frames that agree."""

    since: float
    last: float
    frames: int = 1

    def goes_on(self, now: float) -> bool:
        if now - self.last > LAPSE_S:
            return False
        self.last, self.frames = now, self.frames + 1
        return True

    def has_lasted(self, span_s: float) -> bool:
        # Counting frames too keeps two glimpses, far apart, from passing for a steady view.
        return self.last - self.since >= span_s and self.frames >= max(3, 3 * span_s)


class Follower:
    def __init__(self) -> None:
        self.pair: SightedPair | None = None  # the pair in play
        self.half_taken = False  # one card has gone and the other has not, and names leave no doubt
        self._next: tuple[SightedPair, _Spell] | None = None
        self._empty: _Spell | None = None

    def see_pair(self, seen: SightedPair, now: float) -> SightedPair | None:
        """If this makes it a new pair, its clearest sighting."""
        self._empty = None
        kept = _shared(seen, self.pair) if self.pair else 0
        self.half_taken = kept == 1 and bool(names(seen) and self.pair and names(self.pair))
        if kept:
            self._next = None
            return None
        if self._next and _shared(seen, self._next[0]) == 2 and self._next[1].goes_on(now):
            best, spell = self._next
            seen = max(seen, best, key=_clarity)
        else:
            spell = _Spell(now, now)
        self._next = seen, spell
        doubtful = self.pair and names(self.pair)
        if not spell.has_lasted(NAMED_S if names(seen) else DOUBTFUL_S if doubtful else UNNAMED_S):
            return None
        self.pair, self._next = seen, None
        return seen

    def see_empty_slot(self, now: float) -> bool:
        """Whether this ends the game."""
        if not (self._empty and self._empty.goes_on(now)):
            self._empty = _Spell(now, now)
        if not (self.pair and self._empty.has_lasted(EMPTY_S)):
            return False
        self.pair = self._next = None
        return True


def names(pair: SightedPair) -> tuple[int, int] | None:
    left, right = (seen.card for seen in pair)
    return (left, right) if left and right and left != right else None


def _shared(seen: SightedPair, known: SightedPair) -> int:
    return sum(any(_same(one, other) for other in known) for one in seen)


def _same(one: Sighting, other: Sighting) -> bool:
    return one.card == other.card if one.card and other.card else one.likeness(other) > SAME_CARD


def _clarity(pair: SightedPair) -> tuple[bool, float, float]:
    return bool(names(pair)), round(min(seen.disc.rim for seen in pair), 1), sum(s.sharpness for s in pair)
