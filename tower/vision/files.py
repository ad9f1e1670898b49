"""Frames from a picture or a video."""

from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path

import cv2
import numpy as np

from drivers.camera import Frame
from tower.errors import UserError
from tower.stderr import quietly


def frames_in(file: Path) -> Iterator[Frame]:
    if not file.is_file():
        cause = "is a folder. Name the files in it" if file.is_dir() else "is not a file. Check its name"
        raise UserError(f"{file} {cause}.")
    found = False
    with file.open("rb", buffering=0) as stream, quietly():
        for frame in _decode(stream):
            found = True
            yield frame
    if not found:
        raise UserError(f"{file} is damaged, or is no picture or video. Try a JPEG, PNG, MP4 or AVI file.")


def _decode(stream: FileIO) -> Iterator[Frame]:
    # OpenCV crashes on a name that is not UTF-8, and FFmpeg takes some names for addresses or patterns.
    path = f"/dev/fd/{stream.fileno()}"
    is_picture = cv2.haveImageReader(path)
    stream.seek(0)
    if is_picture:
        with suppress(cv2.error):  # too many pixels
            if (picture := cv2.imdecode(np.fromfile(stream, np.uint8), cv2.IMREAD_COLOR)) is not None:
                yield picture
        return
    video = cv2.VideoCapture(path, cv2.CAP_FFMPEG)
    while video.grab():
        yield video.retrieve()[1]
