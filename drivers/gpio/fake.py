"""gpiozero's mock pins, with a rotor behind them. The real drivers run above it unchanged."""

from collections.abc import Iterable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from drivers.gpio.board import PWM_HZ, Board
from drivers.gpio.rotor import Rotor
from drivers.settings import Pins


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Unlike the stock mock, it keeps no history, and it stamps edges with the time that it is given."""

    def _change_state(self, value: float) -> bool:
        changed: bool = self._state != value
        self._state: float = value
        return changed

    def _set_pull(self, value: str) -> None:
        self._pull = value  # the stock mock would also release a button that is being held

    def drive(self, high: bool, at: float) -> None:
        self._last_change = at
        (self.drive_high if high else self.drive_low)()


class FakeBoard(Board):
    def __init__(self, pins: Pins, rotor: Rotor) -> None:
        super().__init__(MockFactory(pin_class=_Pin), pins)
        self.rotor = rotor
        self.enable_pin, self.pwm_pin = map(self._factory.pin, (pins.motor_enable, pins.motor_pwm))
        self.enable_pin.function = self.pwm_pin.function = "output"
        self.pwm_pin.frequency = PWM_HZ
        self._contacts: dict[int, Any] = {number: self._factory.pin(number) for number in pins.contacts}
        self._high = 0
        self._now: float | None = None
        for number in pins.contacts:
            self.ground(number, False, 0.0)

    @property
    def duty(self) -> float:
        """The power that reaches the motor."""
        return float(self.enable_pin.state * self.pwm_pin.state)

    def ground(self, number: int, grounded: bool, at: float) -> None:
        """Close or open the contact on a pin."""
        self._high = self._high & ~(1 << number) | (not grounded) << number
        self._contacts[number].drive(not grounded, at)

    def levels(self, numbers: Iterable[int]) -> int:
        return self._high & sum(1 << number for number in numbers)

    def pause(self, seconds: float) -> None:
        """Fake pins need no time."""

    def stamp(self, ticks: float) -> float:
        return ticks

    def enable(self) -> None:
        self.enable_pin.state = 1

    def power(self, duty: float) -> None:
        self.pwm_pin.state = duty

    def cut(self) -> None:
        self.enable_pin.state = self.pwm_pin.state = 0

    def tick(self, now: float) -> bool:
        then, self._now = now if self._now is None else self._now, now
        turns = self.rotor.turns
        self.rotor.turn(self.duty, now - then)
        if encoder := self._inputs.get(self.pins.encoder):
            for share in self.rotor.pulses(turns) if self.pins.encoder not in self._contacts else ():
                encoder.drive(False, then + share * (now - then))
                encoder.drive(True, then + share * (now - then))
        return True
