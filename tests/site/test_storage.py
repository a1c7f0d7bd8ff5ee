import asyncio

import pytest
from alembic import command
from sqlalchemy import func, select

import snakeyard.site.app  # noqa: F401 - importing the site declares every table
from snakeyard.site.accounts.store import create_guest
from snakeyard.site.accounts.tables import UserRow
from snakeyard.site.storage.database import open_database
from snakeyard.site.storage.upgrade import alembic_config


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path / "data") as database:
        yield database


def test_the_migrations_build_exactly_the_declared_tables(database):
    asyncio.run(database.read(lambda session: command.check(alembic_config(session.connection()))))


def test_work_that_fails_changes_nothing(database):
    def fail_half_way(session):
        create_guest(session)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        asyncio.run(database.write(fail_half_way))
    count = asyncio.run(
        database.read(lambda session: session.scalar(select(func.count(UserRow.id))))
    )
    assert count == 0


@pytest.mark.usefixtures("database")
def test_only_the_operator_can_read_the_data(tmp_path):
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}
