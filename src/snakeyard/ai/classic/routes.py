"""Laying routes to the food. Each ends with the grown body obeying the lane rule."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakeyard.ai.classic.chance import Chance, fraction
from snakeyard.ai.classic.lanes import OFF_BOARD, ROOM, WAYS, Ints, Lanes
from snakeyard.ai.classic.trail import (
    NEVER,
    Trail,
    clash,
    extend,
    gone_by,
    is_vacant,
    retract,
    take_back,
)
from snakeyard.compiled import inlined, lean

NO_ROUTE = 0
NO_WAY = -1
NO_FORK = -1

# The ranges that a route's taste is drawn from, beside a liking of 0 to 1 for each direction.
_LEAST_HASTE, _MOST_HASTE = -1.0, 1.5
_SHARE_WITHOUT_HASTE = 1 / 3
_MOST_HUGGING = 3.0
_MOST_WHIM = 0.3
# Steps that a route may try, beyond twice its deadline, before it is given up.
_SPARE_TRIES = 20


class Draft(NamedTuple):
    """A route that new ones are variations of, and room to lay them."""

    moves: Ints
    way_from: Ints
    """By cell, where the draft goes from it, or `NO_WAY`."""
    tried: Ints
    """By step, a bit for each direction."""
    worst_clash: Ints
    """By step, the latest visit that must be gone by the meal."""
    liking: NDArray[np.float64]
    """By direction."""


class Brief(NamedTuple):
    """What is asked of one route."""

    deadline: int
    """The step by which it must eat."""
    distance: Ints
    """The chart for that deadline."""
    fork: int
    """The step at which it leaves the draft, or `NO_FORK` to start afresh."""
    rejoin: int
    """The step from which it follows the draft wherever it meets it."""


class _Taste(NamedTuple):
    """How one route chooses. Keeping to a taste gives the long, even strokes that pack well."""

    haste: float
    hugging: float
    staying_in_room: float
    whim: float


def empty_draft(lanes: Lanes, trail: Trail) -> Draft:
    return Draft(
        moves=np.zeros_like(trail.moves),
        way_from=np.full(lanes.cells, NO_WAY, np.int32),
        tried=np.zeros_like(trail.moves),
        worst_clash=np.zeros_like(trail.moves),
        liking=np.zeros(WAYS),
    )


@lean
def follow_ring(lanes: Lanes, trail: Trail) -> int:
    """Lay the route that is always there, and count its steps.

    Obeying the lane rule as if the tail stood still traces a ring, and so meets every free cell.
    Only food on the twin of a body cell takes more, and then the ring is followed round again.
    """
    steps = 0
    while trail.route[steps] != trail.food:
        cell, chosen = trail.route[steps], NO_WAY
        gone = max(gone_by(trail, 1), steps + 1 - lanes.ring_cells)
        for way in lanes.exits[cell]:
            target = lanes.neighbour[cell, way]
            is_open = max(trail.cell_visit[target], clash(lanes, trail, cell, way)) <= gone
            is_wanted = chosen == NO_WAY or target == trail.food
            if is_open and is_wanted and is_vacant(trail, target, steps + 1):
                chosen = way
        if chosen == NO_WAY:
            return NO_ROUTE
        extend(lanes, trail, steps, chosen)
        steps += 1
    return steps


@lean
def improvise(lanes: Lanes, trail: Trail, draft: Draft, chance: Chance, brief: Brief) -> int:
    """Lay a random route that meets the brief, and count its steps; or give `NO_ROUTE`.

    It may break the lane rule on the way, if what it clashed with is gone by the meal.
    """
    taste = _draw_taste(draft, chance)
    steps = 0
    draft.tried[0], draft.worst_clash[0] = 0, NEVER
    for _ in range(2 * brief.deadline + _SPARE_TRIES):
        if steps < brief.fork:
            way = draft.moves[steps]
        else:
            way = _choose(lanes, trail, draft, chance, brief, taste, steps)
        if way != NO_WAY:
            met = clash(lanes, trail, trail.route[steps], way)
            draft.worst_clash[steps + 1] = max(draft.worst_clash[steps], met)
            draft.tried[steps] |= 1 << way
            extend(lanes, trail, steps, way)
            steps += 1
            draft.tried[steps] = 0
            if trail.route[steps] == trail.food:
                return steps
        elif steps > max(brief.fork, 0):
            steps -= 1
            take_back(lanes, trail, steps)
        else:
            break
    retract(lanes, trail, steps)
    return NO_ROUTE


@inlined
def _choose(
    lanes: Lanes,
    trail: Trail,
    draft: Draft,
    chance: Chance,
    brief: Brief,
    taste: _Taste,
    steps: int,
) -> int:
    """The most appealing step not yet tried that could still be part of a safe route."""
    cell, ruled_out = trail.route[steps], draft.tried[steps]
    if steps == brief.fork:
        ruled_out |= 1 << draft.moves[steps]
    chosen, best_appeal = NO_WAY, -np.inf
    for way in range(WAYS):
        target = lanes.neighbour[cell, way]
        if target == OFF_BOARD or steps + 1 + brief.distance[target] > brief.deadline:
            continue
        if ruled_out >> way & 1 or not is_vacant(trail, target, steps + 1):
            continue
        meal = steps + 1 if target == trail.food else brief.deadline
        if max(draft.worst_clash[steps], clash(lanes, trail, cell, way)) > gone_by(trail, meal):
            continue
        appeal = np.inf
        if steps < brief.rejoin or way != draft.way_from[cell]:
            appeal = draft.liking[way] + taste.whim * fraction(chance)
            appeal += _appeal(lanes, trail, taste, cell, target, brief.deadline)
            appeal -= taste.haste * brief.distance[target]
        if appeal > best_appeal:
            chosen, best_appeal = way, appeal
    return chosen


@inlined
def _draw_taste(draft: Draft, chance: Chance) -> _Taste:
    for way in range(WAYS):
        draft.liking[way] = fraction(chance)
    haste = _LEAST_HASTE + (_MOST_HASTE - _LEAST_HASTE) * fraction(chance)
    return _Taste(
        0.0 if fraction(chance) < _SHARE_WITHOUT_HASTE else haste,
        _MOST_HUGGING * fraction(chance),
        2 * fraction(chance) - 1,
        _MOST_WHIM * fraction(chance),
    )


@inlined
def _appeal(
    lanes: Lanes, trail: Trail, taste: _Taste, cell: int, target: int, deadline: int
) -> float:
    walls = 0
    for way in range(WAYS):
        beside = lanes.neighbour[target, way]
        walls += (beside == OFF_BOARD) | (trail.cell_visit[beside] > gone_by(trail, deadline))
    stays = lanes.block[cell, ROOM] == lanes.block[target, ROOM]
    return float(taste.hugging * walls + taste.staying_in_room * stays)
