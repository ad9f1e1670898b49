"""`tower check`, answered by a builder who does as told and reports what the fake motor does."""

import math
import time
import tomllib

import pytest

from drivers.gpio.fake import FakeBoard
from drivers.gpio.rotor import Rotor
from tests.scenes import ENCODER
from tower.cards.folder import load_deck
from tower.check.aiming import check_camera
from tower.check.bench import Bench
from tower.check.procedure import run_check
from tower.config.reader import load_config
from tower.sim.frames import PaperTable


class Builder:
    closed = False

    def __init__(self, config, rotor, loose_wires=(), answers=None):
        self.pins, self.rotor, self.loose_wires, self.answers = config.pins, rotor, loose_wires, answers or {}
        self.board, self.time, self.said, self.shown = FakeBoard(config.pins, rotor), 0.0, [], []
        self.doing, self.top_rpm = iter(()), 0
        self.bench = Bench(self.board, config, self)

    def now(self):
        return self.time

    def show(self, scene):
        self.shown.append(scene)
        return True

    def say(self, text):
        self.said.append(text)
        if not text.startswith("Buzzer:"):
            self.doing = self.obey(text)

    def listen(self):
        self.time += 0.02
        self.bench.control(self.time)
        self.top_rpm = max(self.top_rpm, self.rotor.rpm)
        return next(self.doing, None)

    def obey(self, text):
        yield from [None] * 20
        if "[y/n]" in text:
            answers = {"motor turn": self.top_rpm > 0, **self.answers}
            yield "y" if all(answer for words, answer in answers.items() if words in text) else "n"
        elif "Move it to" in text:
            self.ground(self.pins.speed_switch, "2" in text)
        elif "each one" in text:
            for pin in (*self.pins.buzzers[:2], self.pins.mistake):
                yield from self.push(pin)
            yield ""
        elif "mark passes" in text or "again after" in text:
            turns = math.floor(self.rotor.turns) + (2 if "two turns" in text else 1)
            while self.rotor.turns < turns:
                yield None
            yield ""
        elif "button" in text:
            for _ in range(1 + ("again" in text)):
                yield from self.push(self.pins.button)

    def push(self, pin):
        for grounded, moments in ((True, 5), (False, 60)):
            self.ground(pin, grounded)
            yield from [None] * moments

    def ground(self, pin, grounded):
        self.board.ground(pin, grounded and pin not in self.loose_wires, self.time)

    def check(self):
        self.passed = run_check(self.bench, None)
        rows = (line for line in self.said if line[15:24].strip() in ("pass", "FAIL", "skipped"))
        self.notes = "\n".join(self.said)
        return {line[:15].strip(): line[15:24].strip() for line in rows}


@pytest.fixture
def builder(config_file):
    return lambda config="", rotor=None, **faults: Builder(
        load_config(config_file(config)), rotor or Rotor(), **faults
    )


def test_a_sound_tower_passes_every_step_in_order(builder):
    person = builder(ENCODER)
    parts = ["Display", "Button", "Speed switch", "Buzzers", "Mistake button", "Stop", "Speed 1", "Speed 2"]
    assert list(person.check().items()) == [(part, "pass") for part in (*parts, "Encoder", "Slip")]
    assert (person.passed, person.board.duty) == (True, 0)


def test_its_config_lines_make_another_motor_pass(builder):
    def motor():
        return Rotor(full_rpm=60, pulses_per_turn=500, dead_band=0.15)

    first = builder(rotor=motor())
    assert first.check()["Speed 2"] == "FAIL"
    lines = first.notes[first.notes.index("[motor]") :].split("\n\n")[0]
    fitted = {"full_rpm": 60, "dead_band": 0.15, "encoder": True, "pulses_per_turn": 500}
    assert tomllib.loads(lines)["motor"] == pytest.approx(fitted, rel=0.05)
    assert set(builder(lines.replace("true", "false"), motor()).check().values()) == {"pass", "skipped"}


@pytest.mark.parametrize(
    ("fault", "part", "advice"),
    [
        ({"loose_wires": [3]}, "Button", "BCM 3"),
        ({"loose_wires": [2]}, "Speed switch", "BCM 2"),
        ({"loose_wires": [6], "answers": {"all of them": False}}, "Buzzers", "2 on BCM 6"),
        ({"rotor": Rotor(jammed=True)}, "Stop", "supply"),
        ({"rotor": Rotor(pulses_per_turn=1e-6)}, "Encoder", "BCM 13"),
        ({"answers": {"Rest a hand": False}}, "Slip", "Loosen"),
    ],
)
def test_a_fault_fails_with_advice(builder, fault, part, advice):
    person = builder(ENCODER, **fault)
    assert person.check()[part] == "FAIL"
    assert advice in next(line for line in person.said if line.startswith(f"{part:<15}FAIL"))
    assert not person.passed


@pytest.mark.parametrize("fault", [{"loose_wires": [3]}, {"answers": {"Is it still": False}}])
def test_nothing_moves_unless_it_can_be_stopped(builder, fault):
    person = builder(**fault)
    assert person.check()["Speed 1"] == "skipped"
    assert person.top_rpm == 0


def test_only_a_press_passes_the_stop(builder):
    person = builder()
    tick = person.board.tick
    person.board.tick = lambda now: tick(now) and not person.rotor.rpm  # something else cuts the power
    assert person.check()["Stop"] == "FAIL"


def test_with_the_head_off_it_is_not_called_ready(builder):
    person = builder(answers={"head fitted": False})
    assert person.check()["Slip"] == "skipped"
    assert "not ready for play" in person.said[-1]


def test_the_camera_step_shows_a_live_view(builder, mocker):
    person, faces = builder(), load_deck(None)
    table, end = PaperTable(faces, 0), time.monotonic() + 30

    def listen():
        time.sleep(0.01)
        return "" if "Both cards are in view" in person.said or time.monotonic() > end else None

    person.listen = listen
    camera = mocker.Mock(read=lambda: table.frame(time.monotonic(), 0, 0))
    assert check_camera(person.bench, faces, camera).verdict == "pass"
    assert set(person.shown[-1].preview.cards) == set(table.tops)
