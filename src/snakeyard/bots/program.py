"""One bot for one game. It runs only while its move is awaited."""

import asyncio
import re
from dataclasses import dataclass

from snakeyard.bots.build import Build
from snakeyard.bots.child import LOG_BYTES, Child
from snakeyard.bots.clock import MoveClock
from snakeyard.bots.forfeit import Forfeit
from snakeyard.bots.protocols.botzone import BotzoneTalk
from snakeyard.bots.protocols.kob import KobTalk
from snakeyard.bots.protocols.line import LineTalk
from snakeyard.bots.protocols.talk import Reply, Talk
from snakeyard.bots.source import Protocol
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import Direction, Duel, Seat

_OUT_OF_MEMORY = re.compile(
    r"^MemoryError\b|^InternalError: out of memory|std::bad_alloc|OutOfMemoryError(?!: unable)",
    re.MULTILINE,
)
_RESTARTS, _RESTART_S = 2, 1


@dataclass(frozen=True)
class TurnReport:
    """For the bot's owner alone."""

    turn: int
    request: str
    log: str
    used_ms: float


class Program:
    def __init__(self, build: Build, move_ms: int, *, background: bool = False) -> None:
        """A program in the background gets only the processor time that others leave."""
        self._background = background
        self._build = build
        self._move_ms = move_ms
        self._talk = _talk(build, move_ms)
        self._child: Child | None = None
        self.last_turn: TurnReport | None = None

    async def move(self, duel: Duel, seat: Seat) -> Direction:
        """Raises `Forfeit`, with the end of the turn's log in its detail."""
        for _ in range(_RESTARTS):
            try:
                return await self._ask(duel, seat)
            except OSError:  # Our fault, so it gets a fresh start.
                await asyncio.sleep(_RESTART_S)
        return await self._ask(duel, seat)

    async def close(self) -> None:
        child, self._child = self._child, None
        if child:
            await child.kill()

    async def _ask(self, duel: Duel, seat: Seat) -> Direction:
        fresh = self._child is None
        request = self._talk.request(duel, seat, fresh=fresh)
        child = self._child = self._child or await self._build.start(request)
        if fresh and self._background:
            child.tree.lower_priority()
        limit_ms = self._move_ms + fresh * self._build.startup_ms
        clock = MoveClock(child.tree, limit_ms, self._build.memory_mb)
        child.send(request + "\n")
        child.tree.resume()
        reply = Reply(Direction.UP, stays=False)
        try:
            reply = await clock.wait_for(self._talk.reply(child))
        except Forfeit as forfeit:
            raise self._explain(forfeit, child) from None
        finally:
            log = (child.take_log() + reply.log)[:LOG_BYTES].encode(errors="replace").decode()
            self.last_turn = TurnReport(duel.turns_played + 1, request, log, clock.used_ms)
            if not reply.stays:
                await self.close()
        if reply.stays:
            if fresh:
                child.tree.find_descendants()
                if self._background:
                    child.tree.lower_priority()
            child.tree.suspend()
        return reply.direction

    def _explain(self, forfeit: Forfeit, child: Child) -> Exception:
        confined = self._build.memory_mb is not None
        if confined and child.was_killed_from_outside:
            return InterruptedError(f"a bot's sandbox {child.describe_exit()}")
        reason, detail = forfeit.reason, forfeit.detail
        if reason is Reason.CRASH and _OUT_OF_MEMORY.search(child.last_words):
            reason, detail = Reason.MEMORY, "ran out of memory"
        return Forfeit(reason, f"{detail}\n{child.last_words}".strip())


def _talk(build: Build, move_ms: int) -> Talk:
    match build.protocol:
        case Protocol.NATIVE:
            return LineTalk(move_ms)
        case Protocol.KOB:
            return KobTalk(build.long_lived)
        case Protocol.BOTZONE:
            return BotzoneTalk(may_ask_to_stay=build.may_ask_to_stay)
