"""A tournament's games on disk, each written as it ends, so that a run can be resumed."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from platformdirs import user_state_path
from pydantic import BaseModel, ValidationError

from snakeyard.contest.series import seed_or_random
from snakeyard.errors import InputError
from snakeyard.games.duel.replay import ReplayFile

_KEPT_DAYS = 30


class Heading(BaseModel):
    seed: int


class Game(BaseModel):
    pairing: int
    leg: int
    replay: ReplayFile
    faults: tuple[str | None, str | None]
    """By seat."""


class Scorebook:
    """A heading, then a game a line."""

    def __init__(self, file: BinaryIO, seed: int | None) -> None:
        self._file = file
        self.seed = seed_or_random(seed)
        self.games: dict[tuple[int, int], Game] = {}
        if not self._read():
            self._write(Heading(seed=self.seed))

    def add(self, game: Game) -> None:
        self._write(game)
        self.games[game.pairing, game.leg] = game

    def _read(self) -> int:
        """Returns how many bytes are sound. A line that was cut short goes, with all after it."""
        self._file.seek(0)
        sound = 0
        with suppress(ValidationError):
            for line in self._file:
                if not line.endswith(b"\n"):
                    break
                if sound:
                    game = Game.model_validate_json(line)
                    self.games[game.pairing, game.leg] = game
                else:
                    self.seed = Heading.model_validate_json(line).seed
                sound += len(line)
        self._file.seek(sound)
        self._file.truncate()
        return sound

    def _write(self, line: BaseModel) -> None:
        self._file.write(line.model_dump_json().encode() + b"\n")
        self._file.flush()


@contextmanager
def open_scorebook(
    terms: object, seed: int | None, on_wait: Callable[[], None], *, reuse: bool
) -> Iterator[Scorebook]:
    """The unfinished book of exactly these terms, or else a new one; or the last finished one.

    It counts as finished once the block ends without an error. `on_wait` is called if another
    process has it open, before waiting for that to end.
    """
    key = hashlib.sha256(ascii((version("snakeyard"), terms, seed)).encode()).hexdigest()[:32]
    folder = user_state_path("snakeyard", appauthor=False) / "tournaments"
    unfinished, finished = folder / f"{key}.part", folder / f"{key}.jsonl"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _forget_old(folder)
        with _alone(folder / f"{key}.lock", on_wait):
            if reuse and not finished.exists():
                raise InputError("--reuse: no tournament of these players and terms has finished")
            path = finished if reuse else unfinished
            with path.open("a+b") as file:
                yield Scorebook(file, seed)
            path.replace(finished)
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror or error}") from None


@contextmanager
def _alone(path: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        path.touch()
        yield
    finally:
        lock.release()


def _forget_old(folder: Path) -> None:
    for path in folder.iterdir():
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > _KEPT_DAYS * 24 * 3600:
                path.unlink()
