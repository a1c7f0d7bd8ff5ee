"""What a score means. An estimate is log-odds of winning, and anything past `PROVED` is certain."""

import math

from snakeyard.compiled import inlined

DRAW = 0
SCORE_PER_LOGIT = 200
MAX_ESTIMATE = 10_000
PROVED = 20_000
INFINITY = 30_000


@inlined
def win_on(turn: int) -> int:
    """Sooner is better. By the game's own turn, a score is the same from whichever root."""
    return INFINITY - 1 - turn


def expectation(score: int) -> float:
    """From -1 for a certain loss to 1 for a certain win."""
    return math.tanh(score / SCORE_PER_LOGIT / 2)


def last_turn(score: int) -> int:
    """The turn by which the game ends, for a proved score."""
    return INFINITY - 1 - abs(score)
