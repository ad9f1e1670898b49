"""Reads one picture file, as cameras and drawing programs really write them, into RGBA."""

import contextlib
import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps

from tower.deckmaker.svg import UndrawableError, draw_svg

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".svg")
LARGEST_MB, LARGEST_SVG_MB, LARGEST_MEGAPIXELS = 50, 5, 120
_WORKING_PX = 1280


class UnusableError(Exception):
    """Why a picture is left out, and what would mend it."""


def read_picture(file: Path) -> Image.Image:
    is_svg = file.suffix.lower() == ".svg"
    try:
        if file.stat().st_size > (limit_mb := LARGEST_SVG_MB if is_svg else LARGEST_MB) * 2**20:
            raise UnusableError(f"over {limit_mb} MB; save a smaller copy")
        with warnings.catch_warnings(action="ignore"):  # about odd EXIF, and sizes that we check ourselves
            return draw_svg(file, _WORKING_PX) if is_svg else _read_bitmap(file)
    except UnusableError:
        raise
    except UndrawableError as what:
        raise UnusableError(f"an SVG with {what} cannot be drawn; export it as a PNG") from None
    except PermissionError:
        raise UnusableError("you have no permission to read it") from None
    except Image.DecompressionBombError:
        raise UnusableError(f"over {LARGEST_MEGAPIXELS} megapixels; save a smaller copy") from None
    except Exception:  # decoders raise all manner of errors on a corrupt file
        raise UnusableError("damaged, or not a picture; save it again") from None


def _read_bitmap(file: Path) -> Image.Image:
    with Image.open(file, formats=("PNG", "JPEG", "WEBP", "GIF")) as opened:
        if opened.width * opened.height > LARGEST_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        opened.draft(None, (_WORKING_PX // 2,) * 2)  # a JPEG decodes much faster at a fraction of its size
        picture = ImageOps.exif_transpose(opened)
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey to white
        deep = np.asarray(picture)
        alpha = 255 * (deep != picture.info.get("transparency", -1))
        picture = Image.fromarray(np.dstack([deep >> 8, alpha]).astype(np.uint8))
    elif (profile := picture.info.get("icc_profile")) and not picture.has_transparency_data:
        with contextlib.suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode="RGB") or picture
            )
    picture = picture.convert("RGBA")
    picture = picture.crop(picture.getbbox()) if max(picture.size) > _WORKING_PX else picture
    picture.thumbnail((_WORKING_PX, _WORKING_PX))
    return picture
