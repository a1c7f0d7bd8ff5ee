"""Who has had the workers' time lately."""

import time
from collections.abc import Hashable

from cachetools import TTLCache

_HALF_LIFE_S = 300
_REMEMBERED = 100_000


class Usage:
    """It fades, so whoever is kept waiting is soon the one who has had least."""

    def __init__(self) -> None:
        self._readings: TTLCache[Hashable, tuple[float, float]] = TTLCache(
            _REMEMBERED, 20 * _HALF_LIFE_S
        )

    def charge(self, seconds: float, *accounts: Hashable) -> None:
        for account in accounts:
            self._readings[account] = self.of(account) + seconds, time.monotonic()

    def of(self, account: Hashable) -> float:
        seconds, read_at_s = self._readings.get(account, (0.0, 0.0))
        return float(seconds * 0.5 ** ((time.monotonic() - read_at_s) / _HALF_LIFE_S))
