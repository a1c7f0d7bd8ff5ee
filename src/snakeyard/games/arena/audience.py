"""What the server remembers of each client. A client's seat is also the id of its snake."""

import math
from typing import NamedTuple

import numpy as np

from snakeyard.compiled import lean
from snakeyard.games.arena import wire
from snakeyard.games.arena.world import Array, Record, World, records

BYTES_PER_TICK = 1950
MOST_SAVED_BYTES = 4000
MOST_BOARD_BYTES = 2048
MOST_UNSEEN_TICKS = 45
PLANNED_TICKS = 32

VIEWER = records(
    present="?",
    watching="?",
    wants_board="?",
    x="f8",
    y="f8",
    reach="f8",
    budget_bytes="i4",
    # In ticks: the last frame sent, the last that the client saw, and its round trip.
    sent="i4",
    seen="i4",
    lag="i4",
    skipped="?",
    frame_end="i8",
)
PLAN = records(tick="i4", heading="u2", boost="u1")
STEERING = np.dtype(
    [
        ("seat", "<u2"),
        ("kind", "u1"),
        ("boost", "u1"),
        ("heading", "<u2"),
        ("seen", "<u2"),
        ("due", "<u2"),
    ]
)
"""A `wire.STEERING` message, after the seat that sent it."""
NEIGHBOUR = records(snake="i4", distance="f4", found_by="i8")


class Audience(NamedTuple):
    viewers: Array
    plans: Array
    snakes_sent: Array
    """For each seat and snake, the last tick on which the client was told of it.

    A client that was told on the tick before needs only the change, and any other needs the
    whole. So a client that was skipped is resynchronised with no more ado.
    """
    sectors_sent: Array
    names: Array
    """For each snake, a length and then UTF-8."""
    ranks: Array
    neighbours: Array
    """Scratch space for finding the snakes near one viewer."""
    frames: Array
    """Every seat's frame of this tick, end to end."""


def create_audience(world: World, seats: int) -> Audience:
    snakes = len(world.snakes)
    return Audience(
        viewers=np.zeros(seats, VIEWER),
        plans=np.zeros((seats, PLANNED_TICKS), PLAN),
        snakes_sent=np.zeros((seats, snakes), np.int32),
        sectors_sent=np.zeros((seats, len(world.sectors)), np.int32),
        names=np.zeros((snakes, 1 + wire.MOST_NAME_BYTES), np.uint8),
        ranks=np.zeros(snakes, np.int32),
        neighbours=np.zeros(snakes, NEIGHBOUR),
        frames=np.zeros(seats * (MOST_SAVED_BYTES + MOST_BOARD_BYTES), np.uint8),
    )


def name_snake(audience: Audience, snake_id: int, name: str) -> None:
    text = name.encode()
    audience.names[snake_id, : 1 + len(text)] = [len(text), *text]


def written_name(audience: Audience, snake_id: int) -> bytes:
    row = audience.names[snake_id]
    return bytes(row[: 1 + int(row[0])].tobytes())


def seat_viewer(world: World, audience: Audience, seat: int) -> None:
    for table in (audience.viewers, audience.plans, audience.snakes_sent, audience.sectors_sent):
        table[seat] = 0
    viewer = audience.viewers[seat]
    viewer["present"] = viewer["watching"] = viewer["wants_board"] = True
    viewer["x"] = viewer["y"] = world.globals["side"][0] / 2
    viewer["sent"] = viewer["seen"] = world.tick
    viewer["budget_bytes"] = MOST_SAVED_BYTES


@lean
def obey(world: World, audience: Audience, inbox: Array) -> None:
    """Note what has been sent since the last tick, and steer as is due on the next."""
    tick = world.globals[0].tick
    for index in range(len(inbox)):
        _note(world, audience, inbox[index])
    for seat in range(len(audience.viewers)):
        plan = audience.plans[seat, (tick + 1) % PLANNED_TICKS]
        if plan.tick == tick + 1:
            world.snakes[seat].target = plan.heading * (math.tau / wire.HEADINGS)
            world.snakes[seat].wants_boost = plan.boost != 0


@lean
def _note(world: World, audience: Audience, steering: Record) -> None:
    viewer, snake = audience.viewers[steering.seat], world.snakes[steering.seat]
    tick = world.globals[0].tick
    viewer.lag = (tick - steering.seen) & wire.TICK_MASK
    viewer.seen = max(viewer.seen, tick - viewer.lag)
    # Until a client has seen its new snake, its messages only acknowledge.
    if not snake.alive or tick - viewer.lag < snake.born:
        return
    wait_ticks = (steering.due - tick - 1) & wire.TICK_MASK
    due = tick + 1 + (wait_ticks if wait_ticks < PLANNED_TICKS else 0)
    plan = audience.plans[steering.seat, due % PLANNED_TICKS]
    plan.tick, plan.heading, plan.boost = due, steering.heading, steering.boost


@lean
def keeps_up(viewer: Record, tick: int) -> bool:
    """A client that falls behind is sent nothing more until it has seen all that it was sent."""
    if viewer.skipped and viewer.seen >= viewer.sent:
        viewer.skipped, viewer.seen = False, tick
    elif viewer.sent - viewer.seen > MOST_UNSEEN_TICKS:
        viewer.skipped = True
    return not viewer.skipped
