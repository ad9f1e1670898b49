"""Where frames go, and where touches come from."""

import logging
import os
import sys
from typing import TYPE_CHECKING, Protocol

from drivers.display.settings import Display

if TYPE_CHECKING:
    import pygame

_log = logging.getLogger(__name__)


class Output(Protocol):
    idle_s: float  # how often to ask for events while nothing moves
    stale: bool  # it needs a frame, though nothing may have changed

    @property
    def size(self) -> tuple[int, int] | None:
        """As the players see it. None while there is no display."""

    def show(self, frame: "pygame.Surface") -> None: ...

    def events(self) -> "list[pygame.event.Event]": ...

    def close(self) -> None: ...


def has_desktop() -> bool:
    """Asks SDL, because old guides leave DISPLAY or SDL_VIDEODRIVER=fbcon set on a Pi with no desktop."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(os.environ.get(name) for name in hints):
        return False
    import pygame

    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def wants_window(display: Display) -> bool:
    return display.output == "window" or (display.output == "auto" and not display.device and has_desktop())


def open_output(display: Display) -> Output | None:
    if display.output == "none":
        return None
    if wants_window(display):
        from drivers.display.window import Window

        if not has_desktop():
            _log.warning('There is no desktop to show a window on. Under [display], set output = "auto".')
        return Window(display.size or (800, 480))
    from drivers.display.framebuffer import Framebuffer

    return Framebuffer(display)
