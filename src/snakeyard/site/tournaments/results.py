"""Standings, pairings and games. They name players by number, so everybody gets the same."""

import time
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import select
from sqlalchemy.orm import Session

from snakeyard.site.tournaments import course, store
from snakeyard.site.tournaments.models import PairingView, TournamentGame, TournamentResults
from snakeyard.site.tournaments.tables import GameRow, TournamentRow, TournamentState

_CACHE_BYTES = 8 * 2**20
_REST_TO_WORK = 20


class _Kept(NamedTuple):
    stamp: tuple[TournamentState, int]
    good_until_s: float
    json: str


_kept: LRUCache[str, _Kept] = LRUCache(_CACHE_BYTES, lambda kept: len(kept.json))
_working = Lock()


def results_json(session: Session, public_id: str) -> str:
    """A whole class watches at once, so the tables are worked out once for all of them.

    While games are being played, that work gets a twentieth of a core at most.
    """
    row = store.find(session, public_id)
    stamp = row.state, course.games_played(session, row)
    with _working:
        kept, began_s = _kept.get(public_id), time.monotonic()
        resting = kept and kept.stamp[0] is row.state and began_s < kept.good_until_s
        if not kept or not (resting or kept.stamp == stamp):
            began_cpu_s = time.thread_time()
            json = _results(session, row).model_dump_json()
            rest_s = _REST_TO_WORK * (time.thread_time() - began_cpu_s)
            kept = _Kept(stamp, began_s + rest_s, json)
            if len(json) <= _CACHE_BYTES:
                _kept[public_id] = kept
        return kept.json


def games(session: Session, public_id: str, pairing: int | None) -> list[TournamentGame]:
    """Those that have been played, of one pairing or of all."""
    row = store.find(session, public_id)
    query = select(GameRow).where(GameRow.tournament_id == row.id, GameRow.played_at.is_not(None))
    if pairing is not None:
        query = query.where(GameRow.pairing == pairing)
    return [
        TournamentGame.model_validate(game, from_attributes=True)
        for game in session.scalars(query.order_by(GameRow.pairing, GameRow.leg))
    ]


def _results(session: Session, row: TournamentRow) -> TournamentResults:
    schedule = course.schedule_of(session, row)
    pairings = [
        PairingView(
            round=pairing.round,
            first=pairing.first,
            second=pairing.second,
            points=pairing.points,
            played=len(pairing.played),
            goes_through=schedule.goes_through(pairing),
        )
        for pairing in schedule.pairings
    ]
    played = sum(pairing.played for pairing in pairings)
    return TournamentResults(played=played, standings=schedule.standings(), pairings=pairings)
