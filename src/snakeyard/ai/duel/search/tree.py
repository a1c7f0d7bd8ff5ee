"""Alpha-beta over turns in which one seat, the leader, shows its move before the other replies.

That gives the leader a floor: a win proved so is a win whatever the other does at the same moment.
A loss proved so shows only that the leader cannot be sure of more. Lines are searched less deep but
never left out, so a proved score never rests on an estimate.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np

from snakeyard.ai.duel.search.budget import BUDGET, spend_node
from snakeyard.ai.duel.search.endgame import ENDGAME, UNSOLVED, solve
from snakeyard.ai.duel.search.evaluation import WEIGHTS, estimate
from snakeyard.ai.duel.search.features import CELLS, FEATURES, describe
from snakeyard.ai.duel.search.memory import (
    AT_LEAST,
    AT_MOST,
    MEMORY,
    NO_MOVE,
    TO_THE_END,
    Entry,
    credit,
    next_move,
    slot,
)
from snakeyard.ai.duel.search.position import (
    MAX_PLY,
    POSITION,
    STEPS,
    exits,
    head_of,
    key_of,
    play,
    take_back,
)
from snakeyard.ai.duel.search.scores import DRAW, INFINITY, PROVED, win_on
from snakeyard.compiled import inlined, kernel

TURN_DEPTH = 8
"""The depth that an ordinary turn uses up."""

# What one seat's move uses up, by how many it had: a corridor is followed almost for nothing.
_DEPTH_BY_WAYS = np.array([(0, 1, 4, 5, 5)[ways.bit_count()] for ways in range(16)])
_LATE_MOVE_DEPTH = 2
_SCORE_PER_DEPTH = 16
_SHUT_IN_CELLS = 20
_ENDGAME_STEPS = 100

SEARCH = np.dtype(
    [
        ("position", POSITION),
        ("weights", WEIGHTS),
        ("features", FEATURES),
        ("budget", BUDGET),
        ("endgame", ENDGAME),
        ("leader", np.int64),
        ("salt", np.uint64),  # Keeps apart the table's entries for different boards.
        ("guesses", np.int64),  # How often an estimate has stood in for the truth.
        ("memory", MEMORY),
    ],
    align=True,
)
Search: TypeAlias = Any
"""A record of `SEARCH`."""

variable = cast("Callable[[int], int]", np.int64)
"""Numba would compile the whole search again for each constant that is passed to it bare."""


@kernel
def value(search: Search, ply: int, shown: int, depth: int, alpha: int, beta: int) -> int:
    """The score for the leader, or for the other if the leader has `shown` a move.

    Outside the window it is a bound, and once the budget is spent it means nothing.
    """
    position, leading = search.position, shown == NO_MOVE
    seat = search.leader if leading else 1 - search.leader
    ways = exits(position, seat, ply)
    if leading:
        spend_node(search.budget)
        others_ways = exits(position, 1 - seat, ply)
        if not (ways and others_ways):
            return ((ways != 0) - (others_ways != 0)) * win_on(position.turn + ply + 1)
        if depth <= 0 or ply == MAX_PLY:
            search.guesses += 1
            return _estimate(search, ply)

    key = node_key(search, ply, shown)
    entry = slot(search.memory, key)
    known = entry.key == key
    if known and _settles(entry, depth, alpha, beta):
        search.guesses += entry.depth != TO_THE_END
        return int(entry.score)
    hint = entry.move if known else NO_MOVE

    guess, depth_left = 0, depth
    if leading:
        guess = entry.estimate if known else _estimate(search, ply)
        solved = UNSOLVED if known else _solve_endgame(search, ply)
        if solved != UNSOLVED:
            _remember(entry, key, solved, TO_THE_END, guess, AT_LEAST | AT_MOST, hint)
            return solved
        depth_left -= _reduction(guess, alpha, beta)
        if depth_left <= 0:
            search.guesses += 1
            return guess

    guesses = search.guesses
    best, move = _try_moves(search, ply, shown, seat, ways, hint, depth_left, alpha, beta)
    if abs(best) >= PROVED:  # Then no estimate that was met on the way has mattered.
        search.guesses = guesses
    if not search.budget.spent:
        bounds = AT_LEAST * (best > alpha) | AT_MOST * (best < beta)
        searched = TO_THE_END if search.guesses == guesses else depth
        _remember(entry, key, best, searched, guess, bounds, move)
    return best


@inlined
def node_key(search: Search, ply: int, shown: int) -> np.uint64:
    return np.uint64(
        key_of(search.position, ply) ^ search.salt ^ np.uint64(8 * search.leader + shown)
    )


@inlined
def after_turn(
    search: Search, ply: int, shown: int, reply: int, depth: int, alpha: int, beta: int
) -> int:
    """The score for the leader once both of these safe moves are made."""
    position = search.position
    way_0, way_1 = (reply, shown) if search.leader else (shown, reply)
    cell_0 = head_of(position, 0, ply) + STEPS[way_0]
    cell_1 = head_of(position, 1, ply) + STEPS[way_1]
    if cell_0 == cell_1:
        return DRAW
    covered = play(position, ply, cell_0, cell_1)
    score = value(search, ply + 1, variable(NO_MOVE), depth, alpha, beta)
    take_back(position, ply, covered)
    return score


@inlined
def _try_moves(
    search: Search,
    ply: int,
    shown: int,
    seat: int,
    ways: int,
    hint: int,
    depth: int,
    alpha: int,
    beta: int,
) -> tuple[int, int]:
    """The best score and its move. Later moves get a quick test, and a full search if they pass."""
    head = head_of(search.position, seat, ply)
    depth -= _DEPTH_BY_WAYS[ways]
    best, best_move, tried = -INFINITY, hint, 0
    while tried != ways and best < beta and not search.budget.spent:
        move = next_move(search.memory, seat, head, ways & ~tried, hint)
        floor = max(alpha, best)
        ceiling, reach = (floor + 1, depth - _LATE_MOVE_DEPTH) if tried else (beta, depth)
        while True:
            if shown == NO_MOVE:
                score = -value(search, ply, move, reach, -ceiling, -floor)
            else:
                score = -after_turn(search, ply, shown, move, reach, -ceiling, -floor)
            if score <= floor or (reach == depth and (ceiling == beta or score >= beta)):
                break
            ceiling, reach = beta, depth
        tried |= 1 << move
        best = max(best, score)
        if score > floor:
            best_move = move
    if best > alpha and ways & ways - 1:
        credit(search.memory, seat, head, best_move, tried, max(depth, 0))
    return best, best_move


@inlined
def _reduction(guess: int, alpha: int, beta: int) -> int:
    """The further an estimate lies outside the window, the less search it takes to confirm it."""
    if alpha >= PROVED - 1 or beta <= 1 - PROVED:
        return 0
    return max(guess - beta, alpha - guess, 0) // _SCORE_PER_DEPTH


@inlined
def _settles(entry: Entry, depth: int, alpha: int, beta: int) -> bool:
    at_least, at_most = entry.bounds & AT_LEAST, entry.bounds & AT_MOST
    high_enough, low_enough = at_least and entry.score >= beta, at_most and entry.score <= alpha
    return bool(entry.depth >= depth and ((at_least and at_most) or high_enough or low_enough))


@inlined
def _remember(
    entry: Entry, key: np.uint64, score: int, depth: int, guess: int, bounds: int, move: int
) -> None:
    entry.key, entry.score, entry.depth = key, score, depth
    entry.estimate, entry.bounds, entry.move = guess, bounds, move


@kernel
def _estimate(search: Search, ply: int) -> int:
    """For the leader. Leaves the position's features in `search`."""
    position = search.position
    if position.is_small:
        describe(position, position.small, ply, search.features)
    else:
        describe(position, position.large, ply, search.features)
    score = estimate(search.features, search.weights)
    return -score if search.leader else score


@kernel
def _solve_endgame(search: Search, ply: int) -> int:
    """For the leader, if the features just found suggest that a snake is shut in."""
    sides = search.features.sides
    seat = int(sides[1, CELLS] < sides[0, CELLS])
    if sides[seat, CELLS] >= _SHUT_IN_CELLS:
        return UNSOLVED
    score = solve(search.endgame, search.position, ply, seat, _ENDGAME_STEPS)
    return score if score == UNSOLVED or seat == search.leader else -score
