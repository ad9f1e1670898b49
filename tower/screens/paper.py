"""What the camera sees: a game with paper cards, or its own picture while it is being aimed."""

import pygame

from tower.play.camera_events import Photo
from tower.play.view import Aiming, Watching
from tower.screens.canvas import Canvas
from tower.screens.captions import names
from tower.screens.layout import PAIR, Spot, arrange, spare_px
from tower.screens.paint import LILAC, NIGHT, RED, WHITE, YELLOW, card_back, colour_of, disc


def paint(canvas: Canvas, scene: Watching) -> None:
    _paint_strip(canvas, scene)
    if scene.seats:
        canvas.chips(scene.seats, [scene.claim.player] if scene.claim else [])
    for index, spot in enumerate(spots(canvas, scene)):
        if scene.pair is None:
            canvas.put(disc(spot.diameter, NIGHT), spot.centre)
        elif scene.covered:
            canvas.put(card_back(spot.diameter, YELLOW), spot.centre)
        elif scene.pair.cards:
            canvas.put(disc(spot.diameter, WHITE), spot.centre)
        else:
            _photo(canvas, scene.pair.photos[index], spot)


def paint_aiming(canvas: Canvas, scene: Aiming) -> None:
    if scene.preview:
        picture = pygame.image.frombytes(scene.preview.rgb, scene.preview.size, "RGB")
        box = picture.get_rect().fit(canvas.rect.inflate(0, -2 * canvas.bar))
        canvas.surface.blit(pygame.transform.smoothscale(picture, box.size), box)
    canvas.header("Aim the camera")
    canvas.footer(scene.advice)


def _strip(canvas: Canvas, scene: Watching) -> pygame.Rect:
    spare = spare_px(canvas.size) - canvas.bar * bool(scene.seats)
    return pygame.Rect(
        0, 0, canvas.rect.w, min(max(spare, round(1.25 * canvas.bar)), round(2.5 * canvas.bar))
    )


def spots(canvas: Canvas, scene: Watching) -> list[Spot]:
    top, bottom = _strip(canvas, scene).bottom, canvas.bottom.top if scene.seats else canvas.rect.h
    return list(arrange((0, top, canvas.rect.w, bottom - top), PAIR).values())


def _paint_strip(canvas: Canvas, scene: Watching) -> None:
    """The pair that was just taken, so that the table can check the call."""
    room = _strip(canvas, scene)
    canvas.surface.fill(NIGHT, room)
    room.w = canvas.tag(f"{scene.taken} taken", room).left
    if last := scene.last:
        for index in (0, 1):
            spot = Spot(complex(room.left + room.h / 2 + 1, room.centery), room.h - 4)
            if last.cards:
                canvas.card(last.cards[index], spot, scene.last_match)
            else:
                _photo(canvas, last.photos[index], spot)
            room.update(room.left + room.h - 1, 0, room.w - room.h + 1, room.h)
    text, colour = _caption(canvas, scene)
    canvas.write(text, room, colour, anchor="midleft")


def _caption(canvas: Canvas, scene: Watching) -> tuple[str, str]:
    if scene.paused:
        return "Paused", YELLOW
    if claim := scene.claim:
        return (f"Player {claim.player}!", colour_of(claim.player)) if claim.ok else ("Mistake!", RED)
    if scene.advice:
        return scene.advice, YELLOW
    if scene.last_match is not None:
        return names(canvas.cards.faces.deck.symbols[scene.last_match]), WHITE
    if scene.last:
        return "Last pair", LILAC
    return "Find the match!" if scene.pair else "Looking for cards", WHITE


def _photo(canvas: Canvas, photo: Photo | None, spot: Spot) -> None:
    if photo is None:
        canvas.put(disc(spot.diameter, NIGHT), spot.centre)
        return
    picture = pygame.image.frombytes(photo.rgb, (photo.size, photo.size), "RGB")
    card = disc(spot.diameter, WHITE).copy()
    card.blit(pygame.transform.smoothscale(picture, card.get_size()), (0, 0), None, pygame.BLEND_RGB_MIN)
    canvas.put(card, spot.centre)
