"""Judges rendered parts, for `make -C hardware check`: solids.py FITS.scad FITS.stl PART.stl..."""

import re
import sys
from collections import Counter
from pathlib import Path

BED_MM = 178  # a 180 mm bed, with a little to spare
LARGER_BEDS_MM = {"flat-head": 210}  # two cards side by side cannot fit the small one
FIT_SPACING_MM = 1000
LEAST_FOOTING_MM2 = 50

Point = tuple[float, ...]
Facet = tuple[Point, ...]


def read(path: Path) -> list[Facet]:
    points = [tuple(map(float, xyz.split())) for xyz in re.findall(r"vertex (.*)", path.read_text())]
    return [tuple(points[at : at + 3]) for at in range(0, len(points), 3)]


def bodies(facets: list[Facet]) -> list[set[Point]]:
    body_of: dict[Point, set[Point]] = {}
    for facet in facets:
        largest, *others = sorted((body_of.setdefault(p, {p}) for p in facet), key=len, reverse=True)
        for other in (other for other in others if other is not largest):
            largest |= other
            body_of.update(dict.fromkeys(other, largest))
    return list({id(body): body for body in body_of.values()}.values())


def size(facets: list[Facet]) -> list[float]:
    return [max(axis) - min(axis) for axis in zip(*(p for facet in facets for p in facet), strict=True)]


def faults(facets: list[Facet], bed_mm: float = BED_MM) -> list[str]:
    edges = Counter((facet[n - 1], facet[n]) for facet in facets for n in range(3))
    footing = sum(
        abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
        for a, b, c in facets
        if max(abs(a[2]), abs(b[2]), abs(c[2])) < 0.02
    )
    checks = {
        "it is not watertight": all(edges[b, a] == count for (a, b), count in edges.items()),
        "it is not one piece": len(bodies(facets)) == 1,
        "it is too large": max(size(facets)) <= bed_mm,
        "it does not stand on the bed": footing >= LEAST_FOOTING_MM2
        and all(p[2] > -0.02 for facet in facets for p in facet),
    }
    return [fault for fault, passed in checks.items() if not passed]


def misfits(source: str, drawn: list[Facet]) -> list[str]:
    """The checks of fits.scad that failed, from its text and what it drew."""
    meetings = {round(x / FIT_SPACING_MM): (x, y, z) for facet in drawn for x, y, z in facet}
    found = []
    for n, (kind, name) in enumerate(re.findall(r'(apart|touching)\("(.*?)"\)', source)):
        if kind == "apart" and n in meetings:
            x, y, z = meetings[n]
            found.append(f"A clash near ({x - n * FIT_SPACING_MM:.0f}, {y:.0f}, {z:.0f}): {name}")
        if kind == "touching" and n not in meetings:
            found.append(f"No contact: {name}")
    return found


def main(fits_source: Path, fits: Path, *parts: Path) -> bool:
    passed = True
    for part in parts:
        found = faults(facets := read(part), LARGER_BEDS_MM.get(part.stem, BED_MM))
        print(f"{part.stem:17}", " x ".join(f"{mm:3.0f}" for mm in size(facets)), "mm ", *found or ["ok"])
        passed &= not found
    found = misfits(fits_source.read_text("utf-8"), read(fits))
    print(*found or ["Everything fits."], sep="\n")
    return passed and not found


if __name__ == "__main__":
    sys.exit(not main(*map(Path, sys.argv[1:])))
