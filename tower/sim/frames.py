"""Paper cards on the tower's head, as a camera on a mast would see them. Lengths are in millimetres."""

import random
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
import pygame

from drivers.camera import FPS, HEIGHT_PX, WIDTH_PX, Frame
from tower.cards.faces import Faces
from tower.vision.discs import Array, rings

CARD_MM, THICK_MM = 85, 0.3
ARM_MM, HEAD_MM = 48, 200  # from the hub to a slot's middle; the head's diameter
FOCAL_PX = 530  # a 62° lens
SPRITE_PX, MARGIN_PX = 192, 12
GRASP = 0.35  # the share of a take that passes before the cards move
SKINS_BGR = ((150, 175, 225), (105, 140, 195), (60, 85, 135), (42, 56, 90))


@dataclass(frozen=True)
class Surroundings:
    height_mm: float = 280
    tilt_deg: float = 15
    light: float = 0.9  # 1 makes paper full white
    noise: float = 3  # standard deviation, in levels out of 255
    glare: float = 0  # how much of full white a lamp's reflection adds, on the cards' path
    table_bgr: tuple[int, int, int] = (70, 105, 140)


@dataclass(frozen=True)
class _Take:
    start: float
    lasts_s: float
    cards: dict[int, int]  # by slot
    seat_deg: float
    skin_bgr: tuple[int, int, int]


