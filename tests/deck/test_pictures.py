import os
import random
import signal

import numpy as np
import pytest
from PIL import Image

from tests.deck.pictures import EFFORT, shape
from tower.deckmaker.cutout import cut_out, ink_of
from tower.deckmaker.maker import select
from tower.deckmaker.outline import trace
from tower.deckmaker.picture import UnusableError, read_picture

RED = (194, 10, 10, 255)
TRIANGLE = 0.41  # of its circle


def middle(symbol):
    return symbol.getpixel((symbol.width // 2, symbol.height // 2))


def share_of_circle(symbol):
    return ink_of(symbol).mean() * 4 / np.pi


def svg(body, size='viewBox="0 0 9 9"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{body}</svg>"


@pytest.mark.parametrize(
    ("name", "mode", "paper"),
    [
        ("clear.png", "RGBA", (0, 0, 0, 0)),
        ("clear.webp", "RGBA", (0, 0, 0, 0)),
        ("clear.gif", "RGBA", (0, 0, 0, 0)),
        ("palette.png", "P", "white"),
        ("cmyk.jpg", "CMYK", "white"),
        ("off-white.JPG", "RGB", (240, 234, 220)),
    ],
)
def test_a_drawing_is_lifted_off_its_background(tmp_path, name, mode, paper):
    shape(0, 300, paper).convert(mode).save(tmp_path / name)
    symbol = cut_out(read_picture(tmp_path / name))
    assert middle(symbol) == pytest.approx(RED, abs=16)
    assert share_of_circle(symbol) == pytest.approx(TRIANGLE, abs=0.04)


def test_paper_may_be_lit_from_one_side_and_darker_at_the_corners():
    y, x = np.mgrid[-1:1:300j, -1:1:300j]
    light = 0.9 - 0.1 * x - 0.08 * (x * x + y * y)
    photo = np.asarray(shape(0, 300, "white"))[..., :3] * light[..., None]
    symbol = cut_out(Image.fromarray(photo.astype(np.uint8)).convert("RGBA"))
    assert share_of_circle(symbol) == pytest.approx(TRIANGLE, abs=0.04)


def test_a_screenshots_clear_corners_do_not_make_its_background_a_symbol():
    screenshot = shape(0, 300, "white")
    screenshot.paste((0, 0, 0, 0), (0, 0, 3, 3))
    assert share_of_circle(cut_out(screenshot)) == pytest.approx(TRIANGLE, abs=0.04)


def test_a_wide_drawing_may_run_off_both_ends_of_its_paper():
    paper = Image.new("RGBA", (600, 100), "ivory")
    paper.paste("navy", (0, 1, 600, 99))
    paper.paste("ivory", (100, 0, 500, 60))
    assert middle(cut_out(paper))[3] == 0


def test_dust_on_a_scan_is_not_part_of_the_symbol():
    scan = shape(0, 300, "white")
    scan.paste("black", (3, 3, 6, 6))
    assert share_of_circle(cut_out(scan)) == pytest.approx(TRIANGLE, abs=0.04)


def test_16_bit_grey_stays_grey(tmp_path):
    Image.fromarray(np.full((40, 40), 100 * 257, np.uint16)).save(tmp_path / "deep.png")
    assert middle(read_picture(tmp_path / "deep.png")) == (100, 100, 100, 255)


def test_a_phone_photo_is_turned_upright_and_kept_whole(tmp_path):
    photo, exif = Image.new("RGB", (4000, 3000), "green"), Image.Exif()
    photo.paste("blue", (0, 0, 1500, 3000))
    exif[0x0112] = 6  # the left of the file is the top of the scene
    photo.save(tmp_path / "IMG_1.JPG", exif=exif)
    symbol = cut_out(read_picture(tmp_path / "IMG_1.JPG"))
    left, top, right, bottom = symbol.getbbox()
    assert (right - left) / (bottom - top) == pytest.approx(3 / 4, abs=0.02)
    assert symbol.getpixel((symbol.width // 2, top + 20)) == pytest.approx((0, 0, 255, 255), abs=8)


@pytest.mark.parametrize(
    "text",
    [
        svg('<circle cx="4" cy="4" r="3" fill="tomato"/>'),
        svg('<circle cx="30" cy="18" r="15" fill="#ff6347"/>', size='width="20mm" height="10mm"'),
        svg('<style>.a,.b{stroke:#000}\n.b{fill:#ff6347;}</style><circle class="b" cx="4" cy="4" r="3"/>'),
        svg('<circle cx="4" cy="4" r="3" style="stroke: none; fill: hsla(9.1, 100%, 63.9%, 1)"/>'),
        svg('<g color="tomato"><circle cx="4" cy="4" r="3" fill="currentColor"/></g>'),
        svg('<circle cx="4" cy="4" r="3" fill="#ff6347ff"/><path d="M0 0h9v9H0z" fill="transparent"/>'),
        svg('<defs><circle id="c" r="3"/></defs><use xlink:href="#c" x="4" y="4" fill="#ff6347"/>'),
        svg('<circle cx="4" cy="4" r="3" fill="#ff6347"/><clipPath><path d="M0 0h9v9H0z"/></clipPath>'),
        svg('<circle cx="4" cy="4" r="3" fill="tomato"/><text/><g style="display:none"><image/></g>'),
    ],
)
def test_svgs_as_drawing_programs_write_them(tmp_path, text):
    (tmp_path / "disc.svg").write_text(text)
    symbol = cut_out(read_picture(tmp_path / "disc.svg"))
    assert middle(symbol) == (255, 99, 71, 255)
    assert share_of_circle(symbol) == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (Image.new("RGB", (99, 99), (250, 248, 240)), "blank"),
        (Image.new("RGBA", (1500, 99)), "blank"),
        (Image.new("RGB", (99, 99), (4, 3, 6)), "blank"),
        (Image.new("RGB", (3000, 3), "red"), "too thin"),
        (svg("<text>A</text>"), "<text>.*export it as a PNG"),
        (svg('<g id="g"><use href="#g"/><use href="#g"/></g>'), "too many <use>"),
        (svg("", size=""), "no viewBox"),
        (svg("<g>"), "damaged"),
        (" " * 6_000_000, "over 5 MB"),
    ],
    ids=range(9),
)
def test_an_unusable_picture_says_why(tmp_path, content, reason):
    if isinstance(content, str):
        (file := tmp_path / "bad.svg").write_text(content)
    else:
        content.save(file := tmp_path / "bad.png")
    with pytest.raises(UnusableError, match=reason):
        cut_out(read_picture(file))


def test_a_giant_is_refused_by_its_header_alone(tmp_path):
    (tmp_path / "giant.gif").write_bytes(b"GIF89a\x00\x30\x00\x30\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;")
    with pytest.raises(UnusableError, match="over 120 megapixels"):
        read_picture(tmp_path / "giant.gif")


@pytest.mark.parametrize(
    ("loader", "patience_s", "reason"),
    [
        (lambda *_: signal.pause(), 0.1, "cannot be drawn"),
        (lambda *_: os.kill(os.getpid(), signal.SIGKILL), 30, "damaged"),
    ],
    ids=["hangs", "crashes"],
)
def test_an_svg_that_breaks_the_loader_is_left_out(tmp_path, monkeypatch, loader, patience_s, reason):
    monkeypatch.setattr("pygame.image.load", loader)
    monkeypatch.setattr("tower.deckmaker.svg.PATIENCE_S", patience_s)
    (tmp_path / "bad.svg").write_text(svg(""))
    with pytest.raises(UnusableError, match=reason):
        read_picture(tmp_path / "bad.svg")


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".gif", ".svg"])
def test_a_damaged_picture_is_left_out_quietly_or_still_makes_a_symbol(tmp_path, capfd, suffix):
    rng, file, used = random.Random(suffix), tmp_path / f"picture{suffix}", []
    if suffix == ".svg":
        file.write_text(svg('<path d="M1 1h7L5 8a3 3 0 0 1-4-4z" fill="#c00" stroke="#000"/>'))
    else:
        shape(0, 48, "white").convert("RGB").save(file)
    whole = file.read_bytes()
    for _ in range(6 * EFFORT):
        data, at = bytearray(whole), rng.randrange(len(whole))
        data[at : at + rng.choice([0, 1, 1, 50])] = rng.choice([b"", b"9", rng.randbytes(1)])
        file.write_bytes(data)
        selection = select([file], lambda: None)
        used += selection.used
        assert len(selection.used) + len(selection.left_out) == 1
    assert len(used) < 6 * EFFORT
    assert all(trace(ink_of(one.picture)).fill > 0 for one in used)
    assert capfd.readouterr().err == ""
