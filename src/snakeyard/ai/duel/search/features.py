"""What the evaluation knows of a position: mostly the size and shape of each side's land.

Land is measured at four stages. The first is territory: the end of a flood that cannot wait, which
is what a snake can reach in the next few turns. The others are moments of a flood that does wait
for bodies to clear, which is nearer to what it will have once they have.
"""

from typing import Any, TypeAlias

import numpy as np

from snakeyard.ai.duel.search.lanes import Lanes, count_bits, down, load, store, up
from snakeyard.ai.duel.search.position import STRIDE, Bitboards, Position, bodies, head_of
from snakeyard.ai.duel.search.territory import begin_flood, beside, whole_flood
from snakeyard.compiled import inlined, kernel

# For each stage.
CELLS, EDGES, DEAD_ENDS, FRONTIER, CENTRAL = range(5)
_PER_STAGE = 5
_STAGES = 4
_TURNS_PER_STAGE = 8

# Once for each side, after the stages.
ROOT_OF_CELLS, OWN_DOOR, OTHERS_DOOR, SLACK, OWN_TAIL, OTHERS_TAIL, OFF_CENTRE, SIDE_FEATURES = (
    range(_STAGES * _PER_STAGE, _STAGES * _PER_STAGE + 8)
)
# For both sides together.
CROWDING, HEAD_GAP, GROWTH_PHASE, OPENING, SHARED_FEATURES = range(5)

FEATURES = np.dtype(
    [("sides", np.float32, (2, SIDE_FEATURES)), ("shared", np.float32, SHARED_FEATURES)]
)
Features: TypeAlias = Any
"""A record of `FEATURES`."""
Side: TypeAlias = Any
"""One row of its `sides`."""

# Limits and a scale keep the features of a large board in the range that was fitted.
_STANDARD_FLOOR_CELLS = 112
_FAR_LINKS = 24
_FAR_CELLS = 12
_MOST_SLACK = 8
_OPENING_TURNS = 12
_TURNS_PER_LINK = 1.5


def describe_root(position: Position, features: Features) -> None:
    describe(position, position["small" if position["is_small"] else "large"], 0, features)


@kernel
def describe(position: Position, boards: Bitboards, ply: int, features: Features) -> None:
    first, second = features.sides[0], features.sides[1]
    scale = np.float32(min(1, _STANDARD_FLOOR_CELLS / position.floor_cells))
    start, end = begin_flood(position, boards, ply), whole_flood(position, boards, ply)
    land_0, land_1 = start.front_0, start.front_1
    store(boards.rims, 0, beside(land_0 | end.land_0))
    store(boards.rims, 1, beside(land_1 | end.land_1))
    _measure(first, 0, boards, land_0 | end.land_0, end.land_1, scale)
    _measure(second, 0, boards, land_1 | end.land_1, end.land_0, scale)

    for stage in range(1, _STAGES):
        for turn in range(_TURNS_PER_STAGE):
            later = (stage - 1) * _TURNS_PER_STAGE + turn + 1
            free = load(boards.floor, 0) & ~(bodies(position, boards, ply, later) | land_0 | land_1)
            land_0, land_1 = land_0 | beside(land_0) & free, land_1 | beside(land_1) & free
        _measure(first, stage, boards, land_0, land_1, scale)
        _measure(second, stage, boards, land_1, land_0, scale)

    for seat in range(2):
        _describe_head(features.sides[seat], position, boards, ply, seat, scale)
    length, turn = position.head + ply - position.tails[ply], position.turn + ply
    features.shared[CROWDING] = length / position.floor_cells
    features.shared[HEAD_GAP] = _distance(head_of(position, 0, ply), head_of(position, 1, ply))
    features.shared[GROWTH_PHASE] = turn % 3
    features.shared[OPENING] = min(turn, _OPENING_TURNS)


@inlined
def _measure(
    side: Side, stage: int, boards: Bitboards, land: Lanes, others: Lanes, scale: np.float32
) -> None:
    left, right, above, below = land << 1, land >> 1, up(land), down(land)
    two_ways = left & right | above & below | (left | right) & (above | below)
    at = stage * _PER_STAGE
    side[at + CELLS] = _count(land, scale)
    side[at + EDGES] = _count(land & left, scale) + _count(land & above, scale)
    side[at + DEAD_ENDS] = _count(land & ~two_ways, scale)
    side[at + FRONTIER] = _count(beside(land) & others, scale)
    side[at + CENTRAL] = _count(land & load(boards.centre, 0), scale)


@inlined
def _count(cells: Lanes, scale: np.float32) -> np.float32:
    return np.float32(count_bits(cells)) * scale


@inlined
def _describe_head(
    side: Side, position: Position, boards: Bitboards, ply: int, seat: int, scale: np.float32
) -> None:
    head, tail = head_of(position, seat, ply), position.tails[ply]
    own_door = _door(position, boards, ply, seat, seat)
    others_door = _door(position, boards, ply, seat, 1 - seat)
    room = (side[CELLS] - side[DEAD_ENDS]) / scale
    slack = room - _TURNS_PER_LINK * min(own_door, others_door)
    side[ROOT_OF_CELLS] = np.sqrt(side[CELLS])
    side[OWN_DOOR], side[OTHERS_DOOR] = own_door, others_door
    side[SLACK] = max(-_MOST_SLACK, min(_MOST_SLACK, slack))
    side[OWN_TAIL] = _distance(head, position.path[tail, seat]) if own_door == 0 else _FAR_CELLS
    side[OTHERS_TAIL] = (
        _distance(head, position.path[tail, 1 - seat]) if others_door == 0 else _FAR_CELLS
    )
    across = (2 * (head % STRIDE) + 1) / position.cols - 1
    along = (2 * (head // STRIDE) + 1) / position.rows - 1
    side[OFF_CENTRE] = across * across + along * along


@inlined
def _door(position: Position, boards: Bitboards, ply: int, seat: int, owner: int) -> int:
    """How many links the owner's tail must leave before it opens the seat's territory."""
    tail = position.tails[ply]
    for links in range(min(position.head + ply + 1 - tail, _FAR_LINKS)):
        cell = position.path[tail + links, owner]
        if boards.rims[seat, cell // STRIDE] >> cell % STRIDE & 1:
            return links
    return _FAR_LINKS


@inlined
def _distance(one: int, another: int) -> int:
    rows, cols = one // STRIDE - another // STRIDE, one % STRIDE - another % STRIDE
    return min(abs(rows) + abs(cols), _FAR_CELLS)
