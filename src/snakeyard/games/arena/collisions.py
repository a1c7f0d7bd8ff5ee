"""What a head has hit. The whole of its last stride is tested, so that it cannot tunnel."""

from snakeyard.compiled import lean
from snakeyard.games.arena import rules
from snakeyard.games.arena.grid import bands_around, sector_in
from snakeyard.games.arena.world import EDGE, NOBODY, Record, World, node

Point = tuple[float, float]

_SLACK = rules.BOOST_SPEED / rules.TICKS_PER_S + rules.SEGMENT_LENGTH + 1
"""How much farther apart than touching a head and a node can be, if their lines touch."""


@lean
def _squared_distance_to_line(point: Point, start: Point, end: Point) -> float:
    along_x, along_y = end[0] - start[0], end[1] - start[1]
    x, y = point[0] - start[0], point[1] - start[1]
    share = (x * along_x + y * along_y) / max(along_x**2 + along_y**2, 1e-12)
    share = min(max(share, 0.0), 1.0)
    return (x - share * along_x) ** 2 + (y - share * along_y) ** 2


@lean
def _lines_within(a: Point, b: Point, c: Point, d: Point, distance: float) -> bool:
    # Lines that cross need no case of their own: a stride is shorter than any snake is wide.
    ends = min(_squared_distance_to_line(a, c, d), _squared_distance_to_line(b, c, d))
    other_ends = min(_squared_distance_to_line(c, a, b), _squared_distance_to_line(d, a, b))
    return min(ends, other_ends) < distance**2


@lean
def _touches(world: World, snake: Record, run: Record) -> bool:
    other = world.snakes[run.snake]
    touching = (snake.width + other.width) / 2
    for index in range(run.first, min(run.end, other.segments - 1)):
        start = node(world, run.snake, index)
        if (start[0] - snake.x) ** 2 + (start[1] - snake.y) ** 2 < (touching + _SLACK) ** 2:
            end = node(world, run.snake, index + 1)
            before, after = (snake.last_x, snake.last_y), (snake.x, snake.y)
            if _lines_within(before, after, start, end, touching):
                return True
    return False


@lean
def obstacle(world: World, snake_id: int) -> int:
    """The `EDGE`, another snake, or `NOBODY`."""
    snake = world.snakes[snake_id]
    side = world.globals[0].side
    if min(snake.x, snake.y, side - snake.x, side - snake.y) < snake.width / 2:
        return EDGE
    reach = (snake.width + rules.FULL_WIDTH) / 2 + _SLACK
    for row in range(*bands_around(world, snake.y, reach)):
        for col in range(*bands_around(world, snake.x, reach)):
            run_id = world.sectors[sector_in(world, row, col)].first_run
            while run_id != NOBODY:
                run = world.runs[run_id]
                if run.snake != snake_id and _touches(world, snake, run):
                    return int(run.snake)
                run_id = run.next
    return NOBODY
