"""What the drivers need from a set of pins, whichever library is behind it."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Self

from drivers.settings import Pins

PWM_HZ = 20_000  # above hearing

OnEdge = Callable[[float, int], None]  # gpiozero's (ticks, level)


class Board(ABC):
    """Opens with the motor off. Once the control loop runs, only its thread may call the methods."""

    def __init__(self, factory: Any, pins: Pins) -> None:
        self.pins = pins
        self.wake = threading.Event()  # set whenever the control loop has work
        self._factory = factory
        self._inputs: dict[int, Any] = {}

    def watch(self, number: int, on_edge: OnEdge, edges: str = "both") -> None:
        """Pull a pin up and report its raw edges. gpiozero holds `on_edge` weakly: keep its owner alive."""
        pin = self._inputs[number] = self._factory.pin(number)
        pin.pull = "up"
        pin.edges = edges
        pin.when_changed = on_edge

    def levels(self, numbers: Iterable[int]) -> int:
        """The watched pins that are high now, as bits."""
        return sum(1 << number for number in numbers if self._inputs[number].state)

    def pause(self, seconds: float) -> None:
        """Give the hardware a moment. Only for starting up and closing down."""
        time.sleep(seconds)

    @abstractmethod
    def stamp(self, ticks: float) -> float:
        """When an edge came, on the control loop's clock. Safe to call from a GPIO callback."""

    @abstractmethod
    def enable(self) -> None:
        """Let the motor run, at no power yet."""

    @abstractmethod
    def power(self, duty: float) -> None:
        """Set the share of full power. This alone never undoes a cut."""

    @abstractmethod
    def cut(self) -> None: ...

    @abstractmethod
    def tick(self, now: float) -> bool:
        """A sign of life from the control loop. False if something else has cut an enabled motor."""

    def close(self) -> None:
        self.cut()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
