"""The same seed and script deal the same cards and give the same events as the first release did.

That release wrote each trace in `released/`. Its first line names the script and the flags.
"""

import json
from pathlib import Path

import pytest

RELEASED = Path(__file__).with_name("released")


@pytest.mark.parametrize("trace", sorted(RELEASED.glob("*.trace")), ids=lambda path: path.stem)
def test_a_released_trace_is_played_again(cli, trace):
    header, *lines = trace.read_text().splitlines()
    _, script, *flags = header.split()
    _, output, _ = cli("sim", "--script", RELEASED / script, *flags)
    then, now = ([json.loads(line) for line in text] for text in (lines, output.splitlines()))
    times_then, times_now = ([line.pop("t") for line in events] for events in (then, now))
    assert now == then
    assert times_now == pytest.approx(times_then, abs=0.25)  # a release now takes 50 ms to count
