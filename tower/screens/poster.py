"""A picture in a ring, with a headline and a few words beside it or under it."""

from typing import NamedTuple

import pygame

from tower.screens import lettering
from tower.screens.canvas import Canvas
from tower.screens.paint import WHITE, YELLOW, disc, icon

_PICTURE_SHARES = (0.38, 0.3, 0.22, 0)  # of the area's longer side: the picture gives way to a long text


class Poster(NamedTuple):
    picture: str  # an OpenMoji code
    headline: str
    text: str = ""
    colour: str = YELLOW


def paint_poster(canvas: Canvas, poster: Poster, area: pygame.Rect) -> None:
    short_side = min(canvas.size)
    headline_px = max(15, round(short_side * (0.125 if poster.text else 0.24)))
    text_px = max(12, round(short_side * 0.075))
    headline_h = round(1.3 * headline_px) if poster.headline else 0
    area = area.inflate(-canvas.pad, -2)
    for share in _PICTURE_SHARES:
        diameter = round(min(share * max(area.size), 0.8 * min(area.size)))
        frame, words = _split(area, diameter + 2 * canvas.pad if diameter else 0)
        body = pygame.Rect(words.topleft, (words.w, words.h - headline_h))
        line = pygame.Rect(words.topleft, (words.w, 0))
        fitted_px = canvas.fitting_px(poster.headline, headline_px, line)
        text_fits = canvas.fitting_px(poster.text, text_px, body) >= 0.8 * text_px
        if text_fits and fitted_px >= max(text_px, 0.6 * headline_px):
            break
    if diameter:
        canvas.put(disc(diameter, poster.colour), frame.center)
        canvas.put(disc(round(diameter * 0.44) * 2 + diameter % 2, WHITE), frame.center)
        canvas.put(icon(poster.picture, round(diameter * 0.72)), frame.center)

    text_px = min(text_px, fitted_px or text_px)  # never larger than its headline
    text_h = lettering.block(poster.text, text_px, WHITE, canvas.inside(body).size).get_height()
    top = max(words.top, words.centery - (headline_h + (text_h if poster.text else 0)) // 2)
    if poster.headline:
        headline = pygame.Rect(words.left, top, words.w, headline_h)
        canvas.write(poster.headline, headline, poster.colour, fitted_px)
    if poster.text:
        body.top = top + headline_h
        canvas.write(poster.text, body, WHITE, text_px, "midtop")


def _split(area: pygame.Rect, taken: int) -> tuple[pygame.Rect, pygame.Rect]:
    """The picture's part of the area, and the words'."""
    frame, words = area.copy(), area.copy()
    if area.w > area.h:
        frame.w, words.w = taken, area.w - taken
    else:
        frame.h, words.h = taken, area.h - taken
    words.bottomright = area.bottomright
    return frame, words
