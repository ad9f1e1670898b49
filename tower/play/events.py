"""What goes into the play, beside the drivers' events and the camera's news, and what comes out."""

from enum import Enum, auto

from msgspec import Struct

from drivers.events import Input
from tower.play.camera_events import CameraEvent


class Tick(Struct, frozen=True):
    at: float


class Touched(Struct, frozen=True):
    """A finger on a symbol. With no place, it is on whichever card serves the player best."""

    at: float
    symbol: int
    place: str | None = None


class Probed(Struct, frozen=True):
    """A touch in the panel's own units, while it is being calibrated."""

    at: float
    raw: tuple[float, float]


class Seen(Struct, frozen=True):
    at: float
    news: CameraEvent


Event = Input | Tick | Touched | Probed | Seen


class Note(Struct, frozen=True):
    """One line of the trace."""

    at: float
    event: str
    facts: dict[str, object]


class Cue(Enum):
    """A sound."""

    CLAIM = auto()
    MISTAKE = auto()
    JAM = auto()
    WIN = auto()


Report = Note | Cue


def claim_note(at: float, player: int, symbol: str | None, target: str | None, ok: bool) -> Note:
    return Note(at, "claim", {"player": player, "symbol": symbol, "target": target, "ok": ok})
