"""From frames to news. It has no clock and no thread, so it works in virtual time too."""

import cv2
import numpy as np

from drivers.camera import WIDTH_PX, Frame
from tower.cards.faces import Faces
from tower.play.camera_events import CameraEvent, CameraStatus, NewPair, PaperPair, Photo, Preview, SlotEmpty
from tower.vision.discs import rings, shrink
from tower.vision.follower import Follower, SightedPair, names
from tower.vision.recogniser import Recogniser, Sighting
from tower.vision.slots import Slots, pair_in_slots

ADVICE_S = 3  # longer than a hand is in the way
DARK = 40  # out of 255, for the brightest hundredth of the frame
NAMED_RGB, UNNAMED_RGB = (60, 230, 90), (255, 190, 40)


class Tracker:
    def __init__(self, faces: Faces) -> None:
        self.status: CameraStatus | None = None
        self._recogniser, self._slots, self._follower = Recogniser(faces), Slots(), Follower()
        self._last: tuple[Frame, list[Sighting]] | None = None
        self._advice_due: float | None = None

    def look(self, frame_bgr: Frame, now: float) -> list[CameraEvent]:
        frame = shrink(frame_bgr, WIDTH_PX)
        seen = self._recogniser.read(frame)
        self._last = frame, seen
        news: list[CameraEvent] = []
        trouble = None
        if pair := pair_in_slots(frame, seen):
            self._slots.learn(frame, pair)
            if steady := self._follower.see_pair(pair, now):
                news.append(_announce(steady))
            if self._follower.half_taken:
                trouble = "Take the other card too"
        elif self._slots.one_is_empty(frame, seen):
            if self._follower.see_empty_slot(now):
                news.append(SlotEmpty())
        else:
            trouble = _diagnose(frame, seen)
        return self._advise(trouble, now) + news

    def preview(self) -> Preview | None:
        """Safe to call from another thread."""
        if not (last := self._last):
            return None
        frame, seen = last
        picture = cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
        for one in seen:
            outline = one.disc.to_frame(rings([1], 48)).round().astype(np.int32)
            cv2.polylines(
                picture, list(outline), True, NAMED_RGB if one.card else UNNAMED_RGB, 4, cv2.LINE_AA
            )
        return Preview((frame.shape[1], frame.shape[0]), picture.tobytes(), tuple(one.card for one in seen))

    def _advise(self, trouble: str | None, now: float) -> list[CameraEvent]:
        status = self.status or CameraStatus(True)
        if trouble is None:
            status, self._advice_due = CameraStatus(True), None
        elif self._advice_due is None:
            self._advice_due = now + ADVICE_S
        elif now >= self._advice_due:
            status, self._advice_due = CameraStatus(True, trouble), now + ADVICE_S
        changed, self.status = status != self.status, status
        return [status] if changed else []


def _diagnose(frame: Frame, seen: list[Sighting]) -> str:
    if np.percentile(frame[::8, ::8].mean(2), 99) < DARK:
        return "Too dark: add light"
    if not seen:
        return "No cards in view"
    return "Only one card in view" if len(seen) == 1 else "Aim at the middle of the head"


def _announce(pair: SightedPair) -> NewPair:
    left, right = (Photo(len(picture), picture.tobytes()) for picture in (one.photo() for one in pair))
    return NewPair(PaperPair(names(pair) or (None, None), (left, right)))
