"""Random tokens that stand for a user. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from snakeyard.site.accounts.tables import SessionRow, UserRow
from snakeyard.site.storage.schema import now

LIFETIME = timedelta(days=90)


@dataclass(frozen=True)
class User:
    id: int


def create_guest(session: Session) -> tuple[User, str]:
    """A new guest, and its token."""
    row = UserRow()
    session.add(row)
    session.flush()
    token = secrets.token_urlsafe(32)
    session.add(SessionRow(token_hash=_hash(token), user_id=row.id, expires_at=now() + LIFETIME))
    return User(row.id), token


def find_user(session: Session, token: str) -> User | None:
    user_id = session.scalar(
        select(SessionRow.user_id).where(
            SessionRow.token_hash == _hash(token), SessionRow.expires_at > now()
        )
    )
    return None if user_id is None else User(user_id)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
