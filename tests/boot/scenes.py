"""What the boot test does to the booted guest, in order. `run` starts it."""

import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from machine import PATIENCE_S, Machine

BUTTON, SWITCH, ENABLE = (f"/run/header/sim_gpio{number}" for number in (3, 2, 16))
PWM = "/sys/class/pwm/pwmchip0/pwm0"
SYSTEMD = "/root/dobble-tower/systemd"
INSTALL = f"{SYSTEMD}/install.sh"
DROP_INS = "/run/systemd/system/dobble-tower.service.d"
TRACE = "/run/dobble-tower/trace"
CONFIG = "/etc/dobble-tower/config.toml"
OFF = (0, 0, 0)


def expect(claim: str, true: object, seen: object = "") -> None:
    print("ok    " if true else "FAILED", claim + (f": {seen}" if seen != "" else ""), flush=True)
    if not true:
        raise AssertionError(claim)


def soon(true: Callable[[], object]) -> bool:
    give_up_at = time.monotonic() + PATIENCE_S
    while not true():
        if time.monotonic() > give_up_at:
            return False
        time.sleep(2)
    return True


class Pi(Machine):
    def service(self, key: str) -> str:
        return self.sh(f"systemctl show --value -p {key} dobble-tower")

    def running(self) -> bool:
        return self.service("SubState") == "running"

    def journal(self) -> str:
        return self.sh("journalctl -b -u dobble-tower -o cat")

    def press(self, seconds: float = 0.3) -> None:
        self.sh(f"echo pull-down >{BUTTON}/pull; sleep {seconds}; echo pull-up >{BUTTON}/pull; sleep 1")

    def type(self, *keys: str, hold_s: float = 0.1) -> None:
        self.keys(*keys, down=True)
        self.sh(f"sleep {hold_s}")
        self.keys(*keys, down=False)
        self.sh("sleep 0.7")

    def restart_with(self, drop_in: str) -> None:
        """Restart the service with these lines added to it, in place of any that were added before."""
        self.sh(f"mkdir -p {DROP_INS}; printf '[Service]\\n{drop_in}\\n' >{DROP_INS}/test.conf")
        self.sh("systemctl daemon-reload; systemctl restart dobble-tower")

    def traced(self, event: str) -> list[dict]:
        return [
            line for line in map(json.loads, self.sh(f"cat {TRACE}").splitlines()) if line["event"] == event
        ]

    def motor(self) -> tuple[int, ...]:
        """The enable line, whether the PWM runs, and its duty in nanoseconds."""
        return tuple(map(int, self.sh(f"cat {ENABLE}/value {PWM}/enable {PWM}/duty_cycle").split()))

    def shows_cards(self, name: str) -> bool:
        """Each half of the screen has a white disc, with colour inside it."""
        rows = self.screen(name)
        half = len(rows[0]) // 2
        for left in (0, half):
            white = inked = 0
            for row in (row[left : left + half] for row in rows):
                if paper := [x for x, pixel in enumerate(row) if min(pixel) > 245]:
                    white += len(paper)
                    inked += sum(max(pixel) - min(pixel) > 100 for pixel in row[paper[0] : paper[-1]])
            if white < 0.12 * half * len(rows) or inked < 0.03 * half * len(rows):
                return False
        return True


def comes_up(pi: Pi) -> None:
    expect("the service comes up by itself, with no network", soon(pi.running))
    pid = pi.service("MainPID")
    user, powers = pi.sh(f"stat -c %U /proc/{pid}; grep CapEff /proc/{pid}/status | cut -f 2").split()
    expect("it is unprivileged", user == "dobble-tower" and not int(powers, 16), f"{user}, CapEff {powers}")
    expect("it uses real lgpio", "_lgpio" in pi.sh(f"grep -m 1 _lgpio /proc/{pid}/maps"))
    score = float(pi.sh("systemd-analyze security dobble-tower | grep -oP 'Overall.*: \\K[0-9.]+'"))
    expect("systemd-analyze security is 4.0 or better", score <= 4, score)
    watchdog = pi.sh("cat /sys/class/watchdog/watchdog0/{state,timeout}").split()
    expect("the hardware watchdog is set to 15 s", watchdog == ["active", "15"])
    expect("two cards are on the screen", soon(lambda: pi.shows_cards("ready")))
    pi.sh("echo '<2>a complaint from the kernel' >/dev/kmsg; echo 'a boot message' >/dev/console")
    text = re.sub(r"^SeaBIOS.*?\.\.\.ok", "", pi.sh("tr -d ' ' </dev/vcs1"))  # a Pi has no BIOS
    expect("no prompt or message is written over them", not text, text)
    pi.sh("cat /dev/zero >/dev/fb0 2>&-; sleep 7")
    expect("a wiped picture is back within 7 s", pi.shows_cards("ready"))
    expect("the motor is off", pi.motor() == OFF)


