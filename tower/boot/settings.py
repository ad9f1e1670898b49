"""The boot settings that a config needs."""

from collections.abc import Iterator

from drivers.display.models import PANELS, SPI_PINS
from drivers.gpio import choose_backend
from tower.boot import files
from tower.config.schema import Config

_I2C_PINS = (2, 3)


def renew(config: Config) -> bool:
    """Save the boot settings, which needs root. Returns whether the Pi must reboot for them to act."""
    return files.write(boot_settings(config, choose_backend(config.gpio)))


def boot_settings(config: Config, backend: str) -> files.BootSettings:
    panel = PANELS[config.display.panel]
    lines = (*_pin_lines(config, backend), *panel.config_txt)
    return files.BootSettings(lines, panel.video_mode, panel.firmware)


def _pin_lines(config: Config, backend: str) -> Iterator[str]:
    pins = config.pins
    outputs = (pins.motor_pwm, pins.motor_enable)
    inputs = sorted([*pins.contacts, *([pins.encoder] if config.motor.encoder else [])])
    used = {*outputs, *inputs}
    if used & set(_I2C_PINS):
        yield "dtparam=i2c_arm=off"
    yield "dtparam=spi=off" if used & set(SPI_PINS) else "dtparam=spi=on"
    yield f"gpio={','.join(map(str, outputs))}=op,dl"
    yield f"gpio={','.join(map(str, inputs))}=ip,pu"
    if backend == "lgpio":
        yield f"dtoverlay=pwm,pin={pins.motor_pwm},func={4 if pins.motor_pwm < 18 else 2}"
