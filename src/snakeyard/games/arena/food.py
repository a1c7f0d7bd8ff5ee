"""Pellets: the world's own, which are replaced, and those that snakes drop, which fade."""

from snakeyard.compiled import lean
from snakeyard.games.arena import rules
from snakeyard.games.arena.grid import bands_around, sector_at, sector_in
from snakeyard.games.arena.world import PELLETS_PER_SECTOR, Record, World, node, roll

LATTICE = 2
"""Pellets lie on even coordinates, so that a place in a sector fits two bytes."""
_EDGE_MARGIN = 40.0
_RICHEST_POINTS = 255
_LEAST_REMAINS_POINTS = 180
_REMAINS_PELLET_POINTS = 60
_LARGEST_RADIUS = _RICHEST_POINTS / rules.POINTS_PER_DIAMETER / 2


@lean
def place_pellet(world: World, x: float, y: float, points: int, colour: int) -> bool:
    """False if the sector is full."""
    tick, far = world.globals[0].tick, world.globals[0].side - _EDGE_MARGIN
    x = min(max(x, _EDGE_MARGIN), far) // LATTICE * LATTICE
    y = min(max(y, _EDGE_MARGIN), far) // LATTICE * LATTICE
    # The nudge keeps rounding from putting a pellet on a border into the sector before.
    sector_id = sector_at(world, x + 0.5, y + 0.5)
    sector = world.sectors[sector_id]
    for slot in range(PELLETS_PER_SECTOR):
        pellet = world.pellets[sector_id, slot]
        if not pellet.points:
            pellet.x, pellet.y, pellet.points, pellet.colour = x, y, points, colour
            pellet.expires = tick + rules.DROPPED_FOOD_S * rules.TICKS_PER_S
            pellet.changed = sector.food_changed = tick
            sector.slots_used = max(sector.slots_used, slot + 1)
            return True
    return False


@lean
def _remove(world: World, sector_id: int, pellet: Record) -> None:
    pellet.points = 0
    pellet.changed = world.sectors[sector_id].food_changed = world.globals[0].tick
    if pellet.colour == rules.WHITE:
        world.globals[0].food_owed += 1


@lean
def eat(world: World, snake: Record) -> int:
    """Take what the head's circle touches, and return its points."""
    points = 0
    reach = snake.width / 2 + _LARGEST_RADIUS
    for row in range(*bands_around(world, snake.y, reach)):
        for col in range(*bands_around(world, snake.x, reach)):
            sector_id = sector_in(world, row, col)
            for slot in range(world.sectors[sector_id].slots_used):
                pellet = world.pellets[sector_id, slot]
                touching = (snake.width + pellet.points * (1 / rules.POINTS_PER_DIAMETER)) / 2
                squared = (pellet.x - snake.x) ** 2 + (pellet.y - snake.y) ** 2
                if pellet.points and squared < touching**2:
                    points += pellet.points
                    _remove(world, sector_id, pellet)
    return points


@lean
def scatter_remains(world: World, snake_id: int) -> None:
    snake = world.snakes[snake_id]
    worth = max(rules.REMAINS_SHARE * snake.score, _LEAST_REMAINS_POINTS)
    count = min(snake.segments, int(worth / _REMAINS_PELLET_POINTS))
    points = min(int(worth / count), _RICHEST_POINTS)
    spread = snake.width / 3
    for index in range(count):
        x, y = node(world, snake_id, index * snake.segments // count)
        x, y = x + roll(world, -spread, spread), y + roll(world, -spread, spread)
        place_pellet(world, x, y, points, snake.colour)


@lean
def fade(world: World) -> None:
    """Each sector is looked at once a second."""
    tick = world.globals[0].tick
    for sector_id in range(tick % rules.TICKS_PER_S, len(world.sectors), rules.TICKS_PER_S):
        sector = world.sectors[sector_id]
        slots_used = 0
        for slot in range(sector.slots_used):
            pellet = world.pellets[sector_id, slot]
            if pellet.points and pellet.colour != rules.WHITE and pellet.expires <= tick:
                _remove(world, sector_id, pellet)
            if pellet.points or pellet.changed == tick:
                slots_used = slot + 1
        sector.slots_used = slots_used


@lean
def replenish(world: World) -> None:
    far = world.globals[0].side - _EDGE_MARGIN
    for _ in range(world.globals[0].food_owed):
        x, y = roll(world, _EDGE_MARGIN, far), roll(world, _EDGE_MARGIN, far)
        points = int(roll(world, rules.LEAST_PELLET_POINTS, rules.MOST_PELLET_POINTS + 1))
        if place_pellet(world, x, y, points, rules.WHITE):
            world.globals[0].food_owed -= 1
