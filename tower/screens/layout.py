"""Where the cards lie, so that they are as large as the display allows. Points are complex numbers."""

import cmath
import itertools
import math
from bisect import bisect
from functools import lru_cache
from typing import NamedTuple

from games.table import CENTRE, LEFT, RIGHT
from tower.play.options import SEATS

Size = tuple[int, int]
Area = tuple[int, int, int, int]  # left, top, width, height

SMALLEST_CARD_PX = 110  # where there are more than two; a pair is played at any size
PAIR_SHARE = 0.46  # of the display's longer side, for each of Dobble 360°'s cards
PAIR = (LEFT, RIGHT)


class Spot(NamedTuple):
    centre: complex
    diameter: int  # of the card itself
    ring: int = 0  # the width of the coloured ring round it


@lru_cache(8)
def bar_px(size: Size) -> int:
    """The height of the top bar, and of the bottom one."""
    least = min(24, max(18, round(0.12 * min(size))))
    return max(least, min(min(size) // 10, spare_px(size) // 2))


@lru_cache(8)
def spare_px(size: Size) -> int:
    """The height that Dobble 360°'s two cards leave for everything else."""
    width, height = size
    least = math.ceil(PAIR_SHARE * max(size)) + 1
    spares = range(0, height // 2, 2)
    fitting = bisect(spares, False, key=lambda spare: _pair_px(width, height - spare) < least)
    return spares[fitting - 1] if fitting else height // 5


@lru_cache(8)
def table_area(size: Size, is_round: bool = False) -> Area:
    """Where the cards lie in a game. A small display does without the bottom bar, if they gain by it."""
    width, height = size
    if is_round:  # a band across the middle, which two cards fill from rim to rim
        cap = (height - min(size) // 2) // 2 - 2
        return (width - min(size)) // 2, cap, min(size), height - 2 * cap
    bar = bar_px(size)
    gain = _pair_px(width, height - bar) / _pair_px(width, height - 2 * bar)
    bars = 1 if min(size) < 240 and gain > 1.04 else 2
    return 0, bar, width, height - bars * bar


def room_for_cards(size: Size, is_round: bool = False) -> int:
    """How many cards fit without any being too small to play."""
    if is_round:
        return len(PAIR)
    for count in range(3, SEATS + 2):
        spots = arrange(table_area(size), tuple(map(str, range(count))))
        if spots["0"].diameter < SMALLEST_CARD_PX:
            return count - 1
    return SEATS + 1


@lru_cache(32)
def arrange(area: Area, places: tuple[str, ...]) -> dict[str, Spot]:
    """The centre card lies nearest the middle, and the others clockwise from the left."""
    left, top, width, height = area
    ring = 0 if places == PAIR else max(2 if min(width, height) < 180 else 3, min(width, height) // 70)
    outer, points = _pack(width, height, len(places))
    centres = {}
    if CENTRE in places:
        centres[CENTRE], *points = sorted(points, key=lambda point: (round(abs(point)), point.imag))
    points = sorted(points, key=lambda point: (cmath.phase(-point) + 0.05) % math.tau)
    if places == PAIR:
        points.sort(key=lambda point: (point.real, point.imag))
    centres |= zip((place for place in places if place != CENTRE), points, strict=True)
    middle = complex(left + width / 2, top + height / 2)
    return {place: Spot(middle + point, outer - 2 * ring, ring) for place, point in centres.items()}


@lru_cache(32)
def badge_point(area: Area, spots: tuple[Spot, ...], own: Spot, radius: int) -> complex:
    """Where in the area a badge can touch its card's rim and be furthest from every other card."""
    left, top, width, height = area

    def clearance(point: complex) -> float:
        edges = (point.real - left, left + width - point.real, point.imag - top, top + height - point.imag)
        others = (abs(point - spot.centre) - spot.diameter / 2 for spot in spots if spot != own)
        return min(others) - 10 * max(0, radius + 1 - min(edges))

    reach = 0.47 * own.diameter + radius
    return max((own.centre + cmath.rect(reach, n * math.tau / 48) for n in range(48)), key=clearance)


def _pair_px(width: int, height: int) -> int:
    side_by_side, stacked = _widest(width, height, 2, 1, False), _widest(width, height, 1, 2, False)
    return max(side_by_side, stacked, _widest(width, height, 2, 2, chequered=True))


def _pack(width: int, height: int, count: int) -> tuple[int, list[complex]]:
    """The best of the grids and the chequerboards: a diameter, and centres about the area's middle."""
    diameter, columns, rows, chequered = _best_grid(width, height, count)
    gap = _gap_px(width, height)

    def pitch(side: int, cells: int) -> float:
        """Share out any room that is left, but stay a group."""
        to_the_edges = (side - gap - diameter) / max(1, cells - 1)
        evenly = max(diameter + gap, (side + diameter) / (cells + 1))
        return min(to_the_edges, 1.12 * diameter + gap, math.inf if chequered else evenly)

    dx, dy = pitch(width, columns), pitch(height, rows)
    points = [
        complex((column - (columns - 1) / 2) * dx, (row - (rows - 1) / 2) * dy)
        for row, column in itertools.product(range(rows), range(columns))
        if not (chequered and (row + column) % 2)
    ]
    return diameter, sorted(points, key=lambda point: round(abs(point)))[:count]


def _best_grid(width: int, height: int, count: int) -> tuple[int, int, int, bool]:
    """The diameter, columns and rows that give the largest cards, and whether every other cell is empty."""
    level_px = _widest(width, height, 2, 1, False)
    if count == 2 and width > 1.5 * height and level_px > 0.48 * width:
        return level_px, 2, 1, False  # a slanting pair would be a little larger, but looks untidy
    grids = []
    sides = range(1, count + 1)
    for chequered, columns, rows in itertools.product((False, True), sides, sides):
        if chequered and min(columns, rows) == 1:
            continue
        unused = (math.ceil(columns * rows / 2) if chequered else columns * rows) - count
        if 0 <= unused < max(2, min(columns, rows)):
            grids.append(
                (unused, (_widest(width, height, columns, rows, chequered), columns, rows, chequered))
            )
    fullest_first = (grid for _unused, grid in sorted(grids, key=lambda entry: entry[0]))
    return max(fullest_first, key=lambda grid: grid[0])


def _widest(width: int, height: int, columns: int, rows: int, chequered: bool) -> int:
    gap = _gap_px(width, height)
    across, down = columns - 1, rows - 1  # steps between the outermost centres
    # Below, a pitch is a diameter and a gap. Half a gap is left at each edge.
    stride = 2 if chequered else 1
    pitch = min(
        side / (1 + steps / stride) if steps >= stride else side
        for side, steps in ((width, across), (height, down))
    )
    if chequered:  # diagonal neighbours: ((width - pitch) / across)² + ((height - pitch) / down)² = pitch²
        a = 1 / across**2 + 1 / down**2 - 1
        b = width / across**2 + height / down**2
        c = (width / across) ** 2 + (height / down) ** 2
        if b * b >= a * c:
            pitch = min(pitch, c / (b + math.sqrt(b * b - a * c)))
    return int(pitch - gap)


def _gap_px(width: int, height: int) -> int:
    return max(2, min(width, height) // 60) if width > height else 2
