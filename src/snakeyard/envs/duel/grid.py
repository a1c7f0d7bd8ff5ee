"""How a batch keeps a duel: as the agent's observation, changed in place, and a short record.

A step then ends with one copy. The record has all that moves are judged by, a bit for each cell,
because looking cells up in the planes would mostly be waiting for memory.

A *spot* is `row * 32 + col`: a bit of the record's `floor`. A *cell* is `row * cols + col`: an
element of a plane. A set of directions, `ways`, is a bit for each.
"""

import numpy as np
from numpy.typing import NDArray

from snakeyard.compiled import inlined
from snakeyard.envs.dice import Game
from snakeyard.games.duel.maps import MAX_SIDE

WAYS = 4
ME, THEM = range(2)
ROW_BITS = 32
SPOTS = MAX_SIDE * ROW_BITS
GAME = np.dtype(
    [
        ("dice", np.uint32),
        ("steps", np.uint16),
        ("length", np.uint8),
        ("tails_move", np.bool_),  # On the coming turn.
        ("heads", np.uint16, 2),
        ("tails", np.uint16, 2),
        ("safe_ways", np.int8, 2),
        ("their_move", np.int8),
        ("floor", np.uint32, MAX_SIDE),  # What is free on the coming turn.
    ],
    align=True,
)
Planes = NDArray[np.uint8]


def members(ways: int) -> list[int]:
    return [way for way in range(WAYS) if ways >> way & 1]


@inlined
def neighbour(spot: int, way: int) -> int:
    """The border is wall, so this is on the board. The mask shows Numba that it is not negative."""
    stride = 1 if way & 1 else ROW_BITS
    return (spot + stride if (way + 1) & 2 else spot - stride) & 0xFFFF


@inlined
def cell_at(spot: int, cols: int) -> int:
    return (spot // ROW_BITS * cols + spot % ROW_BITS) & 0xFFFF


@inlined
def is_free(game: Game, spot: int) -> int:
    free: int = game.floor[spot // ROW_BITS] >> spot % ROW_BITS & 1
    return free


@inlined
def take(game: Game, spot: int) -> None:
    game.floor[spot // ROW_BITS] &= ~(1 << spot % ROW_BITS)


@inlined
def release(game: Game, spot: int) -> None:
    game.floor[spot // ROW_BITS] |= 1 << spot % ROW_BITS


@inlined
def free_ways(game: Game, spot: int) -> int:
    ways = 0
    for way in range(WAYS):
        ways |= is_free(game, neighbour(spot, way)) << way
    return ways
