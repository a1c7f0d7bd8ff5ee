"""The search as plain Python sees it."""

from typing import NamedTuple

import numpy as np

from snakeyard.ai.duel.search.budget import UNLIMITED, Clock, grant
from snakeyard.ai.duel.search.evaluation import Weights, read_weights
from snakeyard.ai.duel.search.position import CELLS, MAX_PLY, STRIDE, set_up
from snakeyard.ai.duel.search.root import FINDINGS, deepen, tabulate
from snakeyard.ai.duel.search.scores import INFINITY, PROVED
from snakeyard.ai.duel.search.territory import mark_territory
from snakeyard.ai.duel.search.tree import SEARCH, TURN_DEPTH
from snakeyard.games.duel.rules import DIRECTIONS, Cell, Direction, Duel, Seat, safe_moves

Table = list[list[int]]
"""A seat's score, by its direction and then the other's. Only safe moves are filled in."""

_FITTED = read_weights()
MOST_TURNS = 2 * MAX_PLY


class Line(NamedTuple):
    """The move that does best against the best reply."""

    move: Direction
    score: int
    depth: int
    exact: bool
    """Whether the score rests on no estimate."""
    table: Table | None
    """Where it was asked for, and no one move is best against every good reply."""


class Engine:
    """Searches one position at a time, for one thread at a time, in about 2 MB.

    Every search needs a position in which both seats have a safe move.
    """

    def __init__(self, weights: Weights = _FITTED) -> None:
        self._search = np.zeros(1, SEARCH)[0]
        self._search["weights"] = weights
        self._findings = np.zeros(1, FINDINGS)[0]
        self._era = 0

    @property
    def nodes(self) -> int:
        """Positions visited since the last `allow`."""
        return int(self._search["budget"]["nodes"])

    def forget(self) -> None:
        """Make what is set up next come out as it would in a new engine."""
        self._era += 1

    def set_up(self, duel: Duel) -> None:
        self._duel = duel
        set_up(self._search["position"], duel)
        self._search["salt"] = hash((duel.board, self._era)) % 2**64
        self._search["memory"]["merit"] = 0

    def allow(
        self, *, nodes: int = UNLIMITED, time_ns: int = UNLIMITED, clock: Clock = Clock.WALL
    ) -> None:
        """Set the budget that the searches from now on share."""
        grant(self._search["budget"], nodes, time_ns, clock.value)

    def safest(self, seat: Seat, *, turns: int = MOST_TURNS, mixing: bool = False) -> Line:
        return self._deepen(seat, turns, -INFINITY, mixing)

    def forced_win(self, seat: Seat) -> Line | None:
        """A move that wins whatever the other does. Asking nothing else, this sees further."""
        line = self._deepen(seat, MOST_TURNS, PROVED - 1, False)
        return line if line.score >= PROVED else None

    def table(self, seat: Seat, depth: int) -> Table | None:
        """If `seat` must show its move first on every later turn. None if the budget ran out."""
        self._begin(seat)
        tabulate(self._search, self._findings, depth)
        return self._table()

    def territory(self) -> tuple[frozenset[Cell], frozenset[Cell]]:
        position, owned = self._search["position"], np.empty((2, CELLS), np.bool_)
        mark_territory(position, position["small" if position["is_small"] else "large"], owned)
        first, second = (
            frozenset(divmod(cell, STRIDE) for cell in np.flatnonzero(marks).tolist())
            for marks in owned
        )
        return first, second

    def _begin(self, seat: Seat) -> None:
        self._search["leader"] = seat
        self._findings["tabulated"] = self._findings["exact"] = False
        self._findings["score"] = self._findings["depth"] = 0

    def _deepen(self, seat: Seat, turns: int, floor: int, mixing: bool) -> Line:
        found = self._findings
        self._begin(seat)
        found["move"] = safe_moves(self._duel, seat)[0]
        deepen(self._search, found, turns * TURN_DEPTH, floor, mixing)
        move, score, depth = DIRECTIONS[found["move"]], int(found["score"]), int(found["depth"])
        return Line(move, score, depth, bool(found["exact"]), self._table())

    def _table(self) -> Table | None:
        return self._findings["table"].tolist() if self._findings["tabulated"] else None
