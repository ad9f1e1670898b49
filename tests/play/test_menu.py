import pytest

from tests.scenes import choose, events, leave_menu, scene
from tower.play.calibration import TARGETS
from tower.play.view import Alert, Crosshair, HowTo, Listing, Needs, Ready, Spinning
from tower.screens.layout import PAIR, arrange, table_area
from tower.testing import power_on


def test_a_hold_opens_it_and_nothing_in_it_starts_the_motor(rig):
    rig.hold(1.4)
    assert rig.duty > 0  # only a long press
    rig.press()
    rig.wait(1)
    rig.hold(1.6)
    for _ in range(25):
        rig.press()
        assert rig.duty == 0
    assert isinstance(scene(rig), Listing)


def test_left_alone_it_closes_and_a_press_just_then_starts_nothing(rig):
    rig.hold()
    rig.wait(19)
    assert isinstance(scene(rig), Listing)
    rig.wait(1.5)
    assert isinstance(scene(rig), Ready)
    rig.wait(0.8)
    rig.press()
    assert rig.duty == 0
    rig.wait(1.5)
    rig.press()
    assert rig.duty > 0


def test_back_keeps_the_game_and_new_game_drops_it(rig):
    rig.press()
    rig.press()
    showing = rig.showing
    choose(rig, "back")
    assert rig.showing == showing
    choose(rig, "new_game")
    assert isinstance(scene(rig), Ready)


def test_choosing_a_game_shows_how_to_play_it():
    rig = power_on(players=1)
    choose(rig, "bots", 2, "id", "well")
    assert isinstance(scene(rig), HowTo)
    rig.press()
    rig.press()
    rig.wait(3)
    assert rig.showing.keys() == {"centre", "p1", "p2", "p3"}


@pytest.mark.parametrize(
    ("config", "size", "shown", "buzzers"),
    [
        ("", (800, 480), (2, 3, 4, 5, 6, 7, 8), True),
        ("", (320, 240), (2,), True),
        ("[pins]\nbuzzers = []", (800, 480), (2, 3, 4, 5, 6, 7, 8), False),
    ],
)
def test_it_says_what_a_game_needs(build, config, size, shown, buzzers):
    rig = build(config, size=size)
    choose(rig, "id")
    rig.press()
    assert scene(rig).needs == Needs((2, 3, 4, 5, 6, 7, 8), shown, buzzers)


def test_spin_only_is_the_plain_toy(rig):
    choose(rig, "settings", "cards", "spin-only")
    leave_menu(rig)
    rig.press()
    rig.wait(400)
    assert scene(rig) == Spinning(400, paused=False, notice=None)
    assert rig.duty > 0
    assert not events(rig, "cards")


def test_sound_can_be_turned_off():
    rig = power_on(players=1)
    choose(rig, "settings", "sound")
    leave_menu(rig)
    rig.press()
    rig.wait(1)
    rig.buzz(1)
    assert scene(rig).claim
    assert rig.last_cue is None


def test_after_power_off_no_press_starts_the_motor(rig):
    choose(rig, "power_off")
    rig.wait(5)
    rig.press()
    assert (scene(rig), rig.duty) == (Alert.GOODBYE, 0)


def test_touch_is_ignored_until_it_is_calibrated():
    def touch(x, y):  # a panel that lies on its side, and is mirrored
        rig.firmware.touch(rig.now, (3900 - y / 480 * 3600, 200 + x / 800 * 3700))

    def touch_the_match():
        faces, spot = rig.firmware.faces, arrange(table_area((800, 480)), PAIR)["right"]
        at = next(p for p in faces.layout[rig.showing["right"]] if p.symbol == faces.deck.find(rig.match()))
        rig.firmware.draw(rig.now)
        touch(spot.centre.real + at.x * spot.diameter, spot.centre.imag + at.y * spot.diameter)
        rig.wait(0.1)

    rig = power_on(game="practice", players=1)
    rig.press()
    rig.wait(4)
    touch_the_match()
    assert not events(rig, "claim")

    rig.press()
    choose(rig, "settings", "calibrate")
    for _ in TARGETS:
        touch(400, 240)
    rig.wait(0)
    assert scene(rig) == Crosshair(0, TARGETS[0], again=True)
    for x, y in TARGETS:
        touch(800 * x, 480 * y)
    rig.wait(0)
    leave_menu(rig)
    rig.press()
    touch_the_match()
    assert [line["ok"] for line in events(rig, "claim")] == [True]
