"""What the camera sees: a game with paper cards, or its own picture while it is being aimed."""

import pygame

from tower.languages import _, ngettext
from tower.languages.names import symbols_in
from tower.play.camera_events import Photo
from tower.play.view import Aiming, View, Watching
from tower.screens import captions, seats
from tower.screens.canvas import Canvas
from tower.screens.captions import Caption
from tower.screens.layout import PAIR, Spot, arrange, spare_px
from tower.screens.paint import NIGHT, WHITE, WRONG, YELLOW, card_back, colour_of, disc


def paint(canvas: Canvas, scene: Watching, view: View) -> None:
    caption = _caption(canvas, scene, view)
    tag = canvas.tag(ngettext("{n} taken", "{n} taken", scene.taken))
    if canvas.small:
        seats.paint_bars(canvas, caption, tag, scene.seats, scene.claim, has_news=caption.ground != NIGHT)
    else:
        _paint_strip(canvas, scene, caption, tag)
        if scene.seats:
            seats.paint_chips(
                canvas, scene.seats, canvas.clear_bottom(), [scene.claim.player] if scene.claim else []
            )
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
        box = picture.get_rect().fit(canvas.middle)
        canvas.surface.blit(pygame.transform.smoothscale(picture, box.size), box)
    canvas.header(_("Aim the camera"))
    canvas.footer(_(scene.advice))


def spots(canvas: Canvas, scene: Watching) -> list[Spot]:
    if canvas.small:
        return list(arrange(canvas.table, PAIR).values())
    top, bottom = _strip(canvas, scene).bottom, canvas.bottom.top if scene.seats else canvas.rect.h
    return list(arrange((0, top, canvas.rect.w, bottom - top), PAIR).values())


def _strip(canvas: Canvas, scene: Watching) -> pygame.Rect:
    spare = spare_px(canvas.size) - (canvas.bar if scene.seats else 0)
    height = min(max(spare, round(1.25 * canvas.bar)), round(2.5 * canvas.bar))
    return pygame.Rect(0, 0, canvas.rect.w, height)


def _paint_strip(canvas: Canvas, scene: Watching, caption: Caption, tag: pygame.Surface) -> None:
    """A taller top bar, with the pair that was just taken, so that the table can check the call."""
    room = _strip(canvas, scene)
    canvas.surface.fill(caption.ground, room)
    if last := scene.last:
        for index in (0, 1):
            spot = Spot(complex(room.left + room.h / 2 + 1, room.centery), room.h - 4)
            if last.cards:
                canvas.card(last.cards[index], spot, scene.last_match)
            else:
                _photo(canvas, last.photos[index], spot)
            room.update(room.left + room.h - 1, 0, room.w - room.h + 1, room.h)
    canvas.fill_bar(room, caption, tag)


def _caption(canvas: Canvas, scene: Watching, view: View) -> Caption:
    if scene.paused:
        return captions.paused(view.speed)
    if (claim := scene.claim) and claim.ok:
        return Caption([captions.players([claim.player])], colour_of(claim.player))
    if scene.claim:
        return Caption([_("Mistake! Set these aside"), _("Mistake!")], WRONG, right=False)
    if scene.advice:
        return Caption([_(scene.advice)], YELLOW)
    if scene.last_match is not None:
        return Caption(captions.names(symbols_in(canvas.cards.faces, view.language)[scene.last_match]))
    if scene.last and not canvas.small:
        return Caption([_("Last pair")])
    return Caption([_("Find the match!") if scene.pair else _("Looking for cards")])


def _photo(canvas: Canvas, photo: Photo | None, spot: Spot) -> None:
    if photo is None:
        canvas.put(disc(spot.diameter, NIGHT), spot.centre)
        return
    picture = pygame.image.frombytes(photo.rgb, (photo.size, photo.size), "RGB")
    card = disc(spot.diameter, WHITE).copy()
    card.blit(pygame.transform.smoothscale(picture, card.get_size()), (0, 0), None, pygame.BLEND_RGB_MIN)
    canvas.put(card, spot.centre)
