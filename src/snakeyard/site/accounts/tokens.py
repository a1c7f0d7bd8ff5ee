"""Random tokens that stand for a user. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from snakeyard.site.accounts.tables import Purpose, TokenRow, UserRow
from snakeyard.site.accounts.user import User
from snakeyard.site.storage.schema import now

LIFETIMES = {
    Purpose.SESSION: timedelta(days=90),
    Purpose.TERMINAL: timedelta(days=365),
    Purpose.RESET: timedelta(hours=24),
    Purpose.DEVICE: timedelta(days=365),
}

# Built once: nearly every request asks it.
_HOLDER = (
    select(UserRow)
    .join(TokenRow)
    .where(TokenRow.token_hash == bindparam("digest"), TokenRow.purpose == bindparam("purpose"))
    .where(TokenRow.expires_at > bindparam("now"), ~UserRow.banned)
)


def issue(
    session: Session, user_id: int, purpose: Purpose = Purpose.SESSION, label: str = ""
) -> str:
    token = secrets.token_urlsafe(32)
    expires_at = now() + LIFETIMES[purpose]
    session.add(
        TokenRow(
            token_hash=digest(token),
            purpose=purpose,
            label=label,
            user_id=user_id,
            expires_at=expires_at,
        )
    )
    return token


def holder(session: Session, token: str, purpose: Purpose = Purpose.SESSION) -> User | None:
    row = session.scalar(_HOLDER, {"digest": digest(token), "purpose": purpose, "now": now()})
    return replace(User.of(row), by_token=purpose is Purpose.TERMINAL) if row else None


def revoke(session: Session, token: str) -> None:
    session.execute(delete(TokenRow).where(TokenRow.token_hash == digest(token)))


def revoke_all(session: Session, user_id: int) -> None:
    session.execute(delete(TokenRow).where(TokenRow.user_id == user_id))


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
