"""Runs inside `tower run`, as a prelude, and writes what it saw to probe.json when the tower exits."""

import atexit
import json
import time
from collections import defaultdict
from pathlib import Path

POLL_S = 0.002

_seen: dict[str, list[object]] = defaultdict(list)
atexit.register(lambda: Path("probe.json").write_text(json.dumps(_seen)))


def frames() -> None:
    """Notes when each frame goes to the display, and the CPU that the process has used by then."""
    import drivers.display

    open_output = drivers.display.open_output

    def open_and_watch(display):
        output = open_output(display)
        show = output.show

        def show_and_note(frame):
            show(frame)
            _seen["frames"].append((time.monotonic(), time.process_time()))

        output.show = show_and_note
        return output

    drivers.display.open_output = open_and_watch


def control() -> None:
    """Makes the control thread tick every 2 ms, so that no silence can hide in a sleep, and notes each tick."""
    from drivers.motor import MotorDriver

    tick = MotorDriver.tick

    def tick_and_note(self, now):
        _seen["ticks"].append(now)
        return min(tick(self, now), now + POLL_S)

    MotorDriver.tick = tick_and_note
