"""Accounts' best scores, and their ranklist."""

from datetime import datetime
from functools import partial

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from snakeyard.site.accounts.tables import UserRow
from snakeyard.site.arena.tables import ArenaScoreRow
from snakeyard.site.ranklist.paging import PAGE_SIZE, shared_ranks, window
from snakeyard.site.storage.schema import now

_LISTED = select(ArenaScoreRow, UserRow.name).join(UserRow).where(~UserRow.banned)


class ArenaStanding(BaseModel):
    rank: int
    """Equal scores share one."""
    id: int
    name: str
    score: int
    achieved_at: datetime


class ArenaStandings(BaseModel):
    items: list[ArenaStanding]
    page: int
    more: bool
    mine: ArenaStanding | None


def keep_best(session: Session, scores: dict[int, int]) -> None:
    """Storing the same again changes nothing. An account that has gone is passed over."""
    accounts = select(UserRow.id, ArenaScoreRow).outerjoin(ArenaScoreRow)
    accounts = accounts.where(UserRow.id.in_(scores), UserRow.name.is_not(None))
    for user_id, best in session.execute(accounts).all():
        if best is None:
            session.add(ArenaScoreRow(user_id=user_id, score=scores[user_id], achieved_at=now()))
        elif scores[user_id] > best.score:
            best.score, best.achieved_at = scores[user_id], now()


def page_of(session: Session, page: int, user_id: int | None) -> ArenaStandings:
    best_first = _LISTED.order_by(ArenaScoreRow.score.desc(), ArenaScoreRow.user_id.desc())
    found = session.execute(window(best_first, page)).all()
    ranks = shared_ranks([row.score for row, _ in found], page, partial(_rank, session))
    items = [_standing(ranks[row.score], row, name) for row, name in found[:PAGE_SIZE]]
    own = session.execute(_LISTED.where(ArenaScoreRow.user_id == user_id)).first()
    mine = _standing(_rank(session, own[0].score), *own) if own else None
    return ArenaStandings(items=items, page=page, more=len(found) > PAGE_SIZE, mine=mine)


def _rank(session: Session, score: int) -> int:
    ahead = _LISTED.where(ArenaScoreRow.score > score).subquery()
    return 1 + (session.scalar(select(func.count()).select_from(ahead)) or 0)


def _standing(rank: int, row: ArenaScoreRow, name: str | None) -> ArenaStanding:
    return ArenaStanding(
        rank=rank, id=row.user_id, name=name or "", score=row.score, achieved_at=row.achieved_at
    )
