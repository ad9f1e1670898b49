import pytest

from tests.drivers.toy import Toy


@pytest.fixture
def toy():
    return Toy()


@pytest.fixture
def running(toy):
    toy.press()
    toy.wait(2)
    assert toy.on
    toy.events.clear()
    return toy
