"""What the tower remembers through a power cut. docs/config.md gives the format."""

import itertools
import logging
import os
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from tower.config.schema import Config
from tower.disk import write_whole
from tower.play.calibration import Calibration
from tower.play.options import Memory, Options
from tower.text import read_text

VERSION = 1
_LIMIT_KB = 64
_log = logging.getLogger(__name__)


class _Choice(Struct):
    value: Any
    config: Any  # what the config file said at the time; the choice lapses when that changes


class _Touch(Struct):
    rotate: int
    calibration: Calibration


class _State(Struct):
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    choices: dict[str, _Choice] = {}
    touch: _Touch | None = None
    best_s: dict[str, Annotated[float, Meta(ge=0, le=1e9)]] = {}
    best_found: dict[str, Annotated[int, Meta(ge=0, le=1000)]] = {}


def state_path() -> Path:
    if folder := os.environ.get("STATE_DIRECTORY"):
        return Path(folder.split(":")[0], "state.json")
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "dobble-tower/state.json")


class StateFile:
    """Trouble with the file is logged, never raised: it must not stop a game."""

    def __init__(self, path: Path, config: Config) -> None:
        self._path, self._config = path, config
        self._state = _State(VERSION)
        self._unreadable = self._lapsed = self._failing = False
        try:
            self._state = self._read()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            _log.warning("Ignoring %s, which is damaged or from a newer version: %.100s", path, error)
            self._unreadable = True

    @property
    def memory(self) -> Memory:
        touch = self._state.touch
        fits = touch and touch.rotate == self._config.display.rotate
        return Memory(
            options=self._options(self._state),
            touch=touch.calibration if touch and fits else None,
            best_s=self._state.best_s,
            best_found=self._state.best_found,
        )

    def tidy(self) -> None:
        """Move an unreadable file aside, and forget the choices that have lapsed."""
        if self._unreadable or self._lapsed:
            self._save()

    def remember(self, before: Memory, after: Memory) -> None:
        state, was = self._state, asdict(before.options)
        new_deck = after.options.deck_choice != before.options.deck_choice
        for key, value in asdict(after.options).items():
            if value != was[key] or (new_deck and key in ("deck", "symbols")):  # these two are one choice
                state.choices[key] = _Choice(value, getattr(self._config.game, key))
        if after.touch and after.touch != before.touch:
            state.touch = _Touch(self._config.display.rotate, after.touch)
        state.best_s, state.best_found = after.best_s, after.best_found
        self._save()

    def _options(self, state: _State) -> Options:
        chosen = {key: choice.value for key, choice in state.choices.items()}
        return msgspec.convert(asdict(self._config.game) | chosen, Options)

    def _read(self) -> _State:
        with open(self._path, "rb", opener=lambda path, flags: os.open(path, flags | os.O_NONBLOCK)) as file:
            stored = msgspec.json.decode(read_text(file, _LIMIT_KB), type=_State)
        game = asdict(self._config.game)
        choices = {key: c for key, c in stored.choices.items() if key in game and game[key] == c.config}
        state = replace(stored, choices=choices)
        self._options(state)
        self._lapsed = state != stored
        return state

    def _save(self) -> None:
        try:
            if self._unreadable:
                names = (self._path.with_name(f"{self._path.name}.bad{n}") for n in itertools.count(1))
                aside = self._path.rename(next(name for name in names if not name.exists()))
                self._unreadable = False
                _log.warning("It is kept as %s", aside)
            write_whole(self._path, msgspec.json.format(msgspec.json.encode(self._state)) + b"\n")
            self._failing = False
        except OSError as error:
            if not self._failing:
                _log.warning("Cannot save %s (%s); choices last until power-off", self._path, error.strerror)
            self._failing = True
