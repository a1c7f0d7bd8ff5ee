"""The square sectors by which bodies and food are found."""

import math

from snakeyard.compiled import lean
from snakeyard.games.arena import rules
from snakeyard.games.arena.world import NOBODY, World, node


@lean
def _band(world: World, coordinate: float) -> int:
    last: int = world.globals[0].sectors_across - 1
    return min(max(int(coordinate * (1 / rules.SECTOR_SIDE)), 0), last)


@lean
def sector_in(world: World, row: int, col: int) -> int:
    across: int = world.globals[0].sectors_across
    return row * across + col


@lean
def sector_at(world: World, x: float, y: float) -> int:
    return sector_in(world, _band(world, y), _band(world, x))


@lean
def bands_around(world: World, coordinate: float, reach: float) -> tuple[int, int]:
    """The first row or column within reach, and the one after the last."""
    return _band(world, coordinate - reach), _band(world, coordinate + reach) + 1


@lean
def index_body(world: World, snake_id: int) -> None:
    current = NOBODY
    for index in range(world.snakes[snake_id].segments):
        x, y = node(world, snake_id, index)
        sector = sector_at(world, x, y)
        if sector != current:
            current = sector
            run = world.runs[world.globals[0].runs]
            run.snake, run.first, run.next = snake_id, index, world.sectors[sector].first_run
            world.sectors[sector].first_run = world.globals[0].runs
            world.globals[0].runs += 1
        world.runs[world.globals[0].runs - 1].end = index + 1


@lean
def index_bodies(world: World) -> None:
    world.globals[0].runs = 0
    for sector in range(len(world.sectors)):
        world.sectors[sector].first_run = NOBODY
    for snake_id in range(len(world.snakes)):
        if world.snakes[snake_id].alive:
            index_body(world, snake_id)


@lean
def clearance(world: World, x: float, y: float, reach: float) -> float:
    """The distance to the nearest node of any body, or `reach` if that is less."""
    least_squared = reach**2
    for row in range(*bands_around(world, y, reach)):
        for col in range(*bands_around(world, x, reach)):
            run_id = world.sectors[sector_in(world, row, col)].first_run
            while run_id != NOBODY:
                run = world.runs[run_id]
                for index in range(run.first, run.end):
                    node_x, node_y = node(world, run.snake, index)
                    least_squared = min(least_squared, (node_x - x) ** 2 + (node_y - y) ** 2)
                run_id = run.next
    return math.sqrt(least_squared)
