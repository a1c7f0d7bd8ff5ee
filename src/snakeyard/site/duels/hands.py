"""A person on a socket, as a player for the referee."""

import asyncio

from snakeyard.bots.forfeit import Forfeit
from snakeyard.contest.referee import Choice
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import Direction, Duel, Seat


class Hand:
    def __init__(self, limit_s: float) -> None:
        self._limit_s = limit_s
        self._choice = Choice(Direction.UP)
        self._chosen = asyncio.Event()

    def point(self, direction: Direction) -> None:
        self._choice.direction = direction
        self._chosen.set()

    def begin_turn(self) -> None:
        self._chosen.clear()

    async def choose(self, duel: Duel, seat: Seat) -> Choice:  # noqa: ARG002
        try:
            async with asyncio.timeout(self._limit_s):
                await self._chosen.wait()
        except TimeoutError:
            raise Forfeit(Reason.TIMEOUT) from None
        return self._choice

    async def close(self) -> None:
        pass
