"""The worker thread that does everything slow about the camera, the import of OpenCV included."""

import contextlib
import ctypes
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from drivers.errors import HardwareError
from tower.play.camera_events import CameraEvent, CameraStatus, Preview

if TYPE_CHECKING:
    from drivers.camera import Camera
    from tower.cards.faces import Faces
    from tower.vision.tracker import Tracker

PERIOD_S = 1 / 8
RETRY_S = 2.0
FROZEN_FRAMES = 24
CLOSE_S = 3.0

log = logging.getLogger(__name__)


class CameraWorker:
    """`post` is called on the worker thread.

    `camera` stands in for the one that `device` names. After a failure it is closed, then read again.
    """

    def __init__(
        self,
        faces: "Faces",
        post: Callable[[CameraEvent], None],
        device: str = "auto",
        camera: "Camera | None" = None,
    ) -> None:
        self._faces, self._post, self._device, self._camera = faces, post, device, camera
        self._tracker: Tracker | None = None
        self._status: CameraStatus | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        # Both libraries read these as they load.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(CLOSE_S)

    def preview(self) -> Preview | None:
        return self._tracker.preview() if self._tracker and self._status and self._status.present else None

    def _run(self) -> None:
        with contextlib.suppress(OSError):  # only on Linux has a thread a priority of its own
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
        while not self._closing.is_set():
            try:
                self._watch()
            except HardwareError as error:
                self._lose(str(error), str(error))
            except Exception as error:
                self._lose("Sorry, the camera failed", f"Camera failed: {' '.join(repr(error).split())}")
            self._closing.wait(RETRY_S)

    def _watch(self) -> None:
        _load_libraries()
        import cv2

        from drivers.camera import open_camera
        from tower.vision.tracker import Tracker

        cv2.setNumThreads(1)
        with contextlib.closing(self._camera or open_camera(self._device)) as camera:
            frame = camera.read()
            # It is kept through an outage, and the game with it.
            tracker = self._tracker = self._tracker or Tracker(self._faces)
            due, repeats = time.monotonic(), 0
            while not self._closing.wait(max(due - time.monotonic(), 0)):
                due = time.monotonic() + PERIOD_S
                before, frame = frame, camera.read()
                # A live sensor is never free of noise, unless it sees nothing at all.
                if cv2.norm(frame, before, cv2.NORM_INF) == 0 and frame[::16, ::16].std() > 10:
                    repeats += 1
                    if repeats >= FROZEN_FRAMES:
                        raise HardwareError("Camera frozen: plug it in again")
                    continue
                repeats = 0
                news = tracker.look(frame, time.monotonic())
                self._tell(tracker.status or CameraStatus(True))
                for item in news:
                    if not isinstance(item, CameraStatus):
                        self._post(item)

    def _lose(self, advice: str, line: str) -> None:
        if self._status != CameraStatus(False, advice):
            log.warning(line)
        self._tell(CameraStatus(False, advice))

    def _tell(self, status: CameraStatus) -> None:
        if status != self._status:
            self._status = status
            self._post(status)


def _load_libraries() -> None:
    """`import` holds the GIL while the SD card yields a library, which delays a stop. ctypes lets it go."""
    for package, pattern in (("numpy", "_core/_multiarray_umath*.so"), ("cv2", "cv2*.so")):
        if package not in sys.modules and (spec := find_spec(package)) and spec.origin:
            for library in Path(spec.origin).parent.glob(pattern):
                ctypes.CDLL(None).dlopen(bytes(library), sys.getdlopenflags())
