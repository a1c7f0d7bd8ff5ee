from random import randrange
from typing import Annotated

from fastapi import APIRouter, Body, Response, WebSocket
from pydantic import BaseModel

from snakeyard.ai.duel.house import HOUSE_BOTS
from snakeyard.games.duel.replay import ReplayFile
from snakeyard.site.accounts.identity import Somebody, TheCookies, Visitor
from snakeyard.site.duels.boards import BoardChoice, board_spec
from snakeyard.site.duels.game import Terms, new_seed
from snakeyard.site.duels.hall import TheHall
from snakeyard.site.duels.messages import DuelSocket, GameInfo
from snakeyard.site.duels.preview import VARIETIES, Preview, preview_json
from snakeyard.site.duels.room import Onlooker
from snakeyard.site.duels.visit import Visit
from snakeyard.site.fields import Created, PlayerName, Seed, ShortText
from snakeyard.site.pools import TheComputePool
from snakeyard.site.rates import Address, TheLimiter
from snakeyard.site.refusals import Refusal
from snakeyard.site.settings import TheSettings
from snakeyard.site.sockets import Connection, describe_socket, turn_away
from snakeyard.site.workshop.lineup import TheLineup

router = APIRouter(tags=["duels"])


class NewDuel(BaseModel):
    players: tuple[PlayerName, PlayerName]
    board: BoardChoice = "standard"
    seed: Seed | None = None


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
async def start_duel(
    duel: NewDuel,
    user: Somebody,
    lineup: TheLineup,
    hall: TheHall,
    limiter: TheLimiter,
    address: Address,
) -> Created:
    """Start an unrated game at once."""
    limiter.count("games", address)
    board = board_spec(duel.board)
    first, second = [await lineup.contestant(name, user, board) for name in duel.players]
    seed = new_seed() if duel.seed is None else duel.seed
    game = await hall.start(Terms(user.id, (first, second), board, seed))
    return Created(id=game.id)


@router.get("/duels/{game_id}")
async def describe_duel(game_id: ShortText, visitor: Visitor, hall: TheHall) -> GameInfo:
    return GameInfo.of((await hall.room(game_id)).game, visitor.id if visitor else None)


@router.get("/duels/{game_id}/replay")
async def download_replay(game_id: ShortText, hall: TheHall) -> ReplayFile:
    game = (await hall.room(game_id)).game
    if game.called_off:
        raise Refusal(409, "called_off", "the game was called off before anybody moved")
    if not (replay := game.replay()):
        raise Refusal(409, "game_not_over", "the game is still being played")
    return replay.as_file()


describe_socket(router, "/duels/{game_id}/live", DuelSocket)


@router.websocket("/duels/{game_id}/live")
async def follow_duel(
    socket: WebSocket,
    game_id: ShortText,
    visitor: Visitor,
    cookies: TheCookies,
    hall: TheHall,
    limiter: TheLimiter,
    settings: TheSettings,
    full: bool = False,
    from_start: bool = False,
) -> None:
    user_id = visitor.id if visitor else None
    try:
        room = await hall.room(game_id)
        room.check_place_for(user_id, settings.spectators)
    except Refusal as refusal:
        return await turn_away(socket, refusal)
    onlooker = Onlooker(Connection(socket), user_id, full)
    return await Visit(hall, room, onlooker, cookies, limiter).run(from_start=from_start)
