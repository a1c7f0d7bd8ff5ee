"""What a worker does with a game's id, whether it is part of the site or a process of its own."""

import asyncio
from collections.abc import Sequence

import structlog

from snakeyard import machine
from snakeyard.ai.duel.house import INSTANT_BOTS
from snakeyard.bots.source import Source
from snakeyard.errors import InputError
from snakeyard.site import precompile
from snakeyard.site.duels.game import HouseBot, UserBot
from snakeyard.site.queue import reports
from snakeyard.site.queue.orders import Order
from snakeyard.site.queue.playing import Stint, play
from snakeyard.site.queue.reports import Report
from snakeyard.site.refusals import Refusal
from snakeyard.site.storage.database import Database
from snakeyard.site.workshop.runners import Booking, Runners

log = structlog.get_logger()


class Worker:
    def __init__(self, database: Database, runners: Runners, cores: int | None) -> None:
        """By default it has every core, where the memory holds two bots for each."""
        self.cores = min(machine.cores(), runners.count // 2) if cores is None else cores
        self._database = database
        self._runners = runners
        self._free_cores = asyncio.Semaphore(self.cores)

    async def work(self, game: int, worker_id: int) -> None:
        """Play the game and hand it in, or else give it back to be played again."""
        report, failed = None, False
        try:
            if job := await self._database.read(reports.collect, game, worker_id):
                report = await self._play(*job)
        except Refusal:  # The database has logged why.
            failed = True
        except InputError as error:
            log.warning("a queued game cannot be played here", game=game, cause=str(error))
            failed = True
        except Exception:
            log.exception("a queued game could not be played, and will be tried again", game=game)
            failed = True
        insist = self._database.insist
        if report:
            await insist(reports.hand_in, game, worker_id, report)
        else:
            await insist(reports.give_back, game, worker_id, failed=failed)

    async def _play(self, order: Order, sources: Sequence[Source | None]) -> Report | None:
        """None if a live game needed its runners."""
        stint = Stint(self._free_cores, self._runners.cores)

        async def booked_and_played() -> Report:
            if any(_searches(side.who) for side in order.sides):
                await precompile.finished()  # Not later, when it would be holding a core.
            if booking.bots:
                self._runners.book(booking)
                await booking.granted.wait()
            return await play(order, sources, self._runners.sandbox, stint)

        playing = asyncio.create_task(booked_and_played())
        booking = Booking(None, sum(map(bool, sources)), give_way=playing.cancel)
        try:
            return await playing
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            return None
        finally:
            stint.end()
            self._runners.release(booking)


def _searches(who: HouseBot | UserBot) -> bool:
    return isinstance(who, HouseBot) and who.name not in INSTANT_BOTS
