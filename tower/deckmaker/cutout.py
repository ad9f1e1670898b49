"""Turns a picture into a symbol: its background cleared, its enclosing circle inscribed in a square."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tower.deckmaker.outline import INK_ALPHA, Mask, Reals, enclosing_circle, solid
from tower.deckmaker.picture import UnusableError

_AS_THEY_ARE_PX = range(360, 801)  # symbols of these sizes keep their own pixels
_SIDE_PX = 640  # for the rest: over 300 dpi for the largest symbol of a full deck's 85 mm cards
_SPECK_PX = 20
_LEAST_INK = 0.005  # of the square around a symbol
_LEAST_CLEAR = 0.01  # of a picture that is cut out already; less is a screenshot's corners, or a slip
_DARKEST_PAPER = 170
_PAPER_TOLERANCE = 24  # levels of grain, shading and JPEG noise


def cut_out(picture: Image.Image) -> Image.Image:
    if np.mean(np.asarray(picture.getchannel("A")) < 128) < _LEAST_CLEAR:
        picture = _clear_background(picture)
    ink = ink_of(picture)
    darkest = np.minimum.reduce([np.asarray(picture.getchannel(band)) for band in "RGB"])
    if (ink & (darkest < 255 - _PAPER_TOLERANCE)).sum() < 4:
        raise UnusableError("blank, or too pale to show on a white card")

    centre, diameter = enclosing_circle(ink)
    if ink.sum() < _LEAST_INK * diameter**2:
        raise UnusableError("too thin or scattered to be seen on a card; crop it")
    if round(diameter) not in _AS_THEY_ARE_PX:
        picture = picture.crop(_square(centre, diameter + 4))
        side_px = round(picture.width * _SIDE_PX / diameter)
        picture = picture.resize((side_px, side_px))
        centre, diameter = enclosing_circle(ink_of(picture))
    return _bleed(picture.crop(_square(centre, diameter)))


def ink_of(picture: Image.Image) -> Mask:
    return np.asarray(picture.getchannel("A")) >= INK_ALPHA


def _square(centre: complex, diameter: float) -> tuple[int, int, int, int]:
    x, y, half = round(centre.real), round(centre.imag), math.ceil(diameter / 2)
    return x - half, y - half, x + half, y + half


def _clear_background(picture: Image.Image) -> Image.Image:
    """A drawing on pale paper is lifted off it. Anything else is a photo, and gets round corners."""
    small = picture.convert("RGB")
    small.thumbnail((_SIDE_PX, _SIDE_PX))
    pixels = np.asarray(small)
    border = np.ones(pixels.shape[:2], bool)
    border[1:-1, 1:-1] = False
    paper = _paper(pixels, border)
    plain = np.abs(pixels - paper).max(axis=2) <= _PAPER_TOLERANCE

    if np.median(pixels[border], axis=0).min() >= _DARKEST_PAPER and plain[border].mean() > 0.7:
        subject, _ = solid(~plain, _SPECK_PX)
        alpha = Image.fromarray(subject).convert("L").filter(ImageFilter.BoxBlur(0.5))
        whites = (*paper[len(paper) // 2, paper.shape[1] // 2].astype(int).tolist(), 255)
        picture = picture.point([min(255, v * 255 // white) for white in whites for v in range(256)])
    elif pixels.max() <= _PAPER_TOLERANCE and picture.getchannel("A").getextrema()[0] == 255:
        raise UnusableError("blank: it is black all over")
    else:
        alpha = Image.new("L", (2 * small.width, 2 * small.height))
        ImageDraw.Draw(alpha).rounded_rectangle((0, 0, *alpha.size), min(alpha.size) // 8, fill=255)
    alpha = alpha.resize(picture.size, Image.Resampling.BILINEAR)
    picture.putalpha(ImageChops.darker(alpha, picture.getchannel("A")))
    return picture


def _paper(pixels: NDArray[np.uint8], border: Mask) -> Reals:
    """The bare paper's colour at each pixel. Under a lamp or a lens it shades off, so it is a quadratic."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in border.shape), indexing="ij")
    terms = np.dstack([np.ones_like(x), x, y, x * x, y * y])
    usual = np.median(pixels[border], axis=0).astype(np.float32)
    at, seen = terms[border], pixels[border] - usual
    stray = np.abs(seen).max(axis=1)
    for _ in range(3):  # the drawing may run off the edge, so fit only what was nearest the last guess
        bare = stray <= np.quantile(stray, 0.7)
        shading = np.linalg.lstsq(at[bare], seen[bare], rcond=0.02)[0]
        stray = np.abs(seen - at @ shading).max(axis=1)
    paper: Reals = (usual + terms @ shading).clip(_DARKEST_PAPER / 2, 255)
    return paper


def _bleed(symbol: Image.Image) -> Image.Image:
    """Give clear pixels the colour of the ink nearby: pygame blends them in when it scales and turns."""
    nearby = symbol.convert("RGBa").reduce(16).filter(ImageFilter.BoxBlur(1))
    bled = Image.new("RGBA", nearby.size, "white")
    for layer in (nearby.convert("RGBA"), symbol):
        bled.putalpha(0)
        bled = bled.resize(layer.size, Image.Resampling.NEAREST)
        bled.paste(layer, mask=layer.getchannel("A").point(lambda alpha: 255 * (alpha > 8)))
    return bled
