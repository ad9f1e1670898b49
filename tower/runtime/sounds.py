"""Four short tunes, and speech. With no sound device there is silence, and nothing is logged."""

import io
import logging
import math
import os
import re
import shutil
import subprocess
import sys
import wave
from array import array
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

import pygame

from tower.play.events import Cue
from tower.runtime.worker import Worker
from tower.stderr import quietly

_log = logging.getLogger(__name__)

RATE_HZ = 22_050  # as espeak-ng speaks
_CARDS = Path("/sys/class/sound")
_LOOK_S = 5.0
_SPEECH_LIMIT_S = 5.0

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
    tune = array("h")
    for semitones, seconds in _TUNES[cue]:
        step, count = math.tau * 261.63 * 2 ** (semitones / 12) / RATE_HZ, round(seconds * RATE_HZ)
        for n in range(count):
            loudness = 14_000 * min(1, n / 100) * (1 - n / count)
            tune.append(round(loudness * (math.sin(step * n) + 0.3 * math.sin(3 * step * n))))
    return tune.tobytes()


def speech(words: str, language: str) -> bytes:
    """The words as espeak-ng says them, in the format of `samples`."""
    # It takes [[this]] for phonemes, and a control character for a command. On stdin nothing is an option.
    text = re.sub(r"[\[\]\x00-\x1f]", " ", words) + "\n"
    command = ["espeak-ng", "-v", language, "-b", "1", "--stdin", "--stdout"]
    said = subprocess.run(
        command, input=text.encode(), capture_output=True, check=True, timeout=_SPEECH_LIMIT_S
    )
    with wave.open(io.BytesIO(said.stdout)) as file:
        return bytes(file.readframes(file.getnframes()))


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

    def play(self, cue: Cue, volume: int = 100) -> None:
        if self._worker:
            self._worker.do(lambda: _play(samples(cue), volume))

    def say(self, words: str, language: str, volume: int = 100) -> None:
        if self._can_speak and self._worker:
            self._worker.do(lambda: _play(speech(words, language), volume))

    @cached_property
    def _can_speak(self) -> bool:
        if not (found := shutil.which("espeak-ng")):
            _log.warning("The tower cannot speak without espeak-ng. Install it: sudo apt install espeak-ng")
        return bool(found)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None
            pygame.mixer.quit()


def _play(pcm: bytes, volume: int) -> None:
    sound = pygame.mixer.Sound(buffer=pcm)
    sound.set_volume(volume / 100)
    sound.play()


def _devices() -> list[Path]:
    driver = os.environ.get("SDL_AUDIODRIVER")
    if driver or sys.platform != "linux":  # SDL knows best
        return [] if driver == "dummy" else [Path(driver or sys.platform)]
    return sorted(_CARDS.glob("pcmC*p"))
