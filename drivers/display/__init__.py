"""Where frames go, and where touches come from."""

import os
import sys
from typing import TYPE_CHECKING, Protocol

from drivers.display.settings import Display

if TYPE_CHECKING:
    import pygame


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
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver not in ("dummy", "offscreen")
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def wants_window(display: Display) -> bool:
    return display.output == "window" or (display.output == "auto" and not display.device and has_desktop())


def open_output(display: Display) -> Output | None:
    if display.output == "none":
        return None
    if wants_window(display):
        from drivers.display.window import Window

        return Window(display.size or (800, 480))
    from drivers.display.framebuffer import Framebuffer

    return Framebuffer(display)
