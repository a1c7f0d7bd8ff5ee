"""From what the search found to the move that is played."""

from random import Random

from snakeyard.ai.duel.search.engine import MOST_TURNS, Engine, Line
from snakeyard.ai.duel.search.mixing import equilibrium
from snakeyard.ai.duel.search.scores import DRAW, PROVED, expectation, last_turn
from snakeyard.ai.duel.search.tree import TURN_DEPTH
from snakeyard.games.duel.rules import Direction, Duel, Seat, other, safe_moves

Payoffs = list[list[float]]
"""From -1 to 1, by the seat's safe move and then the other's."""

_SLIP = 0.05
"""How often the other is taken to move at random. Among equal moves, this picks the trap."""
_HOPE_PER_TURN = 0.02
"""What each turn of putting off a proved loss is worth: the other may not see that far."""
_MOST_HOPE = 0.6
_TRAP_TURNS = 3
"""How far past the proof to look, to see what a wrong reply would bring."""


def choose(
    engine: Engine, duel: Duel, seat: Seat, dice: Random, turns: int = MOST_TURNS
) -> Direction:
    """Within the budget that the engine has been allowed, and about `turns` ahead at most."""
    ways, replies = safe_moves(duel, seat), safe_moves(duel, other(seat))
    if len(ways) < 2 or not replies:
        return ways[0] if ways else duel.facing(seat)
    engine.set_up(duel)
    line = engine.safest(seat, turns=turns, mixing=True)
    if line.score >= PROVED:
        return line.move

    payoffs = None
    if line.score <= -PROVED or line.exact:
        ways, payoffs = _traps(engine, duel, seat, line)
    elif line.table:
        payoffs = [[_worth(duel, line.table[way][reply]) for reply in replies] for way in ways]
    if not payoffs:
        return line.move
    with_slips = [
        [(1 - _SLIP) * cell + _SLIP * sum(row) / len(row) for cell in row] for row in payoffs
    ]
    return dice.choices(ways, equilibrium(with_slips))[0]


def _traps(
    engine: Engine, duel: Duel, seat: Seat, line: Line
) -> tuple[list[Direction], Payoffs | None]:
    """The moves worth playing when no win can be forced, and what each may bring.

    The search took the other to see every move coming. It cannot, so each pair of moves is also
    scored as if the other had to show its moves first, and is worth the mean of the two.
    """
    ways, replies = safe_moves(duel, seat), safe_moves(duel, other(seat))
    depth = line.depth + _TRAP_TURNS * TURN_DEPTH
    floors = engine.table(seat, depth)
    others = engine.table(other(seat), depth)
    if not floors or not others:
        return ways, None
    if line.score == DRAW:
        ways = [w for w in ways if w is line.move or all(_holds(floors[w][r]) for r in replies)]
    return ways, [
        [(_worth(duel, floors[w][r]) + _worth(duel, -others[r][w])) / 2 for r in replies]
        for w in ways
    ]


def _holds(score: int) -> bool:
    return score == DRAW or score >= PROVED


def _worth(duel: Duel, score: int) -> float:
    if score > -PROVED:
        return expectation(score)
    return min(_HOPE_PER_TURN * (last_turn(score) - duel.turns_played), _MOST_HOPE) - 1
