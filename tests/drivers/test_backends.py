"""Choosing a backend; and lgpio's, with the real gpiozero above a stand-in for the library and for sysfs."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from drivers import Gpio, HardwareError, Motor, open_board
from drivers.gpio import choose_backend, motor_off
from drivers.gpio.kernel_pwm import KernelPwm
from drivers.wiring import Wiring
from tests.drivers.bench import Bench
from tests.drivers.lgpio import PI_4, PI_5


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


def test_it_waits_for_a_chip_that_appears_late(pwm_chips, mocker):
    hidden = pwm_chips.rename(pwm_chips.with_name("hidden"))
    mocker.patch("time.sleep", side_effect=lambda seconds: hidden.rename(pwm_chips))
    KernelPwm(12, 20_000)
    assert read(pwm_chips / "pwmchip1/pwm0") == (0, 0)


def test_no_pwm_chip_names_the_overlay(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr("drivers.gpio.kernel_pwm._CHIPS", tmp_path)
    with pytest.raises(HardwareError, match="dtoverlay=pwm,pin=12,func=4"):
        KernelPwm(12, 20_000)


def test_under_lgpio_a_press_starts_the_kernels_pwm_and_tower_off_is_noticed(lgpio, pwm_chips):
    channel = pwm_chips / "pwmchip1/pwm0"
    with open_board() as board:
        bench = Bench(lgpio, board)
        assert (lgpio.share_high(16), read(channel)) == (0, (0, 0))
        bench.start()
        assert (lgpio.share_high(16), read(channel)) == (1, (1, 14730))
        motor_off(Gpio(), Wiring())
        bench.wait(0.2)
        assert (bench.driver.state, lgpio.share_high(16), read(channel)) == ("fault", 0, (0, 0))
    assert lgpio.claimed == {2, 3, 16}  # never the PWM pin


def test_closing_an_lgpio_board_brakes_and_then_cuts_the_motor(lgpio, pwm_chips):
    channel, braking = pwm_chips / "pwmchip1/pwm0", []
    with open_board(motor=Motor(pwm_hz=25_000)) as board:
        board.wiring.drive.start(board)
        board.pwm(0.5)
        assert read(channel) == (1, 20_000)
        board.pause = lambda seconds: braking.append((seconds, lgpio.share_high(16), read(channel)[1]))
    assert braking == [(0.08, 1, 0)]
    assert (lgpio.share_high(16), read(channel)) == (0, (0, 0))


def test_a_pin_that_something_else_holds_is_named(lgpio, pwm_chips):
    lgpio.gpio_claim_output(lgpio.gpiochip_open(4), 16, 0)
    with pytest.raises(HardwareError, match="GPIO 16"):
        open_board()
