"""A program as a player for the referee."""

import asyncio
from dataclasses import dataclass

from snakeyard.bots.program import Program
from snakeyard.contest.referee import Choice
from snakeyard.games.duel.rules import Duel, Seat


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
