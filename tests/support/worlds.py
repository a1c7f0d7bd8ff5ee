"""Arena worlds that are set by hand, or left to chance."""

import math

import numpy as np

from snakeyard.games.arena import motion
from snakeyard.games.arena.step import spawn, step
from snakeyard.games.arena.world import TRAIL_POINTS, create_world

EAST, SOUTH, WEST = 0.0, math.pi / 2, math.pi


def bare_world(*snakes, side=5000):
    """With no food, and a snake for each (x, y, heading)."""
    world = create_world(len(snakes), side, seed=0)
    world.globals["food_owed"] = 0
    for snake_id, (x, y, heading) in enumerate(snakes):
        place(world, snake_id, x, y, heading)
    return world


def place(world, snake_id, x, y, heading):
    world.snakes["colour"][snake_id] = 1 + snake_id % 12
    spawn(world, snake_id, float(x), float(y), float(heading))


def fatten(world, snake_id, score):
    """Its body lengthens as it moves on."""
    snake = world.snakes[snake_id]
    snake["score"], snake["width"] = score, motion.width_at(score)
    snake["grown_segments"] = motion.segments_at(score)


def run(world, ticks):
    for _ in range(ticks):
        step(world)


def stir(world, dice):
    """Everybody steers at random, and the dead ask to come back."""
    snakes = world.snakes
    snakes["target"] += dice.normal(0, 0.25, len(snakes))
    snakes["wants_boost"] ^= dice.random(len(snakes)) < 0.05
    snakes["entering"] = ~snakes["alive"]
    snakes["colour"] = 1


def trail(world, snake_id):
    snake = world.snakes[snake_id]
    places = (snake["laid"] - 1 - np.arange(snake["segments"])) % TRAIL_POINTS
    return world.trails[snake_id, places].astype(float)


def pellets(world):
    return world.pellets[world.pellets["points"] > 0]
