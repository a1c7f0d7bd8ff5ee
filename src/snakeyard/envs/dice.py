"""`games.classic.dice`, compiled. Each game of a batch keeps its counter in a field, `dice`."""

from typing import Any

from snakeyard.compiled import inlined
from snakeyard.games.classic.dice import SEEDS

Game = Any
"""One record of a batch's structured array. Kernels share it by reference."""

_MASK = SEEDS - 1
_STRIDE = 0x9E3779B9


@inlined
def _roll(game: Game) -> int:
    bits: int = (game.dice + _STRIDE) & _MASK
    game.dice = bits
    bits = ((bits ^ bits >> 16) * 0x85EBCA6B) & _MASK
    bits = ((bits ^ bits >> 13) * 0xC2B2AE35) & _MASK
    return bits ^ bits >> 16


@inlined
def below(game: Game, bound: int) -> int:
    """One of 0 to `bound - 1`, all exactly as likely."""
    while True:
        bits = _roll(game)
        rest = bits % bound
        # The last, incomplete run of `bound` values would favour the small results.
        if bits - rest + bound <= SEEDS:
            return rest
