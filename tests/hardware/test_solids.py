"""The judge of the printed parts. Rendering them takes minutes, and is left to `make -C hardware check`."""

import pytest

from tests.hardware.solids import faults, misfits


def pyramid(side=20, x=0, z=0):
    a, b, c, top = (x, 0, z), (x + side, 0, z), (x, side, z), (x, 0, z + side)
    return [(a, c, b), (a, b, top), (b, c, top), (c, a, top)]


@pytest.mark.parametrize(
    ("facets", "expected"),
    [
        (pyramid(), []),
        (pyramid()[:-1], ["it is not watertight"]),
        (pyramid() + pyramid(x=30), ["it is not one piece"]),
        (pyramid(side=179), ["it is too large"]),
        (pyramid(z=1), ["it does not stand on the bed"]),
    ],
)
def test_faults(facets, expected):
    assert faults(facets) == expected


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (pyramid(x=990), []),
        ([], ["No contact: hub and head"]),
        (pyramid(x=990) + pyramid(x=1950, z=7), ["A clash near (-50, 0, 27): post and card"]),
    ],
)
def test_misfits(drawn, expected):
    source = 'apart("base and Pi") {} touching("hub and head") {} apart("post and card") {}'
    assert misfits(source, drawn) == expected
