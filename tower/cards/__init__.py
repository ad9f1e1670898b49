"""Card faces, as play needs them. Making and printing decks is `tower.deckmaker`."""

import sys
from importlib import import_module
from types import ModuleType

_LATE = ("surfarray", "sndarray", "mixer", "scrap")


def _import_pygame_lightly() -> None:
    """pygame loads numpy, pkg_resources and its sound codecs if it can, though the first frame needs none."""
    hidden = {"numpy", "pkg_resources", "pygame.mixer_music", *(f"pygame.{name}" for name in _LATE)}
    hidden -= sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        names = vars(import_module("pygame"))
    finally:
        for name in hidden:
            del sys.modules[name]
    for name in _LATE:
        del names[name]
    names["__getattr__"] = _late_module


def _late_module(name: str) -> ModuleType:
    if name not in _LATE:
        raise AttributeError(f"module 'pygame' has no attribute {name!r}")
    return import_module(f"pygame.{name}")


if "pygame" not in sys.modules:
    _import_pygame_lightly()
