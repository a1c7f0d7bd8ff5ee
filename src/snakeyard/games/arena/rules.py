"""The arena's figures. Lengths are in world units, and angles in radians clockwise from east."""

import math

TICKS_PER_S = 30

STANDARD_SIDE = 5000
STANDARD_SNAKES = 50
SECTOR_SIDE = 500

CRUISE_SPEED = 185.0
BOOST_SPEED = 448.0
SPEED_CHANGE_PER_TICK = 45.0
TURN_PER_S = 4.1
FULL_SIZE_TURN_SHARE = 0.15

START_WIDTH = 30.0
FULL_WIDTH = 180.0
START_SEGMENTS = 10
FULL_SEGMENTS = 400
SEGMENT_LENGTH = 21.0

LEAST_PELLET_POINTS = 50
MOST_PELLET_POINTS = 79
POINTS_PER_DIAMETER = 3
AREA_PER_PELLET = 22_000
LEAST_PELLETS = 100

BOOST_PAYMENT_TICKS = 5
BOOST_PAYMENT_POINTS = 24
REMAINS_SHARE = 0.7
DROPPED_FOOD_S = 30

COLOURS = 12
"""Snakes have the colours from 1 to this. 0 is the white of the world's own food."""
WHITE = 0

START_REACH = 780.0
REACH_PER_WIDTH = 4.5


def side_for(snakes: int) -> int:
    """The side of a world in which that many are no more crowded than is standard."""
    return round(STANDARD_SIDE * math.sqrt(max(1, snakes / STANDARD_SNAKES)))
