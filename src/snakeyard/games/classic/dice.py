"""The random generator, small enough that the browser can mirror it bit for bit."""

from snakeyard.errors import InputError

SEEDS = 2**32
_MASK = SEEDS - 1
_STRIDE = 0x9E3779B9


class Dice:
    """A 32-bit counter, scrambled by MurmurHash3's finaliser.

    The stride is odd and the scrambling is one to one, so every value comes once a period, and a
    caller that draws until it likes the result always ends.
    """

    def __init__(self, seed: int) -> None:
        if not 0 <= seed < SEEDS:
            raise InputError(f"a seed is 0 to {SEEDS - 1}, not {seed}", "classic_seed")
        self._counter = seed

    def roll(self) -> int:
        """The next 32 bits."""
        bits = self._counter = (self._counter + _STRIDE) & _MASK
        bits = ((bits ^ bits >> 16) * 0x85EBCA6B) & _MASK
        bits = ((bits ^ bits >> 13) * 0xC2B2AE35) & _MASK
        return bits ^ bits >> 16

    def below(self, bound: int) -> int:
        """One of 0 to `bound - 1`, all exactly as likely."""
        fair = SEEDS - SEEDS % bound
        while (bits := self.roll()) >= fair:
            pass
        return bits % bound
