"""The native protocol: a position as plain text in, one word out."""

import reprlib
from dataclasses import dataclass

from snakeyard.bots.child import Child
from snakeyard.bots.forfeit import Forfeit
from snakeyard.bots.protocols.talk import Reply
from snakeyard.games.duel.line import write_position
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import DIRECTION_BY_WORD, Duel, Seat


@dataclass
class LineTalk:
    move_ms: int

    def request(self, duel: Duel, seat: Seat, *, fresh: bool) -> str:  # noqa: ARG002
        return write_position(duel, seat, self.move_ms)

    async def reply(self, child: Child) -> Reply:
        word = await child.read_line()
        if word not in DIRECTION_BY_WORD:
            detail = f"answered {reprlib.repr(word)}; a move is up, right, down or left"
            raise Forfeit(Reason.INVALID, detail)
        return Reply(DIRECTION_BY_WORD[word], stays=True)
