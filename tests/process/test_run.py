"""`tower run` as a builder meets it."""

import json
import time

import pytest

from tests.process.workshop import PINS, eventually

FRAME_BYTES = 320 * 240 * 2
QUICK_HOLD = "import drivers.motor; drivers.motor.HOLD_S = 0.4"


def test_it_plays_across_the_wrap_of_the_daemons_tick(shop):
    shop.daemon.wrap_in(2.5)
    shop.configure("[game]\nsay_s = 0.2")
    shop.run()
    ready = eventually(shop.display.read_bytes)
    shop.press(PINS.buzzers[1])
    eventually(lambda: not 40_000 < 2**32 - shop.daemon.tick() < 2**31)
    shop.press(seconds=0.1)
    eventually(lambda: shop.powered)
    time.sleep(0.7)
    shop.press(PINS.buzzers[1])
    eventually(lambda: shop.trace("claim"))
    assert shop.daemon.pulled_at_connect >= set(PINS.contacts)  # else the client would miss a first press
    assert shop.powered  # so the dead-man has been fed
    assert (shop.trace("claim")[0]["player"], shop.daemon.pwm_hz) == (2, 20_000)
    assert shop.display.read_bytes() != ready
    shop.press()
    eventually(lambda: shop.safe)
    assert shop.notices.count("WATCHDOG=1") > 3


def test_it_writes_no_frame_while_stopped_and_loads_no_library_that_play_does_not_use(shop):
    tower = shop.run("import atexit, sys; atexit.register(lambda: print(*sys.modules))")
    eventually(lambda: shop.display.stat().st_size == FRAME_BYTES)
    shop.display.write_bytes(b"")
    time.sleep(1.2)
    assert shop.display.read_bytes() == b""
    tower.terminate()
    loaded = set(tower.communicate()[0].split())
    assert "pygame" in loaded
    assert not loaded & {"numpy", "cv2", "PIL", "reportlab", "pkg_resources", "tower.vision.worker"}


def test_it_waits_for_a_late_daemon_and_a_late_display(no_daemon_yet):
    shop = no_daemon_yet
    shop.display.unlink()
    tower = shop.launch("run")
    assert "pigpio" in tower.stderr.readline()
    assert "Waiting" in tower.stderr.readline()
    shop.daemon.start()
    eventually(lambda: "READY=1" in shop.notices)
    shop.press()
    eventually(lambda: shop.powered)
    shop.display.touch()
    eventually(lambda: shop.display.stat().st_size == FRAME_BYTES)


def test_sigterm_while_it_waits_for_the_daemon_ends_it_cleanly(no_daemon_yet):
    tower = no_daemon_yet.launch("run")
    tower.stderr.readline()
    tower.terminate()
    assert tower.wait(20) == 0


def test_a_second_tower_is_refused_with_the_command_that_stops_the_first(shop):
    first = shop.spin()
    for command in ("run", "check"):
        status, _, errors = shop.finish(command)
        assert status == 1
        assert "sudo systemctl stop dobble-tower" in errors
        assert f"kill {first.pid}" in errors
    assert shop.powered


def test_a_broken_config_is_shown_on_the_display_with_the_motor_off(shop):
    shop.daemon.write(PINS.motor_enable, 1)
    shop.configure("[motor]\nslow_rpm = fast")
    status, _, errors = shop.finish("run")
    assert (status, len(errors.splitlines())) == (1, 2)
    assert "line 8" in errors
    assert shop.safe
    assert len(set(shop.display.read_bytes())) > 100


def test_off_goes_by_the_last_runs_pins_whatever_the_config_says_now(shop):
    shop.configure("[pins]\nmotor_enable = 17\nmotor_pwm = 18")
    shop.run().kill()
    shop.daemon.write(17, 1)
    shop.daemon.duty[18] = 0.5
    shop.config.write_text("[pins")
    assert shop.finish("off") == (0, "The motor is off. BCM 17 and 18 are low.\n", "")
    assert (shop.daemon.high(17), shop.daemon.duty) == (False, {})


def test_a_run_on_new_pins_first_cuts_the_old_ones(shop):
    shop.configure("[pins]\nmotor_enable = 17")
    tower = shop.run()
    tower.kill()
    tower.wait()
    shop.daemon.write(17, 1)
    shop.configure()
    shop.run()
    assert not shop.daemon.high(17)


@pytest.mark.parametrize("above", ["[pins]\nnonsense", "[pins", "[pins]\nmotor_pwm = 5"])
def test_off_with_no_record_makes_what_it_can_of_a_broken_config(shop, above):
    shop.configure(f"{above}\nmotor_enable = 17")
    shop.daemon.write(17, 1)
    assert shop.finish("off")[0] == 0
    assert not shop.daemon.high(17)


def test_off_beside_a_running_tower_stops_it_for_good(shop):
    shop.spin()
    assert shop.finish("off")[0] == 0
    eventually(lambda: shop.trace("motor")[-1]["state"] == "fault" and shop.safe)


def test_a_choice_is_saved_and_then_the_menu_powers_off(shop):
    def choose(presses):
        for _ in range(presses):
            shop.press()
        shop.press(seconds=0.6)

    shop.run(QUICK_HOLD)
    for presses in (0, 2, 0):  # the menu, Beat the tower, and its rules
        choose(presses)
    shop.press(seconds=1.7)
    shop.press()
    shop.press(seconds=1.7)  # Power off
    assert eventually(lambda: shop.asked_of("systemctl")) == ["poweroff"]
    assert shop.safe
    assert json.loads((shop.folder / "state/state.json").read_text())["choices"]["table"]["value"] == "press"


def test_check_reads_the_keyboard_and_moves_nothing_without_the_button(shop):
    check = shop.launch("check")
    output, _ = check.communicate("y\n\n\n\n", timeout=60)
    rows = {line[:15].strip(): line[15:24].strip() for line in output.splitlines()}
    assert (rows["Display"], rows["Button"], rows["Speed 1"]) == ("pass", "FAIL", "skipped")
    assert check.returncode == 1
    assert PINS.motor_enable not in shop.daemon.changed_at


def test_the_motor_driver_works_alone_beside_a_builders_own_use_of_gpiozero(shop):
    program = f"""
from drivers import Gpio, MotorDriver, open_board
with open_board(Gpio(backend="pigpio", port={shop.daemon.port})) as board:
    from gpiozero import LED
    driver = MotorDriver(board)
    print(LED.__name__, flush=True)
    driver.run()
raise SystemExit"""
    toy = shop.launch(prelude=program)
    assert toy.stdout.readline() == "LED\n"
    shop.press()
    eventually(lambda: shop.powered)
    toy.terminate()
    assert (toy.wait(20), shop.safe) == (0, True)
