"""Everybody who has one duel open, during the game and after it."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from snakeyard.games.duel.rules import Duel, positions
from snakeyard.site.duels.game import Game
from snakeyard.site.duels.messages import GameInfo, RematchNews, StateMessage, Waiting
from snakeyard.site.sockets import Connection


@dataclass(eq=False)
class Onlooker:
    connection: Connection
    user_id: int | None
    full: bool
    """A page wants every message. A script is spared all but `state` and `error`."""


class Room:
    """It shows only what has been stored."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.waiting: Waiting | None = None
        self.rematch: RematchNews | None = None
        self.arranging_rematch = asyncio.Lock()
        self.onlookers: set[Onlooker] = set()

    def admit(self, onlooker: Onlooker) -> None:
        self.onlookers.add(onlooker)
        onlooker.connection.send(self._state())
        self._introduce(onlooker)

    def history(self) -> Iterator[StateMessage]:
        """Every state before the present one."""
        return _states_before(self.game.duel)

    def show(self, game: Game, waiting: Waiting | None) -> None:
        self.game, self.waiting = game, waiting
        self.tell_all(self._state())
        if game.result:
            for onlooker in self.onlookers:
                self._introduce(onlooker)

    def show_waiting(self, waiting: Waiting) -> None:
        self.waiting = waiting
        self.tell_pages(waiting)

    def tell_all(self, message: BaseModel) -> None:
        text = message.model_dump_json()
        for onlooker in self.onlookers:
            onlooker.connection.send(text)

    def tell_pages(self, message: BaseModel) -> None:
        text = message.model_dump_json()
        for onlooker in self.onlookers:
            if onlooker.full:
                onlooker.connection.send(text)

    def _state(self) -> StateMessage:
        return StateMessage.of_game(self.game.duel, self.game.result, self.waiting)

    def _introduce(self, onlooker: Onlooker) -> None:
        if onlooker.full:
            onlooker.connection.send(GameInfo.of(self.game, onlooker.user_id))


def _states_before(present: Duel) -> Iterator[StateMessage]:
    for duel in positions(present.board, present.moves):
        if duel.turns_played < present.turns_played:
            yield StateMessage.of_game(duel, None, None)
