"""Who gets where first, when each body cell is freed on the turn that its tail will leave it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakeyard.ai.duel.search.lanes import Lanes, any_bit, down, load, up
from snakeyard.ai.duel.search.position import (
    CELLS,
    Bitboards,
    Position,
    bodies,
    head_of,
    single,
)
from snakeyard.compiled import inlined, kernel


class Flood(NamedTuple):
    """A race from both heads, after so many turns. A cell reached by both at once is in both."""

    turns: int
    front_0: Lanes
    front_1: Lanes
    land_0: Lanes
    land_1: Lanes


@inlined
def beside(cells: Lanes) -> Lanes:
    return cells << 1 | cells >> 1 | up(cells) | down(cells)


@inlined
def begin_flood(position: Position, boards: Bitboards, ply: int) -> Flood:
    floor = load(boards.floor, 0)
    head_0, head_1 = head_of(position, 0, ply), head_of(position, 1, ply)
    return Flood(0, single(floor, head_0), single(floor, head_1), floor & 0, floor & 0)


@inlined
def spread(position: Position, boards: Bitboards, ply: int, flood: Flood) -> Flood:
    """One turn more. Like a snake, a front cannot stand and wait for a cell to be freed."""
    turns = flood.turns + 1
    taken = bodies(position, boards, ply, turns) | flood.land_0 | flood.land_1
    free = load(boards.floor, 0) & ~taken
    front_0, front_1 = beside(flood.front_0) & free, beside(flood.front_1) & free
    return Flood(turns, front_0, front_1, flood.land_0 | front_0, flood.land_1 | front_1)


@inlined
def whole_flood(position: Position, boards: Bitboards, ply: int) -> Flood:
    flood = begin_flood(position, boards, ply)
    while any_bit(flood.front_0 | flood.front_1):
        flood = spread(position, boards, ply, flood)
    return flood


@kernel
def mark_territory(position: Position, boards: Bitboards, owned: NDArray[np.bool_]) -> None:
    """Fill `owned[seat, cell]` with whether that seat gets there strictly first from the root."""
    flood = whole_flood(position, boards, 0)
    for cell in range(CELLS):
        spot = single(flood.land_0, cell) & load(boards.floor, 0)
        owned[0, cell] = any_bit(spot & flood.land_0 & ~flood.land_1)
        owned[1, cell] = any_bit(spot & flood.land_1 & ~flood.land_0)
