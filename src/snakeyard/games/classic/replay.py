"""How a run is written to a file."""

from typing import Literal

from pydantic import BaseModel

from snakeyard.games.classic.grid import Cell
from snakeyard.games.classic.rules import Run

FORMAT: Literal[1] = 1


class ClassicReplayFile(BaseModel):
    """One run of classic snake as a replay file holds it."""

    format: Literal[1]
    game: Literal["classic"]
    rows: int
    cols: int
    step_ms: int
    body_kills: bool
    start: list[Cell]
    foods: list[Cell]
    moves: str


def as_file(run: Run) -> ClassicReplayFile:
    settings = run.settings
    return ClassicReplayFile(
        format=FORMAT,
        game="classic",
        rows=settings.rows,
        cols=settings.cols,
        step_ms=settings.step_ms,
        body_kills=settings.body_kills,
        start=list(settings.start),
        foods=run.foods,
        moves=run.moves,
    )
