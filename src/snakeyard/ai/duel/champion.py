"""The two house bots that search. Importing this loads Numba."""

import threading
import time
from random import Random

from snakeyard.ai.duel.search.budget import Clock
from snakeyard.ai.duel.search.choice import choose
from snakeyard.ai.duel.search.engine import Engine
from snakeyard.games.duel.maps import STANDARD, generate
from snakeyard.games.duel.rules import Direction, Duel, Seat, begin

TACTICIAN_TURNS = 2

# Kept back for the stretch between two readings of the clock, and for choosing afterwards.
_RESERVE_NS = 400_000
_RESERVE_SHARE = 0.05


class _ThreadState(threading.local):
    """Memory grows with the threads that think, not with the games in play."""

    def __init__(self) -> None:
        self.engine = Engine()


_thread = _ThreadState()


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that no move has to."""
    engine = Engine()
    engine.set_up(begin(generate(STANDARD, Random(0))))
    engine.allow(nodes=1)
    engine.safest(0)
    engine.table(0, 0)


def champion(
    duel: Duel, seat: Seat, dice: Random, think_ms: float, clock: Clock = Clock.WALL
) -> Direction:
    """The best move that can be found within `think_ms`."""
    return choose(_engine_for(think_ms, clock), duel, seat, dice)


def tactician(
    duel: Duel, seat: Seat, dice: Random, think_ms: float, clock: Clock = Clock.WALL
) -> Direction:
    """The same search kept shallow. Given the time to finish, the dice alone decide its play."""
    engine = _engine_for(think_ms, clock)
    engine.forget()
    return choose(engine, duel, seat, dice, TACTICIAN_TURNS)


def _engine_for(think_ms: float, clock: Clock) -> Engine:
    began_ns = time.perf_counter_ns()
    engine = _thread.engine  # A thread's first move pays for making it.
    used_ns = time.perf_counter_ns() - began_ns
    time_ns = int(think_ms * 1e6 * (1 - _RESERVE_SHARE)) - _RESERVE_NS - used_ns
    engine.allow(time_ns=time_ns, clock=clock)
    return engine
