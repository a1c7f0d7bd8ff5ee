"""The champion's baseline: iterative alpha-beta on the timed count of territory, and no more.

It runs on the champion's own bitboards, so that the comparison is of search and evaluation. It
shows its move first, and at the root starts with the best move of the round before.
"""

from random import Random

import numpy as np

from snakeyard.ai.duel.search.budget import BUDGET, UNLIMITED, Clock, grant, spend_node
from snakeyard.ai.duel.search.lanes import count_bits
from snakeyard.ai.duel.search.position import (
    MAX_PLY,
    POSITION,
    STEPS,
    exits,
    head_of,
    play,
    set_up,
    take_back,
)
from snakeyard.ai.duel.search.scores import DRAW, INFINITY, PROVED, win_on
from snakeyard.ai.duel.search.territory import whole_flood
from snakeyard.compiled import kernel
from snakeyard.games.duel.maps import BoardSpec, generate
from snakeyard.games.duel.rules import DIRECTIONS, begin, safe_moves


class PlainSearch:
    def __init__(self):
        self.position, self.budget = np.zeros(1, POSITION)[0], np.zeros(1, BUDGET)[0]

    def warm_up(self):
        dice = Random(0)
        self.move(begin(generate(BoardSpec(13, 14, 0), dice)), 0, dice, nodes=1)

    def move(self, duel, seat, dice, nodes=UNLIMITED, time_ns=UNLIMITED):
        grant(self.budget, nodes, time_ns, Clock.THREAD_CPU.value)
        ways = safe_moves(duel, seat) or [duel.facing(seat)]
        if len(ways) == 1:
            return ways[0]
        set_up(self.position, duel)
        boards = self.position["small" if self.position["is_small"] else "large"]
        return DIRECTIONS[deepen(self.position, boards, self.budget, seat, int(dice.choice(ways)))]


@kernel
def deepen(position, boards, budget, seat, choice):
    root = np.int64(0)
    ways = exits(position, seat, root)
    for depth in range(1, MAX_PLY):
        first, best = choice, np.int64(-INFINITY)
        for turn in range(4):
            move = (first + turn) % 4
            if ways >> move & 1:
                score = worst_reply(
                    position, boards, budget, seat, root, move, depth, best, np.int64(INFINITY)
                )
                if budget.spent:
                    return choice
                if score > best:
                    choice, best = move, score
        if abs(best) >= PROVED:
            break
    return choice


@kernel
def worst_reply(position, boards, budget, seat, ply, move, depth, alpha, beta):
    replies = exits(position, 1 - seat, ply)
    if not replies:
        return win_on(ply)
    mine = head_of(position, seat, ply) + STEPS[move]
    for reply in range(4):
        if not replies >> reply & 1 or beta <= alpha or budget.spent:
            continue
        theirs = head_of(position, 1 - seat, ply) + STEPS[reply]
        if mine == theirs:
            beta = min(beta, DRAW)
            continue
        covered = play(position, ply, theirs if seat else mine, mine if seat else theirs)
        spend_node(budget)
        ways, best = exits(position, seat, ply + 1), alpha
        if not ways or not exits(position, 1 - seat, ply + 1):
            best = ((ways != 0) - (exits(position, 1 - seat, ply + 1) != 0)) * win_on(ply + 1)
        elif depth == 1:
            best = territory_lead(position, boards, ply + 1) * (1 - 2 * seat)
        else:
            for way in range(4):
                if ways >> way & 1 and best < beta:
                    score = worst_reply(
                        position, boards, budget, seat, ply + 1, way, depth - 1, best, beta
                    )
                    best = max(best, score)
        take_back(position, ply, covered)
        beta = min(beta, best)
    return beta


@kernel
def territory_lead(position, boards, ply):
    flood = whole_flood(position, boards, ply)
    return count_bits(flood.land_0) - count_bits(flood.land_1)
