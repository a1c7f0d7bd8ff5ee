"""House bots as players for the referee."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import cache
from random import Random
from types import ModuleType

from snakeyard import machine
from snakeyard.ai.duel.house import INSTANT_BOTS, Strategy
from snakeyard.contest.referee import Choice, Player
from snakeyard.games.duel.rules import Duel, Seat

THINK_MS = 100

# Each thread keeps a search table of its own, so their number bounds the memory.
_THREADS = ThreadPoolExecutor(machine.cores(), "search")
_LOADER = ThreadPoolExecutor(1, "load")


@dataclass
class InstantPlayer:
    strategy: Strategy
    dice: Random

    async def choose(self, duel: Duel, seat: Seat) -> Choice:
        return Choice(self.strategy(duel, seat, self.dice))

    async def close(self) -> None:
        pass


@dataclass
class SearchingPlayer:
    name: str
    dice: Random
    think_ms: int
    cores: AbstractAsyncContextManager[None]
    compiled: Callable[[], Awaitable[None]] | None

    async def choose(self, duel: Duel, seat: Seat) -> Choice:
        run = asyncio.get_running_loop().run_in_executor
        if self.compiled:
            await self.compiled()
        search = getattr(await run(_LOADER, _search), self.name)
        async with self.cores:
            return Choice(await run(_THREADS, search, duel, seat, self.dice, self.think_ms))

    async def close(self) -> None:
        pass


def house_player(
    name: str,
    dice: Random,
    cores: AbstractAsyncContextManager[None],
    think_ms: int = THINK_MS,
    compiled: Callable[[], Awaitable[None]] | None = None,
) -> Player:
    """`compiled` is awaited before the search is loaded, where another process is compiling it."""
    if name in INSTANT_BOTS:
        return InstantPlayer(INSTANT_BOTS[name], dice)
    return SearchingPlayer(name, dice, think_ms, cores, compiled)


@cache
def _search() -> ModuleType:
    """Loaded before a move's time starts, and only by a process that needs it."""
    from snakeyard.ai.duel import champion

    champion.warm_up()
    return champion
