"""A game from its first press to its winner: the game itself, then any play-offs."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from games.deck import Deck
from games.table import Game, Table
from games.ties import PlayOff
from tower.play.bots import Bots
from tower.play.camera_events import CameraStatus, PaperPair
from tower.play.events import Cue, Event, Note, Report, Tick
from tower.play.options import Options
from tower.play.paper_game import PaperGame
from tower.play.screen_game import ScreenGame
from tower.play.view import Over, Playing, Seat, Spinning, Watching


class Sitting:
    def __init__(
        self,
        deck: Deck,
        pack: Table,
        options: Options,
        seats: tuple[Seat, ...],
        speed: int,
        pair: PaperPair | None,
        rng: Random,
        now: float,
        emit: Callable[[Report], None],
    ) -> None:
        self._deck, self._options, self._seats, self._speed = deck, options, seats, speed
        self._rng, self._emit = rng, emit
        self._bot_seats = tuple(seat.player for seat in seats if seat.bot)
        self._bots = Bots(self._bot_seats, rng)
        self._play_off: PlayOff | None = None
        self._scores: dict[int, int] | None = None  # frozen when the game itself ends
        self.result: Over | None = None
        players = tuple(seat.player for seat in seats)
        self.current: ScreenGame | PaperGame
        if options.cards == "screen":
            self.current = self._contest(
                options.game, replace(pack, players=players, house=options.house), now
            )
        else:  # with no camera to move it on, a paper game is the plain toy
            self.current = PaperGame(deck, players, pair, rng, now, emit)
        self._main = self.current

    @property
    def spins(self) -> bool:
        return not isinstance(self.current, ScreenGame) or self.current.game.spins

    @property
    def flawless_solo(self) -> bool:
        return isinstance(self._main, ScreenGame) and not self._main.mistakes and not self._bot_seats

    def adjust(self, options: Options, speed: int) -> None:
        self._options, self._speed = options, speed
        if isinstance(self.current, ScreenGame):
            self.current.options = options
            self.current.set_speed(speed)

    def step(self, event: Event, now: float, room_for_cards: int) -> None:
        current = self.current
        current.advance(now)
        if not current.finished:
            current.step(event)
        if isinstance(current, ScreenGame) and isinstance(event, Tick) and (move := self._bots.move(current)):
            current.take_input(move)
        if current.finished:
            self._finish(current.now, room_for_cards)

    def view(self, camera: CameraStatus) -> Playing | Watching | Spinning:
        current = self.current
        if isinstance(current, ScreenGame):
            return current.view(self._scores)
        if self._options.cards == "camera" and camera.present:
            return current.view(camera.advice)
        return Spinning(int(current.clock_s), current.paused, None if camera.present else camera.advice)

    def _contest(self, game: Game, table: Table, now: float) -> ScreenGame:
        return ScreenGame(
            game, self._deck, table, self._bot_seats, self._options, self._speed, self._rng, now, self._emit
        )

    def _finish(self, now: float, room_for_cards: int) -> None:
        current, game = self.current, self._options.game
        scores = current.game.scores(current.table) if isinstance(current, ScreenGame) else current.scores
        if self._play_off:
            self._play_off = self._play_off.won_by(*self._play_off.game.leaders(scores))
            winners = self._play_off.waiting
        else:
            self._scores, winners = scores, game.leaders(scores)
            if len(winners) > 1 and self._options.ties == "play-off":
                most_cards = min(room_for_cards, len(self._deck.cards))
                self._play_off = PlayOff.between(winners, most_cards, self._rng)
        if self._play_off and len(winners) > 1:
            players = self._play_off.players
            self._emit(Note(now, "tiebreak", {"kind": self._play_off.game.id, "players": list(players)}))
            table = Table.shuffled(self._deck.cards, players, self._options.house, self._rng)
            self.current = self._contest(self._play_off.game, table, now)
        else:
            self._announce(self._scores or {}, winners, now)

    def _announce(self, scores: dict[int, int], winners: tuple[int, ...], now: float) -> None:
        game, main = self._options.game, self._main
        self._emit(Note(now, "over", {"cards": scores, "winners": list(winners)}))
        self._emit(Cue.WIN)
        burnt = (player for player, score in scores.items() if score == max(scores.values()))
        self.result = Over(
            game,
            tuple(seat._replace(score=scores[seat.player]) for seat in self._seats),
            winners,
            losers=tuple(player for player in burnt if player not in winners and game.id == "hot-potato"),
            pairs=main.pairs_done,
            time_s=round(main.seek_s, 1) if isinstance(main, ScreenGame) and len(scores) == 1 else None,
        )
