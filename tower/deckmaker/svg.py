"""Draws an SVG from a drawing program, by rewriting it in the plain form that pygame's loader knows."""

import contextlib
import copy
import io
import multiprocessing
import re
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from xml.etree.ElementTree import Element, parse, tostring

import pygame
from PIL import Image
from PIL.ImageColor import getrgb

_PX_PER_UNIT = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_UNSEEN = {"clipPath", "mask", "marker", "pattern", "symbol", "metadata", "style"}  # pygame would paint these
_PAINTS = {"fill": "fill-opacity", "stroke": "stroke-opacity", "stop-color": "stop-opacity"}
_MOST_ELEMENTS = 50_000
PATIENCE_S = 10.0


class UndrawableError(Exception):
    """What the SVG has that cannot be drawn."""


def draw_svg(file: Path, longer_side_px: int) -> Image.Image:
    """The loader hangs or crashes on some files, so it runs in a process of its own."""
    processes = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing
    ours, theirs = multiprocessing.Pipe(duplex=False)
    loader = processes.Process(target=_load, args=(_plain_svg(file, longer_side_px), theirs))
    loader.start()
    theirs.close()
    try:
        if not ours.poll(PATIENCE_S):
            raise UndrawableError("endless detail")
        return Image.frombytes("RGBA", ours.recv(), ours.recv_bytes())
    finally:
        loader.kill()
        loader.join()
        ours.close()


def _load(svg: bytes, pipe: Connection) -> None:
    with contextlib.suppress(BaseException):  # the other end finds the pipe closed, and reports it
        surface = pygame.image.load(io.BytesIO(svg), "picture.svg")
        pipe.send(surface.get_size())
        pipe.send_bytes(pygame.image.tobytes(surface, "RGBA"))


def _plain_svg(file: Path, longer_side_px: int) -> bytes:
    root = parse(file).getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {re.sub(r"(\{.*\})?href$", "xlink:href", k): v for k, v in element.attrib.items()}
    _inline_styles(root)
    _spell_out_colours(root)
    _copy_what_is_used(root)
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if not _is_unseen(child)]
    if undrawn := {element.tag for element in root.iter()} & {"text", "image"}:
        raise UndrawableError(f"a <{min(undrawn)}> element")

    if "viewBox" not in root.attrib:
        root.set("viewBox", f"0 0 {_length_px(root.get('width', ''))} {_length_px(root.get('height', ''))}")
    *_, width, height = map(float, root.attrib["viewBox"].replace(",", " ").split())
    for name, length in (("width", width), ("height", height)):
        root.set(name, str(max(1, round(longer_side_px * length / max(width, height)))))
    return tostring(root)


def _is_unseen(element: Element) -> bool:
    """Drawing programs keep hidden layers, and text boxes with nothing in them."""
    is_empty_text = element.tag == "text" and not "".join(element.itertext()).strip()
    return element.tag in _UNSEEN or element.get("display") == "none" or is_empty_text


def _inline_styles(root: Element) -> None:
    """Styles become attributes. Illustrator keeps its colours in a style sheet."""
    rules: dict[str, str] = {}
    for block in " ".join(style.text or "" for style in root.iter("style")).split("}"):
        selectors, _, declarations = block.rpartition("*/")[2].partition("{")
        for selector in map(str.strip, selectors.split(",")):
            rules[selector] = f"{rules.get(selector, '')}{declarations};"
    for element in root.iter():
        classes = element.attrib.pop("class", "").split()
        selectors_met = (element.tag, *(f".{name}" for name in classes), f"#{element.get('id')}")
        style = "".join(rules.get(met, "") for met in selectors_met) + element.attrib.pop("style", "")
        element.attrib |= dict(re.findall(r"([\w-]+)\s*:\s*([^;]*[^;\s])", style))


def _spell_out_colours(element: Element, current: str = "black") -> None:
    """pygame's loader knows hex, rgb() and ten names. It paints any other colour grey."""
    current = element.get("color", current)
    for key, opacity_key in _PAINTS.items():
        colour = element.get(key, "").lower().replace("currentcolor", current)
        opacity = 1.0
        if found := re.fullmatch(r"(rgb|hsl)a\((.*),\s*([\d.]+)\)", colour):
            colour, opacity = f"{found[1]}({found[2]})", float(found[3])
        with contextlib.suppress(ValueError):  # "none", or a gradient
            red, green, blue, alpha = (*getrgb(colour.replace("transparent", "#0000")), 255)[:4]
            element.set(key, f"#{red:02x}{green:02x}{blue:02x}")
            if (opacity := opacity * alpha / 255) < 1:
                element.set(opacity_key, f"{opacity:.3f}")
    for child in element:
        _spell_out_colours(child, current)


def _copy_what_is_used(root: Element) -> None:
    originals = {f"#{element.get('id')}": element for element in root.iter()}
    waiting, copied = list(root.iter("use")), 0
    while waiting:
        use = waiting.pop()
        use.tag = "g"
        use.set("transform", f"{use.get('transform', '')} translate({use.get('x', 0)} {use.get('y', 0)})")
        if (original := originals.get(use.get("xlink:href", ""))) is not None:
            twin = copy.deepcopy(original)
            twin.tag = twin.tag.replace("symbol", "g")
            use.append(twin)
            waiting += twin.iter("use")
            if (copied := copied + len(list(twin.iter()))) > _MOST_ELEMENTS:
                raise UndrawableError("too many <use> elements")


def _length_px(length: str) -> float:
    if not (found := re.fullmatch(rf"\s*([\d.]+)({'|'.join(_PX_PER_UNIT)})\s*", length)):
        raise UndrawableError("no viewBox or size")
    return float(found[1]) * _PX_PER_UNIT[found[2]]
