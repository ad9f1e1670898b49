"""The game with paper cards: first by the camera's news alone, then through simulated frames."""

import pytest

from tests.scenes import events, scene, scores, wait_until
from tower.play.camera_events import CameraStatus, NewPair, PaperPair, Photo, SlotEmpty
from tower.play.events import Seen
from tower.play.view import Spinning
from tower.runtime.camera import CameraSwitch

CAMERA = '[game]\ncards = "camera"\n'
PHOTOS = (Photo(2, bytes(12)), Photo(2, bytes(range(12))))


def see(rig, news):
    rig.firmware.post(
        Seen(rig.now, news if not isinstance(news, tuple) else NewPair(PaperPair(news, PHOTOS)))
    )
    rig.wait(1)


@pytest.fixture
def paper(build, mocker):
    mocker.patch("tower.sim.camera.VirtualCamera")
    rig = build(CAMERA, players=2)
    see(rig, (1, 2))
    rig.press()
    rig.wait(1)
    return rig


def test_no_timer_moves_it_on(paper):
    paper.wait(600)
    assert [line["showing"] for line in events(paper, "cards")] == [{"left": 1, "right": 2}]


def test_a_buzz_holds_for_five_seconds_and_a_pair_without_one_scores_for_nobody(paper):
    match = paper.match()
    paper.buzz(2)
    paper.wait(4.3)
    see(paper, (3, 4))
    assert scene(paper).last_match == paper.firmware.faces.deck.find(match)
    paper.buzz(1)
    paper.wait(5.3)
    see(paper, (5, 6))
    see(paper, SlotEmpty())
    paper.wait(2.1)
    assert [line["player"] for line in events(paper, "claim")] == [2, 0, 0]
    assert events(paper, "over")[0]["cards"] == {"1": 0, "2": 2}
    assert paper.duty == 0


def test_the_table_can_take_back_the_pair_that_it_has_just_checked(paper):
    paper.buzz(1)
    see(paper, (3, 4))
    paper.mistake()
    paper.mistake()
    assert scores(paper) == {1: 0, 2: 0}


def test_another_deck_is_mirrored_and_counted_with_no_match(paper):
    see(paper, NewPair(PaperPair((None, None), PHOTOS)))
    see(paper, NewPair(PaperPair((None, None), PHOTOS[::-1])))
    assert (scene(paper).taken, scene(paper).last_match) == (2, None)
    still = paper.display.get_view().raw
    paper.wait(1)
    assert paper.display.get_view().raw == still


def test_without_its_camera_it_is_the_plain_toy_until_that_returns(paper):
    see(paper, CameraStatus(False, "No camera found"))
    assert isinstance(scene(paper), Spinning)
    assert "No camera" in scene(paper).notice
    assert paper.duty > 0
    see(paper, CameraStatus(present=True))
    assert paper.showing == {"left": 1, "right": 2}


def test_the_simulated_camera_follows_a_small_deck_to_its_end(build, request):
    deck = request.config.rootpath / "tests/deck/version-1"
    rig = build(f"{CAMERA}deck = '{deck}'", players=1)
    rig.press()
    wait_until(rig, lambda: rig.showing)
    for _ in range(3):
        rig.wait(1)
        taken = len(events(rig, "claim"))
        rig.buzz(1)
        wait_until(rig, lambda taken=taken: len(events(rig, "claim")) > taken)
    rig.wait(3)
    assert events(rig, "over")[0]["cards"] == {"1": 6}
    assert len({card for line in events(rig, "cards") for card in line["showing"].values()}) == 6


def test_without_the_camera_extra_the_real_tower_says_so(build, mocker, caplog):
    mocker.patch("tower.errors.find_spec", return_value=None)
    mocker.patch("tower.sim.camera.VirtualCamera")
    rig = build(CAMERA)
    CameraSwitch(rig.firmware, "auto").follow()
    rig.wait(0)
    assert scene(rig).notice == "No camera software installed"
    assert '".[camera]"' in caplog.text
