"""In real time, coming cards are painted on a worker thread, and turned by OpenCV where it is installed."""

from importlib.util import find_spec

from tower.runtime.worker import Worker
from tower.screens.cards import Easel


class Painting:
    def __init__(self, easel: Easel) -> None:
        self._easel, self._painter = easel, Worker("card painter")
        self._loader: Worker | None = None
        easel.paint_ahead = self._painter.do

    def start_loading_opencv(self) -> None:
        """It takes longer to load than all the rest, so call this after the first frame."""
        if self._loader is None:
            self._loader = Worker("loading of OpenCV")
            self._loader.do(self._turn_with_opencv)

    def close(self) -> None:
        self._painter.close()
        if self._loader:
            self._loader.close()

    def _turn_with_opencv(self) -> None:
        if find_spec("cv2"):
            from tower.opencv import load_opencv

            load_opencv()
            from tower.screens.warp import warp

            self._easel.turn = warp
