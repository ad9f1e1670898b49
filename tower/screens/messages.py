"""Screens that are a picture, a headline and a few words."""

from random import Random

import pygame

from games.table import Wins
from tower.play.view import Alert, HowTo, Message, Over, Spinning
from tower.screens import lettering, paint
from tower.screens.canvas import Canvas
from tower.screens.captions import PAUSED, clock, players
from tower.screens.paint import RED, WHITE, YELLOW, colour_of, disc, icon

_MESSAGE_ICONS = {"alarm": paint.WARNING, "goodbye": paint.WAVE, "bench": paint.SPANNER}
ALERTS = {
    Alert.JAM: Message("The head is stuck", "Take away whatever is holding it, then press the button."),
    Alert.POWER_CUT: Message("Safety stop", "The motor's power was cut. Press the button to go on."),
    Alert.HUNG: Message("Safety stop", "The tower was too slow to answer. Press the button to go on."),
    Alert.SORRY: Message("Sorry!", "Something went wrong, and that game is lost. Press to play again."),
    Alert.BAD_DECK: Message("That deck is damaged", "Press to play with the one that you had."),
    Alert.GOODBYE: Message("Goodbye!", "Wait ten seconds, then switch off at the plug.", "goodbye"),
    Alert.NO_POWER_OFF: Message("Cannot power off", "The motor is off, so you can switch off at the plug."),
}


def paint_over(canvas: Canvas, scene: Over) -> None:
    _confetti(canvas)
    canvas.header("Press to play again")
    if scene.seats:
        canvas.chips(scene.seats, scene.winners)
    else:
        canvas.footer("Hold for the menu")
    if scene.time_s is not None:
        best = "" if scene.best_s is None else f"\nBest: {scene.best_s:.1f} s"
        note = "\nA new best time!" if scene.best_s == scene.time_s else best
        _poster(
            canvas,
            paint.STOPWATCH,
            YELLOW,
            f"{scene.time_s:.1f} s",
            f"{scene.found} of {scene.pairs} pairs{note}",
        )
    elif not scene.winners:
        _poster(canvas, paint.PARTY, YELLOW, "All done!", f"That was {scene.pairs} pairs.\nWho has the most?")
    else:
        _paint_winners(canvas, scene)


def paint_spinning(canvas: Canvas, scene: Spinning, speed: int) -> None:
    canvas.header(PAUSED if scene.paused else "Press to stop", speed=speed)
    canvas.footer(scene.notice or "Play with the paper cards")
    _poster(canvas, paint.HARE if speed == 2 else paint.TORTOISE, YELLOW, clock(scene.clock_s), "")


def paint_how_to(canvas: Canvas, scene: HowTo) -> None:
    canvas.header("How to play")
    canvas.footer("Press to go on")
    _poster(canvas, paint.BULB, WHITE, scene.game.title, "\n".join(scene.game.how))


def paint_message(canvas: Canvas, scene: Message) -> None:
    colour = RED if scene.mood == "alarm" else YELLOW
    _poster(canvas, _MESSAGE_ICONS[scene.mood], colour, scene.title, scene.text)


def _paint_winners(canvas: Canvas, scene: Over) -> None:
    seat = next(seat for seat in scene.seats if seat.player == scene.winners[0])
    level = [other for other in scene.seats if other.score == seat.score]
    notes = [
        f"{'Most' if scene.game.wins is Wins.MOST else 'Fewest'} cards: {seat.score}"
        if seat.score
        else "No cards"
    ]
    if len(scene.winners) > 1:
        headline, colour = "It's a tie!", YELLOW
        notes.insert(0, players(scene.winners))
    else:
        headline, colour = f"{'Bot' if seat.bot else 'Player'} {seat.player} wins!", colour_of(seat.player)
        notes += ["after a play-off"] * (len(level) > 1)
    if scene.losers:
        notes.append(f"Last: {players(scene.losers)}")
    _poster(canvas, paint.TROPHY, colour, headline, "\n".join(notes))


def _poster(canvas: Canvas, picture: str, colour: str, headline: str, text: str) -> None:
    """The picture stands beside the words, or above them, and gives way to a long text."""
    area = canvas.rect.inflate(-2 * canvas.pad, -2 * canvas.bar - 2 * canvas.pad)
    wide, share = area.w > area.h, 0.38 if len(text) < 80 else 0.22
    diameter = round(min(share * max(area.size), 0.8 * min(area.size)))
    taken = diameter + 2 * canvas.pad
    words = pygame.Rect(0, 0, area.w - taken * wide, area.h - taken * (not wide))
    words.bottomright = area.bottomright
    centre = (area.left + taken / 2, area.centery) if wide else (area.centerx, area.top + taken / 2)
    canvas.put(disc(diameter, colour), centre)
    canvas.put(disc(round(diameter * 0.44) * 2 + diameter % 2, WHITE), centre)
    canvas.put(icon(picture, round(diameter * 0.72)), centre)

    headline_px = round(min(canvas.size) * (0.125 if text else 0.24))
    for size_px in range(round(min(canvas.size) * 0.075), 8, -1):
        lines, step = lettering.wrap(text, size_px, words.w - 2 * canvas.pad), round(size_px * 1.3)
        if (height := round(headline_px * 1.4) + len(lines) * step) <= words.h:
            break
    row = pygame.Rect(
        words.left, max(words.top, words.centery - height // 2), words.w, round(headline_px * 1.4)
    )
    canvas.write(headline, row, colour if colour != WHITE else YELLOW, headline_px)
    for line in lines:
        row.update(row.left, row.bottom, row.w, step)
        canvas.write(line, row, WHITE, size_px)


def _confetti(canvas: Canvas) -> None:
    dice = Random(0)
    for number in range(48):
        edge = dice.uniform(0, 0.9 * canvas.bar)
        y = canvas.bar + edge if number % 2 else canvas.bottom.top - edge
        dot = disc(canvas.bar // dice.choice((3, 4, 6)), colour_of(number % 9))
        canvas.put(dot, ((number + dice.random()) * canvas.rect.w / 48, y))
