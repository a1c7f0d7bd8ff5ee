"""Players as the command line names them. An entrant sits down afresh for each game."""

import asyncio
import shlex
import shutil
from dataclasses import dataclass
from random import Random
from typing import Protocol

from snakeyard.ai.duel.house import Strategy, house_bot
from snakeyard.bots.program import Program
from snakeyard.contest.players import HousePlayer, ProgramPlayer
from snakeyard.contest.referee import Player
from snakeyard.errors import InputError


@dataclass(frozen=True)
class Conditions:
    move_ms: int
    dice: Random
    cores: asyncio.Semaphore


class Entrant(Protocol):
    @property
    def name(self) -> str: ...

    def sit_down(self, conditions: Conditions) -> Player: ...


@dataclass(frozen=True)
class HouseEntrant:
    name: str
    strategy: Strategy

    def sit_down(self, conditions: Conditions) -> Player:
        return HousePlayer(self.strategy, conditions.dice)


@dataclass(frozen=True)
class CommandEntrant:
    name: str
    argv: list[str]

    def sit_down(self, conditions: Conditions) -> Player:
        return ProgramPlayer(Program(self.argv, conditions.move_ms), conditions.cores)


def parse_entrant(name: str) -> Entrant:
    """Raises `InputError` for a player that could not play."""
    kind, _, rest = name.partition(":")
    if kind == "house":
        return HouseEntrant(name, house_bot(rest))
    if kind == "cmd":
        return CommandEntrant(name, _split_command(rest))
    raise InputError(f"{name} is not a player; write house:NAME or cmd:COMMAND")


def _split_command(command: str) -> list[str]:
    try:
        argv = shlex.split(command)
    except ValueError as error:
        raise InputError(f"cmd:{command}: {str(error).lower()}") from None
    if not argv:
        raise InputError('cmd: needs a command, as in "cmd:python bot.py"')
    if not shutil.which(argv[0]):
        raise InputError(f"cmd:{command}: {argv[0]} was not found, or is not executable")
    return argv
