"""From a touch panel's own units to shares of the display's width and height."""

from collections.abc import Sequence

Point = tuple[float, float]
Calibration = tuple[float, float, float, float, float, float]  # x = a*u + b*v + c, then y likewise

TARGETS = ((0.2, 0.2), (0.8, 0.2), (0.5, 0.85))  # all of them lie on a round display too


def calibrate(raw: Sequence[Point]) -> Calibration | None:
    """The affine map through three touches; None if they lie too nearly in a line to tell."""
    (u0, v0), (u1, v1), (u2, v2) = raw
    u1, v1, u2, v2 = u1 - u0, v1 - v0, u2 - u0, v2 - v0
    area = u1 * v2 - u2 * v1
    if abs(area) <= max(400, 0.1 * max(u1**2 + v1**2, u2**2 + v2**2)):
        return None

    def row(at0: float, at1: float, at2: float) -> tuple[float, float, float]:
        a, b = ((at1 - at0) * v2 - (at2 - at0) * v1) / area, ((at2 - at0) * u1 - (at1 - at0) * u2) / area
        return a, b, at0 - a * u0 - b * v0

    xs, ys = zip(*TARGETS, strict=True)
    return (*row(*xs), *row(*ys))


def locate(calibration: Calibration, raw: Point) -> Point:
    (a, b, c, d, e, f), (u, v) = calibration, raw
    return a * u + b * v + c, d * u + e * v + f
