"""Botzone Snake: JSON each way, on a board with no border that counts from 1 at seat 0's corner."""

import asyncio
import json
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from snakeyard.bots.child import Child
from snakeyard.bots.forfeit import Forfeit
from snakeyard.bots.protocols.talk import Reply
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import Board, Cell, Direction, Duel, Seat, other
from snakeyard.validation import explain

STAY = "BOTZONE_REQUEST_KEEP_RUNNING"
MAX_DATA_KB = 100
_FLIPPED = (2, 1, 0, 3)
"""Its x grows upward, so up and down trade places, both ways."""
_STALL_POLLS, _STALL_POLL_S = 6, 0.03


class _Move(BaseModel):
    direction: Annotated[int, Field(ge=0, le=3)]


class _Answer(BaseModel):
    response: _Move
    debug: Any = None
    data: Any = None
    globaldata: Any = None


class BotzoneTalk:
    def __init__(self, *, may_ask_to_stay: bool) -> None:
        self._may_stay = may_ask_to_stay
        self._fresh = True
        self._kept = {"data": "", "globaldata": ""}

    def request(self, duel: Duel, seat: Seat, *, fresh: bool) -> str:
        self._fresh = fresh
        mine, theirs = _directions(duel.moves[seat]), _directions(duel.moves[other(seat)])
        whole = {"requests": [_setting(duel.board, seat), *theirs], "responses": mine, **self._kept}
        return json.dumps(whole if fresh else theirs[-1], separators=(",", ":"))

    async def reply(self, child: Child) -> Reply:
        ending = asyncio.create_task(self._end_input(child))
        try:
            text, asked_to_stay = await child.read_until(f">>>{STAY}<<<".encode())
        finally:
            ending.cancel()
        try:
            return self._take(_parse(text, child), asked_to_stay=asked_to_stay)
        except RecursionError:
            raise Forfeit(Reason.INVALID, "answered with JSON that is nested too deeply") from None

    def _take(self, answer: _Answer, *, asked_to_stay: bool) -> Reply:
        if answer.globaldata is not None:
            self._kept["globaldata"] = _as_data(answer.globaldata)
        self._kept["data"] = _as_data(answer.data)
        direction = Direction(_FLIPPED[answer.response.direction])
        return Reply(direction, asked_to_stay and self._may_stay, _as_text(answer.debug))

    async def _end_input(self, child: Child) -> None:
        """Most programs read to the end of input, but one that stays needs it left open.

        Only the source hints at which this is. If it stalls, the hint was wrong.
        """
        if not self._fresh:
            return
        stalled = 0
        while self._may_stay and stalled < _STALL_POLLS:
            await asyncio.sleep(_STALL_POLL_S)
            stalled = 0 if child.tree.wants_a_core() else stalled + 1
        self._may_stay = False
        child.end_input()


def _parse(text: str, child: Child) -> _Answer:
    try:
        return _Answer.model_validate(json.JSONDecoder(strict=False).raw_decode(text.strip())[0])
    except ValidationError as error:
        fault = explain(error.errors())
    except ValueError:
        fault = "it is not JSON"
    if child.status:
        raise Forfeit(Reason.CRASH, f"{child.describe_exit()} without answering")
    raise Forfeit(Reason.INVALID, f"answered {text.strip()[:200]!r}: {fault}")


def _setting(board: Board, seat: Seat) -> dict[str, Any]:
    def place(cell: Cell) -> dict[str, int]:
        return {"x": board.rows - 1 - cell[0], "y": cell[1]}

    height, width = board.rows - 2, board.cols - 2
    inner = [place(c) for c in sorted(board.walls) if 1 <= c[0] <= height and 1 <= c[1] <= width]
    return {"width": width, "height": height, **place(board.starts[seat]), "obstacle": inner}


def _directions(digits: str) -> list[dict[str, int]]:
    return [{"direction": _FLIPPED[int(digit)]} for digit in digits]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _as_data(value: Any) -> str:
    if len(text := _as_text(value)) > MAX_DATA_KB * 1024:
        raise Forfeit(Reason.INVALID, f"asked to keep more than {MAX_DATA_KB} KB of data")
    return text
