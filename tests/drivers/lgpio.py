"""A stand-in for lgpio and the kernel's GPIO chip, after lgpio's source.

Each output line is a file, so that other processes see it. A line whose owner has died is let go, and its
pull-down takes it low. The header is chip 4, as on some Pi 5 kernels.
"""

import json
import os
import sys
import time
from collections import namedtuple
from pathlib import Path
from types import SimpleNamespace

PI_4, PI_5 = "c03114", "d04170"


class Lgpio:
    error = type("error", (Exception,), {})
    pulse = namedtuple("pulse", "group_bits group_mask pulse_delay")
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE, TX_WAVE = 32, 64, 128, 1
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    def __init__(self, folder):
        self._folder, self._groups, self._pulsing, self._callbacks = Path(folder), {}, set(), {}
        self.inputs, self.pulls, self.claimed = {}, {}, set()
        self.clock, self._piece_ends = time.monotonic, []

    def install(self, patch=setattr, patch_item=dict.__setitem__):
        """Make this process a Pi 5."""
        from importlib.machinery import ModuleSpec

        self.__spec__ = ModuleSpec("lgpio", None)
        patch_item(sys.modules, "lgpio", self)
        import gpiozero.pins.lgpio

        import drivers.gpio.lgpio_board

        for chip in (0, 4):
            (self._folder / f"gpiochip{chip}").touch()
        (self._folder / "cpuinfo").write_text(f"Revision\t: {PI_5}\n")
        patch(drivers.gpio, "_PROC", self._folder)
        patch(drivers.gpio.lgpio_board, "_DEV", self._folder)
        patch(gpiozero.pins.lgpio, "lgpio", self)
        patch(gpiozero.pins.local, "get_pi_revision", lambda: int(PI_5, 16))
        return self

    # What a test can do and see.

    def ground(self, pin, grounded=True):
        self.inputs[pin] = int(not grounded)
        self._callbacks[pin](4, pin, self.inputs[pin], int(time.monotonic() * 1e9))

    def share_high(self, pin):
        return self._line(pin).get("share", 0)

    def coils(self):
        waves = (self._line(pin).get("wave") for pin in range(28))
        return [(set(pins), seconds) for pins, seconds in next(filter(None, waves), [])]

    def _line(self, pin):
        try:
            line = json.loads((self._folder / f"line{pin}").read_text())
            alive = Path(f"/proc/{line['pid']}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except (FileNotFoundError, ProcessLookupError):
            return {}
        return line if alive else {}

    def _drive(self, pin, **state):
        (draft := self._folder / f"draft{os.getpid()}").write_text(json.dumps({"pid": os.getpid(), **state}))
        draft.replace(self._folder / f"line{pin}")

    # The library.

    def gpiochip_open(self, chip):
        return SimpleNamespace(chip=chip, lines=[])

    def gpiochip_close(self, handle):
        for pin in handle.lines:
            (self._folder / f"line{pin}").unlink(missing_ok=True)

    def gpio_get_chip_info(self, handle):
        return [0, 54, "", "pinctrl-rp1" if handle.chip == 4 else "other"]

    def gpio_claim_output(self, handle, pin, level, flags=0):
        if self._line(pin) or handle.chip != 4:
            raise self.error("GPIO busy")
        handle.lines.append(pin)
        self.claimed.add(pin)
        self.pulls[pin] = flags
        self._drive(pin, share=level)

    def gpio_write(self, handle, pin, level):
        assert pin in handle.lines
        if pin not in self._pulsing and "wave" not in self._line(pin):  # lgpio's thread would write over it
            self._drive(pin, share=level)

    def tx_pwm(self, handle, pin, hz, percent):
        if hz > 10_000 or not 0 <= percent <= 100 or not (hz or pin in self._pulsing):
            raise self.error("bad PWM")
        (self._pulsing.add if hz else self._pulsing.discard)(pin)
        self._drive(pin, share=percent / 100 if hz else 1)  # at worst, it ends in mid-pulse
        self.pwm_hz = hz

    def group_claim_output(self, handle, pins, levels, flags):
        for pin, level in zip(pins, levels, strict=True):
            self.gpio_claim_output(handle, pin, level, flags)
        self._groups[pins[0]] = pins

    def group_write(self, handle, leader, bits):
        for index, pin in enumerate(self._groups[leader]):
            self.gpio_write(handle, pin, bits >> index & 1)

    def group_free(self, handle, leader):
        self._piece_ends = []
        for pin in self._groups.pop(leader):
            (self._folder / f"line{pin}").unlink()

    def tx_room(self, handle, leader, kind):
        if self._piece_ends and self.clock is not time.monotonic:  # real time is at the machine's mercy
            assert self._piece_ends[-1] > self.clock(), "the wave ran dry"
        self._piece_ends = [end for end in self._piece_ends if end > self.clock()]
        return 10 - len(self._piece_ends)

    def tx_wave(self, handle, leader, pulses):
        if not self.tx_room(handle, leader, self.TX_WAVE):
            raise self.error("TX queue full")
        start = max([self.clock(), *self._piece_ends])
        self._piece_ends.append(start + sum(pulse.pulse_delay for pulse in pulses) / 1e6)
        group = list(enumerate(self._groups[leader]))
        wave = [([pin for n, pin in group if (bits & mask) >> n & 1], us / 1e6) for bits, mask, us in pulses]
        self._drive(leader, share=1, wave=wave)

    def gpio_claim_input(self, handle, pin, flags):
        self.claimed.add(pin)
        self.pulls[pin] = flags

    def gpio_read(self, handle, pin):
        return self.inputs.get(pin, self.pulls[pin] == self.SET_PULL_UP)

    def gpio_get_mode(self, handle, pin):
        return self.pulls[pin]

    def callback(self, handle, pin, edges, call):
        self._callbacks[pin] = call
        return SimpleNamespace(cancel=lambda: None)

    def gpio_claim_alert(self, *arguments):
        pass

    gpio_free = gpio_claim_alert
