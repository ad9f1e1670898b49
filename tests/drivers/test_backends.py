"""Choosing a backend; and lgpio's, with the real gpiozero above a stand-in for the library and for sysfs."""

import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from drivers import Gpio, HardwareError, MotorDriver, open_board
from drivers.gpio import choose_backend, motor_off
from drivers.gpio.kernel_pwm import KernelPwm
from drivers.wiring import Wiring

PI_4, PI_5 = "c03114", "d04170"


@pytest.fixture
def board_is(tmp_path, mocker):
    def set_up(revision, pigpiod=False, lgpio=True):
        (tmp_path / "proc").mkdir(exist_ok=True)
        (tmp_path / "proc/cpuinfo").write_text(f"Hardware\t: BCM2835\nRevision\t: {revision}\n")
        mocker.patch("shutil.which", return_value=pigpiod)
        mocker.patch("drivers.gpio.find_spec", lambda name: lgpio if name == "lgpio" else find_spec(name))

    return set_up


@pytest.mark.parametrize(
    ("revision", "pigpiod", "backend"),
    [(PI_4, True, "pigpio"), (PI_4, False, "lgpio"), (PI_5, True, "lgpio")],
)
def test_auto_goes_by_the_board_and_what_is_installed(board_is, revision, pigpiod, backend):
    board_is(revision, pigpiod)
    assert choose_backend(Gpio()) == backend


def test_a_missing_lgpio_is_named_with_its_cure(board_is):
    board_is(PI_5, lgpio=False)
    with pytest.raises(HardwareError, match=r'pip install "\.\[pi\]"'):
        choose_backend(Gpio())


@pytest.mark.parametrize("command", ["run", "check", "off"])
def test_off_a_pi_it_refuses_and_points_to_the_simulator(cli, command):
    status, _, errors = cli(command)
    assert (status, len(errors.splitlines())) == (1, 1)
    assert "tower sim" in errors


@pytest.fixture
def pwm_chips(tmp_path, monkeypatch):
    """A Pi 5's: the fan's chip comes first."""
    chips = tmp_path / "pwm"
    for number, device in enumerate(("1f0009c000.pwm", "1f00098000.pwm")):
        (tmp_path / device).mkdir()
        for channel in range(4):
            (folder := chips / f"pwmchip{number}/pwm{channel}").mkdir(parents=True)
            for name, value in {"period": 50000, "duty_cycle": 25000, "enable": 1}.items():
                (folder / name).write_text(f"{value}\n")
        (chips / f"pwmchip{number}/device").symlink_to(tmp_path / device)
    monkeypatch.setattr("drivers.gpio.kernel_pwm._CHIPS", chips)
    return chips


def read(channel):
    return tuple(int((channel / name).read_text()) for name in ("enable", "duty_cycle"))


def test_the_pwm_channel_is_found_by_its_device_and_opens_stopped(pwm_chips):
    KernelPwm(18, 20_000)
    assert read(pwm_chips / "pwmchip1/pwm2") == (0, 0)
    assert read(pwm_chips / "pwmchip0/pwm2") == (1, 25000)


def test_it_waits_for_udev_to_grant_access(pwm_chips, mocker):
    write, refusals = Path.write_text, [PermissionError(13, "Permission denied")] * 3

    def late(path, text):
        if refusals:
            raise refusals.pop()
        write(path, text)

    mocker.patch("time.sleep")
    mocker.patch.object(Path, "write_text", late)
    KernelPwm(12, 20_000)
    assert read(pwm_chips / "pwmchip1/pwm0") == (0, 0)


def test_no_pwm_chip_names_the_overlay(tmp_path, monkeypatch):
    monkeypatch.setattr("drivers.gpio.kernel_pwm._CHIPS", tmp_path)
    with pytest.raises(HardwareError, match="dtoverlay=pwm,pin=12,func=4"):
        KernelPwm(12, 20_000)


@pytest.fixture
def lgpio(board_is, pwm_chips, tmp_path, mocker):
    """The header is chip 4, as on some Pi 5 kernels."""
    library = mocker.MagicMock(error=type("error", (Exception,), {}), levels={}, callbacks={})
    library.gpiochip_open.side_effect = lambda chip: chip
    library.gpio_get_chip_info.side_effect = lambda chip: [0, 54, "", "pinctrl-rp1" if chip == 4 else "other"]
    library.gpio_get_mode.return_value = 0
    library.gpio_read.side_effect = lambda chip, pin: library.levels.get(pin, 1)
    library.gpio_write.side_effect = lambda chip, pin, level: library.levels.update({pin: level})
    library.gpio_claim_output.side_effect = library.gpio_write.side_effect
    library.callback.side_effect = lambda chip, pin, edge, call: (
        library.callbacks.update({pin: call}) or mocker.Mock()
    )
    board_is(PI_5)
    for chip in (0, 4):
        (tmp_path / f"gpiochip{chip}").touch()
    mocker.patch.dict(sys.modules, lgpio=library)
    mocker.patch("drivers.gpio.lgpio_board._DEV", tmp_path)
    mocker.patch("gpiozero.pins.local.get_pi_revision", return_value=int(PI_5, 16))
    return library


def test_under_lgpio_a_press_raises_the_enable_line_and_tower_off_is_noticed(lgpio, pwm_chips):
    channel, now = pwm_chips / "pwmchip1/pwm0", time.monotonic()
    with open_board() as board:
        driver = MotorDriver(board)
        assert (lgpio.levels[16], read(channel)) == (0, (0, 0))
        for level, at in ((0, now), (1, now + 0.1)):
            lgpio.levels[3] = level
            lgpio.callbacks[3](4, 3, level, int(at * 1e9))
            driver.tick(at + 0.01)
        for at in (0.13, 0.15, 0.17, 0.5):
            driver.tick(now + at)
        assert (lgpio.levels[16], read(channel)[0]) == (1, 1)
        assert 0 < read(channel)[1] < 50000

        motor_off(Gpio(), Wiring())
        driver.tick(now + 0.6)
        driver.tick(now + 0.7)
        assert (driver.state, lgpio.levels[16], read(channel)) == ("fault", 0, (0, 0))
    claimed = {call.args[:2] for call in lgpio.mock_calls if call[0].startswith("gpio_claim")}
    assert claimed == {(4, 2), (4, 3), (4, 16)}  # never the PWM pin


def test_closing_an_lgpio_board_cuts_the_motor(lgpio, pwm_chips):
    with open_board() as board:
        board.wiring.drive.start(board)
        board.pwm(0.5)
    assert (lgpio.levels[16], read(pwm_chips / "pwmchip1/pwm0")) == (0, (0, 0))


def test_a_pin_that_something_else_holds_is_named(lgpio):
    lgpio.gpio_claim_output.side_effect = lgpio.error("GPIO busy")
    with pytest.raises(HardwareError, match="GPIO 16"):
        open_board()
