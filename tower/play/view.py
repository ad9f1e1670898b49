"""All that the display may show, as frozen values. Equal views look alike, so they are drawn only once."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Literal, NamedTuple

from msgspec import Struct

from drivers.events import Cause
from games.table import Game, Pair
from tower.play.camera_events import PaperPair, Preview


class Stage(Enum):
    COUNTDOWN = auto()
    SEEK = auto()  # the cards can be claimed
    SAY = auto()  # a player has buzzed, and names or taps the symbol
    CHECK = auto()  # the table may still object, so the match is not lit yet
    LIT = auto()


class Claim(NamedTuple):
    player: int
    pairs: tuple[Pair, ...]
    choice: int = 0
    by_touch: bool = False
    ok: bool = True
    settled: bool = False

    @property
    def pair(self) -> Pair:
        return self.pairs[self.choice]

    @property
    def steps(self) -> bool:
        """Whether its player's buzzer steps through several targets."""
        return len(self.pairs) > 1 and not self.by_touch


class Flight(NamedTuple):
    """A card on its way from one pile to another."""

    card: int
    source: str
    to: str
    covers: int | None  # the card that lies face up there until it lands


class Seat(NamedTuple):
    player: int
    bot: bool = False
    score: int | None = None
    out: bool = False  # locked out, or with no part in this hand


class Ready(Struct, frozen=True):
    game: Game
    cards: str
    sample: tuple[int, int]
    seats: tuple[Seat, ...]
    obstacle: str | None
    notice: str | None
    upcoming: tuple[int, ...]  # the pair that a press will set turning, for the screen to get ready


class Playing(Struct, frozen=True):
    game: Game
    seats: tuple[Seat, ...]
    places: tuple[str, ...]  # every place of this deal, empty or not
    showing: Mapping[str, int]
    upcoming: tuple[int, ...]  # cards that may show next, for the screen to get ready
    progress: str
    stage: Stage
    left_s: float | None  # of this stage, if it is timed
    length_s: float
    paused: bool
    claim: Claim | None
    match: int | None  # only while it is lit
    missed_by: int | None  # while they are locked out
    clock_s: int | None  # in a solo game
    flights: tuple[Flight, ...]
    flown: float  # 0 to 1

    @property
    def covered(self) -> bool:
        if self.stage is Stage.COUNTDOWN or (self.paused and self.seats):
            return True
        return self.game.spins and self.stage is Stage.SAY and not self.still

    @property
    def turning(self) -> bool:
        return self.game.spins and not self.covered

    @property
    def still(self) -> bool:
        """A player is about to tap a card."""
        return self.claim is not None and self.claim.by_touch


class Watching(Struct, frozen=True):
    """A game with paper cards, as the camera sees it."""

    seats: tuple[Seat, ...]
    pair: PaperPair | None
    last: PaperPair | None
    last_match: int | None
    taken: int
    claim: Claim | None
    paused: bool
    advice: str | None

    @property
    def covered(self) -> bool:
        return self.paused and bool(self.seats)


class Spinning(Struct, frozen=True):
    """The plain toy."""

    clock_s: int
    paused: bool
    notice: str | None


class Over(Struct, frozen=True):
    game: Game
    seats: tuple[Seat, ...]
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    pairs: int
    time_s: float | None = None  # in a solo game
    best_s: float | None = None
    upcoming: tuple[int, ...] = ()


class Listing(Struct, frozen=True):
    """A page of the menu."""

    title: str
    rows: tuple[tuple[str, str], ...]  # a label, and its value
    cursor: int
    note: str


class HowTo(Struct, frozen=True):
    game: Game


class Crosshair(Struct, frozen=True):
    step: int
    target: tuple[float, float]  # shares of the width and the height
    again: bool


class Message(Struct, frozen=True):
    title: str
    text: str
    mood: Literal["alarm", "goodbye", "bench"] = "alarm"


class Aiming(Struct, frozen=True):
    """The camera's own picture, in `tower check`."""

    preview: Preview | None
    advice: str


Scene = Ready | Playing | Watching | Spinning | Over | Listing | HowTo | Crosshair | Message | Aiming


class View(Struct, frozen=True):
    scene: Scene
    speed: int = 1


FAULTS = {
    Cause.JAM: Message("The head is stuck", "Take away whatever is holding it, then press the button."),
    Cause.POWER_CUT: Message("Safety stop", "The motor's power was cut. Press the button to go on."),
    Cause.HUNG: Message("Safety stop", "The tower was too slow to answer. Press the button to go on."),
}
SORRY = Message("Sorry!", "Something went wrong, and that game is lost. Press to play again.")
GOODBYE = Message("Goodbye!", "Wait ten seconds, then switch off at the plug.", "goodbye")
NO_POWER_OFF = Message("Cannot power off", "The motor is off, so you can switch off at the plug.")
