import pytest

from tower.play.calibration import TARGETS, calibrate, locate


def raw(x, y):
    """A panel that is turned, skewed and off centre."""
    return 300 + 2900 * x + 700 * y, 3800 - 500 * x - 3100 * y


def test_three_touches_place_every_other():
    calibration = calibrate([raw(*target) for target in TARGETS])
    for point in [(0, 0), (1, 0.1), (0.3, 0.9)]:
        assert locate(calibration, raw(*point)) == pytest.approx(point)


def test_touches_that_are_nearly_in_a_line_are_refused():
    assert calibrate([(0, 0), (1000, 1100), (3000, 3000)]) is None
