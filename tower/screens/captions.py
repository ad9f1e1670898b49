"""Words that several screens share, and what the top bar says during a game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.deck import Symbol
from games.table import TABLE, Progress
from tower.languages import _, ngettext
from tower.play.options import Lack, Obstacle
from tower.play.view import Claim, Playing, Stage
from tower.screens.lettering import font_for
from tower.screens.paint import LILAC, NIGHT, WRONG, YELLOW, colour_of


class Caption(NamedTuple):
    wordings: Sequence[str]  # the fullest first, for the bar to choose from
    ground: str = NIGHT
    right: bool | None = None  # the verdict, if there is one
    keeps_tag: bool = False  # the tag beside it may not give way to the words


def names(symbol: Symbol) -> list[str]:
    """All of a symbol's names, then fewer and fewer, down to its main one."""
    wordings = [" / ".join(symbol.names[:count]) for count in range(len(symbol.names), 0, -1)]
    return [text for text in wordings if font_for(text)] or [_("That one!")]  # better than empty boxes


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def players(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    if not others:
        return _("Player {player}").format(player=last)
    return _("Players {others} and {last}").format(others=", ".join(others), last=last)


def why_not(obstacle: Obstacle) -> str:
    count = obstacle.players
    match obstacle.lack:
        case Lack.PLAYERS:
            return ngettext("Needs a player", "Needs {n} players or more", count)
        case Lack.ROUNDS:
            text = _("{players} players can have {rounds} rounds at most")
            return text.format(players=count, rounds=obstacle.most_rounds)
        case Lack.CARDS:
            return ngettext("Too few cards for {n} player", "Too few cards for {n} players", count)
        case Lack.DISPLAY:
            return ngettext("This game needs a larger display", "{n} players need a larger display", count)


def progress(so_far: Progress) -> str:
    match so_far.kind:
        case "left":
            return ngettext("{n} left", "{n} left", so_far.number)
        case "to go":
            return ngettext("{n} to go", "{n} to go", so_far.number)
        case "round":
            return _("Round {number}/{of}").format(number=so_far.number, of=so_far.of)
        case "play-off":
            return _("Play-off")


def menu_hint(latching: bool) -> list[str]:
    if latching:
        return [_("Flick the switch for the menu"), _("Menu: flick the switch")]
    return [_("Hold for the menu")]


def paused(speed: int) -> Caption:
    if not speed:
        return Caption([_("Set the switch to 1 or 2")], YELLOW)
    return Caption([_("Paused: press to go on"), _("Paused")], YELLOW)


def caption(scene: Playing, symbols: Sequence[Symbol], speed: int) -> Caption:
    if scene.claim and scene.match is not None:  # it stays through a pause, for the table to argue about
        return _answer(scene.claim, names(symbols[scene.match]))
    if scene.paused and not (scene.race and scene.claim):
        return paused(speed)
    if scene.claim:
        return _claim(scene, scene.claim)
    if scene.stage is Stage.COUNTDOWN:
        if scene.progress and scene.progress.kind == "play-off":
            return Caption([_("A tie! The next match wins"), _("Play-off")])
        return Caption([_(scene.game.title)])
    if scene.missed_by == TABLE:
        return Caption([_("Wrong: wait a moment"), _("Mistake!")], WRONG, right=False)
    if scene.missed_by and not scene.on_head:
        text = _("Player {player}: not that one!").format(player=scene.missed_by)
        return Caption([text, f"{scene.missed_by}: " + _("Mistake!")], WRONG, right=False)
    if scene.race:
        return Caption([_("See the match? Press!"), _("Seen it? Press!")])
    task = _("Find a match!") if scene.game.has_targets else _("Find the match!")
    return Caption([task, ""], keeps_tag=True)  # everybody knows the task, so it gives way


def _answer(claim: Claim, wordings: list[str]) -> Caption:
    if claim.unclaimed and claim.ok:  # nobody was right or wrong
        return Caption(wordings, YELLOW)
    if claim.ok:
        return Caption(wordings, colour_of(claim.player), right=True)
    if claim.unclaimed:
        return Caption(_sentences(_("Too slow: {name}"), wordings), LILAC)
    return Caption(_sentences(_("No! It was: {name}"), wordings), WRONG, right=False)


def _sentences(sentence: str, wordings: list[str]) -> list[str]:
    """Where no sentence fits, the main name stands alone."""
    return [*(sentence.format(name=name) for name in wordings), wordings[-1]]


def _claim(scene: Playing, claim: Claim) -> Caption:
    """A claim whose match is not lit."""
    if not claim.ok:
        return Caption([_("Mistake!")], WRONG, right=False)
    if scene.stage is Stage.CHECK:
        wordings = [_("Was that right?")]
    elif claim.player == TABLE:
        wordings = [_("Say it!")]
    elif any(seat.bot for seat in scene.seats if seat.player == claim.player):
        wordings = [_("Bot {player} has seen it!")]
    elif claim.by_touch:
        wordings = [_("Player {player}: tap it!")]
    elif claim.steps:
        wordings = [_("Player {player}: say, or buzz again"), _("{player}: say, or buzz again")]
    else:
        wordings = [_("Player {player}: say it!")]
    return Caption([text.format(player=claim.player) for text in wordings], colour_of(claim.player))
