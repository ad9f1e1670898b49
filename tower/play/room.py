"""What every part of the play shares."""

from dataclasses import dataclass, field
from random import Random

from games.deck import Deck
from tower.play.camera_events import CameraStatus, PaperPair
from tower.play.events import Report
from tower.play.options import SEATS, Memory, Options


@dataclass(kw_only=True)
class Room:
    """Only the machine changes it. The games and the menu read it, and add to `reports`."""

    deck: Deck
    memory: Memory
    rng: Random
    now: float
    speed: int  # where the switch stands
    wired_buzzers: bool
    latching: bool  # the button's kind
    keys_plugged: bool = False
    room_for_cards: int = SEATS + 1
    deck_folders: tuple[str, ...] = ()
    camera: CameraStatus = field(default_factory=lambda: CameraStatus(present=True))
    in_slots: PaperPair | None = None
    reports: list[Report] = field(default_factory=list)

    @property
    def options(self) -> Options:
        return self.memory.options

    @property
    def buzzers(self) -> bool:
        return self.wired_buzzers or self.keys_plugged
