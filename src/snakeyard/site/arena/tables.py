from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from snakeyard.site.accounts.tables import UserRow
from snakeyard.site.storage.schema import Table


class ArenaScoreRow(Table):
    """An account's best."""

    __tablename__ = "arena_scores"

    user_id: Mapped[int] = mapped_column(
        ForeignKey(UserRow.id, ondelete="CASCADE"), primary_key=True
    )
    score: Mapped[int] = mapped_column(index=True)
    achieved_at: Mapped[datetime]
