"""Four short tunes. With no sound device there is silence, in the log too."""

import math
import os
import sys
from array import array
from contextlib import suppress
from functools import cache
from pathlib import Path

import pygame

from tower.play.events import Cue
from tower.runtime.worker import Worker
from tower.stderr import quietly

RATE_HZ = 22_050
_CARDS = Path("/sys/class/sound")
_LOOK_S = 5.0

# Each note is its semitones above middle C, and its seconds.
_TUNES = {
    Cue.CLAIM: ((16, 0.07), (24, 0.18)),
    Cue.MISTAKE: ((-2, 0.16), (-8, 0.3)),
    Cue.JAM: ((9, 0.12), (3, 0.12), (9, 0.12), (3, 0.24)),
    Cue.WIN: ((7, 0.12), (12, 0.12), (16, 0.12), (19, 0.24), (16, 0.12), (24, 0.5)),
}


@cache
def samples(cue: Cue) -> bytes:
    """Signed 16-bit mono. Each note rises quickly and dies away, so that none clicks."""
    wave = array("h")
    for semitones, seconds in _TUNES[cue]:
        step, count = math.tau * 261.63 * 2 ** (semitones / 12) / RATE_HZ, round(seconds * RATE_HZ)
        for n in range(count):
            loudness = 14_000 * min(1, n / 100) * (1 - n / count)
            wave.append(round(loudness * (math.sin(step * n) + 0.3 * math.sin(3 * step * n))))
    return wave.tobytes()


class Sounds:
    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._devices: list[Path] = []
        self._look_at = 0.0

    def look_for_device(self, now: float) -> None:
        """Opening one can hold every thread for a moment, so call this only while the motor is off."""
        if now < self._look_at:
            return
        self._look_at, before, self._devices = now + _LOOK_S, self._devices, _devices()
        if self._devices == before:
            return
        self.close()
        # A Pi's first card is its HDMI socket, which may lead nowhere.
        if usb := [device for device in self._devices if "/usb" in str(device.resolve())]:
            os.environ["ALSA_CARD"] = usb[0].name.removeprefix("pcmC").partition("D")[0]
        with suppress(pygame.error, NotImplementedError), quietly():
            if self._devices:
                pygame.mixer.init(RATE_HZ, -16, 1, 1024, allowedchanges=0)
                self._worker = Worker("sound")

    def play(self, cue: Cue) -> None:
        if self._worker:
            self._worker.do(lambda: pygame.mixer.Sound(buffer=samples(cue)).play())

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None
            pygame.mixer.quit()


def _devices() -> list[Path]:
    driver = os.environ.get("SDL_AUDIODRIVER")
    if driver or sys.platform != "linux":  # SDL knows best
        return [] if driver == "dummy" else [Path(driver or sys.platform)]
    return sorted(_CARDS.glob("pcmC*p"))
