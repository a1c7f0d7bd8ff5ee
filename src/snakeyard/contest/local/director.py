"""Playing a tournament's games, and keeping its scorebook."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Protocol

from snakeyard.ai.duel.house import INSTANT_BOTS
from snakeyard.contest.entrants import HouseEntrant
from snakeyard.contest.local.entries import Entry
from snakeyard.contest.local.hand_ins import legible
from snakeyard.contest.local.scorebook import Game, Scorebook
from snakeyard.contest.series import Series
from snakeyard.contest.tournament import estimate
from snakeyard.contest.tournament.pairing import Fixture, Score, score_of
from snakeyard.contest.tournament.schedule import Schedule
from snakeyard.games.duel.maps import BoardSpec
from snakeyard.games.duel.rules import safe_moves


class Audience(Protocol):
    def note_game(self, done: int, total: int, left_s: float | None) -> None:
        """`left_s` is by the pace of the games, once there is one."""

    def note_failure(self, story: str) -> None:
        """A player's first. The rest are only counted."""


@dataclass
class Director:
    """Bots run in processes of their own, so one event loop keeps every core busy."""

    entries: Sequence[Entry]
    schedule: Schedule
    book: Scorebook
    board: BoardSpec
    move_ms: int
    jobs: int
    failures: Counter[int] = field(default_factory=Counter)
    """By player, the games in which it timed out, crashed or gave no move."""
    _done: int = 0
    _total: int = 0
    _ended_at_s: list[float] = field(default_factory=list)

    def forecast_s(self) -> tuple[float, float]:
        """The whole tournament if the bots answer at once, and if they use all their time."""
        quick_s, slow_s = (
            estimate.duration_s(self.schedule.rules, len(self.entries), fmean(games_s), self.jobs)
            for games_s in zip(*map(self._game_s, self.entries), strict=True)
        )
        return quick_s, slow_s

    async def run(self, audience: Audience) -> None:
        while fixtures := self.schedule.call_games():
            self._total = self.schedule.total_games
            waiting = iter(fixtures)
            jobs = [asyncio.create_task(self._work(waiting, audience)) for _ in range(self.jobs)]
            try:
                await asyncio.gather(*jobs)
            finally:
                for job in jobs:
                    if not job.cancelling():
                        job.cancel()
                await asyncio.wait(jobs)

    def _game_s(self, entry: Entry) -> tuple[float, float]:
        """A quick game and a slow one, between two like this."""
        think_ms = self.move_ms
        match entry.entrant:
            case None:
                return 0, 0
            case HouseEntrant(bot=bot) if bot in INSTANT_BOTS:
                return estimate.INSTANT_GAME_S, estimate.INSTANT_GAME_S
            case HouseEntrant() as house:
                think_ms = min(think_ms, house.think_ms)
        return estimate.QUICK_GAME_S, max(estimate.QUICK_GAME_S, estimate.thinking_game_s(think_ms))

    async def _work(self, waiting: Iterator[Fixture], audience: Audience) -> None:
        for fixture in waiting:
            self.schedule.record(fixture, await self._score(fixture, audience))
            self._done += 1
            left_s = estimate.time_left_s(self._total - self._done, self._ended_at_s)
            audience.note_game(self._done, self._total, left_s)

    async def _score(self, fixture: Fixture, audience: Audience) -> Score:
        entries = [self.entries[player] for player in fixture.players]
        first, second = (entry.entrant for entry in entries)
        if not first or not second:
            return float(bool(first)), float(bool(second))
        if not (game := self.book.games.get((fixture.pairing, fixture.leg))):
            series = Series(first, second, self.board, fixture.seed, self.move_ms)
            replay, _, forfeits = await series.play_game_async(0)
            # A trapped bot had lost whatever it answered.
            faults = {
                seat: forfeit.detail
                for seat, forfeit in forfeits.items()
                if safe_moves(replay.duel, seat)
            }
            game = Game(
                pairing=fixture.pairing,
                leg=fixture.leg,
                replay=replay._replace(players=(entries[0].name, entries[1].name)).as_file(),
                faults=(faults.get(0), faults.get(1)),
            )
            self.book.add(game)
            self._ended_at_s.append(time.monotonic())
        self._count_faults(fixture, game, audience)
        return score_of(game.replay.winner)

    def _count_faults(self, fixture: Fixture, game: Game, audience: Audience) -> None:
        for player, fault in zip(fixture.players, game.faults, strict=True):
            if fault is None:
                continue
            self.failures[player] += 1
            if self.failures[player] == 1:
                where = f"{' v '.join(game.replay.players)}, turn {len(game.replay.moves[0]) + 1}"
                story = "\n".join(map(legible, fault.splitlines()))
                audience.note_failure(f"{where}: {self.entries[player].name} {story}")
