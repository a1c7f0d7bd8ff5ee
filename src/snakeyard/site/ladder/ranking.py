"""The ladder as a list, with the house bots among the rest."""

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from snakeyard.contest.ladder import PROVISIONAL_UNCERTAINTY
from snakeyard.site.accounts.tables import UserRow
from snakeyard.site.duels.messages import PlayerView
from snakeyard.site.ladder.matching import LANDMARKS, Climber, standing
from snakeyard.site.ladder.tables import EntryRow, ResultRow
from snakeyard.site.workshop.tables import BotRow

PAGE_SIZE = 50
FIRST_PAIR = 2
_LISTED = EntryRow.games >= FIRST_PAIR


class BotStanding(BaseModel):
    rank: int
    name: str
    """A house bot's is `house:NAME`."""
    id: str | None
    """None for a house bot."""
    player: PlayerView
    rating: int
    uncertainty: int
    provisional: bool
    games: int


class BotStandings(BaseModel):
    items: list[BotStanding]
    page: int
    more: bool


def page_of(session: Session, page: int) -> BotStandings:
    first, last = (page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE
    # However the house bots fall, those on this page are among these.
    skipped = max(0, first - 1 - len(LANDMARKS))
    best_first = standing().where(_LISTED).order_by(EntryRow.mu.desc(), EntryRow.id)
    rows = session.scalars(best_first.offset(skipped).limit(last - skipped + 1))
    ranked = [
        (skipped + place + _landmarks_above(entry), Climber.of(entry), entry.games)
        for place, entry in enumerate(rows, start=1)
    ]
    for place, landmark in enumerate(reversed(LANDMARKS.values()), start=1):
        rank = place + _bots_above(session, landmark.skill.mu)
        games = session.scalar(select(func.count()).where(ResultRow.opponent == landmark.key))
        ranked.append((rank, landmark, games or 0))
    ranked.sort(key=lambda each: each[0])
    items = [_standing(*each) for each in ranked if first <= each[0] <= last]
    return BotStandings(items=items, page=page, more=ranked[-1][0] > last)


def standing_of(session: Session, entry: EntryRow) -> BotStanding | None:
    if not entry.standing or entry.games < FIRST_PAIR:
        return None
    rank = 1 + _bots_above(session, entry.mu) + _landmarks_above(entry)
    return _standing(rank, Climber.of(entry), entry.games)


def _bots_above(session: Session, mu: float) -> int:
    count = select(func.count()).select_from(EntryRow).join(BotRow).join(UserRow)
    above = EntryRow.standing == True, EntryRow.mu > mu, _LISTED, ~UserRow.banned  # noqa: E712
    return session.scalar(count.where(*above)) or 0


def _landmarks_above(entry: EntryRow) -> int:
    return sum(landmark.skill.mu >= entry.mu for landmark in LANDMARKS.values())


def _standing(rank: int, climber: Climber, games: int) -> BotStanding:
    who, skill = climber.who, climber.skill
    return BotStanding(
        rank=rank,
        name=who.name if climber.entry_id else who.label,
        id=str(climber.key) if climber.entry_id else None,
        player=PlayerView.of(who),
        rating=skill.rating,
        uncertainty=skill.uncertainty,
        provisional=skill.uncertainty > PROVISIONAL_UNCERTAINTY,
        games=games,
    )
