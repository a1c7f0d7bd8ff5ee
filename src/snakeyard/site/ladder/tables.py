from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from snakeyard.bots.source import Language
from snakeyard.contest.ladder import NEWCOMER
from snakeyard.contest.ratings import Skill
from snakeyard.site.duels.tables import DuelRow, Outcome
from snakeyard.site.storage.schema import Table, now
from snakeyard.site.workshop.tables import BotRow


class Cause(StrEnum):
    """Of a loss. A bot that had no safe move left was trapped, whatever it then did."""

    TRAPPED = "trapped"
    BLUNDER = "blunder"
    TIMEOUT = "timeout"
    CRASH = "crash"
    MEMORY = "memory"
    INVALID = "invalid"


class Trial(StrEnum):
    DUE = "due"
    QUEUED = "queued"
    PASSED = "passed"
    FAILED = "failed"


class EntryRow(Table):
    """A bot's place on the ladder. It keeps its rating while it is benched or withdrawn."""

    __tablename__ = "ladder_entries"
    __table_args__ = (
        Index(None, "standing", "mu"),
        Index(None, "standing", "settled", "sigma"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    bot_id: Mapped[str] = mapped_column(ForeignKey(BotRow.id, ondelete="CASCADE"), unique=True)
    trial: Mapped[Trial | None] = mapped_column(index=True)
    """Of the bot's latest version. None while its owner keeps it off."""
    standing: Mapped[bool] = mapped_column(default=False)
    benched: Mapped[bool] = mapped_column(default=False)
    setback: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    """The fault that failed its trial or benched it."""

    version: Mapped[int] = mapped_column(default=0)
    """The latest to have passed, if any."""
    language: Mapped[Language | None]
    mu: Mapped[float] = mapped_column(default=NEWCOMER.mu)
    sigma: Mapped[float] = mapped_column(default=NEWCOMER.sigma)
    settled: Mapped[bool] = mapped_column(default=False)
    games: Mapped[int] = mapped_column(default=0)
    games_of_version: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)

    bot: Mapped[BotRow] = relationship(lazy="joined", innerjoin=True)

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class ResultRow(Table):
    """One bot's side of a ladder game. The game is kept for as long as it has one of these."""

    __tablename__ = "ladder_results"
    __table_args__ = (Index(None, "entry_id", "duel_id"),)

    duel_id: Mapped[int] = mapped_column(
        ForeignKey(DuelRow.id, ondelete="CASCADE"), primary_key=True
    )
    seat: Mapped[int] = mapped_column(primary_key=True)
    entry_id: Mapped[int | None] = mapped_column(ForeignKey(EntryRow.id, ondelete="SET NULL"))
    version: Mapped[int]
    opponent: Mapped[str] = mapped_column(index=True)
    """A bot's id, or a house bot's name."""
    opponent_version: Mapped[int]
    outcome: Mapped[Outcome]
    cause: Mapped[Cause | None]
    rating: Mapped[int]
    """After the game."""
    played_at: Mapped[datetime] = mapped_column(default=now)
