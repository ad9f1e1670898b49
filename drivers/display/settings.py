"""The config file's [display] table."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from drivers.display.models import PANELS, PanelName
from drivers.settings import about

SMALLEST_PX = 128
Pixels = Annotated[int, Meta(ge=SMALLEST_PX, le=4096)]


class Display(Struct, frozen=True, kw_only=True):
    output: Annotated[
        Literal["auto", "window", "framebuffer", "none"], about("auto is a window only on a desktop")
    ] = "auto"
    device: Annotated[str | None, about('such as "/dev/fb1"; a plain file takes RGB565')] = None
    size: Annotated[tuple[Pixels, Pixels] | None, about("of a window or a plain file: [320, 240]")] = None
    rotate: Annotated[Literal[0, 90, 180, 270], about("degrees clockwise")] = 0
    touch: Annotated[str | None, about('such as "/dev/input/event0"')] = None
    panel: Annotated[PanelName, about("one that needs boot settings")] = "none"
    round: Annotated[bool, about("true keeps the picture inside a circle")] = False

    @property
    def is_round(self) -> bool:
        return self.round or PANELS[self.panel].round

    @property
    def pins(self) -> tuple[int, ...]:
        """The BCM pins that the panel takes."""
        return PANELS[self.panel].pins
