"""The one-way lanes that keep the autopilot safe.

The board is tiled twice with blocks of 2 by 2: *rooms* from the corner, and *crossings* shifted by
one cell each way, with the whole rim counted as one crossing. Lanes run clockwise round rooms and
anticlockwise round crossings, so a step along one enters a new room or a new crossing, never both.

The **lane rule**: keep to the lanes, and enter a block that the body is in only by the door through
which the body last left it. Such a body outlines a tree of rooms, and a tree of crossings that cuts
no room off. The first tree therefore grows to span the board, and its outline is a *ring*: a cycle
that holds the body and every free cell. A snake on a ring can always reach its food.

An odd side adds a row or column, which the lane along the rim dips into. With both sides odd no
cycle covers the board, so the far corner and its diagonal neighbour are *twins*: a ring takes
either, and the body may hold only one.
"""

from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakeyard.games.classic.grid import DOWN, LEFT, RIGHT, UP, Cell, step

Ints = NDArray[np.int32]

WAYS = 4
ROOM, CROSSING = 0, 1
OFF_BOARD = -1
OFF_LANE = -1
# Two blocks with fixed numbers. No cell is in the first, so it is always empty.
SAME_BLOCK, RIM = 0, 1


class Lanes(NamedTuple):
    """Cells are numbered row by row. One number more, `cells`, is a cell that is never visited."""

    rows: int
    cols: int
    cells: int
    ring_cells: int
    block_count: int
    neighbour: Ints
    """By cell and direction, or `OFF_BOARD`."""
    block: Ints
    """By cell, its `ROOM` and its `CROSSING`."""
    entered: Ints
    """By cell and direction: the block that the step enters, `SAME_BLOCK` or `OFF_LANE`."""
    exits: Ints
    """By cell, the two directions of its lanes, or one of them twice."""
    partner: Ints
    """The cell that has the same two exits. It faces this one across both of its doors."""
    twin: Ints


@lru_cache(maxsize=8)
def lay_out(rows: int, cols: int) -> Lanes:
    numbers = {cell: index for index, cell in enumerate(product(range(rows), range(cols)))}
    cells = len(numbers)
    targets = _lanes_of_even_part(rows, cols)
    partner = np.full(cells, cells, np.int32)
    for (row, col), pair in targets.items():
        if len(pair) == 2:
            facing = pair[0][0] + pair[1][0] - row, pair[0][1] + pair[1][1] - col
            partner[numbers[row, col]] = numbers[facing]
    _dip_into_odd_sides(targets, rows, cols)

    twin = np.full(cells, cells, np.int32)
    if cells % 2:
        corner, inner = numbers[rows - 1, cols - 1], numbers[rows - 2, cols - 2]
        twin[corner], twin[inner] = inner, corner

    block = _number_blocks(rows, cols)
    neighbour = np.empty((cells, WAYS), np.int32)
    entered = np.full((cells, WAYS), OFF_LANE, np.int32)
    exits = np.empty((cells, 2), np.int32)
    for cell, here in numbers.items():
        neighbour[here] = [numbers.get(step(cell, way), OFF_BOARD) for way in range(WAYS)]
        ways = [way for way in range(WAYS) if step(cell, way) in targets[cell]]
        exits[here] = ways[0], ways[-1]
        for way in ways:
            new_blocks = set(block[neighbour[here, way]]) - set(block[here])
            entered[here, way] = new_blocks.pop() if new_blocks else SAME_BLOCK
    return Lanes(
        rows=rows,
        cols=cols,
        cells=cells,
        ring_cells=cells - cells % 2,
        block_count=int(block.max()) + 1,
        neighbour=neighbour,
        block=block,
        entered=entered,
        exits=exits,
        partner=partner,
        twin=twin,
    )


def _lanes_of_even_part(rows: int, cols: int) -> dict[Cell, list[Cell]]:
    part = set(product(range(rows - rows % 2), range(cols - cols % 2)))
    targets = {}
    for cell in part:
        ways = LEFT if cell[0] % 2 else RIGHT, DOWN if cell[1] % 2 else UP
        targets[cell] = [step(cell, way) for way in ways if step(cell, way) in part]
    return targets


def _dip_into_odd_sides(targets: dict[Cell, list[Cell]], rows: int, cols: int) -> None:
    def dip(origin: Cell, outward: int) -> None:
        (target,) = targets[origin]
        for here, there in pairwise((origin, step(origin, outward), step(target, outward), target)):
            targets[here] = [there]

    if cols % 2:
        for row in range(0, rows - 1, 2):
            dip((row, cols - 2), RIGHT)
    if rows % 2:
        for col in range(1, cols, 2):
            dip((rows - 2, col), DOWN)
    if rows % 2 and cols % 2:
        corner = rows - 1, cols - 1
        targets[step(corner, UP)].append(corner)
        targets[corner] = [step(corner, LEFT)]


def _number_blocks(rows: int, cols: int) -> Ints:
    last_row, last_col = rows - rows % 2 - 1, cols - cols % 2 - 1
    numbers: dict[tuple[int, int, int], int] = {}

    def number(tiling: int, row: int, col: int) -> int:
        return numbers.setdefault((tiling, row // 2, col // 2), RIM + 1 + len(numbers))

    blocks = []
    for row, col in product(range(rows), range(cols)):
        inland = 0 < row < last_row and 0 < col < last_col
        room = number(ROOM, min(row, last_row), min(col, last_col))
        blocks.append((room, number(CROSSING, row + 1, col + 1) if inland else RIM))
    return np.array(blocks, np.int32)
