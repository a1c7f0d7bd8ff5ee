"""A person on a socket, as a player for the referee."""

import asyncio
import time
from collections.abc import Callable

from snakeyard.bots.forfeit import Forfeit
from snakeyard.contest.referee import Choice
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import Direction, Duel, Seat

GRACES_PER_GAME = 2


class Hand:
    def __init__(self, limit_s: float, grace_s: Callable[[float], float]) -> None:
        """`grace_s` is asked when time runs out, with when the turn began, for any extra time."""
        self._limit_s = limit_s
        self._grace_s = grace_s
        self._graces = GRACES_PER_GAME
        self._choice = Choice(Direction.UP)
        self._stop_waiting = asyncio.Event()
        self.has_chosen = False

    def point(self, direction: Direction) -> None:
        self._choice.direction = direction
        self.has_chosen = True
        self._stop_waiting.set()

    def begin_turn(self) -> None:
        self.has_chosen = False
        self._stop_waiting.clear()

    async def choose(self, duel: Duel, seat: Seat) -> Choice:  # noqa: ARG002
        began_s = time.monotonic()
        await self._wait(self._limit_s)
        if not self.has_chosen and self._graces and (extra_s := self._grace_s(began_s)):
            self._graces -= 1
            self._stop_waiting.clear()
            await self._wait(extra_s)
        if not self.has_chosen:
            raise Forfeit(Reason.TIMEOUT)
        return self._choice

    async def close(self) -> None:
        pass

    async def _wait(self, seconds: float) -> None:
        # A bare timer costs a fraction of `asyncio.timeout`, and this runs for every move.
        timer = asyncio.get_running_loop().call_later(seconds, self._stop_waiting.set)
        try:
            await self._stop_waiting.wait()
        finally:
            timer.cancel()
