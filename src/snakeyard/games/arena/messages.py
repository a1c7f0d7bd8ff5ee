"""The few things that the server says as JSON, between its binary frames."""

from typing import Literal

from pydantic import BaseModel

from snakeyard.games.arena.wire import VERSION


class Preparing(BaseModel):
    """The server is loading the game, and a welcome will follow."""

    type: Literal["preparing"] = "preparing"


class Welcome(BaseModel):
    type: Literal["welcome"] = "welcome"
    version: int = VERSION
    room: str
    side: int
    snake: int
    """The id of the client's snake, whenever it has one."""


class Killer(BaseModel):
    id: int
    name: str
    house: bool
    colour: int


class Died(BaseModel):
    type: Literal["died"] = "died"
    killer: Killer | None
    """None for the edge."""
    score: int
    """The highest of this life."""
    rank: int
    snakes: int
