"""Cutting an unknown card into symbols.

Nobody says how many there are, and one may be in several pieces. So the pieces are joined step by step,
and every group on the way is kept as a candidate.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from drivers.camera import Frame
from tower.vision.discs import Array

SIZE_PX = 192  # of the round card that is cut up
FAINT, FIRM = 0.07, 0.14  # ink absorbs at least the first share of the light, and somewhere the second
# Blur spreads ink over the gap between two symbols, so an edge is cut at this share of the ink beside it.
# The low cut keeps pale parts, and the high one parts symbols that have run together.
CUTS = (0.4, 0.58)
GRAIN = 0.035  # less than this is the camera's noise
WIDEST_GAP_PX = 18  # between two pieces of one symbol
LEAST_SPREAD_PX, MOST_SPREAD_PX = 5.5, 52
MOST_PIECES = 48

_RADIUS = np.hypot(*np.mgrid[-1 : 1 : SIZE_PX * 1j, -1 : 1 : SIZE_PX * 1j])
_ON_CARD = _RADIUS[1::3, 1::3, None] < 0.95  # on the coarse grid where the light is measured


@dataclass(frozen=True, eq=False)
class Group:
    """Pieces of ink that may be one symbol."""

    mask: Array
    middle: Array  # its centre of mass, as x and y
    spread_px: float  # the root mean square of its distances from there
    gap_px: float  # to the nearest other ink

    def overlaps(self, other: "Group") -> bool:
        return cv2.countNonZero(self.mask & other.mask) > 10

    def repeats(self, other: "Group") -> bool:
        apart_px = math.dist(self.middle, other.middle) + abs(self.spread_px - other.spread_px)
        return apart_px < 0.1 * self.spread_px


def absorbed(card: Frame) -> Array:
    """The share of each colour that each spot of a round card absorbs, whatever the light on it."""
    small = cv2.resize(card, _ON_CARD.shape[:2], interpolation=cv2.INTER_AREA).astype(np.float32) + 1
    # Closing wipes out whatever is dark and no larger than a symbol, but follows shade and glare.
    padded = np.pad(cv2.blur(small, (2, 2)) * _ON_CARD, ((12, 12), (12, 12), (0, 0)))
    paper = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((25, 25), np.uint8))[12:-12, 12:-12]
    paper = np.maximum(paper, 0.75 * np.percentile(small[_ON_CARD[..., 0]], 75, axis=0).astype(np.float32))
    # That tells roughly which spots are bare paper. Their average nearby tells it better.
    for tolerance, reach_px in ((0.1, 5), (0.05, 3.5), (0.035, 3)):
        bare = (small > (1 - tolerance) * paper).all(2, keepdims=True) & _ON_CARD
        nearby = cv2.GaussianBlur(np.dstack([small * bare, bare]), (0, 0), reach_px)
        paper = (nearby[..., :3] + 1e-3 * paper) / (nearby[..., 3:] + 1e-3)
    return np.asarray(1 - card / cv2.resize(paper, card.shape[:2]), np.float32)


def retouch(card: Frame) -> Array:
    """A round card in RGB, on paper that is evenly white, with whatever lay over its rim wiped off."""
    ink = absorbed(card)
    symbols = cv2.dilate(ink_mask(cv2.resize(ink, _RADIUS.shape)), np.ones((3, 3), np.uint8))
    keep = np.maximum(symbols * (_RADIUS < 0.95), np.clip((0.88 - _RADIUS) * 20, 0, 1)).astype(np.float32)
    ink = np.maximum(ink - GRAIN, 0) * cv2.resize(keep, ink.shape[:2])[..., None]
    bgr: Array = 255 - cv2.convertScaleAbs(ink, alpha=255 * 1.15)
    return cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)


def ink_mask(ink: Array, cut: float = CUTS[0]) -> Array:
    """1 where a symbol is. What lies only at the rim is the slot's lip, or the ground."""
    noise = 1.5 * np.median(abs(np.diff(ink[48:-48:4, 48:-48, 1])))
    blue, green, red = cv2.split(cv2.GaussianBlur(ink, (0, 0), float(np.clip(25 * noise, 0.6, 1.5))))
    depth = np.maximum(np.maximum(blue, green), red)
    reach_px = 5 if cut == CUTS[0] else 9
    steep = depth > cut * cv2.dilate(depth, np.ones((reach_px, reach_px), np.uint8))
    inked = (depth > FAINT) & steep & (_RADIUS < 0.94)
    count, labels = cv2.connectedComponents(inked.view(np.uint8))
    firm = np.bincount(labels[inked & (depth > FIRM) & (_RADIUS < 0.86)], minlength=count) > 2
    return np.asarray(firm[labels], np.uint8)


def groups(ink: Array) -> list[Group]:
    found: list[Group] = []
    for cut in CUTS:
        outlines, _ = cv2.findContours(ink_mask(ink, cut), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        for group in _join(ink, sorted(outlines, key=len, reverse=True)[:MOST_PIECES]) if outlines else ():
            if LEAST_SPREAD_PX < group.spread_px < MOST_SPREAD_PX and not any(map(group.repeats, found)):
                found.append(group)
    return found


def _join(ink: Array, outlines: list[Array]) -> Iterator[Group]:
    """Each piece, then each union. Pieces that are close, small and alike in colour are joined first."""
    gaps_px = _gaps_px(outlines)
    masks = [cv2.drawContours(np.zeros(ink.shape[:2], np.uint8), [line], 0, (1,), -1) for line in outlines]
    found = [_group(mask, gaps_px[n].min()) for n, mask in enumerate(masks)]
    yield from found
    areas = np.array([cv2.countNonZero(mask) for mask in masks])
    colours = np.array([cv2.mean(ink, mask)[:3] for mask in masks]) * areas[:, None]
    while gaps_px.min() < WIDEST_GAP_PX:
        hues = colours / np.linalg.norm(colours, axis=1, keepdims=True)
        unlike = np.linalg.norm(hues[:, None] - hues, axis=2)
        costs = gaps_px * np.minimum.outer(areas, areas) ** 0.3 * (1 + 3 * unlike)
        costs[gaps_px >= WIDEST_GAP_PX] = np.inf
        one, other = np.unravel_index(costs.argmin(), costs.shape)
        colours[one] += colours[other]
        areas[one] += areas[other]
        gaps_px[one] = gaps_px[:, one] = np.minimum(gaps_px[one], gaps_px[other])
        gaps_px[other] = gaps_px[:, other] = gaps_px[one, one] = np.inf
        found[one] = _group(found[one].mask | found[other].mask, gaps_px[one].min())
        yield found[one]


def _gaps_px(outlines: list[Array]) -> Array:
    """The distance between each two outlines."""
    edges = [line[::2, 0].astype(np.float32).view(np.complex64) for line in outlines]
    starts, points = np.cumsum([0, *map(len, edges[:-1])]), np.concatenate(edges).T
    gaps_px = np.array([np.minimum.reduceat(abs(edge - points).min(0), starts) for edge in edges])
    np.fill_diagonal(gaps_px, np.inf)
    return gaps_px


def _group(mask: Array, gap_px: float) -> Group:
    moments = cv2.moments(mask, binaryImage=True)
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    return Group(mask, middle, np.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]), gap_px)