def plays(pi: Pi) -> None:
    pi.press()
    expect("a press on GPIO 3 raises GPIO 16 and starts the PWM", all(pi.motor()))
    pi.sh("sleep 3")
    slow = pi.motor()[2]
    before = pi.screen("spinning")[200]  # a row through both cards
    pi.sh("sleep 1")
    expect("the cards turn", pi.screen("spinning")[200] != before and pi.shows_cards("spinning"))
    pi.sh(f"echo pull-down >{SWITCH}/pull; sleep 3")
    fast, period = pi.motor()[2], int(pi.sh(f"cat {PWM}/period"))
    duties = f"{slow / period:.0%} to {fast / period:.0%} at {1e6 / period:g} kHz"
    expect("the switch raises the duty", fast > slow > 0, duties)
    refusal = pi.sh("tower run")
    expect("a second tower is refused", "systemctl stop dobble-tower" in refusal and all(pi.motor()))
    pi.press()
    expect("a second press stops the motor", pi.motor() == OFF)
    expect("nothing has restarted so far", pi.service("NRestarts") == "0")


def survives(pi: Pi, signal: str, verdict: str) -> None:
    pi.press()
    expect("a press starts the motor", all(pi.motor()))
    pid, seen = pi.service("MainPID"), len(pi.journal())
    # gpio-sim drops a dead process's line by itself. The PWM stays on, so it shows whether `tower off` ran.
    times = pi.sh(
        f"read a _ </proc/uptime; kill -{signal} {pid}; "
        f"while read on <{ENABLE}/value; ((on)); do sleep 0.05; done; read b _ </proc/uptime; "
        f"cat {PWM}/enable; while read on <{PWM}/enable; ((on)); do sleep 0.05; done; "
        "systemctl show --value -p MainPID dobble-tower; echo $a $b; "
        "cat /dev/zero >/dev/fb0 2>&-"  # so that the old cards cannot pass for new ones
    )
    pwm_was_on, next_pid, start, end = map(float, times.split())
    expect(f"after SIG{signal} the enable line drops", end - start < 3, f"{end - start:.1f} s")
    expect("it is restarted", soon(lambda: pi.running() and pi.service("MainPID") != pid))
    news = pi.journal()[seen:]
    expect(f"systemd reported '{verdict}'", f"result '{verdict}'" in news)
    expect("`tower off` stopped the PWM first", pwm_was_on and not next_pid and "The motor is off." in news)
    expect("the cards are back", soon(lambda: pi.shows_cards("restarted")))
    pi.sh("sleep 3")
    expect("the motor stays off", pi.motor() == OFF)


def plays_by_keyboard(pi: Pi) -> None:
    def plug_in() -> bool:
        known = pi.journal().count("USB Keyboard")
        pi.plug_in_a_keyboard()
        return soon(lambda: pi.journal().count("USB Keyboard") > known)

    def claim_by(*keys: str) -> int:
        settled = len(pi.traced("claim"))
        pi.type(*keys)
        assert soon(lambda: len(pi.traced("claim")) > settled)
        return pi.traced("claim")[-1]["player"]

    pi.restart_with(f"ExecStart=\\nExecStart=/usr/local/bin/tower run --trace {TRACE}")
    pi.sh("cat </dev/tty1 >/run/typed 2>&1 &")
    assert soon(lambda: pi.shows_cards("ready"))
    expect("a USB keyboard is found when it is plugged in", plug_in())
    pi.type("a", hold_s=2)  # if it repeated, it would leave its seat again
    pi.type("ret")
    pi.screen("seated")
    for key in ("esc", "down", "esc"):
        pi.type(key)
        pi.screen(f"after-{key}")
    expect("no key starts the head", pi.motor() == OFF and not pi.traced("motor"))
    pi.sh("sleep 2")
    pi.press()
    pi.sh("sleep 1")
    expect("Enter took seat 2, and wins a race against A", claim_by("ret", "a") == 2)
    pi.type("backspace")
    expect("Backspace takes the claim back", soon(lambda: pi.traced("revoked")))
    pi.unplug_the_keyboard()
    pi.sh("sleep 3")
    assert plug_in()
    pi.sh("sleep 2")
    expect("plugged in again, A still has seat 1", claim_by("a") == 1)
    pi.type("esc")
    expect("Esc opens the menu, which stops the head", soon(lambda: pi.motor() == OFF))
    expect("no typing has reached the console", pi.sh("wc -c </run/typed") == "0")
    for keys in (("ctrl", "alt", "f2"), ("x",), ("ret",)):
        pi.type(*keys)
    expect("Ctrl+Alt+F2 gives the keyboard to the console", pi.sh("cat /run/typed") == "x")
    pi.unplug_the_keyboard()


