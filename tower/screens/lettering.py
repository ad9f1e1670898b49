"""Text that fits where it is put."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import pygame
import pygame.freetype
from font_fredoka_one import FredokaOne

SMALLEST_PX = 8 if hasattr(pygame, "IS_CE") else 9  # pygame-ce sets small text about a tenth wider
_LEADING = 1.2  # the distance between lines, in font sizes
_WESTERN = re.compile(r"[\n -~\xa0¡°¿À-ÿœ\u2019]*")  # letters that our own font is known to have
_SYSTEM_FONTS = (Path("/usr/share/fonts"), Path("/System/Library/Fonts"))

Room = tuple[int, int]  # a width and a height


@lru_cache(160)
def block(text: str, size_px: int, colour: str, room: Room) -> pygame.Surface:
    """Centred lines, as large as fit, up to `size_px`. Text that fits at no size is cut short."""
    size_px = fitting_px(text, size_px, room) or SMALLEST_PX
    font, step = _font(font_for(text) or FredokaOne, size_px), round(size_px * _LEADING)
    lines = [line for paragraph in text.split("\n") for line in _wrap_evenly(paragraph, font, room[0])]
    if len(lines) > (most := _most_lines(size_px, room)):
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    # pygame refuses to draw a line that has no width.
    lines = [_shorten(line, font, room[0]) if font.size(line)[0] else " " for line in lines]
    pictures = [font.render(line, True, colour) for line in lines]
    width = max(picture.get_width() for picture in pictures)
    surface = pygame.Surface(
        (width, step * (len(lines) - 1) + pictures[-1].get_height()), pygame.SRCALPHA, 32
    )
    for row, picture in enumerate(pictures):
        surface.blit(picture, ((width - picture.get_width()) // 2, row * step))
    return surface


def digits(number: int, size_px: int, colour: str, width: int) -> pygame.Surface:
    """A number with no margin round it, so that it can be centred in a small shape."""
    picture = block(str(number), max(size_px, SMALLEST_PX), colour, (width, 0))
    return picture.subsurface(picture.get_bounding_rect(64))


@lru_cache(320)
def fitting_px(text: str, largest_px: int, room: Room) -> int:
    """The largest size at which the whole text fits, or 0 if there is none."""
    file = font_for(text) or FredokaOne

    def fits(size_px: int) -> bool:
        font = _font(file, size_px)
        lines = _wrap(text, font, room[0])
        return len(lines) <= _most_lines(size_px, room) and all(
            font.size(line)[0] <= room[0] for line in lines
        )

    sizes = range(largest_px, SMALLEST_PX - 1, -1)
    if sizes and fits(largest_px):
        return largest_px
    too_large = bisect_left(sizes, True, key=fits)
    return sizes[too_large] if too_large < len(sizes) else 0


def _most_lines(size_px: int, room: Room) -> int:
    return max(1, room[1] // round(size_px * _LEADING))


def _wrap(text: str, font: pygame.font.Font, width: int) -> list[str]:
    """A line may break after a space or a slash, but not at a no-break space (which the font lacks)."""
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in re.findall(r"[^ /]+[ /]*|[ /]+", paragraph):
            word = word.replace("\xa0", " ")
            if lines[-1] and font.size((lines[-1] + word).rstrip())[0] > width:
                lines.append("")
            lines[-1] += word
    return [line.rstrip() for line in lines]


def _wrap_evenly(paragraph: str, font: pygame.font.Font, width: int) -> list[str]:
    """The same number of lines in the least width, so that no word is left alone on the last."""
    lines = _wrap(paragraph, font, width)
    if len(lines) == 1:
        return lines
    narrower = (_wrap(paragraph, font, width * tenths // 10) for tenths in range(5, 10))
    return next((even for even in narrower if len(even) == len(lines)), lines)


def _shorten(line: str, font: pygame.font.Font, width: int) -> str:
    while font.size(line)[0] > width and len(line) > 4:
        line = line[:-4] + "..."
    return line


@lru_cache(160)
def font_for(text: str) -> str | None:
    """The first font that has every letter. A deck's names may be in any script."""
    if _WESTERN.fullmatch(text):
        return str(FredokaOne)
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in text):
        return None  # it has no letter, number or sign, so nothing would be seen
    pygame.freetype.init()
    for file in _fonts():
        with suppress(OSError, pygame.error):
            if all(pygame.freetype.Font(file, 12).get_metrics(" ".join(text.split()))):
                return file
    return None


def _fonts() -> Iterator[str]:
    yield FredokaOne
    yield str(Path(pygame.__file__).with_name(pygame.font.get_default_font()))
    for folder in _SYSTEM_FONTS:
        yield from map(
            str, sorted(folder.rglob("*.[ot]t[cf]"), key=lambda file: ("Bold." not in file.name, file))
        )


@lru_cache(48)
def _font(file: str, size_px: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, size_px)
