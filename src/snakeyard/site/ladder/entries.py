"""Coming on to the ladder, and going off it."""

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from snakeyard.contest import ladder
from snakeyard.site.ladder.tables import EntryRow, Trial
from snakeyard.site.queue.orders import Kind
from snakeyard.site.queue.store import withdraw
from snakeyard.site.workshop.models import Fault
from snakeyard.site.workshop.tables import BotRow, VersionRow

TRIAL_NUMBER = 0
"""Among an entry's games on the queue. Its pairs are numbered by its version."""


class Setback(BaseModel):
    """For the bot's owner alone."""

    version: int
    game_id: str
    fault: Fault


def entry_of(session: Session, bot_id: str | None) -> EntryRow | None:
    return session.scalar(select(EntryRow).where(EntryRow.bot_id == bot_id))


def apply(session: Session, bot: BotRow) -> None:
    """Have its latest version tried. The version that stands on the ladder stays meanwhile."""
    entry = entry_of(session, bot.id) or EntryRow(bot=bot)
    entry.trial = Trial.DUE
    session.add(entry)


def leave(session: Session, bot: BotRow) -> None:
    """A pair that has been dealt is still played and counted, so that nobody can dodge a loss."""
    if entry := entry_of(session, bot.id):
        entry.standing, entry.trial, entry.setback = False, None, None
        withdraw(session, Kind.LADDER, entry.id, TRIAL_NUMBER)


def forget(session: Session, bot: BotRow) -> None:
    if entry_id := session.scalar(select(EntryRow.id).where(EntryRow.bot_id == bot.id)):
        withdraw(session, Kind.LADDER, entry_id)


def admit(session: Session, entry: EntryRow, version: int) -> None:
    if entry.benched or version != entry.version:
        entry.failures = 0
    if version != entry.version:
        entry.version, entry.games_of_version, entry.settled = version, 0, False
        entry.language = session.get_one(VersionRow, (entry.bot_id, version)).language
        entry.mu, entry.sigma = ladder.for_new_version(entry.skill)
    entry.trial, entry.standing, entry.benched, entry.setback = Trial.PASSED, True, False, None


def turn_down(entry: EntryRow, setback: Setback) -> None:
    entry.trial, entry.benched, entry.setback = Trial.FAILED, False, setback.model_dump(mode="json")


def bench(entry: EntryRow, setback: Setback) -> None:
    entry.standing, entry.benched = False, True
    entry.setback = setback.model_dump(mode="json")
