"""A game with the cards on the screen. `paint` draws what stands still; `animate`, timers and flights."""

import math

import pygame

from games.table import CENTRE, hand, owner
from tower.play.view import Flight, Playing, Stage
from tower.screens import lettering
from tower.screens.canvas import Canvas, badge
from tower.screens.captions import caption, clock, progress
from tower.screens.layout import Spot, arrange, badge_point, table_area
from tower.screens.paint import LILAC, NIGHT, PLUM, RED, WHITE, YELLOW, card_back, colour_of, disc, pill, star


def spots(canvas: Canvas, scene: Playing) -> dict[str, Spot]:
    return arrange(table_area(canvas.size), scene.places)


def paint(canvas: Canvas, scene: Playing) -> None:
    text, ground = caption(scene, canvas.cards.faces.deck.symbols)
    tags = (progress(scene.progress), "" if scene.clock_s is None else clock(scene.clock_s))
    canvas.header(text, "   ".join(tag for tag in tags if tag), ground)
    if scene.seats:
        canvas.chips(scene.seats, [scene.claim.player] if scene.claim else [])
    else:
        canvas.surface.fill(NIGHT, canvas.bottom)
    showing = {**scene.showing, **{flight.to: flight.covers for flight in scene.flights}}
    for place, spot in spots(canvas, scene).items():
        _paint_place(canvas, scene, place, spot, showing.get(place))
    _paint_badges(canvas, scene)


def animate(canvas: Canvas, scene: Playing) -> None:
    if scene.left_s is not None and scene.stage in (Stage.SEEK, Stage.SAY):
        _timer(canvas, scene, scene.left_s / scene.length_s)
    for flight in scene.flights:
        _fly(canvas, scene, flight)


def _paint_badges(canvas: Canvas, scene: Playing) -> None:
    """Whose each card is. The centre card has a star."""
    radius = round(min(canvas.bar * 0.42, spots(canvas, scene)[scene.places[0]].diameter * 0.11))
    badges = {hand(seat.player): badge(seat.player, seat.bot, 2 * radius, 2 * radius) for seat in scene.seats}
    for place, picture in (badges | {CENTRE: star(2 * radius)}).items():
        if place in scene.places:
            canvas.put(picture, badge_point(table_area(canvas.size), scene.places, place, radius))


def _paint_place(canvas: Canvas, scene: Playing, place: str, spot: Spot, card: int | None) -> None:
    claim, player = scene.claim, owner(place)
    aimed = claim is not None and place in claim.pair and (claim.settled or not claim.by_touch)
    if spot.ring:
        ring = colour_of(player) if player else YELLOW if place == CENTRE else LILAC
        if claim and aimed:
            canvas.put(disc(spot.diameter + 4 * spot.ring, colour_of(claim.player)), spot.centre)
        canvas.put(disc(spot.diameter + 2 * spot.ring, ring if card or player else PLUM), spot.centre)
    if card is None:
        canvas.put(disc(spot.diameter, NIGHT), spot.centre)
    elif scene.covered:
        _cover(canvas, scene, spot, colour_of(player or 0))
    elif scene.on_head:
        canvas.put(disc(spot.diameter, WHITE), spot.centre)
    else:
        canvas.card(card, spot, scene.match if aimed else None)
        if claim and not aimed and (claim.settled or not claim.by_touch):
            canvas.put(_shade(spot.diameter + 2 * spot.ring), spot.centre)


def _shade(diameter: int) -> pygame.Surface:
    shade = disc(diameter, NIGHT).copy()
    shade.set_alpha(110)
    return shade


def _cover(canvas: Canvas, scene: Playing, spot: Spot, colour: str) -> None:
    claim = scene.claim if scene.on_head else None
    if claim:
        colour = colour_of(claim.player) if claim.ok else RED
    canvas.put(card_back(spot.diameter, colour), spot.centre)
    if scene.paused:
        for side in (-1, 1):
            stroke = pill(spot.diameter // 12, spot.diameter // 4, colour)
            canvas.put(stroke, spot.centre + side * spot.diameter / 13)
    else:
        mark, ink = (claim.player, colour) if claim else (math.ceil(scene.left_s or 1), WHITE)
        canvas.put(lettering.line(str(mark), round(spot.diameter * 0.42), ink, spot.diameter), spot.centre)


def _timer(canvas: Canvas, scene: Playing, share: float) -> None:
    if scene.seats:
        thick = max(2, canvas.bar // 10)
        canvas.surface.fill(WHITE, (0, canvas.bar - thick, round(canvas.rect.w * share), thick))
        return
    track = canvas.bottom.inflate(-2 * canvas.pad, -canvas.bar // 2)
    canvas.surface.fill(PLUM, track.inflate(-track.h, 0))
    colour, end = YELLOW if share > 0.25 else RED, track.left + round((track.w - track.h) * share)
    canvas.surface.blit(disc(track.h, PLUM), (track.right - track.h, track.top))
    canvas.surface.fill(colour, (track.left + track.h // 2, track.top, end - track.left, track.h))
    canvas.surface.blits([(disc(track.h, colour), (x, track.top)) for x in (track.left, end)])


def _fly(canvas: Canvas, scene: Playing, flight: Flight) -> None:
    places, players = spots(canvas, scene), [seat.player for seat in scene.seats]
    start, goal, player = places.get(flight.source), places.get(flight.to), owner(flight.to)
    if goal is None and player in players:  # a face-down pile is its player's chip
        goal = Spot(complex(*canvas.chip_box(scene.seats, players.index(player)).center), canvas.bar)
    if start is None or goal is None:
        return
    eased = 1 - (1 - scene.flown) ** 2
    if scene.on_head:  # these are small and face down, so as not to hide the new pair
        picture = card_back(start.diameter // 3, colour_of(player or 0))
    else:
        picture = canvas.cards.face(flight.card, start.diameter, None)
    diameter = round(picture.get_width() + (goal.diameter - picture.get_width()) * eased)
    if diameter != picture.get_width():
        picture = pygame.transform.smoothscale(picture, (diameter, diameter))
    canvas.put(picture, start.centre + (goal.centre - start.centre) * eased)
