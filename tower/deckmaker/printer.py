"""Cards for paper: a PDF of sheets to cut up, or a PNG of each card."""

import io
import math
from collections.abc import Callable
from pathlib import Path

import font_fredoka_one
import pygame
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from reportlab import rl_config
from reportlab.lib import pagesizes
from reportlab.lib.units import inch, mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tower.cards.faces import Faces
from tower.errors import UserError

_PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_DPI = 360
_PNG_PX = 1000
# The ruler and the credit run up the sides: on Letter, three cards leave no room above or below.
_SIDE_MM, _TOP_MM, _BETWEEN_MM, _RULER_MM = 16, 8, 3, 100
_PURPLE, _YELLOW = "#4a2a8a", "#fcd516"

rl_config.useA85 = False  # it makes pictures a quarter larger, slowly


def write_pngs(faces: Faces, folder: Path, replace: bool, on_card: Callable[[], None]) -> None:
    files = {card: folder / f"{card:02}.png" for card in faces.layout}
    if not replace and (taken := [file for file in files.values() if file.exists()]):
        raise UserError(f"{taken[0]} exists. Name a new folder, or write over it with --force.")
    folder.mkdir(parents=True, exist_ok=True)
    notes = PngInfo()
    if faces.credit:
        notes.add_text("Copyright", faces.credit)
    for card, file in files.items():
        _face(faces, card, _PNG_PX).save(file, pnginfo=notes, compress_level=3)
        on_card()


def write_pdf(
    faces: Faces, file: Path, paper: str, diameter_mm: float, backs: bool, on_card: Callable[[], None]
) -> int:
    """Returns the number of sheets."""
    file.parent.mkdir(parents=True, exist_ok=True)
    width, height = _PAPERS[paper]
    columns, rows = _centres(width, _SIDE_MM, diameter_mm), _centres(height, _TOP_MM, diameter_mm)
    spots = [(x, y) for y in reversed(rows) for x in columns]
    numbers = list(faces.layout)
    sheets = [numbers[first : first + len(spots)] for first in range(0, len(numbers), len(spots))]
    radius = diameter_mm * mm / 2

    pdf = io.BytesIO()
    canvas = Canvas(pdf, (width, height), invariant=True)
    canvas.setTitle("Dobble Tower cards")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if backs else "Simplex")
    for number, cards in enumerate(sheets, 1):
        for card, (x, y) in zip(cards, spots, strict=False):
            _draw_front(canvas, faces, card, x, y, radius)
            on_card()
        _draw_ruler(canvas, height)
        title = f"Dobble Tower  ·  sheet {number} of {len(sheets)}  ·  {diameter_mm:g} mm cards"
        _draw_caption(canvas, width - 9 * mm, height, f"{title}     {faces.credit}".strip())
        canvas.showPage()
        if backs:
            for x, y in spots[: len(cards)]:
                _draw_back(canvas, width - x, y, radius)
            canvas.showPage()
    canvas.save()
    file.write_bytes(pdf.getvalue())
    return len(sheets)


def _face(faces: Faces, card: int, diameter_px: int) -> Image.Image:
    face = faces.face(card, diameter_px)
    return Image.frombytes("RGBA", face.get_size(), pygame.image.tobytes(face, "RGBA"))


def _centres(length: float, margin_mm: float, diameter_mm: float) -> list[float]:
    pitch = (diameter_mm + _BETWEEN_MM) * mm
    count = int((length + (_BETWEEN_MM - 2 * margin_mm) * mm) / pitch)
    return [length / 2 + (n - (count - 1) / 2) * pitch for n in range(count)]


def _draw_front(canvas: Canvas, faces: Faces, card: int, x: float, y: float, radius: float) -> None:
    face = _face(faces, card, math.ceil(2 * radius / inch * _DPI)).convert("RGB")  # clear is white beneath
    canvas.drawImage(ImageReader(face), x - radius, y - radius, 2 * radius, 2 * radius)
    canvas.setLineWidth(0.4)
    canvas.setStrokeGray(0.45)
    canvas.circle(x, y, radius)
    canvas.setFillGray(0.45)
    canvas.setFont("Helvetica", 7)
    canvas.drawCentredString(x - 0.85 * radius, y + 0.82 * radius, str(card))


def _draw_back(canvas: Canvas, x: float, y: float, radius: float) -> None:
    pdfmetrics.registerFont(TTFont("Fredoka", font_fredoka_one.font_files["FredokaOne"]))
    canvas.setFillColor(_PURPLE)
    canvas.circle(x, y, radius + _BETWEEN_MM * mm / 2, stroke=0, fill=1)  # the two sides never quite line up
    canvas.setFillColor(_YELLOW)
    for dot in range(24):
        angle, ring = dot * math.tau / 24, 0.8 * radius
        size = radius * (0.03 if dot % 2 else 0.05)
        canvas.circle(x + ring * math.cos(angle), y + ring * math.sin(angle), size, stroke=0, fill=1)
    canvas.setFont("Fredoka", 0.34 * radius)
    canvas.drawCentredString(x, y + 0.05 * radius, "Dobble")
    canvas.drawCentredString(x, y - 0.3 * radius, "Tower")


def _draw_ruler(canvas: Canvas, height: float) -> None:
    x, start = 11 * mm, (height - _RULER_MM * mm) / 2
    canvas.setStrokeGray(0)
    canvas.line(x, start, x, start + _RULER_MM * mm)
    for mark in range(_RULER_MM + 1):
        length_mm = 3.5 if mark % 10 == 0 else 2.5 if mark % 5 == 0 else 1.5
        canvas.line(x, start + mark * mm, x + length_mm * mm, start + mark * mm)
    _draw_caption(
        canvas, 9 * mm, height, f"This ruler is {_RULER_MM} mm long. If not, print at actual size (100%)."
    )


def _draw_caption(canvas: Canvas, x: float, height: float, text: str) -> None:
    canvas.saveState()
    canvas.rotate(90)
    canvas.setFillGray(0.2)
    canvas.setFont("Helvetica", 7.5)
    canvas.drawCentredString(height / 2, -x, text)
    canvas.restoreState()
