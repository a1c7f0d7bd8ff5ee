"""A trained policy as a program that speaks the line protocol."""

import sys
from collections.abc import Callable
from typing import SupportsIndex

from snakeyard.envs.contract import Mask, Observation
from snakeyard.envs.duel import view
from snakeyard.games.duel.rules import DIRECTIONS, Board, Duel, Snake


def play_policy(policy: Callable[[Observation, Mask], SupportsIndex]) -> None:
    """Play a game on standard input and output. `policy` sees what it saw in training."""
    while heading := sys.stdin.readline():
        duel = _read_position(heading)
        action = policy(view.observe(duel, 0), view.action_mask(duel, 0))
        print(DIRECTIONS[action].word, flush=True)


def _read_position(heading: str) -> Duel:
    turn, rows, cols, _ = map(int, heading.split())
    lines = [sys.stdin.readline() for _ in range(rows)]
    walls = frozenset((r, c) for r in range(rows) for c in range(cols) if lines[r][c] == "#")
    mine, theirs = _read_snake(), _read_snake()
    # The protocol tells neither the starts nor the moves, and a view needs only the moves' count.
    moves = "0" * (turn - 1)
    return Duel(Board(rows, cols, walls, (mine[-1], theirs[-1])), (mine, theirs), (moves, moves))


def _read_snake() -> Snake:
    _, *numbers = map(int, sys.stdin.readline().split())
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))
