import shutil

import pytest
from PIL import Image, ImageDraw

from tests.deck.pictures import VERSION_1, fill_folder, shape
from tower.cards.folder import load_deck
from tower.deckmaker.maker import select


@pytest.fixture
def pictures(tmp_path):
    return fill_folder(tmp_path / "pictures", 7)


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def test_a_messy_folder_makes_a_deck_that_stands_alone(tmp_path, deck_command):
    pictures = fill_folder(tmp_path / "pictures", 8)
    for number, name in enumerate(
        ["猫.PNG", "cafe\u0301_noir.webp", "Shape 1.gif", '{0} <b>"%s\n.png', "كلب.png"]
    ):
        shape(10 + number).save(pictures / name)
    shape(20).save(pictures / "龍.png")
    shape(3, background="white").resize((400, 400)).convert("RGB").save(pictures / "shape 3 copy.jpg")
    for name in [".DS_Store", "._shape 1.png", "Thumbs.db", "desktop.ini", "notes.txt", "torn.jpg"]:
        (pictures / name).write_text("not a picture")
    (pictures / "$RECYCLE.BIN").mkdir()

    said = deck_command("make", pictures, "-o", tmp_path / "deck")
    shutil.rmtree(pictures)

    assert said.splitlines() == [
        f"Made {tmp_path / 'deck'}: 13 cards of 4, from 13 symbols.",
        "7 more pictures would make a deck of 21 symbols.",
        "Left out notes.txt: not a PNG, JPEG, WebP, GIF or SVG file.",
        "Left out shape 3 copy.jpg: a duplicate of shape 3.png.",
        "Left out torn.jpg: damaged, or not a picture; save it again.",
        "Left out 龍.png: not needed for 13 symbols.",
    ]
    names = {symbol.name for symbol in load_deck(tmp_path / "deck").deck.symbols}
    assert names > {"猫", "café noir", "Shape 1", "shape 1 2", '{0} <b>"%s', "كلب"}


@pytest.mark.parametrize(
    ("usable", "used", "next_size"), [(7, 7, 13), (30, 21, 31), (43, 31, 57), (59, 57, None)]
)
def test_the_largest_deck_that_the_pictures_allow(tmp_path, mocker, usable, used, next_size):
    mocker.patch("tower.deckmaker.maker.cut_out")  # slow, and no part of the counting
    selection = select(sorted(fill_folder(tmp_path, usable).iterdir()), lambda: None)
    assert (len(selection.used), len(selection.left_out), selection.next_size) == (
        used,
        usable - used,
        next_size,
    )


def test_fine_line_drawings_are_told_apart_but_a_copy_of_one_is_not(tmp_path):
    for number in range(3):
        scan = Image.new("RGB", (900, 1200), "ivory")
        ImageDraw.Draw(scan).regular_polygon((450, 600, 200), 3 + number, outline="navy", width=2)
        scan.save(tmp_path / f"{number}.png")
    scan.reduce(2).save(tmp_path / "copy.jpg")
    selection = select(sorted(tmp_path.iterdir()), lambda: None)
    assert selection.left_out == {tmp_path / "copy.jpg": "a duplicate of 2.png"}


def test_the_current_folder_is_not_swapped_from_under_the_shell(
    pictures, small_deck, deck_command, monkeypatch
):
    monkeypatch.chdir(small_deck)
    assert "current folder" in deck_command("make", pictures, "-o", ".", "--force", status=1)


def test_too_few_pictures(tmp_path, deck_command):
    assert "Add 5 more" in deck_command("make", fill_folder(tmp_path, 2), "-o", tmp_path / "deck", status=1)
    assert not (tmp_path / "deck").exists()


def test_too_many_files(tmp_path, deck_command):
    for number in range(501):
        (tmp_path / f"{number}.png").touch()
    assert "over 500 files" in deck_command("make", tmp_path, "-o", tmp_path / "deck", status=1)


def test_a_deck_is_replaced_only_when_asked(pictures, small_deck, deck_command):
    assert "--force" in deck_command("make", pictures, "-o", small_deck, status=1)
    assert load_deck(small_deck).deck.symbols[0].name == "arrow"
    deck_command("make", pictures, "-o", small_deck, "--force")
    assert load_deck(small_deck).deck.symbols[0].name == "shape 0"


@pytest.mark.parametrize("own", ["notes.txt", ".git/HEAD"])
def test_other_files_are_never_replaced(pictures, small_deck, deck_command, own):
    (small_deck / own).parent.mkdir(exist_ok=True)
    (small_deck / own).write_text("mine")
    before = contents(small_deck.parent)
    for output in small_deck, pictures:
        assert "Name a new folder" in deck_command("make", pictures, "-o", output, "--force", status=1)
    assert contents(small_deck.parent) == before


@pytest.mark.parametrize("command", [["make", VERSION_1], ["print"]])
def test_an_output_that_cannot_be_written_is_refused_before_any_work(pictures, deck_command, command):
    said = deck_command(*command, "-o", pictures / "shape 0.png" / "new", status=1)
    assert said == f"tower: Cannot write in {pictures / 'shape 0.png'}. Name another place with -o.\n"


def test_an_interruption_leaves_the_old_deck_and_nothing_else(pictures, small_deck, deck_command, mocker):
    mocker.patch("tower.deckmaker.maker.Manifest.encode", side_effect=KeyboardInterrupt)
    before = contents(small_deck.parent)
    deck_command("make", pictures, "-o", small_deck, "--force", status=130)
    assert contents(small_deck.parent) == before
