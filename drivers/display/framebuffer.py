"""The display on a Pi. A worker does all that touches the device, so a bad one holds nothing up."""

import logging
import math
import os
import threading
import time
from pathlib import Path

import pygame

from drivers.display.panel import PixelFormat, console_in_use, find_panels, read_format
from drivers.display.settings import Display

_log = logging.getLogger(__name__)

_MOST_PIXELS = 1280 * 800  # a television gets a smaller picture, enlarged: a Pi could not keep up
_LOOK_S = 1.0
_REPAINT_S = 5.0  # a console that repaints itself wipes the picture
_FLUSH_S = 0.2  # an SPI panel sends its last frame only after the write has returned


class Framebuffer:
    idle_s = math.inf  # it has no events

    def __init__(self, display: Display) -> None:
        self._display = display
        self._panel: tuple[PixelFormat, pygame.Surface] | None = None
        self._device: tuple[Path, int] | None = None  # its path and descriptor
        self._failed: Path | None = None  # the last device that stopped taking frames
        self._frame: bytes | None = None  # only the newest: a slow panel skips frames
        self._written: bytes | None = None
        self._written_at = 0.0
        self._news = ""
        self._closing = False
        self.stale = True
        self._looked, self._work = threading.Event(), threading.Event()
        self._worker = threading.Thread(target=self._run, name="display", daemon=True)
        self._worker.start()
        self._looked.wait(0.2)

    @property
    def size(self) -> tuple[int, int] | None:
        if (panel := self._panel) is None:
            return None
        width, height = panel[0].size
        shrink = math.ceil(math.sqrt(width * height / _MOST_PIXELS))
        width, height = width // shrink, height // shrink
        return (height, width) if self._display.rotate % 180 else (width, height)

    def show(self, frame: pygame.Surface) -> None:
        """`frame` should have no alpha channel, with which conversion costs 13 times as much."""
        if (panel := self._panel) is None or frame.get_size() != self.size:
            return
        self.stale = False
        pixel_format, surface = panel
        rotate = self._display.rotate
        frame = pygame.transform.rotate(frame, -rotate) if rotate else frame
        if frame.get_size() != pixel_format.size:
            frame = pygame.transform.scale(frame, pixel_format.size)
        surface.blit(frame, (0, 0))
        self._frame = pixel_format.pixels(surface)
        self._work.set()

    def events(self) -> list[pygame.event.Event]:
        return []

    def close(self) -> None:
        self._closing = True
        self._work.set()
        self._worker.join(_FLUSH_S + 0.2)

    def _run(self) -> None:
        look_at = 0.0
        while True:
            self._work.clear()
            closing = self._closing
            try:
                if time.monotonic() >= look_at:
                    look_at = time.monotonic() + _LOOK_S
                    self._look()
                self._write()
            except (OSError, ValueError) as error:
                self._drop()
                self._tell(f"No display yet ({error}); the tower plays without it")
            self._looked.set()
            if closing:
                time.sleep(_FLUSH_S if self._device else 0)
                self._drop()
                return
            self._work.wait(_LOOK_S)

    def _look(self) -> None:
        """Follow the best device: a panel can appear half a minute after HDMI, or be plugged in again."""
        paths = [Path(self._display.device)] if self._display.device else find_panels()
        reasons = []
        for path in sorted(paths, key=lambda path: path == self._failed):
            try:
                self._use(path)
                return
            except OSError as error:
                reasons.append(f"{path}: {error.strerror}")
            except ValueError as error:
                reasons.append(f"{path}: {error}")
        raise OSError("; ".join(reasons) or "no framebuffer")

    def _use(self, path: Path) -> None:
        """The device in use is kept until this one has proved usable."""
        if self._device and os.path.samestat(path.stat(), os.fstat(self._device[1])):
            return
        descriptor = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        try:
            pixel_format = read_format(descriptor, self._display.size or (320, 240))
            surface = pixel_format.surface()
        except (OSError, ValueError):
            os.close(descriptor)
            raise
        self._drop()
        self._device, self._panel, self.stale = (path, descriptor), (pixel_format, surface), True

    def _write(self) -> None:
        frame, now = self._frame, time.monotonic()
        if frame is None or self._device is None:
            return
        if frame is self._written and (now < self._written_at + _REPAINT_S or console_in_use()):
            return
        path, descriptor = self._device
        try:
            os.pwrite(descriptor, frame, 0)  # mmap would flush only at 20 Hz
        except OSError:
            self._failed = path
            raise
        self._written, self._written_at = frame, now
        self._tell(f"Display: {path}")

    def _drop(self) -> None:
        if self._device:
            os.close(self._device[1])
        self._device = self._panel = self._frame = None

    def _tell(self, news: str) -> None:
        if news != self._news:
            self._news = news
            _log.info("%s", news)
