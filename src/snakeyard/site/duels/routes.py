from random import randrange
from typing import Annotated

from fastapi import APIRouter, Body, Response, WebSocket
from pydantic import BaseModel, Field

from snakeyard.ai.duel.house import HOUSE_BOTS, house_bot
from snakeyard.errors import InputError
from snakeyard.games.duel.replay import ReplayFile
from snakeyard.site.accounts.identity import Somebody, Visitor
from snakeyard.site.accounts.sessions import User
from snakeyard.site.duels.boards import BoardChoice, board_spec
from snakeyard.site.duels.game import SEED_BITS, Contestant, HouseBot, Person, Terms, new_seed
from snakeyard.site.duels.hall import Hall
from snakeyard.site.duels.messages import DuelSocket, GameInfo
from snakeyard.site.duels.preview import VARIETIES, Preview, preview_json
from snakeyard.site.duels.room import Onlooker
from snakeyard.site.duels.visit import Visit
from snakeyard.site.pools import TheComputePool
from snakeyard.site.refusals import Refusal
from snakeyard.site.services import provided
from snakeyard.site.sockets import Connection, describe_socket, turn_away

router = APIRouter(tags=["duels"])

TheHall = Annotated[Hall, provided(Hall)]
PlayerName = Annotated[str, Field(max_length=100, examples=["me", "house:flood"])]


class NewDuel(BaseModel):
    players: tuple[PlayerName, PlayerName]
    board: BoardChoice = "standard"
    seed: int | None = Field(None, gt=-(2**SEED_BITS), lt=2**SEED_BITS)


class Started(BaseModel):
    id: str


@router.get("/house-bots")
async def list_house_bots() -> list[str]:
    """Weakest first."""
    return list(HOUSE_BOTS)


@router.post("/board-preview", response_model=Preview)
async def preview_board(
    board: Annotated[BoardChoice, Body(embed=True)], pool: TheComputePool
) -> Response:
    text = await pool.run(preview_json, board_spec(board), randrange(VARIETIES))
    return Response(text, media_type="application/json")


@router.post("/duels", status_code=201)
async def start_duel(duel: NewDuel, user: Somebody, hall: TheHall) -> Started:
    """Start an unrated game at once."""
    first, second = (_contestant(name, user) for name in duel.players)
    seed = new_seed() if duel.seed is None else duel.seed
    game = await hall.start(Terms(user.id, (first, second), board_spec(duel.board), seed))
    return Started(id=game.id)


@router.get("/me/duels")
async def list_my_live_duels(visitor: Visitor, hall: TheHall) -> list[GameInfo]:
    return [GameInfo.of(game, visitor.id) for game in hall.games_of(visitor.id)] if visitor else []


@router.get("/duels/{game_id}")
async def describe_duel(game_id: str, visitor: Visitor, hall: TheHall) -> GameInfo:
    return GameInfo.of((await hall.room(game_id)).game, visitor.id if visitor else None)


@router.get("/duels/{game_id}/replay")
async def download_replay(game_id: str, hall: TheHall) -> ReplayFile:
    replay = (await hall.room(game_id)).game.replay()
    if not replay:
        raise Refusal(409, "game_not_over", "the game is still being played")
    return replay.as_file()


describe_socket(router, "/duels/{game_id}/live", DuelSocket)


@router.websocket("/duels/{game_id}/live")
async def follow_duel(
    socket: WebSocket,
    game_id: str,
    visitor: Visitor,
    hall: TheHall,
    full: bool = False,
    from_start: bool = False,
) -> None:
    try:
        room = await hall.room(game_id)
    except Refusal as refusal:
        return await turn_away(socket, refusal)
    onlooker = Onlooker(Connection(socket), visitor.id if visitor else None, full)
    return await Visit(hall, room, onlooker).run(from_start=from_start)


def _contestant(name: str, user: User) -> Contestant:
    if name == "me":
        return Person(user.id)
    kind, _, rest = name.partition(":")
    if kind == "house":
        house_bot(rest)
        return HouseBot(rest)
    raise InputError(f'"{name}" is not a player; write "me" or "house:NAME"')
