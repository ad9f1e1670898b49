"""A game with the cards on the screen. `paint` draws what stands still; `animate`, timers and flights."""

import math

import pygame

from games.table import CENTRE, LEFT, hand, owner
from tower.languages import _
from tower.languages.names import symbols_in
from tower.play.view import Flight, Playing, Race, Stage, View
from tower.screens import captions, lettering, seats
from tower.screens.canvas import Canvas
from tower.screens.layout import PAIR, Spot, arrange, badge_point
from tower.screens.paint import (
    LILAC,
    NIGHT,
    PLUM,
    RED,
    WHITE,
    YELLOW,
    card_back,
    colour_of,
    dial,
    disc,
    pause,
    pill,
    star,
    sun,
    verdict,
)


def spots(canvas: Canvas, scene: Playing) -> dict[str, Spot]:
    return arrange(canvas.table, scene.places)


def pair_px(canvas: Canvas) -> int:
    """The diameter of each of the two cards on the head."""
    return arrange(canvas.table, PAIR)[LEFT].diameter


def paint(canvas: Canvas, scene: Playing, view: View) -> None:
    caption = captions.caption(scene, symbols_in(canvas.cards.faces, view.language), view.speed)
    if scene.race and canvas.one_bar:  # the tag has the score
        caption = caption._replace(keeps_tag=True)
    tag = canvas.tag(text) if (text := _tag(canvas, scene)) else None
    has_news = scene.stage is not Stage.SEEK or caption.ground != NIGHT
    seats.paint_bars(canvas, caption, tag, scene.seats, scene.claim, has_news)
    if scene.race and not canvas.one_bar:
        _paint_race(canvas, scene.race)
    places = spots(canvas, scene)
    showing = {**scene.showing, **{flight.to: flight.covers for flight in scene.flights}}
    canvas.surface.set_clip(canvas.table)  # rays and halos stop at the bars
    if CENTRE in places:
        centre = places[CENTRE]
        canvas.put(sun(centre.diameter + 10 * centre.ring, 4 * centre.ring), centre.centre)
    for place, spot in places.items():
        _paint_ring(canvas, scene, place, spot, empty=showing.get(place) is None)
    canvas.surface.set_clip(None)
    for place, spot in places.items():
        _paint_card(canvas, scene, place, spot, showing.get(place))
    _paint_badges(canvas, scene)
    if scene.stage is Stage.COUNTDOWN and not scene.paused:
        _paint_countdown(canvas, places.get(CENTRE), math.ceil(scene.left_s or 1), math.ceil(scene.length_s))
    elif scene.claim and caption.right is not None and scene.places == PAIR and not scene.covered:
        _paint_verdict(canvas, *places.values(), right=caption.right)


def animate(canvas: Canvas, scene: Playing) -> None:
    if scene.left_s is not None and scene.stage in (Stage.SEEK, Stage.SAY):
        _paint_timer(canvas, scene, scene.left_s / scene.length_s)
    for flight in scene.flights:
        _fly(canvas, scene, flight)


# The bars


def _tag(canvas: Canvas, scene: Playing) -> str:
    if scene.race and canvas.one_bar:
        return f"{scene.race.table}-{scene.race.tower}"
    if scene.paused and scene.match is not None:  # the caption has the match's name
        return _("Next: press") if scene.race else _("Paused")
    parts = [captions.progress(scene.progress)] if scene.progress else []
    if scene.clock_s is not None:
        parts.append(captions.clock(scene.clock_s))
    return "   ".join(parts[-1:] if canvas.small else parts)


