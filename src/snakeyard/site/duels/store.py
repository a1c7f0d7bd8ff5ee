"""Duels in the database. Each function is one unit of work."""

import secrets
from dataclasses import asdict
from random import Random

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from snakeyard.games.duel.maps import BoardSpec, from_map, generate
from snakeyard.games.duel.replay import Result
from snakeyard.games.duel.rules import SEATS, Duel, begin, play_out
from snakeyard.site.duels.game import Contestant, Game, HouseBot, Person, Terms
from snakeyard.site.duels.tables import DuelRow, SeatRow, Status


def create(session: Session, terms: Terms) -> Game:
    board = generate(terms.board, Random(terms.seed))
    row = DuelRow(
        public_id=secrets.token_hex(8),
        host_id=terms.host_id,
        spec=asdict(terms.board),
        seed=terms.seed,
        map=board.map,
        seats=[
            SeatRow(
                seat=seat,
                user_id=who.user_id if isinstance(who, Person) else None,
                house=who.name if isinstance(who, HouseBot) else None,
                earlier_wins=terms.earlier_wins[seat],
            )
            for seat, who in enumerate(terms.contestants)
        ],
    )
    session.add(row)
    session.flush()
    return Game(row.id, row.public_id, terms, begin(board))


def save_turns(session: Session, duels: dict[int, Duel]) -> None:
    session.connection().execute(
        update(DuelRow).where(DuelRow.id == bindparam("key")),
        [{"key": key, "moves_0": d.moves[0], "moves_1": d.moves[1]} for key, d in duels.items()],
    )


def finish(session: Session, game: Game, duel: Duel, result: Result) -> None:
    session.execute(
        update(DuelRow)
        .where(DuelRow.id == game.key, DuelRow.status == Status.LIVE)
        .values(
            status=Status.FINISHED,
            moves_0=duel.moves[0],
            moves_1=duel.moves[1],
            winner=result.winner,
            reason=result.reason,
        )
    )


def find(session: Session, public_id: str) -> Game | None:
    row = session.scalar(select(DuelRow).where(DuelRow.public_id == public_id))
    return _game(row) if row else None


def unfinished(session: Session) -> list[Game]:
    rows = session.scalars(select(DuelRow).where(DuelRow.status == Status.LIVE))
    return [_game(row) for row in rows]


def _game(row: DuelRow) -> Game:
    spec = BoardSpec(**row.spec)
    first, second = row.seats
    terms = Terms(
        row.host_id,
        (_contestant(first), _contestant(second)),
        spec,
        row.seed,
        (first.earlier_wins, second.earlier_wins),
    )
    board = from_map(spec.rows, spec.cols, row.map, spec.starts)
    winner = None if row.winner is None else SEATS[row.winner]
    result = Result(winner, row.reason) if row.reason else None
    return Game(row.id, row.public_id, terms, play_out(board, (row.moves_0, row.moves_1)), result)


def _contestant(row: SeatRow) -> Contestant:
    return HouseBot(row.house) if row.house else Person(row.user_id)
