"""Everything in a world, as arrays of records that kernels change in place."""

import math
import random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakeyard.compiled import lean
from snakeyard.games.arena import rules

Array = NDArray[Any]
Record = Any
"""One element of an array of records. A kernel reads and writes its fields as attributes."""

NOBODY = -1
EDGE = -2
TRAIL_POINTS = 512
"""A power of two above the longest body, since a trail is a ring."""
TRAIL_STEPS_PER_UNIT = 4
"""Points of a trail lie on this lattice, so that a client holds exactly what the server does."""
PELLETS_PER_SECTOR = 128


def records(**fields: str) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


GLOBALS = records(tick="i8", dice="i8", side="i8", sectors_across="i8", runs="i8", food_owed="i8")
SNAKE = records(
    # What its player wants.
    target="f8",
    wants_boost="?",
    entering="?",
    leaving="?",
    colour="u1",
    house="?",
    # The head, now and a tick ago.
    x="f8",
    y="f8",
    heading="f8",
    speed="f8",
    last_x="f8",
    last_y="f8",
    boosting="?",
    boosted_ticks="i4",
    # The body: `segments` is how many of the `laid` points of the trail it still covers.
    score="i4",
    best_score="i4",
    width="f8",
    segments="i4",
    grown_segments="i4",
    laid="i8",
    # Its story, in ticks.
    alive="?",
    born="i4",
    last_laid="i4",
    resized="i4",
    died="i4",
    killer="i4",
)
SECTOR = records(first_run="i4", slots_used="i4", food_changed="i4")
RUN = records(snake="i4", first="i4", end="i4", next="i4")
"""Successive nodes of one body that lie in one sector. A sector's runs are a linked list."""
PELLET = records(x="f4", y="f4", expires="i4", changed="i4", points="u1", colour="u1")
"""A slot with no points is empty."""


class World(NamedTuple):
    globals: Array
    snakes: Array
    trails: Array
    sectors: Array
    runs: Array
    pellets: Array

    @property
    def tick(self) -> int:
        return int(self.globals["tick"][0])


def create_world(snakes: int, side: int, seed: int) -> World:
    """With places for that many snakes. Its food appears on the first step."""
    across = math.ceil(side / rules.SECTOR_SIDE)
    world = World(
        globals=np.zeros(1, GLOBALS),
        snakes=np.zeros(snakes, SNAKE),
        trails=np.zeros((snakes, TRAIL_POINTS, 2), np.float32),
        sectors=np.zeros(across**2, SECTOR),
        runs=np.zeros(snakes * rules.FULL_SEGMENTS, RUN),
        pellets=np.zeros((across**2, PELLETS_PER_SECTOR), PELLET),
    )
    # Tick 0 is kept to mean "never", so it must not be the tick before the first step's.
    world.globals["tick"] = 1
    world.globals["dice"] = random.Random(seed).randrange(1, 2**32)
    world.globals["side"] = side
    world.globals["sectors_across"] = across
    world.globals["food_owed"] = max(rules.LEAST_PELLETS, side**2 // rules.AREA_PER_PELLET)
    world.sectors["first_run"] = NOBODY
    return world


@lean
def roll(world: World, low: float, high: float) -> float:
    """Uniform, by a 32-bit xorshift whose state is part of the world."""
    dice: int = world.globals[0].dice
    dice ^= (dice << 13) & 0xFFFFFFFF
    dice ^= dice >> 17
    dice ^= (dice << 5) & 0xFFFFFFFF
    world.globals[0].dice = dice
    return low + (high - low) * dice / 2**32


@lean
def node(world: World, snake_id: int, index: int) -> tuple[float, float]:
    """Node 0 is the head, and the rest are the points of its trail, newest first."""
    snake = world.snakes[snake_id]
    if index == 0:
        return snake.x, snake.y
    place = (snake.laid - index) & (TRAIL_POINTS - 1)
    x, y = world.trails[snake_id, place, 0], world.trails[snake_id, place, 1]
    return np.float64(x), np.float64(y)


@lean
def lay_point(world: World, snake_id: int, x: float, y: float) -> None:
    snake = world.snakes[snake_id]
    place = snake.laid & (TRAIL_POINTS - 1)
    world.trails[snake_id, place, 0] = round(x * TRAIL_STEPS_PER_UNIT) / TRAIL_STEPS_PER_UNIT
    world.trails[snake_id, place, 1] = round(y * TRAIL_STEPS_PER_UNIT) / TRAIL_STEPS_PER_UNIT
    snake.laid += 1
