import itertools

import pygame
import pytest

from games import GAMES
from games.deck import Symbol
from tests.scenes import choose, claim, scene
from tower.cards.folder import load_deck
from tower.screens import captions, lettering
from tower.screens.cards import CardPainter
from tower.screens.layout import PAIR, arrange, room_for_cards, table_area
from tower.testing import power_on

SIZES = [(320, 240), (240, 320), (480, 320), (320, 480), (800, 480), (480, 800), (1024, 600)]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_each_of_variant_1s_cards_is_46_percent_of_the_longer_side(size):
    assert all(spot.diameter >= 0.46 * max(size) for spot in arrange(table_area(size), PAIR).values())


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_cards_are_never_under_110_px_and_never_overlap_or_leave_the_table(size):
    left, top, width, height = area = table_area(size)
    for count in range(2, room_for_cards(size) + 1):
        spots = arrange(area, ("centre", *(f"p{n}" for n in range(1, count)))).values()
        assert len(spots) == count
        for spot in spots:
            radius = spot.diameter / 2 + spot.ring
            assert spot.diameter >= 110
            assert left + radius <= spot.centre.real <= left + width - radius
            assert top + radius <= spot.centre.imag <= top + height - radius
        assert all(abs(a.centre - b.centre) >= 2 * radius for a, b in itertools.combinations(spots, 2))


def test_the_usual_displays_fit_their_tables():
    assert (room_for_cards((320, 240)), room_for_cards((800, 480))) == (3, 9)


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_no_words_are_cut_short(size, mocker):
    lettering.line.cache_clear()
    written = mocker.spy(lettering, "line")
    for game in GAMES.values():
        rig = power_on(size=size, players=2)
        for step in (["id"], [game.id]):
            choose(rig, *step)
            assert rig.display
        for act in (
            rig.press,
            lambda rig=rig: rig.wait(1),
            rig.press,
            lambda rig=rig: claim(rig, 1),
            rig.press,
        ):
            act()
            assert rig.display
        assert scene(rig).paused
    for text, _, _, width in {call.args for call in written.call_args_list}:
        assert lettering._font(lettering.font_for(text), 11).size(text)[0] <= width, text


@pytest.mark.parametrize("diameter", [147, 158])
def test_a_turning_card_does_not_wobble(diameter):
    """Its centre of ink should trace a circle."""
    faces = load_deck(None)
    card, centres = CardPainter(faces).turning(1, diameter, None), []
    for angle_deg in range(360):
        surface = pygame.Surface((160, 160), 0, 32)
        surface.fill("white")
        card.stamp(surface, complex(80, 80), angle_deg)
        assert surface.get_at((12, 12)) == pygame.Color("white")  # nothing falls outside the card
        ink = 765 - pygame.surfarray.array3d(surface).sum(2)
        x, y = (ink.sum(axis) @ range(160) / ink.sum() - 80 for axis in (1, 0))
        centres.append(complex(x, y) / 1j ** (angle_deg / 90))
    assert max(abs(centre - sum(centres) / 360) for centre in centres) < 0.3


def test_names_stay_text():
    assert captions.names(Symbol("<b>{0}%s</b>", ("Жук",))) == "<b>{0}%s</b> / Жук"
    assert lettering.line("W" * 300, 20, "white", 100).get_width() <= 100


def test_ready_prepares_a_first_pair_only_if_it_will_turn(rig):
    upcoming = scene(rig).upcoming
    rig.press()
    assert upcoming == tuple(rig.showing.values())
    assert scene(power_on(game="tower")).upcoming == ()
