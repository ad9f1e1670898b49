import json
import os
import random

import pytest
from PIL import Image

from games.deck import Symbol
from tests.deck.pictures import EFFORT, VERSION_1
from tower.cards.folder import load_deck
from tower.errors import UserError

ODD_VALUES = [None, True, -1, 0, 2, 99, 0.5, 1e-9, 1e308, 10**30, "", "../x", "\0", "\ud800", [], {}, [[]]]


def rewrite(folder, keys, value):
    manifest = json.loads((folder / "deck.json").read_bytes())
    holder = manifest
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = value
    (folder / "deck.json").write_text(json.dumps(manifest))


def test_a_version_1_folder_opens():
    faces = load_deck(VERSION_1)
    assert faces.deck.symbols[1:3] == (Symbol("box", ("crate",)), Symbol("Häuschen"))
    assert faces.deck.cards[7] == (6, 0, 2)
    assert faces.credit == "Drawn for the tests"
    arrow = faces.layout[1][0]
    pixel = faces.face(1, 100).get_at((round(50 + 100 * arrow.x), round(50 + 100 * arrow.y)))
    assert pixel == pytest.approx((194, 10, 10, 255), abs=8)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_saved_on_windows_opens(small_deck, encoding):
    manifest = small_deck / "deck.json"
    manifest.write_text(manifest.read_text("utf-8"), encoding, newline="\r\n")
    assert load_deck(small_deck).deck.symbols[6].name == "星"


def test_a_manifest_saved_as_windows_1252_opens(small_deck):
    manifest = small_deck / "deck.json"
    manifest.write_text(manifest.read_text("utf-8").replace("星", "Käse"), "cp1252")
    names = [symbol.name for symbol in load_deck(small_deck).deck.symbols]
    assert (names[2], names[6]) == ("Häuschen", "Käse")


def test_a_slip_of_the_editor_is_given_by_its_line(small_deck):
    manifest = small_deck / "deck.json"
    manifest.write_bytes(manifest.read_bytes().replace(b'["crate"]', b'["crate",]'))
    with pytest.raises(UserError, match=r"trailing comma in array \(line 3\)"):
        load_deck(small_deck)


@pytest.mark.parametrize("mode", ["P", "L", "RGB", "I;16"])
def test_a_retouched_picture_is_drawn(small_deck, mode):
    Image.new(mode, (50, 50)).save(small_deck / "symbol-00.png")
    assert load_deck(small_deck).picture(0, 40).get_at((20, 20)) == pytest.approx((0, 0, 0, 255), abs=4)


def test_a_newer_deck_asks_for_an_update_whatever_it_holds(small_deck):
    (small_deck / "deck.json").write_text('{"version": 2, "symbols": "elsewhere"}')
    with pytest.raises(UserError, match=r"newer .* Update"):
        load_deck(small_deck)


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["cards", 0, 0, "symbol"], 2, "cards 1 and 2 do not share exactly one"),
        (["cards", 0, 0, "symbol"], -1, "card 1 does not hold 3"),
        (["cards", 2, 0, "size"], 5000, "card 3 .* out of range"),
        (["cards"], [], "0 cards, not 7"),
        (["symbols", 0, "name"], "CRATE", 'two symbols are called "crate"'),
        (["symbols", 0, "name"], "two\nlines", "symbol 0 needs names"),
        (["symbols", 0, "aliases"], "dart", r"symbols\[0\].aliases"),
    ],
)
def test_a_wrong_manifest_is_explained(small_deck, keys, value, cause):
    rewrite(small_deck, keys, value)
    with pytest.raises(UserError, match=cause):
        load_deck(small_deck)


@pytest.mark.parametrize("name", ["deck.json", "symbol-06.png"])
@pytest.mark.parametrize("damage", ["missing", "cut short", "huge", "a pipe", "a link out"])
def test_a_bad_file_is_named(small_deck, name, damage):
    file = small_deck / name
    whole = file.read_bytes()
    file.unlink()
    match damage:
        case "cut short":
            file.write_bytes(whole[: len(whole) // 2])
        case "huge":
            file.write_bytes(whole + b" " * 5_000_000)
        case "a pipe":
            os.mkfifo(file)
        case "a link out":
            file.symlink_to(VERSION_1 / name)
    with pytest.raises(UserError, match=name):
        load_deck(small_deck)


def test_any_damage_is_refused_in_two_lines_or_does_no_harm(small_deck, capfd):
    rng = random.Random(1)
    originals = {file: file.read_bytes() for file in sorted(small_deck.iterdir())}
    refusals = []
    for _ in range(examples := 200 * EFFORT):
        file = small_deck / "deck.json"
        if rng.random() < 0.5:
            keys = rng.choice(
                [
                    [rng.choice(["version", "symbols", "cards", "credit"])],
                    ["symbols", rng.randrange(7), rng.choice(["name", "aliases"])],
                    ["cards", 0, rng.randrange(3), rng.choice(["symbol", "x", "y", "size", "angle"])],
                ]
            )
            rewrite(small_deck, keys[: rng.choice([2, 4, 4])], rng.choice(ODD_VALUES))
        else:
            file = rng.choice([file, small_deck / "symbol-00.png"])
            data = bytearray(originals[file])
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 50])] = rng.choice(
                [b"", rng.randbytes(1), b'"x":' + b"[" * 9999]
            )
            file.write_bytes(data)
        try:
            faces = load_deck(small_deck)
        except UserError as refusal:
            refusals.append(str(refusal))
        else:
            assert faces.face(1, 600).get_size() == (600, 600)
            assert faces.deck.match(1, 2) in faces.deck.cards[1]
        file.write_bytes(originals[file])
    assert capfd.readouterr().err == ""
    assert examples / 2 < len(refusals) < examples
    assert all(str(small_deck) in said and said.count("\n") <= 1 for said in refusals)
