"""Writing the records of a frame. Each function takes where to write, and returns where it ends."""

import math

from snakeyard.compiled import lean
from snakeyard.games.arena import rules, wire
from snakeyard.games.arena.audience import Audience
from snakeyard.games.arena.world import Array, Record, World, node

MOST_CHANGE_BYTES = 1 + wire.CHANGE_START.size + wire.STRIDE.size + wire.SIZE.size
_BODY_BYTES = 1 + wire.BODY_START.size + wire.SIZE.size + 1
_STRIDE_BYTES = wire.STRIDE.size
_FOOD_BYTES = 1 + wire.FOOD_START.size
_PELLET_BYTES = wire.PELLET.size


@lean
def put(out: Array, at: int, size: int, value: int) -> int:
    for index in range(size):
        out[at + index] = (value >> 8 * index) & 0xFF
    return at + size


@lean
def put_bytes(out: Array, at: int, source: Array, size: int) -> int:
    for index in range(size):
        out[at + index] = source[index]
    return at + size


@lean
def nearest(value: float) -> int:
    """Whole, and an `int64` whatever it was, so that `put` is compiled only once."""
    return math.floor(value + 0.5)


@lean
def _steps(units: float) -> int:
    return nearest(units * wire.STEPS_PER_UNIT)


@lean
def _put_stride(out: Array, at: int, start: tuple[float, float], end: tuple[float, float]) -> int:
    at = put(out, at, 1, _steps(end[0]) - _steps(start[0]))
    return put(out, at, 1, _steps(end[1]) - _steps(start[1]))


@lean
def _put_heading(out: Array, at: int, snake: Record) -> int:
    return put(out, at, 1, nearest(snake.heading * (wire.ROUGH_HEADINGS / math.tau)))


@lean
def _put_size(out: Array, at: int, snake: Record) -> int:
    at = put(out, at, 4, snake.score)
    at = put(out, at, 1, nearest(snake.width))
    return put(out, at, 2, snake.segments)


@lean
def body_bytes(world: World, audience: Audience, snake_id: int) -> int:
    strides: int = world.snakes[snake_id].segments - 1
    return _BODY_BYTES + int(audience.names[snake_id, 0]) + _STRIDE_BYTES * strides


@lean
def put_body(world: World, audience: Audience, at: int, snake_id: int) -> int:
    out, snake = audience.frames, world.snakes[snake_id]
    at = put(out, at, 1, wire.BODY)
    at = put(out, at, 2, snake_id)
    at = put(out, at, 1, snake.colour)
    at = put(out, at, 1, 1 if snake.house else 0)
    at = put(out, at, 4, _steps(snake.x))
    at = put(out, at, 4, _steps(snake.y))
    at = _put_heading(out, at, snake)
    for coordinate in node(world, snake_id, 1):
        at = put(out, at, 4, _steps(coordinate))
    at = _put_size(out, at, snake)
    at = put_bytes(out, at, audience.names[snake_id], 1 + audience.names[snake_id, 0])
    for index in range(1, snake.segments):
        at = _put_stride(out, at, node(world, snake_id, index), node(world, snake_id, index + 1))
    return at


@lean
def put_change(world: World, out: Array, at: int, snake_id: int) -> int:
    snake, tick = world.snakes[snake_id], world.globals[0].tick
    laid, resized = snake.last_laid == tick, snake.resized == tick
    flags = wire.BOOSTING * snake.boosting | wire.LAID * laid | wire.RESIZED * resized
    at = put(out, at, 1, wire.CHANGE | flags | wire.DIED * (not snake.alive))
    at = put(out, at, 2, snake_id)
    at = _put_stride(out, at, (snake.last_x, snake.last_y), (snake.x, snake.y))
    at = _put_heading(out, at, snake)
    if laid:
        at = _put_stride(out, at, node(world, snake_id, 2), node(world, snake_id, 1))
    return _put_size(out, at, snake) if resized else at


@lean
def put_food(world: World, out: Array, at: int, limit: int, sector_id: int, whole: bool) -> int:
    """The whole sector or this tick's changes. Returns `at` itself if they pass `limit`."""
    tick, end = world.globals[0].tick, at + _FOOD_BYTES
    if end > limit:
        return at
    for slot in range(world.sectors[sector_id].slots_used):
        pellet = world.pellets[sector_id, slot]
        if pellet.points != 0 if whole else pellet.changed == tick:
            if end + _PELLET_BYTES > limit:
                return at
            end = _put_pellet(out, put(out, end, 1, slot), pellet, tick)
    row, col = divmod(sector_id, world.globals[0].sectors_across)
    out[at], out[at + 1], out[at + 2] = wire.SECTOR if whole else wire.FOOD, col, row
    out[at + 3] = (end - at - _FOOD_BYTES) // _PELLET_BYTES
    return end


@lean
def _put_pellet(out: Array, at: int, pellet: Record, tick: int) -> int:
    for coordinate in (pellet.x, pellet.y):
        at = put(out, at, 1, int(coordinate) % rules.SECTOR_SIDE // wire.UNITS_PER_PELLET_STEP)
    at = put(out, at, 1, pellet.points)
    at = put(out, at, 1, pellet.colour)
    left_s = max(1, (pellet.expires - tick) // rules.TICKS_PER_S)
    return put(out, at, 1, 0 if pellet.colour == rules.WHITE else left_s)
