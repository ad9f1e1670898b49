"""Settings that are each in range, but are unsafe or cannot hold together."""

from collections.abc import Collection, Iterator

from drivers.settings import Motor
from drivers.wiring import Use, Wiring
from tower.config.schema import Config

HIGH_AT_BOOT = (*range(9), 14)  # the last is the serial console's output
PULLED_UP = (2, 3)  # by resistors on the Pi
LEAST_PULSE_HZ = 20  # the speed loop needs a few pulses in each of its windows
_EVERY_INPUT = {"encoder", "speed_switch", "button", "mistake", "buzzers"}


def conflicts(config: Config, written_pins: Collection[str] = ()) -> Iterator[str]:
    """`written_pins` are the keys of [pins] that the file has."""
    wiring = config.wiring
    yield from _unsafe_pins(wiring)
    yield from wiring.drive.problems()
    needs_only_pwm = "motor_pwm" in wiring.drive.labels and "motor_enable" not in wiring.drive.labels
    has_enable = "motor_enable" in written_pins and config.pins.motor_enable is not None
    if needs_only_pwm and has_enable and "motor_pwm" not in written_pins:
        label = wiring.drive.labels["motor_pwm"][0]
        yield f"The {config.motor.driver} driver has no pins.motor_enable. Its {label} pin is pins.motor_pwm."
    # A file from `tower config` spells out every default. In any other, a pin that is written is meant.
    meant = () if set(written_pins) >= _EVERY_INPUT else written_pins
    uses = [*wiring.uses(wiring.pins), *(use for use in wiring.gave_way if use.key in meant)]
    yield from _shared_pins(uses, config)
    yield from _speeds(config.motor)


def _unsafe_pins(wiring: Wiring) -> Iterator[str]:
    for use in wiring.uses(wiring.pins):
        if use.key in wiring.drive.labels and use.pin in HIGH_AT_BOOT:
            yield (
                f"{_name(use)}: BCM {use.pin} is high at boot, which could start the motor. "
                "Use a pin from BCM 9 to 27, other than 14."
            )
        if wiring.kinds.get(use.pin) == "active-high" and use.pin in PULLED_UP:
            yield (
                f"{_name(use)}: BCM {use.pin} is always pulled up, so an active-high contact cannot use it. "
                "Choose another pin."
            )


def _shared_pins(uses: list[Use], config: Config) -> Iterator[str]:
    users = dict.fromkeys(config.display.pins, f'display.panel = "{config.display.panel}"')
    for use in uses:
        if use.pin not in users:
            users[use.pin] = _name(use)
        elif users[use.pin] == _name(use):
            yield f"{_name(use)} has BCM {use.pin} twice. Give each wire a pin of its own."
        else:
            yield f"{users[use.pin]} and {_name(use)} both use BCM {use.pin}. Give each a pin of its own."


def _name(use: Use) -> str:
    return f"pins.{use.key} (player {use.player})" if use.player else f"pins.{use.key}"


def _speeds(motor: Motor) -> Iterator[str]:
    for lower, upper in (("slow_rpm", "fast_rpm"), ("fast_rpm", "full_rpm")):
        if (low := getattr(motor, lower)) > (high := getattr(motor, upper)):
            yield f"motor.{lower} = {low:g} is above motor.{upper} = {high:g}. Lower one or raise the other."
    if motor.encoder and motor.pulses_per_turn * motor.slow_rpm / 60 < LEAST_PULSE_HZ:
        yield (
            f"motor.pulses_per_turn = {motor.pulses_per_turn:g} at motor.slow_rpm = {motor.slow_rpm:g} is "
            f"under {LEAST_PULSE_HZ} pulses a second, too few to hold a speed. Set motor.encoder = false."
        )
