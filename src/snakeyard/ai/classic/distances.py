"""How far each cell is from the food, for a snake that is to eat by a given step.

The distances only guide the search: they know where the body will be, but not where a route will
get in its own way.
"""

from typing import NamedTuple

import numpy as np

from snakeyard.ai.classic.lanes import CROSSING, OFF_BOARD, OFF_LANE, ROOM, WAYS, Ints, Lanes
from snakeyard.ai.classic.trail import Trail, gone_by
from snakeyard.compiled import inlined, lean

TOO_FAR = 2**20
_CHARTS = 64


class Atlas(NamedTuple):
    """A chart of distances for each of the deadlines lately asked for."""

    deadlines: Ints
    charts: Ints
    queue: Ints


def empty_atlas(lanes: Lanes) -> Atlas:
    charts = np.empty((_CHARTS, lanes.cells), np.int32)
    return Atlas(np.zeros(_CHARTS, np.int32), charts, np.empty(lanes.cells, np.int32))


@inlined
def chart(lanes: Lanes, trail: Trail, atlas: Atlas, deadline: int) -> Ints:
    """The distances by cell. The trail must hold no route."""
    # Every route to one food has the same parity.
    slot = deadline // 2 % _CHARTS
    distance: Ints = atlas.charts[slot]
    if atlas.deadlines[slot] != deadline:
        atlas.deadlines[slot] = deadline
        _spread_from_food(lanes, trail, deadline, distance, atlas.queue)
    return distance


@lean
def _spread_from_food(
    lanes: Lanes, trail: Trail, deadline: int, distance: Ints, queue: Ints
) -> None:
    """Backwards in time, so each cell is met at the latest step, when it is likeliest vacant."""
    for cell in range(lanes.cells):
        distance[cell] = TOO_FAR
    distance[trail.food], queue[0] = 0, trail.food
    done, queued = 0, 1
    while done < queued and distance[queue[done]] < deadline:
        cell = queue[done]
        done += 1
        further = distance[cell] + 1
        for way in range(WAYS):
            origin = lanes.neighbour[cell, way]
            if origin == OFF_BOARD or distance[origin] != TOO_FAR:
                continue
            back = (way + 2) % WAYS
            # A step that the whole body will have passed by the meal needs no lane.
            if further <= trail.length and _is_barred(lanes, trail, origin, back, deadline):
                continue
            if trail.cell_visit[origin] <= gone_by(trail, deadline - further):
                distance[origin], queue[queued] = further, origin
                queued += 1
            elif origin == trail.route[0]:
                distance[origin] = further


@inlined
def _is_barred(lanes: Lanes, trail: Trail, cell: int, way: int, deadline: int) -> bool:
    """By the part of the present body that will still be there at the deadline."""
    block, partner = lanes.entered[cell, way], lanes.partner[cell]
    gone = gone_by(trail, deadline)
    barred = block == OFF_LANE
    if not barred and trail.block_visit[block] > gone and trail.cell_visit[partner] <= gone:
        # With the body on both sides, a door is the only way into a pocket, and so the way out.
        side = CROSSING if lanes.block[partner, ROOM] == block else ROOM
        near, far = lanes.block[cell, side], lanes.block[partner, side]
        barred = min(trail.block_visit[near], trail.block_visit[far]) <= gone
    return bool(barred)
