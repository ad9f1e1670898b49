"""What the pigpio daemon refuses and lgpio does not, in words for the builder. The installer asks too."""

from drivers.settings import Gpio
from drivers.wiring import Wiring


def port_refusal(gpio: Gpio) -> str | None:
    if 1024 <= gpio.port <= 32000:
        return None
    return f"pigpiod takes only ports 1024 to 32000, and gpio.port = {gpio.port}. Change it."


def pin_refusal(wiring: Wiring) -> str | None:
    for use in wiring.uses(wiring.pins):
        if use.pin in (0, 1):
            return (
                f"pigpiod refuses GPIO 0 and 1, and pins.{use.key} uses GPIO {use.pin}. "
                'Use another pin, or set gpio.backend = "lgpio".'
            )
    return None
