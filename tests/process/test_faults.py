"""`tower run`, with the real gpiozero and pigpio client: however it ends, the motor stops."""

import signal
import time

import pytest

from tests.process.workshop import PINS, eventually

# Once the head spins, the main thread blocks in C, where no Python signal handler can run.
HANG = """
import ctypes, signal, tower.cards, tower.screens.table as table
def hang(*_):
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    open("hung", "w").close()
    ctypes.CDLL(None).sleep(100)
table.animate = hang
"""


def states(shop):
    return [line["state"] for line in shop.trace("motor")]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_stop_signal_cuts_the_motor_and_ends_it_cleanly(shop, name):
    tower = shop.spin()
    tower.send_signal(getattr(signal, name))
    assert tower.wait(20) == 0
    assert shop.safe
    assert states(shop) == ["slow", "stopped"]
    assert not shop.daemon.scripts
    assert "Traceback" not in tower.stderr.read()


def test_after_sigkill_the_dead_man_cuts_it_and_a_restart_leaves_it_off(shop):
    shop.spin().kill()
    eventually(lambda: shop.safe)
    assert shop.daemon.scripts[0].slept_unfed_ms <= 400
    shop.run()
    time.sleep(0.3)
    assert shop.safe
    assert len(shop.daemon.scripts) == 1  # the daemon has few slots


def test_after_sigstop_the_dead_man_cuts_it_and_it_wakes_to_a_fault(shop):
    tower = shop.spin()
    tower.send_signal(signal.SIGSTOP)
    eventually(lambda: shop.safe)
    tower.send_signal(signal.SIGCONT)
    eventually(lambda: states(shop) == ["slow", "fault"])
    assert shop.safe


def test_a_hung_main_thread_stops_the_head_and_starves_the_watchdog(shop):
    shop.run(HANG)
    shop.press()
    eventually(lambda: (shop.folder / "hung").exists() and shop.powered)
    eventually(lambda: shop.safe)
    time.sleep(0.1)
    shop.notices.clear()
    time.sleep(1.1)
    assert not shop.notices


def test_sigterm_ends_it_even_with_the_main_thread_hung(shop):
    tower = shop.run(HANG)
    shop.press()
    eventually((shop.folder / "hung").exists)
    tower.terminate()
    assert tower.wait(20) == 0
    assert shop.safe


@pytest.mark.parametrize("spinning", [True, False])
@pytest.mark.parametrize("fault", ["dies", "hangs"])
def test_a_failed_daemon_ends_it_with_an_error(shop, fault, spinning):
    shop.stand_in("pinctrl")
    tower = shop.spin() if spinning else shop.run()
    shop.daemon.die() if fault == "dies" else shop.daemon.freeze()
    assert tower.wait(20) == 1
    errors = tower.stderr.read()
    assert "sudo systemctl restart pigpiod" in errors
    assert "Traceback" not in errors
    assert shop.asked_of("pinctrl") == ["set 12 op dl", "set 16 op dl"]


def test_with_no_daemon_the_display_says_so_and_off_goes_round_it(no_daemon_yet):
    shop = no_daemon_yet
    assert shop.launch("run", prelude="import drivers.gpio as gpio; gpio.DAEMON_WAIT_S = 0.1").wait(20) == 1
    assert len(set(shop.display.read_bytes())) > 100
    assert shop.finish("off")[0] == 1
    shop.stand_in("pinctrl")
    assert shop.finish("off")[0] == 0
    assert shop.asked_of("pinctrl") == ["set 12 op dl", "set 16 op dl"]


def test_a_stalled_motor_is_cut(shop):
    shop.configure("[motor]\nencoder = true")
    shop.spin()
    eventually(lambda: states(shop) == ["slow", "fault"] and shop.safe)


def test_a_motor_left_running_is_cut_before_anything_slow_is_imported(shop):
    shop.daemon.write(PINS.motor_enable, 1)
    shop.daemon.duty[PINS.motor_pwm] = 0.5
    shop.launch("run", prelude="import sys; sys.modules.update(pygame=None, gpiozero=None)").wait(20)
    assert shop.safe


def test_a_log_that_nobody_reads_holds_nothing_up(shop):
    tower = shop.spin("import os; full = os.pipe(); os.dup2(full[1], 2); os.write(2, bytes(65536))")
    shop.press()
    eventually(lambda: shop.safe)
    tower.terminate()
    assert tower.wait(20) == 0
