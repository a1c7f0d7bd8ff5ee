"""The native protocol: a position as plain text in, one word out."""

import reprlib
from dataclasses import dataclass

from snakeyard.bots.child import Child
from snakeyard.bots.forfeit import Forfeit
from snakeyard.bots.protocols.talk import Reply
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import DIRECTION_BY_WORD, Duel, Seat, Snake, other

_MARKS = str.maketrans("01", ".#")


@dataclass
class LineTalk:
    move_ms: int

    def request(self, duel: Duel, seat: Seat, *, fresh: bool) -> str:  # noqa: ARG002
        board = duel.board
        marks = board.map.translate(_MARKS)
        lines = [
            f"{duel.turns_played + 1} {board.rows} {board.cols} {self.move_ms}",
            *(marks[start : start + board.cols] for start in range(0, len(marks), board.cols)),
            _body(duel.snakes[seat]),
            _body(duel.snakes[other(seat)]),
        ]
        return "\n".join(lines)

    async def reply(self, child: Child) -> Reply:
        word = await child.read_line()
        if word not in DIRECTION_BY_WORD:
            detail = f"answered {reprlib.repr(word)}; a move is up, right, down or left"
            raise Forfeit(Reason.INVALID, detail)
        return Reply(DIRECTION_BY_WORD[word], stays=True)


def _body(snake: Snake) -> str:
    return " ".join([str(len(snake)), *(f"{row} {col}" for row, col in snake)])
