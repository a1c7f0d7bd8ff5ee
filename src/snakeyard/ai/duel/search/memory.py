"""What one part of a search teaches the rest: the transposition table, and which moves do well."""

from typing import Any, TypeAlias

import numpy as np

from snakeyard.ai.duel.search.position import CELLS
from snakeyard.compiled import inlined, kernel

NO_MOVE = 4
TO_THE_END = 2**15 - 1
"""The depth of a result that rests on no estimate."""
AT_LEAST, AT_MOST = 1, 2

_ENTRIES = 2**17
_MAX_MERIT = 2**12

_ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("score", np.int16),
        ("depth", np.int16),
        ("estimate", np.int16),
        ("bounds", np.uint8),  # Both bits for an exact score.
        ("move", np.uint8),
    ]
)
MEMORY = np.dtype([("merit", np.int16, (2, CELLS, 4)), ("table", _ENTRY, _ENTRIES)], align=True)
Memory: TypeAlias = Any
"""A record of `MEMORY`: 2 MB."""
Entry: TypeAlias = Any


@inlined
def slot(memory: Memory, key: np.uint64) -> Entry:
    """Where this key goes. The newest always wins, so what an older search left has no effect."""
    return memory.table[key % np.uint64(_ENTRIES)]


@kernel
def next_move(memory: Memory, seat: int, head: int, ways: int, hint: int) -> int:
    """The most promising of the directions whose bits are in `ways`."""
    if ways >> hint & 1:
        return hint
    best, most = NO_MOVE, -2 * _MAX_MERIT
    for way in range(4):
        if ways >> way & 1 and memory.merit[seat, head, way] > most:
            best, most = way, memory.merit[seat, head, way]
    return best


@kernel
def credit(memory: Memory, seat: int, head: int, best: int, tried: int, depth: int) -> None:
    """Move `best` ahead of the others that were tried from this cell. Old credit fades."""
    bonus = min(64 + 16 * depth, _MAX_MERIT // 4)
    for way in range(4):
        if tried >> way & 1:
            merit = memory.merit[seat, head, way]
            gain = bonus if way == best else -bonus
            memory.merit[seat, head, way] = merit + gain - merit * bonus // _MAX_MERIT
