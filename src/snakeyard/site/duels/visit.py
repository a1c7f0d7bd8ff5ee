"""One socket's stay in a duel's room: what it may ask, and on whose behalf."""

from snakeyard.games.duel.rules import Seat
from snakeyard.site.duels.hall import Hall
from snakeyard.site.duels.live import LiveGame
from snakeyard.site.duels.messages import REQUESTS, AskRematch, Move, RematchNews, Request, Resign
from snakeyard.site.duels.room import Onlooker, Room
from snakeyard.site.refusals import Refusal


class Visit:
    def __init__(self, hall: Hall, room: Room, onlooker: Onlooker) -> None:
        self._hall = hall
        self._room = room
        self._me = onlooker

    async def run(self, *, from_start: bool) -> None:
        backlog = self._room.history() if from_start else ()
        self._room.admit(self._me)
        try:
            await self._me.connection.serve(REQUESTS, self._handle, backlog)
        finally:
            self._room.onlookers.remove(self._me)

    async def _handle(self, request: Request) -> None:
        match request:
            case Move():
                if self._game_from(request.seat).move(request):
                    self._me.connection.forgive()
            case Resign():
                self._game_from(request.seat).resign(request.seat)
            case AskRematch():
                await self._rematch()

    def _game_from(self, seat: Seat) -> LiveGame:
        game = self._room.game
        if seat not in game.terms.seats_of(self._me.user_id):
            raise Refusal(403, "not_your_seat", f"seat {seat} is not yours")
        if game.id not in self._hall.live:
            raise Refusal(409, "game_over", "the game is over")
        return self._hall.live[game.id]

    async def _rematch(self) -> None:
        room = self._room
        if self._me.user_id not in room.game.terms.user_ids:
            raise Refusal(403, "not_your_game", "only a game's players can ask for a rematch")
        if not room.game.result:
            raise Refusal(409, "game_not_over", "the game is still being played")
        async with room.arranging_rematch:
            if not room.rematch:
                game = await self._hall.start(room.game.rematch_terms())
                room.rematch = RematchNews(next_id=game.id)
        room.tell_all(room.rematch)
