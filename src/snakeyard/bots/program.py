"""A program that lives for a whole game, and runs only while its move is awaited."""

from collections.abc import Sequence

from snakeyard.bots import line_protocol
from snakeyard.bots.child import Child
from snakeyard.bots.clock import STARTUP_MS, MoveClock
from snakeyard.bots.forfeit import Forfeit
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import Direction, Duel, Seat


class Program:
    def __init__(self, argv: Sequence[str], move_ms: int) -> None:
        self._argv = argv
        self._move_ms = move_ms
        self._child: Child | None = None

    async def move(self, duel: Duel, seat: Seat) -> Direction:
        """Raises `Forfeit`, with the turn's log in its detail."""
        first = self._child is None
        child = self._child = self._child or await self._start()
        clock = MoveClock(child.tree, self._move_ms + first * STARTUP_MS)
        child.send(line_protocol.request(duel, seat, self._move_ms))
        child.tree.resume()
        try:
            return line_protocol.parse_answer(await clock.wait_for(child.read_line()))
        except Forfeit as forfeit:
            raise Forfeit(forfeit.reason, f"{forfeit.detail}\n{child.take_log()}".strip()) from None
        finally:
            if first:
                child.tree.find_descendants()
            child.tree.suspend()
            child.take_log()

    async def close(self) -> None:
        if self._child:
            await self._child.kill()

    async def _start(self) -> Child:
        try:
            return await Child.start(self._argv)
        except OSError as error:
            raise Forfeit(Reason.CRASH, f"could not be started: {error.strerror}") from None
