"""The config file's [display] table."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from drivers.settings import about

Pixels = Annotated[int, Meta(ge=240, le=4096)]


class Display(Struct, frozen=True, kw_only=True):
    output: Annotated[
        Literal["auto", "window", "framebuffer", "none"], about("auto is a window only on a desktop")
    ] = "auto"
    device: Annotated[str | None, about('such as "/dev/fb1"; a plain file takes RGB565')] = None
    size: Annotated[tuple[Pixels, Pixels] | None, about("of a window or a plain file: [320, 240]")] = None
    rotate: Annotated[Literal[0, 90, 180, 270], about("degrees clockwise")] = 0
    touch: Annotated[str | None, about('such as "/dev/input/event0"')] = None
