"""What bots said in their games, kept for their owners."""

from dataclasses import replace

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from snakeyard.bots.program import TurnReport
from snakeyard.site.duels.tables import DuelRow, Status
from snakeyard.site.workshop.models import BotLog
from snakeyard.site.workshop.tables import BotRow, LogRow

_TRANSCRIPT_CHARACTERS = 500_000
_LISTED_KEPT, _UNLISTED_KEPT = 50, 20


class Transcript:
    """Once it is long, a game's later turns keep only their times."""

    def __init__(self) -> None:
        self.turns: list[TurnReport] = []
        self._room_left = _TRANSCRIPT_CHARACTERS

    def add(self, report: TurnReport | None) -> None:
        if report:
            self._room_left -= len(report.request) + len(report.log)
            self.turns.append(
                report if self._room_left > 0 else replace(report, request="", log="")
            )


def keep_log(
    session: Session, game_key: int, bot_id: str, log: BotLog, *, listed: bool = True
) -> None:
    """A bot keeps its latest logs only. Those of queued games do not push out the others."""
    if not session.get(BotRow, bot_id):
        return
    session.merge(LogRow(duel_id=game_key, seat=log.seat, bot_id=bot_id, log=log.model_dump()))
    alike = DuelRow.status != Status.UNLISTED if listed else DuelRow.status == Status.UNLISTED
    games = select(LogRow.duel_id).join(DuelRow).where(LogRow.bot_id == bot_id, alike)
    old = games.order_by(LogRow.duel_id.desc()).offset(_LISTED_KEPT if listed else _UNLISTED_KEPT)
    session.execute(delete(LogRow).where(LogRow.bot_id == bot_id, LogRow.duel_id.in_(old)))


def logs_in(session: Session, game_id: str, owner_id: int) -> list[BotLog]:
    query = select(LogRow.log).join(BotRow).join(DuelRow).order_by(LogRow.seat)
    found = session.scalars(query.where(DuelRow.public_id == game_id, BotRow.owner_id == owner_id))
    return [BotLog.model_validate(log) for log in found]
