"""What a builder may set about the hardware. Each class is one table of the config file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Bcm = Annotated[int, Meta(ge=0, le=27)]
Rpm = Annotated[float, Meta(gt=0, le=300)]

PWM_PINS = (12, 13, 18, 19)


def about(text: str, ge: float | None = None, le: float | None = None) -> Meta:
    return Meta(description=text, ge=ge, le=le)


class Gpio(Struct, frozen=True, kw_only=True):
    backend: Annotated[Literal["auto", "pigpio", "lgpio"], about("what drives the pins")] = "auto"
    host: Annotated[str, about("the pigpio daemon's address")] = "127.0.0.1"
    port: Annotated[int, about("and its port", 1, 65535)] = 8888


class Pins(Struct, frozen=True, kw_only=True):
    motor_pwm: Annotated[Bcm, about("BCM numbers, all. This one needs hardware PWM")] = 12
    motor_enable: Annotated[Bcm, about("high lets the motor run")] = 16
    encoder: Annotated[Bcm, about("used only if motor.encoder is true")] = 13
    speed_switch: Annotated[Bcm, about("open = 1, slow; grounded = 2, fast")] = 2
    button: Annotated[Bcm, about("this and the rest: pressed = grounded")] = 3
    mistake: Annotated[Bcm, about("the table's objection to a claim")] = 4
    buzzers: Annotated[tuple[Bcm, ...], Meta(max_length=8), about("player 1 first")] = (
        5, 6, 19, 20, 21, 23, 26, 27,
    )  # fmt: skip

    @property
    def contacts(self) -> tuple[int, ...]:
        return (self.speed_switch, self.button, self.mistake, *self.buzzers)


class Motor(Struct, frozen=True, kw_only=True):
    slow_rpm: Annotated[Rpm, about("the head's speed with the switch at 1")] = 8
    fast_rpm: Annotated[Rpm, about("and at 2")] = 15
    full_rpm: Annotated[Rpm, about("and at full power")] = 37
    dead_band: Annotated[float, about("the share of full power at which a turning head stops", 0, 0.9)] = 0.1
    start_power: Annotated[float, about("the share that moves it from rest", 0, 1)] = 0.45
    encoder: Annotated[bool, about("true: hold the speed, and detect a jam")] = False
    pulses_per_turn: Annotated[float, about("the encoder's rising edges", 1, 20_000)] = 894