class PaperTable:
    def __init__(self, faces: Faces, seed: int, scene: Surroundings | None = None) -> None:
        self._faces, self._scene, self._dice = faces, scene or Surroundings(), random.Random(seed)
        self._sprite = lru_cache(8)(self._draw_sprite)
        self._take: _Take | None = None
        self._lens = _lens(self._scene)
        self._head = np.full((HEIGHT_PX, WIDTH_PX, 3), self._scene.table_bgr, np.uint8)
        self._fill(self._head, rings([HEAD_MM / 2], 96)[0], 0, (36, 34, 33))
        self._light, self._glare = self._lamp()
        grain = np.random.default_rng(abs(seed)).standard_normal((HEIGHT_PX + 64, WIDTH_PX, 3), np.float32)
        self._grain = np.clip(grain * self._scene.noise + 128.5, 0, 255).astype(np.uint8)
        self.refill()

    @property
    def tops(self) -> tuple[int | None, int | None]:
        """The top card of each slot, not counting those that a hand has come for."""
        left, right = (stack[-1] if stack else None for stack in self._stacks)
        return left, right

    def refill(self) -> None:
        cards = self._dice.sample(sorted(self._faces.deck.cards), len(self._faces.deck.cards))
        self._stacks = (cards[::2], cards[1::2])
        self._turns_deg = {card: self._dice.uniform(0, 360) for card in cards}
        self._take = None

    def take(self, now: float, slots: tuple[int, ...] = (0, 1), lasts_s: float = 1.0) -> bool:
        """A hand comes for the top cards, unless one is at work already or there are none."""
        busy = self._take and now < self._take.start + self._take.lasts_s
        if busy or not all(self._stacks[slot] for slot in slots):
            return False
        cards = {slot: self._stacks[slot].pop() for slot in slots}
        self._take = _Take(now, lasts_s, cards, self._dice.uniform(0, 360), self._dice.choice(SKINS_BGR))
        return True

    def frame(self, now: float, angle_deg: float, rpm: float) -> Frame:
        """`angle_deg` is clockwise, seen from above."""
        frame: Frame = self._head.copy()
        places = [_turn(angle_deg) @ (arm_mm, 0) for arm_mm in (-ARM_MM, ARM_MM)]
        for slot, card in enumerate(self.tops):
            if card is not None:
                edge = rings([CARD_MM / 2 - 0.5], 48)[0] + places[slot]
                self._fill(frame, edge, 0, (170, 172, 172))  # the side of the stack, which a tilt shows
                self._lay(frame, card, slot, places[slot], angle_deg, rpm)
        if (take := self._take) and 0 <= (done := (now - take.start) / take.lasts_s) < 1:
            seat = _turn(take.seat_deg) @ (1, 0)
            away = (
                seat * 300 * ((GRASP - done) / GRASP if done < GRASP else (done - GRASP) / (1 - GRASP)) ** 2
            )
            for slot, card in take.cards.items():
                self._lay(frame, card, slot, places[slot] + away * (done > GRASP), angle_deg, rpm)
            self._hand(frame, np.mean([places[slot] for slot in take.cards], 0) + away, take)
        frame = cv2.multiply(frame, self._light, scale=1 / 255)
        if self._scene.glare:
            frame = cv2.add(frame, self._glare)
        row = round(now * 1000) % 61  # a new slice of old noise costs far less than new noise
        return cv2.addWeighted(frame, 1, self._grain[row : row + HEIGHT_PX], 1, -128)

    def _lay(self, frame: Frame, card: int, slot: int, place: Array, angle_deg: float, rpm: float) -> None:
        sprite = self._sprite(card, self._turns_deg[card], slot, round(rpm / 3) * 3)
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
        side_mm = CARD_MM * len(sprite) / SPRITE_PX
        corners_mm = (square - 0.5) * side_mm @ _turn(angle_deg).T + place
        corners = self._project(corners_mm, THICK_MM * len(self._stacks[slot]))
        left, top = np.maximum(corners.min(0), 0).astype(int)
        right, bottom = np.maximum(corners.max(0), 0).astype(int)
        if (patch := frame[top:bottom, left:right]).size:
            warp = cv2.getPerspectiveTransform(
                square * len(sprite), (corners - (left, top)).astype(np.float32)
            )
            seen = cv2.warpPerspective(sprite, warp, patch.shape[1::-1])
            clear = cv2.cvtColor(255 - seen[..., 3], cv2.COLOR_GRAY2BGR)
            patch[:] = cv2.add(
                cv2.multiply(patch, clear, scale=1 / 255), cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR)
            )

    def _draw_sprite(self, card: int, turn_deg: float, slot: int, rpm: float) -> Frame:
        """A card with its blur, which stays the same as the head turns, and so is worked out once."""
        rgba = np.frombuffer(pygame.image.tobytes(self._faces.face(card, SPRITE_PX), "RGBA"), np.uint8)
        face: Frame = cv2.cvtColor(rgba.reshape(SPRITE_PX, SPRITE_PX, 4), cv2.COLOR_RGBA2mRGBA)
        face = np.pad(cv2.cvtColor(face, cv2.COLOR_RGBA2BGRA), [(MARGIN_PX,) * 2] * 2 + [(0, 0)])
        size, middle = face.shape[:2], (len(face) - 1) / 2
        face = cv2.warpAffine(face, cv2.getRotationMatrix2D((middle, middle), turn_deg, 1), size)
        hub = (middle + (1 - 2 * slot) * ARM_MM * SPRITE_PX / CARD_MM, middle)
        sweep_deg = np.linspace(-0.4, 0.4, 5) * rpm * 6 / FPS
        smear = [cv2.warpAffine(face, cv2.getRotationMatrix2D(hub, angle, 1), size) for angle in sweep_deg]
        return cv2.GaussianBlur(np.asarray(np.sum(smear, 0, np.uint16) // len(smear), np.uint8), (0, 0), 0.8)

    def _hand(self, frame: Frame, grip: Array, take: _Take) -> None:
        fingers = [
            ((50, y), (x, 1.6 * y), 9) for x, y in ((10, -30), (-15, -14), (-22, 2), (-12, 18), (25, 36))
        ]
        for start, end, radius_mm in [*fingers, ((55, 0), (75, 0), 40), ((75, 0), (260, 0), 28)]:
            limb = np.concatenate([rings([radius_mm], 16)[0] + point for point in (start, end)])
            self._fill(frame, limb @ _turn(take.seat_deg).T + grip, 25, take.skin_bgr)

    def _fill(self, frame: Frame, points: Array, above_mm: float, bgr: tuple[int, int, int]) -> None:
        outline = cv2.convexHull((self._project(points, above_mm) * 16).astype(np.int32))
        cv2.fillConvexPoly(frame, outline, bgr, cv2.LINE_AA, 4)

    def _project(self, points: Array, above_mm: float) -> Array:
        seen = np.column_stack([points, np.tile((-above_mm, 1), (len(points), 1))]) @ self._lens.T
        return np.asarray(seen[:, :2] / np.maximum(seen[:, 2:], 20))

    def _lamp(self) -> tuple[Frame, Frame]:
        """Warm light from one side, and its reflection."""
        y, x = np.mgrid[:HEIGHT_PX, :WIDTH_PX].astype(np.float32)
        light = cv2.merge(
            [(1 - 0.25 * x / WIDTH_PX) * 255 * self._scene.light * tint for tint in (0.9, 0.97, 1)]
        )
        ((spot_x, spot_y),) = self._project(_turn(self._dice.uniform(0, 360))[:1] * ARM_MM, 0)
        spread_px = 22 * FOCAL_PX / self._scene.height_mm
        spot = np.exp(-((x - spot_x) ** 2 + (y - spot_y) ** 2) / (2 * spread_px**2)) * 255 * self._scene.glare
        return cv2.convertScaleAbs(light), cv2.merge([cv2.convertScaleAbs(spot)] * 3)


def _lens(scene: Surroundings) -> Array:
    """The camera's 3x4 matrix. It looks at the hub; z points down."""
    tilt = np.radians(scene.tilt_deg)
    pose = np.column_stack(
        [cv2.Rodrigues(np.array([-tilt, 0, 0]))[0], (0, 0, scene.height_mm / np.cos(tilt))]
    )
    return np.asarray(np.array([(FOCAL_PX, 0, WIDTH_PX / 2), (0, FOCAL_PX, HEIGHT_PX / 2), (0, 0, 1)]) @ pose)


def _turn(angle_deg: float) -> Array:
    return cv2.getRotationMatrix2D((0, 0), -angle_deg, 1)[:, :2]
