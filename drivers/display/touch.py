"""Touches from evdev. They come raw and unrotated, so they mean nothing without a calibration."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

from drivers.evdev import ABS, ABS_X, ABS_Y, BTN_TOUCH, KEY, SYN, SYN_REPORT, Device, Watcher, devices, events

Point = tuple[float, float]


def watch_touch_screen(path: str | None, report: Callable[[Point], None]) -> Watcher:
    """Reports where each touch lands, from another thread. It waits for a device that is missing."""

    def find() -> list[Device]:
        return [Device(Path(path))] if path else [it for it in devices() if it.is_touch_screen][:1]

    def serve(device: Device, file: IO[bytes]) -> None:
        latest = {(ABS, ABS_X): 0, (ABS, ABS_Y): 0, (KEY, BTN_TOUCH): 0}
        was_down = False
        for _, kind, code, value in events(file):
            if (kind, code) in latest:
                latest[kind, code] = value
            elif (kind, code) == (SYN, SYN_REPORT):
                x, y, down = latest.values()
                if down and not was_down:
                    report((x, y))
                was_down = bool(down)

    return Watcher(find, serve)
