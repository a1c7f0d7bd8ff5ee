"""`house:random` and `house:flood`, compiled. Each sets `their_move` in every game."""

import numpy as np
from numpy.typing import NDArray

from snakeyard.compiled import inlined, kernel
from snakeyard.envs.dice import Game, below
from snakeyard.envs.duel.grid import SPOTS, THEM, WAYS, is_free, members, neighbour

Spots = NDArray[np.uint16]

_LOTS = 12
"""Divides evenly among one to four directions."""


def _share_lots(ways: int) -> list[int]:
    """With no way to choose, the snake dies whichever it takes."""
    options = members(ways) or [0]
    return options * (_LOTS // len(options))


def _corners_link(ways: int, corners: int) -> bool:
    """Whether free corners link all these ways. A corner lies between its way and the next."""
    next_ways = ways >> 1 | (ways & 1) << WAYS - 1
    return (ways & corners & next_ways).bit_count() >= ways.bit_count() - 1


_SETS = range(1 << WAYS)
_WAY_BY_LOT = np.array([_share_lots(ways) for ways in _SETS], np.int8)
_CORNERS_LINK = np.array([[_corners_link(ways, corners) for corners in _SETS] for ways in _SETS])


@kernel
def wander(games: Game) -> None:
    for index in range(len(games)):
        _choose(games[index], games[index].safe_ways[THEM])


@kernel
def keep_most_room(games: Game) -> None:
    queue, seen = np.empty(SPOTS, np.uint16), np.zeros(SPOTS, np.uint16)
    for index in range(len(games)):
        game = games[index]
        ways = game.safe_ways[THEM]
        if not _CORNERS_LINK[ways, _free_corners(game)]:
            ways = _roomiest(ways, game, queue, seen)
        _choose(game, ways)


@inlined
def _choose(game: Game, ways: int) -> None:
    game.their_move = _WAY_BY_LOT[ways, below(game, _LOTS)]


@inlined
def _free_corners(game: Game) -> int:
    corners = 0
    for way in range(WAYS):
        corner = neighbour(neighbour(game.heads[THEM], way), (way + 1) % WAYS)
        corners |= is_free(game, corner) << way
    return corners


@kernel
def _roomiest(ways: int, game: Game, queue: Spots, seen: Spots) -> int:
    """Those of `ways` from which the most cells can be reached."""
    best, most_room, unexplored = 0, 0, ways
    for way in range(WAYS):
        if unexplored >> way & 1:
            room, joined = _flood(way, unexplored, most_room, game, queue, seen)
            unexplored &= ~joined
            if room > most_room:
                best, most_room = joined, room
            elif room == most_room:
                best |= joined
    return best


@inlined
def _flood(
    first_way: int, unexplored: int, rival: int, game: Game, queue: Spots, seen: Spots
) -> tuple[int, int]:
    """The size of the region that lies one way, and the ways that lead into it.

    The count stops once this is known to be the last region, and larger than its `rival`.
    """
    head = game.heads[THEM]
    queue[0] = neighbour(head, first_way)
    seen[queue[0]] = 1
    visited, found, joined = 0, 1, 1 << first_way
    while (visited < found) & ((joined != unexplored) | (found <= rival)):
        spot = queue[visited]
        visited += 1
        for way in range(WAYS):
            beside = neighbour(spot, way)
            # Queued regardless and kept only if new: a branch here could not be predicted.
            new = is_free(game, beside) & (seen[beside] == 0)
            queue[found] = beside
            seen[beside] |= new
            found += new
        for way in range(WAYS):
            joined |= seen[neighbour(head, way)] << way
    for place in range(found):
        seen[queue[place]] = 0
    return found, joined
