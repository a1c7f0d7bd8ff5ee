"""The body, and a route laid ahead of it, as the step at which each cell and block was visited.

The head is at step 0 and the body behind it at negative steps. So whatever was visited at step
`steps - length - 1` or before is out of the way of a head that arrives at step `steps`.
"""

from typing import NamedTuple

import numpy as np

from snakeyard.ai.classic.lanes import CROSSING, OFF_LANE, ROOM, Ints, Lanes
from snakeyard.compiled import inlined, lean

NEVER = -(2**20)
_CELL = 2


class Trail(NamedTuple):
    length: int
    food: int
    cell_visit: Ints
    block_visit: Ints
    route: Ints
    """The cell at each step, from the head at 0."""
    moves: Ints
    """The direction taken from each cell of the route."""
    overwritten: Ints
    """By step, the earlier visits to its room, its crossing and its cell."""


def blank(lanes: Lanes, length: int, food: int) -> Trail:
    # A lap to get off a twin, and a lap to reach the food.
    longest = 2 * lanes.cells + 1
    return Trail(
        length,
        food,
        cell_visit=np.full(lanes.cells + 1, NEVER, np.int32),
        block_visit=np.full(lanes.block_count, NEVER, np.int32),
        route=np.zeros(longest, np.int32),
        moves=np.zeros(longest, np.int32),
        overwritten=np.zeros((longest, 3), np.int32),
    )


@lean
def lay_body(lanes: Lanes, trail: Trail, body: Ints) -> bool:
    """Record a body, given tail first. False if it breaks the lane rule."""
    for index in range(len(body)):
        cell = body[index]
        if index > 0:
            lawful = False
            for way in lanes.exits[body[index - 1]]:
                if lanes.neighbour[body[index - 1], way] == cell:
                    lawful = clash(lanes, trail, body[index - 1], way) == NEVER
            if not lawful:
                return False
        _visit(lanes, trail, cell, index + 1 - len(body))
    trail.route[0] = body[-1]
    return True


@inlined
def gone_by(trail: Trail, steps: int) -> int:
    """The latest visit that is out of the way at that step. The tail is in it until it has left."""
    return steps - trail.length - 1


@inlined
def is_vacant(trail: Trail, cell: int, steps: int) -> bool:
    # Even a snake of one cell may not turn straight back.
    return bool(trail.cell_visit[cell] <= steps - max(trail.length, 2) - 1)


@inlined
def clash(lanes: Lanes, trail: Trail, cell: int, way: int) -> int:
    """The visit that must be gone before this step obeys the lane rule, or `NEVER`."""
    block = lanes.entered[cell, way]
    visit: int = trail.block_visit[max(block, 0)]
    if visit == trail.cell_visit[lanes.partner[cell]]:
        visit = NEVER
    visit = max(visit, trail.cell_visit[lanes.twin[lanes.neighbour[cell, way]]])
    own_visit: int = trail.cell_visit[cell]
    return own_visit if block == OFF_LANE else visit


@inlined
def extend(lanes: Lanes, trail: Trail, steps: int, way: int) -> None:
    """Add a step to a route of `steps` steps."""
    cell = lanes.neighbour[trail.route[steps], way]
    trail.moves[steps] = way
    trail.route[steps + 1] = cell
    trail.overwritten[steps, ROOM] = trail.block_visit[lanes.block[cell, ROOM]]
    trail.overwritten[steps, CROSSING] = trail.block_visit[lanes.block[cell, CROSSING]]
    trail.overwritten[steps, _CELL] = trail.cell_visit[cell]
    _visit(lanes, trail, cell, steps + 1)


@inlined
def take_back(lanes: Lanes, trail: Trail, steps: int) -> None:
    """Remove the last step of a route, leaving `steps` steps."""
    cell = trail.route[steps + 1]
    trail.block_visit[lanes.block[cell, ROOM]] = trail.overwritten[steps, ROOM]
    trail.block_visit[lanes.block[cell, CROSSING]] = trail.overwritten[steps, CROSSING]
    trail.cell_visit[cell] = trail.overwritten[steps, _CELL]


@lean
def retract(lanes: Lanes, trail: Trail, steps: int) -> None:
    """Remove the whole of a route of `steps` steps."""
    for left in range(steps - 1, -1, -1):
        take_back(lanes, trail, left)


@inlined
def _visit(lanes: Lanes, trail: Trail, cell: int, steps: int) -> None:
    trail.cell_visit[cell] = steps
    trail.block_visit[lanes.block[cell, ROOM]] = steps
    trail.block_visit[lanes.block[cell, CROSSING]] = steps
