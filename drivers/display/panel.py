"""Finds a Linux framebuffer device, and learns how it wants its pixels."""

import fcntl
import os
import stat
import struct
from contextlib import suppress
from pathlib import Path

import pygame
from msgspec import Struct

from drivers.display.settings import SMALLEST_PX

_GRAPHICS, _DEV = Path("/sys/class/graphics"), Path("/dev")
_ACTIVE_CONSOLE = Path("/sys/class/tty/tty0/active")
_GET_VARIABLE, _PUT_VARIABLE, _GET_FIXED = 0x4600, 0x4601, 0x4602  # linux/fb.h
_ACTIVATE_OFFSET, _ACTIVATE_FORCE = 84, 128


class PixelFormat(Struct, frozen=True):
    size: tuple[int, int]
    stride: int  # bytes from one row to the next
    bits: int = 16
    masks: tuple[int, int, int, int] = (0xF800, 0x07E0, 0x001F, 0)

    def surface(self) -> pygame.Surface:
        flags = pygame.SRCALPHA if self.masks[3] else 0
        return pygame.Surface((self.stride * 8 // self.bits, self.size[1]), flags, self.bits, self.masks)

    def pixels(self, surface: pygame.Surface) -> bytes:
        raw, pitch = surface.get_buffer().raw, surface.get_pitch()
        if pitch == self.stride:
            return raw
        rows = (raw[start : start + pitch] for start in range(0, len(raw), pitch))
        return b"".join(row[: self.stride].ljust(self.stride, b"\0") for row in rows)


def find_panels() -> list[Path]:
    """The best comes first. fb0 and fb1 swap between boots, and an SPI panel was fitted on purpose."""
    found = sorted(_GRAPHICS.glob("fb[0-9]*"), key=lambda fb: ("/spi" not in str(fb.resolve()), fb.name))
    return [_DEV / fb.name for fb in found]


def console_in_use() -> bool:
    """The tower has the first console. Someone who has switched to another wants to read it."""
    with suppress(OSError):
        return _ACTIVE_CONSOLE.read_text().strip() != "tty1"
    return False


def read_format(descriptor: int, file_size: tuple[int, int]) -> PixelFormat:
    if stat.S_ISREG(os.fstat(descriptor).st_mode):
        return PixelFormat(file_size, 2 * file_size[0])
    variable = bytearray(fcntl.ioctl(descriptor, _GET_VARIABLE, bytes(160)))
    width, height, _, _, _, _, bits, grey, *fields = struct.unpack_from("20I", variable)
    stride = struct.unpack_from("16sL4I3HI", fcntl.ioctl(descriptor, _GET_FIXED, bytes(80)))[-1]
    if grey or bits not in (16, 24, 32):
        raise ValueError("it has too few colours for cards")
    if min(width, height) < SMALLEST_PX:
        raise ValueError(f"{width}x{height} is too small for cards")
    red, green, blue, alpha = ((1 << fields[n + 1]) - 1 << fields[n] for n in (0, 3, 6, 9))
    with suppress(OSError):  # a panel with no console may stay dark until its mode is set
        struct.pack_into("I", variable, _ACTIVATE_OFFSET, _ACTIVATE_FORCE)
        fcntl.ioctl(descriptor, _PUT_VARIABLE, bytes(variable))
    return PixelFormat((width, height), stride, bits, (red, green, blue, alpha))
