from dataclasses import dataclass
from typing import Self

from snakeyard.contest.ratings import PROVISIONAL_GAMES
from snakeyard.site.accounts.tables import UserRow


@dataclass(frozen=True)
class User:
    id: int
    name: str | None
    """None for a guest, who has no rating either."""
    rating: int | None
    provisional: bool
    is_admin: bool
    by_token: bool = False
    """Whether this is a program that the user has logged in, and not their own hands."""

    @classmethod
    def of(cls, row: UserRow) -> Self:
        return cls(row.id, row.name, row.rating, row.rated_games < PROVISIONAL_GAMES, row.is_admin)
