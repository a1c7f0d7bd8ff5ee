"""Bringing a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine

from snakeyard.errors import InputError


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    scripts = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def upgrade(engine: Engine) -> None:
    """All the migrations that are due, or none of them."""
    with engine.connect() as connection:
        # SQLite changes a table by copying and dropping it, and the drop would cascade.
        connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        try:
            with connection.begin():
                command.upgrade(alembic_config(connection), "head")
        except CommandError as error:
            raise InputError(
                f"{engine.url.database} was written by a newer Snakeyard; upgrade to open it"
            ) from error
        finally:
            connection.invalidate()
