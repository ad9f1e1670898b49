"""A whole tower on fake pins, for tests. In a test file or conftest.py: `from tower.testing import rig`."""

from functools import cache
from pathlib import Path

import pytest

from tower.cards.folder import load_deck
from tower.config.reader import load_config
from tower.config.schema import Config
from tower.runtime.decks import decks_beside
from tower.sim.rig import Rig
from tower.sim.setup import Setup

__all__ = ["Rig", "power_on", "rig"]

_built_in_deck = cache(lambda symbols: load_deck(None, symbols))


def power_on(
    *,
    config: Path | str | None = None,
    seed: int = 0,
    size: tuple[int, int] = (800, 480),
    game: str | None = None,
    players: int = 0,
    bots: int | None = None,
) -> Rig:
    """The arguments are the flags of `tower sim`. With no `config` every setting has its default."""
    path = Path(config) if config else None
    settings = load_config(path) if path else Config()
    options = settings.game
    faces = load_deck(options.deck_path) if options.deck else _built_in_deck(options.symbols)
    return Rig(Setup(settings, faces, seed, size, game, players, bots, decks_beside(path) if path else ()))


@pytest.fixture
def rig() -> Rig:
    """The bare build, just powered on."""
    return power_on()
