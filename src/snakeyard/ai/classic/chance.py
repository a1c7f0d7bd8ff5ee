"""The search's own random numbers, which have nothing to do with those that place the food."""

import numpy as np
from numpy.typing import NDArray

from snakeyard.compiled import inlined

Chance = NDArray[np.uint64]
"""One element: the state of Knuth's 64-bit linear congruential generator."""

_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_WEAK_BITS = np.uint64(32)


def seeded(seed: int) -> Chance:
    return np.array([seed], np.uint64)


@inlined
def fraction(chance: Chance) -> float:
    """From 0 up to, but not including, 1."""
    chance[0] = chance[0] * _MULTIPLIER + _INCREMENT
    return float(chance[0] >> _WEAK_BITS) / 2**32


@inlined
def below(chance: Chance, bound: int) -> int:
    return int(fraction(chance) * bound)
