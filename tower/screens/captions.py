"""Words that several screens share, and what the top bar says during a game."""

from collections.abc import Sequence

from games.deck import Symbol
from games.table import TABLE, Progress
from games.ties import DUEL, POTATO_PLAY_OFF
from tower.play.options import Lack, Obstacle
from tower.play.view import Playing, Stage
from tower.screens.lettering import font_for
from tower.screens.paint import NIGHT, RED, YELLOW, colour_of

PAUSED = "Paused: press to go on"


def names(symbol: Symbol) -> str:
    text = " / ".join(symbol.names)
    return text if font_for(text) else "That one!"  # the lit picture says more than empty boxes would


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def players(numbers: Sequence[int]) -> str:
    *rest, last = map(str, numbers)
    return f"Players {', '.join(rest)} and {last}" if rest else f"Player {last}"


def caption(scene: Playing, symbols: tuple[Symbol, ...]) -> tuple[str, str]:
    """The words, and the bar's colour."""
    claim = scene.claim
    if scene.paused:
        return PAUSED, YELLOW
    if scene.stage is Stage.COUNTDOWN:
        tied = scene.game in (DUEL, POTATO_PLAY_OFF)
        return "A tie! The next match wins" if tied else scene.game.title, NIGHT
    if claim is None and scene.missed_by == TABLE:
        return "Wrong: wait a moment", RED
    if claim is None and scene.missed_by and not scene.on_head:
        return f"Player {scene.missed_by}: not that one!", RED
    if claim is None:
        return "Find a match!" if scene.game.has_targets else "Find the match!", NIGHT
    colour = colour_of(claim.player) if claim.ok else RED
    if scene.match is not None:
        return ("" if claim.ok else "No! It was: ") + names(symbols[scene.match]), colour
    if not claim.ok:
        return "Mistake!", colour
    if scene.stage is Stage.CHECK:
        return "Was that right?", colour
    if any(seat.bot for seat in scene.seats if seat.player == claim.player):
        return f"Bot {claim.player} has seen it!", colour
    task = "tap it!" if claim.by_touch else "say, or buzz again" if claim.steps else "say it!"
    return f"Player {claim.player}: {task}", colour


def why_not(obstacle: Obstacle) -> str:
    return {
        Lack.PLAYERS: "Needs {players} players or more",
        Lack.ROUNDS: "{players} players can have {most_rounds} rounds at most",
        Lack.CARDS: "Too few cards for {players} players",
        Lack.DISPLAY: "{players} players need a larger display",
    }[obstacle.lack].format(**obstacle._asdict())


def progress(progress: Progress | None) -> str:
    words = {"left": "{number} left", "to go": "{number} to go", "round": "Round {number}/{of}"}
    return words.get(progress.kind, "Play-off").format(**progress._asdict()) if progress else ""
