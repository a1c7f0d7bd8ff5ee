"""When a search must stop: after so many nodes, or at a time that it reads without the GIL."""

import ctypes
import sys
import time
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from llvmlite import binding  # type: ignore[import-untyped]
from numba.core import types

from snakeyard.compiled import inlined, kernel

UNLIMITED = 2**60
_NODES_BETWEEN_READINGS = 32

if sys.platform == "win32":

    class Clock(IntEnum):
        WALL = 0
        THREAD_CPU = 1

    # Windows has no such C function, so there each reading takes the GIL for a moment.
    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.c_int64))
    def _clock_gettime(clock: int, reading: Any) -> int:
        read_ns = time.perf_counter_ns if clock == Clock.WALL else time.thread_time_ns
        reading[0], reading[1] = divmod(read_ns(), 10**9)
        return 0

else:

    class Clock(IntEnum):
        WALL = time.CLOCK_MONOTONIC
        THREAD_CPU = time.CLOCK_THREAD_CPUTIME_ID

    _clock_gettime = ctypes.CDLL(None).clock_gettime

# Called by name, because a kernel that holds an address cannot be cached.
binding.add_symbol("snakeyard_clock", ctypes.cast(_clock_gettime, ctypes.c_void_p).value)
_read_clock = types.ExternalFunction("snakeyard_clock", types.intc(types.intc, types.uintp))

BUDGET = np.dtype(
    [
        ("nodes", np.int64),  # Positions visited so far.
        ("most_nodes", np.int64),
        ("next_check", np.int64),
        ("clock", np.int64),
        ("deadline_ns", np.int64),
        ("reading", np.int64, 2),  # C's `timespec`: seconds and nanoseconds.
        ("spent", np.bool_),
    ],
    align=True,
)
Budget: TypeAlias = Any
"""A record of `BUDGET`."""


@kernel
def grant(budget: Budget, nodes: int, time_ns: int, clock: int) -> None:
    """However little is granted, there is enough to look one turn ahead."""
    budget.nodes, budget.next_check = 0, _NODES_BETWEEN_READINGS
    budget.most_nodes = nodes
    budget.clock = clock
    budget.deadline_ns = _now_ns(budget) + time_ns
    budget.spent = False


@inlined
def spend_node(budget: Budget) -> None:
    budget.nodes += 1
    if budget.nodes >= budget.next_check:
        _check(budget)


@kernel
def _check(budget: Budget) -> None:
    budget.next_check = min(budget.nodes + _NODES_BETWEEN_READINGS, budget.most_nodes)
    budget.spent = budget.nodes >= budget.most_nodes or _now_ns(budget) >= budget.deadline_ns


@inlined
def _now_ns(budget: Budget) -> int:
    _read_clock(budget.clock, budget.reading.ctypes.data)
    return int(budget.reading[0] * 10**9 + budget.reading[1])
