"""The first turn of a search: going ever deeper, and noticing when there is a guess to be made."""

from typing import Any, TypeAlias

import numpy as np

from snakeyard.ai.duel.search.memory import NO_MOVE, slot
from snakeyard.ai.duel.search.position import exits
from snakeyard.ai.duel.search.scores import DRAW, INFINITY, PROVED
from snakeyard.ai.duel.search.tree import TURN_DEPTH, Search, after_turn, node_key, value, variable
from snakeyard.compiled import inlined, kernel

_DEPTH_STEP = TURN_DEPTH // 2
# The table costs several searches. Made more often than this, it loses more than it wins.
_BEHIND = -100
_WORTH_A_GUESS = 250

FINDINGS = np.dtype(
    [
        ("move", np.int64),
        ("score", np.int64),
        ("depth", np.int64),
        ("exact", np.bool_),  # Whether the score rests on no estimate.
        ("tabulated", np.bool_),
        ("table", np.int64, (4, 4)),  # The leader's score, by its move and then the reply.
        ("draft", np.int64, (4, 4)),
    ],
    align=True,
)
Findings: TypeAlias = Any
"""A record of `FINDINGS`."""


@kernel
def deepen(search: Search, findings: Findings, most_depth: int, floor: int, mixing: bool) -> None:
    """Find the leader's safest move that scores above `floor`. Both seats must have a safe move.

    With `mixing`, also fill the table if it is behind and knowing the other's move would help.
    """
    for depth in range(0, most_depth, _DEPTH_STEP):
        guesses = search.guesses
        if not _find_safest(search, findings, depth, floor):
            return
        findings.depth, findings.exact = depth, search.guesses == guesses
        if findings.exact or (abs(findings.score) >= PROVED and findings.score != floor):
            return
        if mixing and findings.score < _BEHIND and _reply_is_exploitable(search, findings, depth):
            tabulate(search, findings, depth)
        elif not search.budget.spent:
            findings.tabulated = False


@kernel
def tabulate(search: Search, findings: Findings, depth: int) -> None:
    """Score every pair of safe moves. If the budget runs out, the old table stands."""
    ways, replies = _choices(search)
    for move in range(4):
        for reply in range(4):
            if ways >> move & replies >> reply & 1:
                guesses = search.guesses
                score = _after(search, move, reply, depth, -INFINITY, INFINITY)
                # So that in the table a draw is always a proved one.
                findings.draft[move, reply] = score + (score == DRAW and search.guesses != guesses)
    if not search.budget.spent:
        findings.tabulated = True
        for move in range(4):
            for reply in range(4):
                findings.table[move, reply] = findings.draft[move, reply]


@inlined
def _find_safest(search: Search, findings: Findings, depth: int, floor: int) -> bool:
    """Whether it finished. The last best move goes first, so even an unfinished round can help."""
    ways, first, best = _choices(search)[0], findings.move, floor
    root, last_score = variable(0), findings.score
    for offset in range(4):
        move = (first + offset) % 4
        if not ways >> move & 1:
            continue
        score = -value(search, root, move, depth, -best - 1, -best) if offset else INFINITY
        if score > best:
            score = -value(search, root, move, depth, variable(-INFINITY), -best)
        if search.budget.spent:
            if findings.score <= -PROVED:  # A move that may lose is better than one that does.
                findings.move, findings.score, findings.tabulated = move, last_score, False
            return False
        if score > best:
            findings.tabulated &= move == findings.move
            findings.move, findings.score, best = move, score, score
    findings.score = best
    return True


@inlined
def _reply_is_exploitable(search: Search, findings: Findings, depth: int) -> bool:
    """Whether another move does much better against the best reply to the safest one."""
    ways, replies = _choices(search)
    key = node_key(search, 0, findings.move)
    entry = slot(search.memory, key)
    reply, bar = variable(entry.move), findings.score + _WORTH_A_GUESS
    if entry.key != key or reply == NO_MOVE or not replies & replies - 1:
        return False
    for move in range(4):
        is_rival = move != findings.move and ways >> move & 1
        score = _after(search, move, reply, depth, bar, bar + 1) if is_rival else bar
        if score > bar:
            return True
    return False


@inlined
def _after(search: Search, move: int, reply: int, depth: int, alpha: int, beta: int) -> int:
    root, low, high = variable(0), variable(alpha), variable(beta)
    return after_turn(search, root, move, reply, depth - _DEPTH_STEP, low, high)


@inlined
def _choices(search: Search) -> tuple[int, int]:
    position, root = search.position, variable(0)
    return exits(position, search.leader, root), exits(position, 1 - search.leader, root)