def outlives_a_hung_pigpiod(pi: Pi) -> None:
    """The real units, round a stand-in for the daemon. The installer gives a Pi 5 neither."""
    pi.sh(f"cp {SYSTEMD}/pigpiod.service /run/systemd/system; cp /pi/pigpiod /usr/local/bin")
    pi.sh(f"cp {SYSTEMD}/revive-pigpiod /opt/dobble-tower; systemctl start pigpiod; sleep 5")
    daemon = "systemctl show --value -p MainPID pigpiod"
    pid = pi.sh(daemon)
    pi.restart_with(pi.sh(f"grep ^Exec {SYSTEMD}/etc/revive-pigpiod.conf"))
    expect("a pigpiod that answers is left alone", pi.sh(daemon) == pid != "0")
    pi.sh(f"kill -STOP {pid}; systemctl restart dobble-tower")
    expect("one that has hung is replaced", soon(lambda: pi.sh(daemon) not in (pid, "0")))
    seconds = int(pi.sh("sleep 5; SECONDS=0; systemctl stop pigpiod; echo $SECONDS"))
    expect("one that will not stop is killed", seconds < 5, f"{seconds} s")
    pi.sh(f"rm /usr/local/bin/pigpiod /opt/dobble-tower/revive-pigpiod {DROP_INS}/*; systemctl daemon-reload")


def explains_a_broken_config(pi: Pi) -> None:
    pi.sh(f"printf '[motor]\\nslow_rmp = 5\\n' >{CONFIG}; systemctl restart dobble-tower")
    red = (pixel for row in pi.screen("broken") for pixel in row if pixel[0] > 200 > 2 * pixel[1])
    shown = any(red) and not pi.shows_cards("broken")
    expect("a broken config replaces the cards with a warning", shown and "slow_rmp" in pi.journal())
    pi.sh(f"printf '[motor]\\nslow_rpm = 5\\n' >{CONFIG}")
    expect("once it is mended, the tower returns by itself", soon(pi.running))


def installs_again(pi: Pi) -> None:
    files = f"cat {CONFIG} /boot/firmware/*"
    before, said = pi.sh(files), pi.sh(INSTALL).splitlines()[-1]
    expect("install.sh runs again, offline", said == "Installed, and the tower is running.", said)
    expect("it leaves the config and the boot files as they were", pi.sh(files) == before)


def powers_off(pi: Pi) -> None:
    pid = pi.service("MainPID")
    for command in ("reboot", "stop dobble-tower"):
        answer = pi.sh(f"runuser -u dobble-tower -- systemctl --no-ask-password {command} || echo refused")
        expect(f"its user may not run `systemctl {command}`", answer.endswith("refused"))
    assert pi.service("MainPID") == pid
    assert soon(lambda: pi.shows_cards("ready"))
    pi.press(2)
    pi.press()  # "Power off" takes three actions: a hold, a press and a hold
    pi.screen("menu")
    pi.sh(f"(echo pull-down >{BUTTON}/pull; sleep 2; echo pull-up >{BUTTON}/pull) >/dev/null 2>&1 &")
    expect("the menu's Power off turns the machine off", pi.powers_down())


def main(work: Path) -> None:
    with Pi(work) as pi:
        try:
            comes_up(pi)
            plays(pi)
            survives(pi, "STOP", "watchdog")
            survives(pi, "KILL", "signal")
            plays_by_keyboard(pi)
            outlives_a_hung_pigpiod(pi)
            explains_a_broken_config(pi)
            installs_again(pi)
            pi.press()
            expect("the motor runs as the plug is pulled", all(pi.motor()))
        except AssertionError:
            sys.exit(pi.journal())
    with Pi(work) as pi:
        try:
            back = soon(pi.running) and soon(lambda: pi.shows_cards("ready"))
            expect("the next boot shows cards, with the motor off", back and pi.motor() == OFF)
            powers_off(pi)
        except AssertionError:
            sys.exit(pi.journal())
    print("The boot test passed.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
