"""Playing a tournament's games in the terminal."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rich.progress import Progress, TaskID

from snakeyard.cli.entries import Entry
from snakeyard.cli.hand_ins import legible
from snakeyard.cli.scorebook import Game, Scorebook
from snakeyard.cli.terminal import err
from snakeyard.contest.series import Series
from snakeyard.contest.tournament import estimate
from snakeyard.contest.tournament.pairing import Fixture, Score, score_of
from snakeyard.contest.tournament.schedule import Schedule
from snakeyard.games.duel.maps import BoardSpec
from snakeyard.games.duel.rules import safe_moves

_NOTICE_EVERY_S = 15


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
    _noticed_at_s: float = field(default_factory=time.monotonic)

    def announcement(self) -> str:
        rules, players = self.schedule.rules, len(self.entries)
        game_s = estimate.thinking_game_s(self.move_ms)
        longest = _span(estimate.duration_s(rules, players, game_s, self.jobs))
        plan = f"{players} players, {self.schedule.total_games} games, {self.jobs} at a time"
        if self.book.games:
            return f"{plan}. Resuming: {len(self.book.games)} have been played."
        return f"{plan}: up to about {longest} if every bot uses its whole {self.move_ms} ms."

    async def run(self, progress: Progress) -> None:
        bar = progress.add_task("Playing", total=self.schedule.total_games)
        while fixtures := self.schedule.call_games():
            self._total = self.schedule.total_games
            waiting = iter(fixtures)
            jobs = [
                asyncio.create_task(self._work(waiting, progress, bar)) for _ in range(self.jobs)
            ]
            try:
                await asyncio.gather(*jobs)
            finally:
                for job in jobs:
                    if not job.cancelling():
                        job.cancel()
                await asyncio.wait(jobs)

    async def _work(self, waiting: Iterator[Fixture], progress: Progress, bar: TaskID) -> None:
        for fixture in waiting:
            self.schedule.record(fixture, await self._score(fixture))
            self._done += 1
            progress.update(bar, completed=self._done, total=self._total)
            if progress.disable:
                self._tell_time_left()

    async def _score(self, fixture: Fixture) -> Score:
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
        self._report_faults(fixture, game)
        return score_of(game.replay.winner)

    def _report_faults(self, fixture: Fixture, game: Game) -> None:
        """A player's first failure is told in full, and the rest are counted."""
        for player, fault in zip(fixture.players, game.faults, strict=True):
            if fault is None:
                continue
            self.failures[player] += 1
            if self.failures[player] == 1:
                where = f"{' v '.join(game.replay.players)}, turn {len(game.replay.moves[0]) + 1}"
                story = "\n".join(map(legible, fault.splitlines()))
                err.print(f"{where}: {self.entries[player].name} {story}", style="yellow")

    def _tell_time_left(self) -> None:
        """For a log, which has no progress bar."""
        if time.monotonic() - self._noticed_at_s < _NOTICE_EVERY_S:
            return
        self._noticed_at_s = time.monotonic()
        left_s = estimate.time_left_s(self._total - self._done, self._ended_at_s)
        left = "" if left_s is None else f", about {_span(left_s)} left"
        err.print(f"{self._done} of {self._total} games{left}.")


def _span(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"
