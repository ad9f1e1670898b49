"""From the daemon's 32-bit tick to our clock, in virtual time."""

from contextlib import closing

import pytest

from drivers import Gpio, open_board


class Clocks:
    now = 0.0

    def tick(self, ago_s=0.0):
        return round((self.now - ago_s + 4000) * 1.00002e6) % 2**32  # the two drift apart, too


@pytest.fixture
def board(daemon):
    with closing(open_board(Gpio(backend="pigpio", port=daemon.port))) as board:
        yield board


@pytest.fixture
def clocks(board, mocker):
    clocks = Clocks()
    mocker.patch("drivers.gpio.pigpio_board.time", monotonic=lambda: clocks.now)
    board._pi.get_current_tick, board._clock = clocks.tick, (clocks.tick(), 0)
    return clocks


def test_stamps_stay_right_as_the_tick_wraps_all_day(board, clocks):
    while clocks.now < 24 * 3600:
        clocks.now += 23
        board.tick(clocks.now)
        assert board.stamp(clocks.tick(ago_s=4)) == pytest.approx(clocks.now - 4, abs=0.001)


def test_a_slow_answer_does_not_move_them(board, clocks):
    clocks.now = 2
    board._pi.get_current_tick = lambda: setattr(clocks, "now", 2.2) or clocks.tick()
    board.tick(2)
    assert board.stamp(clocks.tick(ago_s=0.1)) == pytest.approx(2.1, abs=0.001)


def test_a_frozen_daemon_is_given_up_on_in_time_for_a_restart_within_3_s(board):
    assert board._pi.sl.s.gettimeout() <= 1  # it is asked twice: by the tick, and by the cut
