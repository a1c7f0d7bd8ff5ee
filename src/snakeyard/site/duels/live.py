"""The one task that owns a live game."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import Random
from typing import TypeVar

from snakeyard.ai.duel.house import house_bot
from snakeyard.contest.players import HousePlayer
from snakeyard.contest.referee import Player, Referee
from snakeyard.games.duel.rules import DIRECTION_BY_WORD, SEATS, Duel, Seat
from snakeyard.site.duels import store
from snakeyard.site.duels.game import HouseBot
from snakeyard.site.duels.hands import Hand
from snakeyard.site.duels.journal import Journal
from snakeyard.site.duels.messages import Move, Waiting
from snakeyard.site.duels.room import Room
from snakeyard.site.refusals import Refusal
from snakeyard.site.settings import Settings
from snakeyard.site.sockets import ErrorMessage
from snakeyard.site.storage.database import Database

_RETRY_S = 1

Stored = TypeVar("Stored")


class LiveGame:
    def __init__(
        self, room: Room, database: Database, journal: Journal, settings: Settings
    ) -> None:
        self.room = room
        self._database = database
        self._journal = journal
        self._settings = settings
        self._hands: dict[Seat, Hand] = {}
        self._awaited = set(SEATS)
        self._referee = Referee(room.game.duel, (self._seat(0), self._seat(1)), self._answered)
        room.waiting = self._waiting(room.game.duel)

    async def run(self) -> None:
        game = self.room.game
        duel, result, _ = await self._referee.play(self._report)
        self._awaited.clear()
        await self._store(lambda: self._database.write(store.finish, game, duel, result))
        self.room.show(replace(game, duel=duel, result=result), None)

    def move(self, move: Move) -> bool:
        """Take a person's choice. Returns whether it is their first of this turn."""
        turn = self.room.game.duel.turns_played + 1
        if move.turn != turn or not self._awaited:
            turn += not self._awaited
            detail = f"that move is for turn {move.turn}, but the next turn is {turn}"
            raise Refusal(409, "wrong_turn", detail)
        first = move.seat in self._awaited
        self._hands[move.seat].point(DIRECTION_BY_WORD[move.direction])
        self._answered(move.seat)
        return first

    def resign(self, seat: Seat) -> None:
        self._referee.resign(seat)

    def _seat(self, seat: Seat) -> Player:
        terms = self.room.game.terms
        who = terms.contestants[seat]
        if isinstance(who, HouseBot):
            return HousePlayer(house_bot(who.name), Random(f"{terms.seed}/{seat}"))
        self._hands[seat] = Hand(self._settings.idle_game_s)
        return self._hands[seat]

    def _answered(self, seat: Seat) -> None:
        if seat in self._awaited:
            self._awaited.remove(seat)
            if self._awaited:
                self.room.show_waiting(self._waiting(self.room.game.duel))

    async def _report(self, duel: Duel) -> None:
        await self._store(lambda: self._journal.save(self.room.game.key, duel))
        self._awaited = set(SEATS)
        for hand in self._hands.values():
            hand.begin_turn()
        self.room.show(replace(self.room.game, duel=duel), self._waiting(duel))

    def _waiting(self, duel: Duel) -> Waiting:
        return Waiting(turn=duel.turns_played + 1, seats=sorted(self._awaited))

    async def _store(self, write: Callable[[], Awaitable[Stored]]) -> Stored:
        """While the database refuses, the game stands still and no clock runs."""
        told = False
        while True:
            try:
                return await write()
            except Refusal as refusal:
                if not told:
                    self.room.tell_all(ErrorMessage.of(refusal))
                told = True
                await asyncio.sleep(_RETRY_S)
