"""The line protocol: a position as plain text in, one word out."""

import reprlib

from snakeyard.bots.forfeit import Forfeit
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import DIRECTION_BY_WORD, Direction, Duel, Seat, Snake, other

_MARKS = str.maketrans("01", ".#")


def request(duel: Duel, seat: Seat, move_ms: int) -> str:
    board = duel.board
    marks = board.map.translate(_MARKS)
    lines = [
        f"{duel.turns_played + 1} {board.rows} {board.cols} {move_ms}",
        *(marks[start : start + board.cols] for start in range(0, len(marks), board.cols)),
        _body(duel.snakes[seat]),
        _body(duel.snakes[other(seat)]),
    ]
    return "\n".join(lines) + "\n"


def parse_answer(line: str) -> Direction:
    if line not in DIRECTION_BY_WORD:
        raise Forfeit(
            Reason.INVALID, f"answered {reprlib.repr(line)}; a move is up, right, down or left"
        )
    return DIRECTION_BY_WORD[line]


def _body(snake: Snake) -> str:
    return " ".join([str(len(snake)), *(f"{row} {col}" for row, col in snake)])
