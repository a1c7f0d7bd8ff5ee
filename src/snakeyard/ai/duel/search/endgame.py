"""Exact endgames: a snake that is shut in plays alone, so its paths need not be paired with the
other's.

The other's new cells can only shorten its life, so its longest path alone bounds that life. If the
other has a longer path that keeps off every cell that it could enter, that path wins whatever is
played against it.
"""

from typing import Any, TypeAlias

import numpy as np

from snakeyard.ai.duel.search.position import CELLS, MAX_PLY, STEPS, Position, head_of, is_free
from snakeyard.ai.duel.search.scores import DRAW, INFINITY, win_on
from snakeyard.compiled import kernel

UNSOLVED = INFINITY
_LONGEST_TURNS = 40

ENDGAME = np.dtype(
    [
        ("attempt", np.int64),
        ("claimed", np.int64, CELLS),  # The last attempt in which the shut-in snake got here.
        ("steps_left", np.int64),
        ("claiming", np.bool_),
        ("turned_away", np.bool_),  # Whether the other snake met a claimed cell.
    ],
    align=True,
)
Endgame: TypeAlias = Any
"""A record of `ENDGAME`."""


@kernel
def solve(endgame: Endgame, position: Position, ply: int, shut_in: int, steps: int) -> int:
    """The proved score for the seat `shut_in`, or `UNSOLVED` if `steps` steps do not show it."""
    endgame.attempt += 1
    endgame.steps_left, endgame.claiming, endgame.turned_away = steps, True, False
    horizon = min(ply + _LONGEST_TURNS, MAX_PLY)
    last = _last_ply(endgame, position, head_of(position, shut_in, ply), ply, horizon)
    if last == horizon or endgame.steps_left <= 0:
        return UNSOLVED

    endgame.steps_left, endgame.claiming = steps, False
    others_last = _last_ply(endgame, position, head_of(position, 1 - shut_in, ply), ply, last + 1)
    if others_last > last:
        return -win_on(position.turn + last + 1)
    if endgame.turned_away or endgame.steps_left <= 0:
        return UNSOLVED
    return DRAW if others_last == last else win_on(position.turn + others_last + 1)


@kernel
def _last_ply(endgame: Endgame, position: Position, head: int, ply: int, goal: int) -> int:
    """The furthest ply, up to `goal`, at which a snake that moves alone is found alive."""
    last = ply
    for way in range(4):
        cell = head + STEPS[way]
        if last == goal or endgame.steps_left <= 0:
            break
        if not is_free(position, cell, ply):
            continue
        if endgame.claiming:
            endgame.claimed[cell] = endgame.attempt
        elif endgame.claimed[cell] == endgame.attempt:
            endgame.turned_away = True
            continue
        endgame.steps_left -= 1
        covered = position.entered[cell]
        position.entered[cell] = position.head + ply + 1
        last = max(last, _last_ply(endgame, position, cell, ply + 1, goal))
        position.entered[cell] = covered
    return last
