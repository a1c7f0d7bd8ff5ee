"""The best odds with which to choose, in a zero-sum game of one simultaneous move."""

from collections.abc import Sequence

_TOLERANCE = 1e-12


def equilibrium(payoffs: Sequence[Sequence[float]]) -> list[float]:
    """How often to play each row so that the worst column pays most, by the simplex method."""
    rows, cols = len(payoffs), len(payoffs[0])
    # With every payoff positive, the other player's problem is: most sum(y) where Ay <= 1.
    lift = 1 - min(map(min, payoffs))
    tableau = [
        [*(payoff + lift for payoff in line), *(float(row == slack) for slack in range(rows)), 1.0]
        for row, line in enumerate(payoffs)
    ]
    tableau.append([-1.0] * cols + [0.0] * (rows + 1))
    basis = list(range(cols, cols + rows))
    # Taking the lowest index, both to enter and to leave, is Bland's rule: it cannot cycle.
    while gains := [col for col, cost in enumerate(tableau[-1]) if cost < -_TOLERANCE]:
        col = gains[0]
        *_, row = min(
            (line[-1] / line[col], basis[row], row)
            for row, line in enumerate(tableau[:-1])
            if line[col] > _TOLERANCE
        )
        _pivot(tableau, row, col)
        basis[row] = col
    *prices, total = tableau[-1][cols:]
    return [max(price, 0) / total for price in prices]


def _pivot(tableau: list[list[float]], row: int, col: int) -> None:
    unit = [entry / tableau[row][col] for entry in tableau[row]]
    for index, line in enumerate(tableau):
        tableau[index] = [entry - line[col] * part for entry, part in zip(line, unit, strict=True)]
    tableau[row] = unit
