"""Finding a card that shows no outline, as on a white head or table, by its huddle of symbols."""

from collections.abc import Iterator
from functools import reduce

import cv2
import numpy as np

from drivers.camera import Frame
from tower.vision.discs import MIN_RADIUS_PX, Array, Disc, rings, sample

# Ink is dark or coloured, and shade on white plastic is neither. In per cent of the paper's brightness:
DARK, COLOURED = 55, 14
INK_REACH = 0.94  # how far out a card's symbols go, in radii
MOST_ISLANDS = 80
GAPS_PX = (3, 6, 10, 16)  # half the gap between two symbols, on cards from small to large


def find_huddles(picture: Frame) -> list[Disc]:
    """As `find_discs`."""
    paper = cv2.morphologyEx(cv2.blur(picture, (3, 3)), cv2.MORPH_CLOSE, np.ones((61, 61), np.uint8))
    shares = cv2.split(cv2.divide(cv2.GaussianBlur(picture, (3, 3), 0), np.maximum(paper, 1), scale=100))
    least, most = reduce(cv2.min, shares), reduce(cv2.max, shares)
    ink = ((least < DARK) | (most - least > COLOURED)).view(np.uint8) * 255
    islands = _islands(ink)
    inked = cv2.drawContours(np.zeros_like(ink), islands, -1, (255,), cv2.FILLED)
    distance_px = cv2.distanceTransform(cv2.bitwise_not(inked), cv2.DIST_L2, 3)
    huddles: set[tuple[int, ...]] = set()
    for gap_px in GAPS_PX:
        _, labels = cv2.connectedComponents((distance_px < gap_px).view(np.uint8))
        owners = np.array([labels[line[0, 0, 1], line[0, 0, 0]] for line in islands], int)
        huddles |= {tuple(np.flatnonzero(owners == n)) for n in np.argsort(-np.bincount(owners))[:3]}
    hulls = [cv2.convexHull(line) for line in islands]
    discs = (_enclose(_trim([hulls[n] for n in huddle])) for huddle in sorted(huddles) if len(huddle) >= 3)
    return list(_cards(discs, ink, inked, reduce(cv2.min, cv2.split(paper))))


def _islands(ink: Array) -> list[Array]:
    """The outlines of what may be symbols: no specks, and nothing huge or running out of the picture."""
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    rows, columns = ink.shape
    islands: list[Array] = []
    for line in outlines:
        left, top, width, height = cv2.boundingRect(line)
        inside = left > 0 and top > 0 and left + width < columns and top + height < rows
        # A hole runs the other way round, so its area is positive.
        if inside and max(width, height) < 0.7 * min(rows, columns) and cv2.contourArea(line, True) < -3:
            islands.append(line)
    return sorted(islands, key=cv2.contourArea, reverse=True)[:MOST_ISLANDS]


def _trim(islands: list[Array]) -> Array:
    """The huddle's hull, less any one island that juts out of it, as a face behind the head does."""

    def roundness(hull: Array) -> float:
        return float(cv2.contourArea(hull) / cv2.minEnclosingCircle(hull)[1] ** 1.5)

    whole = cv2.convexHull(np.concatenate(islands))
    without = (np.concatenate(islands[:n] + islands[n + 1 :]) for n in range(min(len(islands), 12)))
    trimmed = max(map(cv2.convexHull, without), key=roundness)
    return np.asarray((trimmed if roundness(trimmed) > 1.04 * roundness(whole) else whole)[:, 0])


def _enclose(hull: Array) -> Disc:
    """The smallest ellipse round some points, by Titterington's iteration, with a card's margin added."""
    points = np.column_stack([hull, np.ones(len(hull))])
    weights = np.full(len(points), 1 / len(points))
    for _ in range(12):
        scatter = points.T * weights @ points + 1e-6 * np.eye(3)
        weights *= (points @ np.linalg.inv(scatter) * points).sum(1) / 3
    centre = weights @ hull / weights.sum()
    spreads, turn = np.linalg.eigh(2 * (hull - centre).T * weights @ (hull - centre) + np.eye(2))
    return Disc(centre, turn * np.sqrt(spreads) @ turn.T / INK_REACH, 0)


def _cards(discs: Iterator[Disc], ink: Array, islands: Array, paper: Array) -> Iterator[Disc]:
    """A card is round, has a clear margin, and is evenly lit paper with several symbols on it."""
    for disc in discs:
        if disc.radius_px < MIN_RADIUS_PX or disc.roundness < 0.55:
            continue
        inside = disc.to_frame(rings(np.linspace(0.2, 0.85, 6), 48))
        symbols, light = sample(islands, inside) > 127, sample(paper, inside)
        crossings = np.count_nonzero(symbols[3:] > np.roll(symbols[3:], 1, 1))
        clear = sample(ink, disc.to_frame(rings([0.98], 48))).mean() < 0.2 * 255
        all_round = np.count_nonzero(symbols[2:].reshape(4, 8, 6).any((0, 2))) >= 7
        even = light.min() > max(0.55 * light.max(), 0.35 * paper.max())
        if clear and all_round and even and 0.1 < symbols.mean() < 0.8 and crossings >= 9:
            yield disc
