"""House bots and programs as players for the referee."""

import asyncio
from dataclasses import dataclass
from random import Random

from snakeyard.ai.duel.house import Strategy
from snakeyard.bots.program import Program
from snakeyard.contest.referee import Choice
from snakeyard.games.duel.rules import Duel, Seat


@dataclass
class HousePlayer:
    strategy: Strategy
    dice: Random

    async def choose(self, duel: Duel, seat: Seat) -> Choice:
        return Choice(self.strategy(duel, seat, self.dice))

    async def close(self) -> None:
        pass


@dataclass
class ProgramPlayer:
    program: Program
    cores: asyncio.Semaphore
    """Held while it thinks, so that programs do not slow each other."""

    async def choose(self, duel: Duel, seat: Seat) -> Choice:
        async with self.cores:
            return Choice(await self.program.move(duel, seat))

    async def close(self) -> None:
        await self.program.close()
