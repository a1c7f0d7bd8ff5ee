"""What is said on a duel's socket."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter

from snakeyard.games.duel.replay import Result
from snakeyard.games.duel.rules import Duel, Seat
from snakeyard.site.duels.game import Contestant, Game, HouseBot
from snakeyard.site.replays.playback import Position
from snakeyard.site.sockets import ErrorMessage


class Waiting(BaseModel):
    """Whose move is awaited. It never tells what was chosen."""

    type: Literal["waiting"] = "waiting"
    turn: int
    seats: list[Seat]


class StateMessage(Position):
    type: Literal["state"] = "state"
    rows: int
    cols: int
    map: str
    result: Result | None
    waiting: Waiting | None

    @classmethod
    def of_game(cls, duel: Duel, result: Result | None, waiting: Waiting | None) -> Self:
        board = duel.board
        return cls.of(
            duel, rows=board.rows, cols=board.cols, map=board.map, result=result, waiting=waiting
        )


class PlayerView(BaseModel):
    kind: Literal["guest", "house"]
    name: str

    @classmethod
    def of(cls, who: Contestant) -> Self:
        if isinstance(who, HouseBot):
            return cls(kind="house", name=who.name)
        return cls(kind="guest", name="")


class GameInfo(BaseModel):
    """A game as one visitor sees it."""

    type: Literal["info"] = "info"
    id: str
    players: tuple[PlayerView, PlayerView]
    earlier_wins: tuple[int, int]
    """In this run of rematches."""
    result: Result | None
    my_seats: list[Seat]
    mine: bool
    """Whether the visitor may ask for a rematch."""

    @classmethod
    def of(cls, game: Game, user_id: int | None) -> Self:
        first, second = game.terms.contestants
        return cls(
            id=game.id,
            players=(PlayerView.of(first), PlayerView.of(second)),
            earlier_wins=game.terms.earlier_wins,
            result=game.result,
            my_seats=game.terms.seats_of(user_id),
            mine=user_id in game.terms.user_ids,
        )


class RematchNews(BaseModel):
    type: Literal["rematch"] = "rematch"
    next_id: str


class Move(BaseModel):
    type: Literal["move"]
    seat: Seat
    turn: int
    direction: Literal["up", "right", "down", "left"]


class Resign(BaseModel):
    type: Literal["resign"]
    seat: Seat


class AskRematch(BaseModel):
    type: Literal["rematch"]


Request = Annotated[Move | Resign | AskRematch, Field(discriminator="type")]
REQUESTS: TypeAdapter[Request] = TypeAdapter(Request)


class DuelSocket(BaseModel):
    """Both sides of the conversation, for the API description."""

    server: StateMessage | Waiting | GameInfo | RematchNews | ErrorMessage
    client: Request
