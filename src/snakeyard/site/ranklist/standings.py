"""The ranklist, read from one index however many players there are."""

from collections.abc import Sequence

from pydantic import BaseModel
from sqlalchemy import ColumnElement, and_, func, select
from sqlalchemy.orm import Session

from snakeyard.contest.ratings import PROVISIONAL_GAMES
from snakeyard.site.accounts import names
from snakeyard.site.accounts.tables import UserRow

PAGE_SIZE = 20
_IN_GOOD_STANDING = UserRow.banned == False  # noqa: E712 - `NOT banned` would not use the index
_LISTED = and_(_IN_GOOD_STANDING, UserRow.rating >= -(2**31))


class Standing(BaseModel):
    rank: int
    """Equal ratings share one."""
    id: int
    name: str
    rating: int
    provisional: bool
    games: int


class Standings(BaseModel):
    items: list[Standing]
    page: int
    more: bool


def page_of(session: Session, page: int, search: str) -> Standings:
    ids = select(UserRow.id).where(_LISTED).order_by(UserRow.rating.desc(), UserRow.id.desc())
    if key := names.key(search):
        ids = ids.where(func.instr(UserRow.name_key, key) > 0)
    found = session.scalars(ids.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)).all()
    rows = session.scalars(select(UserRow).where(UserRow.id.in_(found[:PAGE_SIZE])))
    users = sorted(rows, key=lambda user: found.index(user.id))
    return Standings(items=ranked(session, users), page=page, more=len(found) > PAGE_SIZE)


def page_with(session: Session, user_id: int) -> Standings:
    rating = session.scalar(select(UserRow.rating).where(UserRow.id == user_id)) or 0
    ahead = _count(session, UserRow.rating > rating)
    ahead += _count(session, UserRow.rating == rating, UserRow.id > user_id)
    return page_of(session, ahead // PAGE_SIZE + 1, "")


def ranked(session: Session, users: Sequence[UserRow]) -> list[Standing]:
    """`users` are best first. Each rank counts on from the last, so the index is walked once."""
    standings = []
    rank, above = 1, 2**31 - 1
    for user in users:
        rating = user.rating or 0
        if rating != above:
            rank += _count(session, UserRow.rating > rating, UserRow.rating <= above)
            above = rating
        standings.append(
            Standing(
                rank=rank,
                id=user.id,
                name=user.name or "",
                rating=rating,
                provisional=user.rated_games < PROVISIONAL_GAMES,
                games=user.rated_games,
            )
        )
    return standings


def _count(session: Session, *conditions: ColumnElement[bool]) -> int:
    return session.scalar(select(func.count()).where(_IN_GOOD_STANDING, *conditions)) or 0
