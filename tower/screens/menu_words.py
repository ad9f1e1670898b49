"""What the menu's rows are called, and the notes that explain them."""

from pathlib import Path
from typing import Any

from games import GAMES
from tower.languages import N_, _, ngettext, using
from tower.play.view import Needs, Row

_LABELS = {
    "menu": N_("Menu"),
    "back": N_("Back"),
    "power_off": N_("Power off"),
    "new_game": N_("New game"),
    "table": N_("Beat the tower"),
    "id": N_("Game"),
    "hot_potato_rounds": N_("Rounds"),
    "bots": N_("Bots"),
    "bot_level": N_("Bot level"),
    "children": N_("For children"),
    "deck": N_("Deck"),
    "length": N_("Short games"),
    "fair": N_("Fair play"),
    "hints": N_("Hints"),
    "speak": N_("Say the names"),
    "settings": N_("Settings"),
    "language": N_("Language"),
    "cards": N_("Cards"),
    "judge": N_("Judging"),
    "ties": N_("Ties"),
    "sound": N_("Sound"),
    "volume": N_("Volume"),
    "clear_seats": N_("Clear the seats"),
    "clear_best": N_("Clear best scores"),
    "calibrate": N_("Calibrate touch"),
}
_VALUES: dict[tuple[str, Any], str] = {
    ("bots", 0): N_("None"),
    ("bot_level", "easy"): N_("Easy"),
    ("bot_level", "normal"): N_("Normal"),
    ("bot_level", "hard"): N_("Hard"),
    ("cards", "screen"): N_("Screen"),
    ("cards", "camera"): N_("Camera"),
    ("cards", "spin-only"): N_("Spin only"),
    ("judge", "table"): N_("The table"),
    ("judge", "touch"): N_("By touch"),
    ("ties", "play-off"): N_("Play-off"),
    ("ties", "stand"): N_("Shared win"),
}
_SWITCHED_ON = {"table": "press", "length": "short"}  # these are shown as switches, as true and false are

# A note belongs to a row, or to one of its values.
_NOTES: dict[str | tuple[str, Any], str] = {
    "table": N_("Press when you see the match"),
    "children": N_("Easier cards, short games, hints"),
    "settings": N_("Language, paper cards, sound"),
    "length": N_("Play with 21 cards"),
    "fair": N_("The leader's buzzer wakes up late"),
    "hints": N_("Wrong symbols fade after a while"),
    "speak": N_("The tower says each match aloud"),
    ("cards", "screen"): N_("The tower deals its own cards"),
    ("cards", "camera"): N_("Paper cards; needs a camera"),
    ("cards", "spin-only"): N_("Any paper cards; it only spins"),
    ("judge", "table"): N_("Wrong? Use the mistake button"),
    ("judge", "touch"): N_("Buzz, then tap; needs a touch screen"),
}


def label(key: str) -> str:
    return _(_LABELS[key])


def switched_on(row: Row) -> bool | None:
    """None if the row is not a switch."""
    if row.key in _SWITCHED_ON:
        return bool(row.value == _SWITCHED_ON[row.key])
    return row.value if isinstance(row.value, bool) else None


def value(row: Row) -> str:
    match row.key:
        case "id":
            return _(GAMES[row.value].title)
        case "deck" if row.value.folder:
            return Path(row.value.folder).name
        case "deck":
            return ngettext("{n} symbol", "{n} symbols", row.value.symbols)
        case "volume":
            return f"{row.value}%"
        case "language":
            with using(row.value):
                # Translators: the name of your own language, in that language.
                return _("English")
    word = _VALUES.get((row.key, row.value))
    return _(word) if word else str(row.value)


def note(row: Row, needs: Needs | None, latching: bool) -> str:
    if needs:
        return _who_can_play(needs)
    if row.key in ("power_off", "clear_best") and not latching:
        return _("Hold for longer, or tap twice")
    text = _NOTES.get((row.key, row.value)) or _NOTES.get(row.key)
    return _(text) if text else ""


def _who_can_play(needs: Needs) -> str:
    if not needs.shown:
        return _("Needs a larger display") if needs.dealt else _("Too few cards in this deck")
    least, most = needs.shown[0], needs.shown[-1]
    if least == 0:
        return _("Any number; no buzzers needed")
    if not needs.buzzers:
        return _("Needs buzzers")
    numbers = f"{least}-{most}" if most > least else str(least)
    text = _("{numbers} players with buzzers").format(numbers=numbers)
    return text if needs.shown == needs.dealt else text + "\n" + _("More: a larger display")
