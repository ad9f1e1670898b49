import tomllib

import pytest

from tower.config.reader import load_config
from tower.config.schema import KEYS, Config

CLEAN = '# Zoë\u2019s tower, 360°\n[motor]\nslow_rpm = 6\nencoder = true\n\n[game]\ncards = "spin-only"\n'


def test_with_no_file_it_prints_the_defaults_as_a_file_that_reads_back(cli, config_file):
    status, output, _ = cli("config")
    assert status == 0
    assert tomllib.loads(output)["pins"]["buzzers"] == [5, 6, 19, 20, 21, 23, 26, 27]
    assert load_config(config_file(output)) == Config()


def test_the_manual_names_every_key(request):
    manual = (request.config.rootpath / "docs/config.md").read_text()
    assert not [key for key in KEYS if f"`{key.name}`" not in manual]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("spin-only", "Spin-Only").replace("true", "True").replace("[motor]", "[Motor]"),
    ],
    ids=["BOM", "Windows-1252", "UTF-16", "UTF-16 with no BOM", "letter case"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(config_file, saved):
    assert load_config(config_file(saved)) == load_config(config_file(CLEAN)) != Config()


def test_a_relative_path_is_relative_to_the_file(config_file):
    path = config_file('[game]\ndeck = "My Deck"')
    assert load_config(path).game.deck_path == path.parent / "My Deck"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[motor]\n\nslow_rpm = = 3", ["line 3"]),
        ("[game]\ncards = \u201cscreen\u201d", ["line 2", "straight quotes"]),
        ("[motor]\nslow_rpm\xa0= 3", ["line 2", "no-break space"]),
        ("[motor]\nslow_rmp = 3", ["slow_rmp", "Did you mean slow_rpm"]),
        ("[game]\nslow_rpm = 3", ["under [motor]"]),
        ("slow_rpm = 3", ["under [motor]"]),
        ("[moter]\nslow_rpm = 3", ["Did you mean [motor]"]),
        ("[motor]\nslow_rpm = -1", ["motor.slow_rpm", "above 0, up to 300"]),
        ("[motor]\nslow_rpm = nan", ["motor.slow_rpm"]),
        ('[game]\njudge = "me"', ['"table", "touch"']),
        ("[game]\nhot_potato_rounds = 4", ["from 5 to 27"]),
        ("[motor]\nslow_rpm = 20", ["motor.slow_rpm", "motor.fast_rpm"]),
        ("[pins]\nbutton = 5\nbuzzers = [5, 6]", ["pins.button", "pins.buzzers"]),
        ("[pins]\nmotor_pwm = 32", ["header pin 32 is BCM 12"]),
        ("[pins]\nmotor_pwm = 17", ["no hardware PWM"]),
        ("[pins]\nmotor_enable = 7", ["high at boot"]),
        ("[pins]\nmotor_enable = 14", ["high at boot"]),
        ("[motor]\nslow_rpm = 7,5", ["7.5"]),
        ("#" * 70_000, ["64 kB"]),
        ("a = " + "[" * 5000, ["8 levels"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cure(cli, config_file, text, words):
    path = config_file(text)
    status, output, errors = cli("config", "--config", path)
    assert (status, output) == (1, "")
    assert len(errors.splitlines()) <= 2
    assert not [word for word in (str(path), *words) if word not in errors]


def test_only_the_default_file_may_be_absent(cli, tmp_path):
    for path in (tmp_path / "missing.toml", tmp_path):
        status, _, errors = cli("config", "--config", path)
        assert status == 1
        assert str(path) in errors
