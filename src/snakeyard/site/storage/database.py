"""SQLite in the data folder, used from the event loop without ever blocking it.

A unit of work is a plain function of a `Session`, run whole on a thread. An async driver would
cross between threads several times for each statement, and keep the write lock all the while.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated, Concatenate, ParamSpec, TypeVar

import structlog
from pydantic import SecretStr
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.orm import Session

from snakeyard.errors import InputError
from snakeyard.site.pools import Pool
from snakeyard.site.refusals import Refusal
from snakeyard.site.services import provided
from snakeyard.site.storage.folder import using
from snakeyard.site.storage.upgrade import upgrade

log = structlog.get_logger()

FILE_NAME = "snakeyard.sqlite3"
_PRAGMAS = (
    "journal_mode = WAL",
    # A commit survives the death of the process. Waiting for the disk as well would hold up
    # every live game, to save only the last moments before a power cut.
    "synchronous = NORMAL",
    "foreign_keys = ON",
    "cache_size = -16000",
)

Args = ParamSpec("Args")
Value = TypeVar("Value")


class Database:
    def __init__(self, engine: Engine) -> None:
        self._reading = engine
        self._writing = engine.execution_options(writes=True)
        self._readers = Pool("read", threads=2, most_waiting=4096)
        self._writer = Pool("write", threads=1, most_waiting=4096)

    async def read(
        self,
        work: Callable[Concatenate[Session, Args], Value],
        *args: Args.args,
        **kwargs: Args.kwargs,
    ) -> Value:
        """Run `work` on one consistent snapshot."""
        return await self._readers.run(_transact, self._reading, lambda s: work(s, *args, **kwargs))

    async def write(
        self,
        work: Callable[Concatenate[Session, Args], Value],
        *args: Args.args,
        **kwargs: Args.kwargs,
    ) -> Value:
        """Run `work` in one transaction, after the writes before it."""
        return await self._writer.run(_transact, self._writing, lambda s: work(s, *args, **kwargs))

    def writing(self) -> AbstractContextManager[Session]:
        """A transaction on the calling thread, for a command that has no event loop."""
        return _transaction(self._writing)

    def close(self) -> None:
        self._readers.close()
        self._writer.close()
        self._reading.dispose()


TheDatabase = Annotated[Database, provided(Database)]


@contextmanager
def open_database(folder: Path, url: SecretStr | None = None) -> Iterator[Database]:
    """Create the database if need be, and bring it up to date."""
    if url:
        raise NotImplementedError
    path = folder / FILE_NAME
    with using(folder):
        path.touch(mode=0o600)
    engine = _sqlite_engine(path)
    try:
        upgrade(engine.execution_options(writes=True))
    except DatabaseError as error:
        raise InputError(f"cannot use {path}: {error.orig}") from None
    database = Database(engine)
    try:
        yield database
    finally:
        database.close()


def _transact(engine: Engine, work: Callable[[Session], Value]) -> Value:
    with _transaction(engine) as session:
        return work(session)


@contextmanager
def _transaction(engine: Engine) -> Iterator[Session]:
    try:
        with Session(engine, expire_on_commit=False) as session, session.begin():
            yield session
    except OperationalError as error:
        cause = str(error.orig)
        log.error("the database cannot be used; is its disk full or read-only?", cause=cause)
        detail = f"the server cannot use its database ({cause}); nothing was changed"
        raise Refusal(503, "storage", detail, cause=cause) from error


def _sqlite_engine(path: Path) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # The driver's own transactions would leave out reads and changes of schema.
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer that took its lock late would fail, not wait, behind another process.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
