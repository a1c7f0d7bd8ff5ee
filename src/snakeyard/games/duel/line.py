"""A position in the line protocol. The sandbox imports this too: standard library only."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from snakeyard.games.duel.rules import Board, Duel, Seat, Snake, other

_MARKS = str.maketrans("01", ".#")


class Heading(NamedTuple):
    """The first line."""

    turn: int
    rows: int
    cols: int
    move_ms: int


def write_position(duel: Duel, seat: Seat, move_ms: int) -> str:
    board = duel.board
    marks = board.map.translate(_MARKS)
    lines = [
        " ".join(map(str, Heading(duel.turns_played + 1, board.rows, board.cols, move_ms))),
        *(marks[start : start + board.cols] for start in range(0, len(marks), board.cols)),
        _write_snake(duel.snakes[seat]),
        _write_snake(duel.snakes[other(seat)]),
    ]
    return "\n".join(lines)


def read_heading(line: str) -> Heading:
    return Heading(*map(int, line.split()))


def read_position(heading: Heading, read_line: Callable[[], str]) -> Duel:
    """The lines after the heading, with the reader in seat 0.

    They tell neither the starts nor the moves, so of those only the number of moves is true.
    """
    board = _read_board(tuple(read_line().strip() for _ in range(heading.rows)))
    snakes = _read_snake(read_line()), _read_snake(read_line())
    past = "0" * (heading.turn - 1)
    return Duel(board, snakes, (past, past))


@lru_cache(maxsize=1)
def _read_board(lines: tuple[str, ...]) -> Board:
    walls = {(r, c) for r, line in enumerate(lines) for c, mark in enumerate(line) if mark == "#"}
    return Board(len(lines), len(lines[0]), frozenset(walls), ((0, 0), (0, 0)))


def _write_snake(snake: Snake) -> str:
    return " ".join([str(len(snake)), *(f"{row} {col}" for row, col in snake)])


def _read_snake(line: str) -> Snake:
    numbers = [int(word) for word in line.split()]
    return tuple(zip(numbers[1::2], numbers[2::2], strict=True))
