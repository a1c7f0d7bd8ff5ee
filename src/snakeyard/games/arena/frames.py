"""What each client is told of a tick: what is near it, nearest first, within its byte budget."""

import math

from snakeyard.compiled import lean
from snakeyard.games.arena import encoding, rules, wire
from snakeyard.games.arena.audience import BYTES_PER_TICK, MOST_SAVED_BYTES, Audience, keeps_up
from snakeyard.games.arena.encoding import nearest, put
from snakeyard.games.arena.grid import bands_around, sector_in
from snakeyard.games.arena.motion import reach_at
from snakeyard.games.arena.world import NOBODY, Array, Record, World, node

_MARGIN = 200.0
"""Beyond a snake's reach: the page's camera runs ahead, and a body is wider than its nodes."""
_MOST_SNAKES_SHOWN = 100
_BYTES_KEPT_FOR_FOOD = 800


@lean
def write_frames(world: World, audience: Audience, leader: int, board: Array) -> None:
    """Each viewer's frame ends at its `frame_end`. One that is skipped has an empty frame."""
    tick, at = world.globals[0].tick, 0
    for seat in range(len(audience.viewers)):
        viewer = audience.viewers[seat]
        if viewer.present and keeps_up(viewer, tick):
            focus = _aim(world, viewer, seat, leader)
            limit = at + min(viewer.budget_bytes + BYTES_PER_TICK, MOST_SAVED_BYTES)
            at = _put_header(world, audience, at, seat, focus)
            # Seats take turns, so that no one tick carries everybody's board.
            if viewer.wants_board or (tick + seat) % rules.TICKS_PER_S == 0:
                at = encoding.put_bytes(audience.frames, at, board, len(board))
            at = _put_snakes(world, audience, at, limit - _BYTES_KEPT_FOR_FOOD, seat, focus)
            at = _put_sectors(world, audience, at, limit, seat)
            viewer.budget_bytes, viewer.sent, viewer.wants_board = limit - at, tick, False
        viewer.frame_end = at


@lean
def _aim(world: World, viewer: Record, seat: int, leader: int) -> int:
    """Returns the snake that is followed. After a death the view stays where it was."""
    if world.snakes[seat].alive:
        viewer.watching, focus = False, seat
    elif viewer.watching and leader != NOBODY and world.snakes[leader].alive:
        focus = leader
    else:
        viewer.reach = max(viewer.reach, rules.START_REACH + _MARGIN)
        return NOBODY
    snake = world.snakes[focus]
    viewer.x, viewer.y, viewer.reach = snake.x, snake.y, reach_at(snake.width) + _MARGIN
    return focus


@lean
def _put_header(world: World, audience: Audience, at: int, seat: int, focus: int) -> int:
    out, viewer, own = audience.frames, audience.viewers[seat], world.snakes[seat]
    at = put(out, at, 4, world.globals[0].tick)
    at = put(out, at, 1, min(viewer.lag, 0xFF))
    at = put(out, at, 1, 1 if own.alive else 0)
    at = put(out, at, 2, wire.NO_SNAKE if focus == NOBODY else focus)
    at = put(out, at, 2, 0 if focus == NOBODY else audience.ranks[focus])
    at = put(out, at, 4, nearest(viewer.x * wire.FINE_STEPS_PER_UNIT))
    at = put(out, at, 4, nearest(viewer.y * wire.FINE_STEPS_PER_UNIT))
    at = put(out, at, 2, nearest(own.heading * (wire.HEADINGS / math.tau)))
    at = put(out, at, 2, nearest(own.speed * wire.STEPS_PER_SPEED))
    for coordinate in (viewer.x, viewer.y):
        for band in bands_around(world, coordinate, viewer.reach):
            at = put(out, at, 1, band)
    return at


