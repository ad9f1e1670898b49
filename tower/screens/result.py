"""The screen after a game."""

from random import Random

import pygame

from games.table import Wins
from tower.languages import _, ngettext
from tower.play.view import Over, Race, View
from tower.screens import seats
from tower.screens.canvas import Canvas
from tower.screens.captions import Caption, menu_hint, players
from tower.screens.paint import LILAC, PARTY, STOPWATCH, TOWER, TROPHY, colour_of, disc
from tower.screens.poster import Poster, paint_poster


def paint(canvas: Canvas, scene: Over, view: View) -> None:
    area = canvas.middle.copy()
    if scene.seats:
        seats.paint_chips(canvas, scene.seats, canvas.clear_bottom(), scene.winners)
    else:
        canvas.footer(*menu_hint(view.latching))
    if any(seat.wins for seat in scene.seats):
        area.h -= seats.paint_wins(canvas, scene.seats)
    tower_won = scene.race is not None and scene.race.tower > scene.race.table
    if not canvas.small and not tower_won:
        _paint_confetti(canvas, area)
        area.inflate_ip(0, -canvas.bar)
    if not view.speed:
        canvas.header(_("Set the switch to 1 or 2"))
    elif scene.joined:
        wordings = [_("Press to play again, with:"), _("Next game, with:"), ""]
        canvas.header(Caption(wordings, keeps_tag=True), seats.badges(canvas, scene.joined))
    else:
        canvas.header(Caption([_("Press to play again"), _("Again? Press")]))
    paint_poster(canvas, _poster(scene), area)


def _poster(scene: Over) -> Poster:
    if scene.race:
        return _race(scene, scene.race)
    if scene.time_s is not None:
        return _solo(scene, scene.time_s)
    if scene.winners:
        return _winners(scene)
    pairs = ngettext("That was {n} pair.", "That was {n} pairs.", scene.pairs)
    return Poster(PARTY, _("All done!"), pairs + "\n" + _("Who has the most?"))


def _race(scene: Over, race: Race) -> Poster:
    lines = [_("You {pairs}").format(pairs=race.table) + ", " + _("Tower {pairs}").format(pairs=race.tower)]
    if scene.new_best:
        lines.append(_("A new best!"))
    elif scene.best_found:
        lines.append(ngettext("Best: {n} pair", "Best: {n} pairs", scene.best_found))
    text = "\n".join(lines)
    if race.tower > race.table:
        return Poster(TOWER, _("The tower wins!"), text, LILAC)
    return Poster(TROPHY, _("You win!") if race.table > race.tower else _("It's a tie!"), text)


def _solo(scene: Over, time_s: float) -> Poster:
    lines = [_("{found} of {pairs} pairs").format(found=scene.found, pairs=scene.pairs)]
    if scene.new_best:
        lines.append(_("A new best!"))
    elif scene.best_s is not None:
        lines.append(_("Best: {time}").format(time=_seconds(scene.best_s)))
    return Poster(STOPWATCH, _seconds(time_s), "\n".join(lines))


def _seconds(time_s: float) -> str:
    whole, tenths = f"{time_s:.1f}".split(".")
    return _("{whole}.{tenths} s").format(whole=whole, tenths=tenths)


def _winners(scene: Over) -> Poster:
    winner = next(seat for seat in scene.seats if seat.player == scene.winners[0])
    if not winner.score:
        lines = [_("No cards")]
    elif scene.game.wins is Wins.MOST:
        lines = [_("Most cards: {cards}").format(cards=winner.score)]
    else:
        lines = [_("Fewest cards: {cards}").format(cards=winner.score)]
    if len(scene.winners) == 1 and sum(seat.score == winner.score for seat in scene.seats) > 1:
        lines.append(_("after a play-off"))
    if scene.losers:
        lines.append(_("Last: {players}").format(players=players(scene.losers)))
    if len(scene.winners) > 1:
        return Poster(TROPHY, _("It's a tie!"), "\n".join([players(scene.winners), *lines]))
    headline = _("Bot {player} wins!") if winner.bot else _("Player {player} wins!")
    return Poster(TROPHY, headline.format(player=winner.player), "\n".join(lines), colour_of(winner.player))


def _paint_confetti(canvas: Canvas, area: pygame.Rect) -> None:
    """Along the top and the bottom of the area. It falls the same way each time."""
    dice = Random(0)
    for number in range(48):
        depth = dice.uniform(0.1, 0.8) * canvas.bar
        y = area.top + depth if number % 2 else area.bottom - depth
        dot = disc(canvas.bar // dice.choice((3, 4, 6)), colour_of(number % 9))
        canvas.put(dot, ((number + dice.random()) * canvas.rect.w / 48, y))
