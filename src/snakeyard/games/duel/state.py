"""What a bot sees. Bots import this inside the sandbox: standard library only."""

from collections.abc import Callable
from typing import Literal, cast

from snakeyard.games.duel.rules import DIRECTION_BY_WORD, Cell, Duel, Snake, advance, safe_moves

Move = Literal["up", "right", "down", "left"]

_WORDS = cast("tuple[Move, ...]", tuple(DIRECTION_BY_WORD))


class State:
    """A position, from the side of the bot that is to move. Cells are `(row, col)`."""

    __slots__ = ("_duel", "_time_left_ms")

    def __init__(self, duel: Duel, time_left_ms: Callable[[], float]) -> None:
        """The bot's own snake is the first in `duel`."""
        self._duel = duel
        self._time_left_ms = time_left_ms

    @property
    def turn(self) -> int:
        """The turn about to be played, from 1."""
        return self._duel.turns_played + 1

    @property
    def rows(self) -> int:
        return self._duel.board.rows

    @property
    def cols(self) -> int:
        return self._duel.board.cols

    @property
    def walls(self) -> frozenset[Cell]:
        """The border included."""
        return self._duel.board.walls

    @property
    def me(self) -> Snake:
        """Head first."""
        return self._duel.snakes[0]

    @property
    def opponent(self) -> Snake:
        """Head first."""
        return self._duel.snakes[1]

    @property
    def outcome(self) -> Literal["win", "loss", "draw"] | None:
        """None until somebody has collided."""
        i_died, they_died = self._duel.dead
        if i_died:
            return "draw" if they_died else "loss"
        return "win" if they_died else None

    def safe_moves(self) -> list[Move]:
        """The moves that hit no wall or body this turn, in the order up, right, down, left."""
        return [_WORDS[way] for way in safe_moves(self._duel, 0)]

    def after(self, mine: str, theirs: str) -> "State":
        """The next state, for searching ahead. A snake that dies stays where it was."""
        if self._duel.over:
            raise ValueError("the game is over in this state; look at its outcome first")
        try:
            moves = DIRECTION_BY_WORD[mine], DIRECTION_BY_WORD[theirs]
        except KeyError as error:
            raise ValueError(f"a move is up, right, down or left, not {error}") from None
        return State(advance(self._duel, moves), self._time_left_ms)

    def time_left_ms(self) -> float:
        """For this move."""
        return self._time_left_ms()

    def __repr__(self) -> str:
        return f"State(turn={self.turn}, me={self.me}, opponent={self.opponent})"