@lean
def _find_neighbours(world: World, audience: Audience, seat: int, focus: int) -> int:
    """Lists the snakes in view at the start of `audience.neighbours`, and returns how many."""
    viewer, found, count = audience.viewers[seat], audience.neighbours, 0
    # Marks a snake with this search, and with its place in the list.
    search = (world.globals[0].tick * len(audience.viewers) + seat) * len(found)
    for row in range(*bands_around(world, viewer.y, viewer.reach)):
        for col in range(*bands_around(world, viewer.x, viewer.reach)):
            run_id = world.sectors[sector_in(world, row, col)].first_run
            while run_id != NOBODY:
                run = world.runs[run_id]
                if found[run.snake].found_by < search:
                    found[run.snake].found_by = search + count
                    found[count].snake, found[count].distance = run.snake, math.inf
                    count += 1
                neighbour = found[found[run.snake].found_by - search]
                x, y = node(world, run.snake, run.first)
                distance = max(abs(x - viewer.x), abs(y - viewer.y))
                neighbour.distance = -1 if run.snake == focus else min(neighbour.distance, distance)
                run_id = run.next
    return count


@lean
def _take_nearest(found: Array, count: int) -> int:
    """Removes the nearest of the first `count`. Lists are too short for a sort to pay."""
    best = 0
    for index in range(1, count):
        if found[index].distance < found[best].distance:
            best = index
    snake_id = int(found[best].snake)
    found[best].snake, found[best].distance = found[count - 1].snake, found[count - 1].distance
    return snake_id


@lean
def _put_snakes(
    world: World, audience: Audience, at: int, limit: int, seat: int, focus: int
) -> int:
    tick, count = world.globals[0].tick, _find_neighbours(world, audience, seat, focus)
    saving_up = False
    for taken in range(min(count, _MOST_SNAKES_SHOWN)):
        snake_id = _take_nearest(audience.neighbours, count - taken)
        snake = world.snakes[snake_id]
        if audience.snakes_sent[seat, snake_id] == tick - 1 and snake.born != tick:
            # The budget never takes away the snake that is followed.
            if at + encoding.MOST_CHANGE_BYTES > limit and snake_id != focus:
                break
            at = encoding.put_change(world, audience.frames, at, snake_id)
        elif not snake.alive or saving_up:
            continue
        elif at + encoding.body_bytes(world, audience, snake_id) > limit:
            # Or small snakes farther off would keep a large one waiting for ever.
            saving_up = True
            continue
        else:
            at = encoding.put_body(world, audience, at, snake_id)
        audience.snakes_sent[seat, snake_id] = tick
    return at


@lean
def _put_sectors(world: World, audience: Audience, at: int, limit: int, seat: int) -> int:
    """In rings around the middle of the view."""
    viewer = audience.viewers[seat]
    top, bottom = bands_around(world, viewer.y, viewer.reach)
    left, right = bands_around(world, viewer.x, viewer.reach)
    middle_row = bands_around(world, viewer.y, 0.0)[0]
    middle_col = bands_around(world, viewer.x, 0.0)[0]
    for ring in range(math.ceil(viewer.reach / rules.SECTOR_SIDE) + 1):
        for row in range(max(top, middle_row - ring), min(bottom, middle_row + ring + 1)):
            for col in range(max(left, middle_col - ring), min(right, middle_col + ring + 1)):
                if max(abs(row - middle_row), abs(col - middle_col)) == ring:
                    at = _put_sector(world, audience, at, limit, seat, sector_in(world, row, col))
    return at


@lean
def _put_sector(
    world: World, audience: Audience, at: int, limit: int, seat: int, sector_id: int
) -> int:
    tick, end = world.globals[0].tick, at
    whole = audience.sectors_sent[seat, sector_id] != tick - 1
    if whole or world.sectors[sector_id].food_changed == tick:
        end = encoding.put_food(world, audience.frames, at, limit, sector_id, whole)
        if end == at:
            return at
    audience.sectors_sent[seat, sector_id] = tick
    return end