def _paint_race(canvas: Canvas, race: Race) -> None:
    chip = pygame.Rect(0, 0, min(canvas.bottom.w // 2 - 3, 4 * canvas.bar), canvas.bar - canvas.bar // 6)
    chip.centery = canvas.bottom.top + canvas.bar // 2
    sides = ((-1, YELLOW, _("You {pairs}"), race.table), (1, LILAC, _("Tower {pairs}"), race.tower))
    for side, colour, text, pairs in sides:
        chip.centerx = canvas.bottom.centerx + side * (chip.w // 2 + canvas.pad // 2)
        canvas.put(pill(chip.w, chip.h, colour), chip.center)
        canvas.write(text.format(pairs=pairs), chip, NIGHT)


def _paint_timer(canvas: Canvas, scene: Playing, share: float) -> None:
    """A bar of its own if the bottom one is free, and otherwise a line under the caption."""
    colour = YELLOW if share > 0.25 else RED
    if scene.seats or scene.race or canvas.one_bar:
        thick = max(2, canvas.bar // (10 if scene.seats or canvas.small else 6))
        line = pygame.Rect(canvas.top.left, canvas.top.bottom - thick, canvas.top.w * share, thick)
        canvas.surface.fill(WHITE if scene.seats or scene.claim else colour, line)
        return
    thick = canvas.bar // 2
    track = canvas.bottom.inflate(-2 * canvas.pad - thick, thick - canvas.bottom.h)
    for ink, width in ((PLUM, track.w), (colour, round(track.w * share))):
        canvas.surface.fill(ink, (track.left, track.top, width, thick))
        for end in (track.left, track.left + width):
            canvas.surface.blit(disc(thick, ink), (end - thick // 2, track.top))


# The cards


def _is_claimed(scene: Playing, place: str) -> bool | None:
    """None until a claim has singled out two cards. A claim by touch does so only when it is settled."""
    claim = scene.claim
    if claim is None or (claim.by_touch and not claim.settled):
        return None
    return place in claim.pair


def _paint_ring(canvas: Canvas, scene: Playing, place: str, spot: Spot, empty: bool) -> None:
    """A player's card is ringed in their colour."""
    if not spot.ring:
        return
    if scene.claim and _is_claimed(scene, place):
        canvas.put(disc(spot.diameter + 4 * spot.ring, colour_of(scene.claim.player)), spot.centre)
    if player := owner(place):
        colour = colour_of(player)
    elif place == CENTRE:
        colour = YELLOW
    else:
        colour = PLUM if empty else LILAC
    canvas.put(disc(spot.diameter + 2 * spot.ring, colour), spot.centre)


def _paint_card(canvas: Canvas, scene: Playing, place: str, spot: Spot, card: int | None) -> None:
    if card is None:
        canvas.put(disc(spot.diameter, NIGHT), spot.centre)
    elif scene.covered:
        _paint_back(canvas, scene, spot)
    elif scene.on_head:  # its symbols turn, so they are drawn with each frame
        canvas.put(disc(spot.diameter, WHITE), spot.centre)
    else:
        claimed = _is_claimed(scene, place)
        canvas.card(card, spot, scene.match if claimed else None, scene.faded)
        if claimed is False:
            shade = disc(spot.diameter + 2 * spot.ring, NIGHT).copy()
            shade.set_alpha(110)
            canvas.put(shade, spot.centre)


def _paint_back(canvas: Canvas, scene: Playing, spot: Spot) -> None:
    """Only a claim gives the backs a bright colour and a number."""
    claim, mark_px = scene.claim, round(spot.diameter * 0.42)
    if claim and scene.on_head and not (scene.paused and scene.seats):
        colour = colour_of(claim.player) if claim.ok else RED
        mark = lettering.block(str(claim.player or "?"), mark_px, colour, (spot.diameter, 0))
        canvas.put(card_back(spot.diameter, colour), spot.centre)
        canvas.put(mark if claim.ok else verdict(False, mark_px), spot.centre)
        return
    canvas.put(card_back(spot.diameter, NIGHT, PLUM), spot.centre)
    if scene.paused:
        canvas.put(pause(mark_px, YELLOW), spot.centre)


def _paint_badges(canvas: Canvas, scene: Playing) -> None:
    """Whose each card is. The centre card has a star."""
    places = spots(canvas, scene)
    radius = max(6, round(min(canvas.bar * 0.42, places[scene.places[0]].diameter * 0.11)))
    area = (*canvas.middle.topleft, *canvas.middle.size) if canvas.is_round else canvas.table
    owners = {hand(seat.player): seat for seat in scene.seats}
    for place, spot in places.items():
        if place in owners or place == CENTRE:
            point = badge_point(area, tuple(places.values()), spot, radius)
            if place == CENTRE:
                canvas.put(disc(2 * radius, NIGHT), point)
                canvas.put(star(2 * round(0.85 * radius)), point)
            else:
                canvas.put(seats.badge(owners[place], 2 * radius, 2 * radius), point)


def _paint_countdown(canvas: Canvas, centre: Spot | None, count: int, of: int) -> None:
    """One clock face, on the centre card or else in the middle of the table."""
    table = pygame.Rect(canvas.table)
    spot = centre or Spot(complex(*table.center), round(0.62 * min(table.size)))
    canvas.put(dial(spot.diameter, count, of), spot.centre)
    canvas.put(lettering.digits(count, round(0.55 * spot.diameter), NIGHT, spot.diameter), spot.centre)


def _paint_verdict(canvas: Canvas, first: Spot, second: Spot, *, right: bool) -> None:
    """In the nook between the two cards, where it hides nothing."""
    step = second.centre - first.centre
    nook = first.centre + step / 2 + 0.385j * first.diameter * step / abs(step)
    canvas.put(verdict(right, round(0.21 * first.diameter)), nook)


def _fly(canvas: Canvas, scene: Playing, flight: Flight) -> None:
    places, players = spots(canvas, scene), [seat.player for seat in scene.seats]
    start, goal, player = places.get(flight.source), places.get(flight.to), owner(flight.to)
    if goal is None and player in players:  # a face-down pile is its player's chip
        bar = canvas.top if canvas.one_bar else canvas.bottom
        goal = Spot(complex(*seats.chip_box(canvas, scene.seats, players.index(player), bar).center), bar.h)
    if start is None or goal is None:
        return
    eased = 1 - (1 - scene.flown) ** 2
    if scene.on_head:  # these are small and face down, so as not to hide the new pair
        picture = card_back(start.diameter // 3, colour_of(player or 0))
    else:
        picture = canvas.cards.face(flight.card, start.diameter)
    diameter = round(picture.get_width() + (goal.diameter - picture.get_width()) * eased)
    if diameter != picture.get_width():
        picture = pygame.transform.smoothscale(picture, (diameter, diameter))
    canvas.put(picture, start.centre + (goal.centre - start.centre) * eased)
