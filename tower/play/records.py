"""Best scores: the quickest solo game, and the most pairs against the tower."""

import math

from msgspec.structs import replace

from tower.play.options import Memory
from tower.play.room import Room
from tower.play.view import Over


def best_found(room: Room) -> int | None:
    return room.memory.best_found.get(_key(room))


def with_records(room: Room, over: Over) -> tuple[Over, Memory]:
    """The result with the best so far beside it, and the memory with any new best in it."""
    memory, key = room.memory, _key(room)
    if over.time_s is not None:
        if new_best := over.counts and over.time_s < memory.best_s.get(key, math.inf):
            memory = replace(memory, best_s=memory.best_s | {key: over.time_s})
        over = replace(over, best_s=memory.best_s.get(key), new_best=new_best)
    elif over.race:
        if new_best := over.counts and over.found > memory.best_found.get(key, 0):
            memory = replace(memory, best_found=memory.best_found | {key: over.found})
        over = replace(over, best_found=memory.best_found.get(key), new_best=new_best)
    return over, memory


def _key(room: Room) -> str:
    """Each game and number of cards has its own best. The state file keeps these keys."""
    game, size = room.options.game.id, len(room.deck.cards)
    used = room.options.cards_used(size)
    return f"{game}/{size}" if used == size else f"{game}/{used} of {size}"
