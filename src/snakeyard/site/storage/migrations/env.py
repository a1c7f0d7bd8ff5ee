"""Alembic's entry point. The caller owns the connection and its transaction."""

from typing import Literal

from alembic import context

from snakeyard.site.storage.schema import Moment, Table


def render(_kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration names no type of ours, so that it keeps working when they change."""
    return "sa.BigInteger()" if isinstance(item, Moment) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Table.metadata,
    render_as_batch=True,
    render_item=render,
)
context.run_migrations()
