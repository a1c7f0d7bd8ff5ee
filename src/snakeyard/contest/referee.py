"""The one loop that plays every duel, in the terminal and on the site."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from snakeyard.bots.forfeit import Forfeit
from snakeyard.games.duel.replay import Reason, Result
from snakeyard.games.duel.rules import (
    SEATS,
    Direction,
    Duel,
    Seat,
    advance,
    other,
    safe_moves,
    winner_when,
)


@dataclass(slots=True)
class Choice:
    """A player's move. The player may change it until the opponent has chosen too."""

    direction: Direction


class Player(Protocol):
    async def choose(self, duel: Duel, seat: Seat) -> Choice:
        """Raises `Forfeit` for a move that is not made."""

    async def close(self) -> None:
        """The game is over, or interrupted."""


class Ending(NamedTuple):
    duel: Duel
    result: Result
    forfeits: dict[Seat, Forfeit]


class Referee:
    def __init__(
        self,
        duel: Duel,
        players: tuple[Player, Player],
        on_answer: Callable[[Seat], None] = lambda _: None,
    ) -> None:
        self._on_answer = on_answer
        self._duel = duel
        self._players = players
        self._asks: list[asyncio.Task[Choice | Forfeit]] = []
        self._resigned: Seat | None = None

    async def play(self, report: Callable[[Duel], Awaitable[None]] | None = None) -> Ending:
        """Play to the end. Every turn but a fatal one is reported before the next is asked for."""
        try:
            while not (ending := await self._play_turn()):
                if report:
                    await report(self._duel)
            return ending
        finally:
            await asyncio.gather(*(player.close() for player in self._players))

    def resign(self, seat: Seat) -> None:
        if self._resigned is None:
            self._resigned = seat
            for ask in self._asks:
                ask.cancel()

    async def _play_turn(self) -> Ending | None:
        answers = await self._ask_both()
        if self._resigned is not None:
            return Ending(self._duel, Result(other(self._resigned), Reason.RESIGNED), {})
        first, second = answers
        if isinstance(first, Forfeit) or isinstance(second, Forfeit):
            return _judge_forfeit(self._duel, answers)
        self._duel = advance(self._duel, (first.direction, second.direction))
        if self._duel.over:
            return Ending(self._duel, Result(winner_when(self._duel.dead), Reason.COLLISION), {})
        return None

    async def _ask_both(self) -> list[Choice | Forfeit]:
        """Both answers, unless somebody resigns first."""
        if self._resigned is not None:
            return []
        self._asks = [asyncio.create_task(self._ask(seat)) for seat in SEATS]
        try:
            return [await ask for ask in self._asks]
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            return []
        finally:
            # A resignation has cancelled them already. Again would cut their clearing up short.
            if self._resigned is None:
                for ask in self._asks:
                    ask.cancel()
            if unanswered := [ask for ask in self._asks if not ask.done()]:
                await asyncio.wait(unanswered)

    async def _ask(self, seat: Seat) -> Choice | Forfeit:
        try:
            return await self._players[seat].choose(self._duel, seat)
        except Forfeit as forfeit:
            return forfeit
        finally:
            self._on_answer(seat)


def _judge_forfeit(duel: Duel, answers: list[Choice | Forfeit]) -> Ending:
    """A forfeit is a loss on that turn, so it draws against a move into a wall or a body."""
    forfeits: dict[Seat, Forfeit] = {}
    lost = []
    for seat, answer in zip(SEATS, answers, strict=True):
        if isinstance(answer, Forfeit):
            forfeits[seat] = answer
        lost.append(isinstance(answer, Forfeit) or answer.direction not in safe_moves(duel, seat))
    return Ending(duel, Result(winner_when(lost), forfeits[min(forfeits)].reason), forfeits)
