"""Tournaments as their pages show them. Each function is a unit of work, or part of one."""

from collections.abc import Sequence
from statistics import fmean

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from snakeyard.ai.duel.house import INSTANT_BOTS
from snakeyard.contest.house_players import THINK_MS
from snakeyard.contest.tournament import estimate
from snakeyard.site.queue import crew
from snakeyard.site.tournaments import course, entries, roster, store
from snakeyard.site.tournaments.models import (
    Entry,
    Failure,
    Player,
    Receipt,
    Register,
    Summary,
    Tournament,
)
from snakeyard.site.tournaments.tables import (
    EntryRow,
    FailureRow,
    GameRow,
    State,
    SubmissionRow,
    TournamentRow,
    Verdict,
)

_LISTED = 200


def mine(session: Session, user_id: int) -> list[Summary]:
    joined = set(session.scalars(select(EntryRow.tournament_id).filter_by(user_id=user_id)))
    theirs = (TournamentRow.organiser_id == user_id) | TournamentRow.id.in_(joined)
    query = select(TournamentRow).where(theirs).order_by(TournamentRow.id.desc()).limit(_LISTED)
    return [_summary(row, user_id, joined=row.id in joined) for row in session.scalars(query)]


def invitation(session: Session, code: str, user_id: int) -> Summary:
    row = store.by_code(session, code)
    return _summary(row, user_id, joined=bool(store.entry_of(session, row, user_id)))


def show(session: Session, public_id: str, user_id: int | None) -> Tournament:
    row = store.find(session, public_id)
    members = store.entries_of(session, row)
    own = next((entry for entry in members if entry.user_id == user_id), None)
    accepted = [each for entry in members if (each := entry.submission(Verdict.ACCEPTED))]
    names = {entry.id: entry.user.name for entry in members}
    players = [
        Player(
            username=names.get(player.entry_id or 0),
            house=player.house,
            mine=own is not None and player.entry_id == own.id,
        )
        for player in course.players_of(session, row)
    ]
    size = len(players) or len(accepted) + len(row.house)
    counts = select(func.count(GameRow.played_at), func.count().filter(GameRow.leg >= row.games))
    played, tie_breaks = session.execute(counts.where(GameRow.tournament_id == row.id)).one()
    total = row.rules.total_games(size) + tie_breaks
    summary = _summary(row, user_id, joined=bool(own))
    return Tournament(
        **dict(summary),
        code=row.code if summary.organising else None,
        entry=entry_views(session, [own])[0] if own else None,
        members=len(members),
        entered=len(accepted),
        rounds=row.rules.rounds(size),
        total_games=total,
        played=played,
        seconds_left=_seconds_left(session, row, accepted, total - played),
        players=players,
    )


def register(session: Session, public_id: str, user_id: int) -> Register:
    row = store.organised(session, public_id, user_id)
    views = entry_views(session, store.entries_of(session, row))
    views.sort(key=lambda entry: entry.student_number)
    return Register(
        entries=views, roster=row.roster, not_joined=roster.not_joined(row.roster, views)
    )


def entry_views(session: Session, rows: Sequence[EntryRow]) -> list[Entry]:
    counts = select(FailureRow.entry_id, func.count()).group_by(FailureRow.entry_id)
    counts = counts.where(FailureRow.entry_id.in_([row.id for row in rows]))
    failures = {entry_id: count for entry_id, count in session.execute(counts)}  # noqa: C416
    return [
        Entry(
            id=row.id,
            username=row.user.name or "",
            real_name=row.real_name,
            student_number=row.student_number,
            accepted=_receipt(row.submission(Verdict.ACCEPTED)),
            attempt=_receipt(row.submission(Verdict.TRYING, Verdict.REFUSED)),
            failures=failures.get(row.id, 0),
        )
        for row in rows
    ]


def failures(session: Session, public_id: str, entry_id: int, user_id: int) -> list[Failure]:
    entry = entries.reachable(session, store.find(session, public_id), entry_id, user_id)
    return failures_of(session, entry.id)


def failures_of(session: Session, entry_id: int) -> list[Failure]:
    logged = select(FailureRow).where(
        FailureRow.entry_id == entry_id, FailureRow.fault.is_not(None)
    )
    return [
        Failure.model_validate(row, from_attributes=True)
        for row in session.scalars(logged.order_by(FailureRow.id))
    ]


def _summary(row: TournamentRow, user_id: int | None, *, joined: bool) -> Summary:
    organiser = row.organiser
    return Summary(
        id=row.public_id,
        name=row.name,
        organiser=organiser.name if organiser and not organiser.banned else None,
        organising=user_id is not None and row.organiser_id == user_id,
        joined=joined,
        state=row.state_now,
        deadline=row.deadline,
        starts_itself=row.starts_itself,
        asks_identity=row.asks_identity,
        format=row.format,
        games=row.games,
        swiss_rounds=row.swiss_rounds,
        house=row.house,
        board=row.board,
        move_ms=row.move_ms,
    )


def _receipt(row: SubmissionRow | None) -> Receipt | None:
    return Receipt.model_validate(row, from_attributes=True) if row else None


def _seconds_left(
    session: Session, row: TournamentRow, accepted: Sequence[SubmissionRow], games_left: int
) -> float | None:
    """By the pace of its games, and until there is one, by how long the trials took."""
    if row.state is State.FINISHED or not games_left:
        return 0
    if not (cores := crew.cores(session)):
        return None
    ends = select(GameRow.played_at).where(GameRow.tournament_id == row.id)
    ends = ends.where(GameRow.played_at.is_not(None)).order_by(GameRow.played_at.desc())
    ended_at_s = [at.timestamp() for at in session.scalars(ends.limit(estimate.PACE_GAMES)) if at]
    if (left_s := estimate.time_left_s(games_left, ended_at_s[::-1])) is not None:
        return left_s
    searching_s = estimate.thinking_game_s(min(THINK_MS, row.move_ms))
    costs_s = [submission.took_s or 0 for submission in accepted]
    costs_s += [0 if name in INSTANT_BOTS else searching_s for name in row.house]
    if not (games := row.rules.total_games(len(costs_s))):
        return 0
    return estimate.duration_s(row.rules, len(costs_s), fmean(costs_s), cores) * games_left / games
