"""An arena bot that chases the nearest food and shies from other snakes and the edge.

python examples/arena_bot.py http://127.0.0.1:8000
"""

import asyncio
import math
import sys

from snakeyard.bots.arena_client import Steering, lives
from snakeyard.games.arena.sight import Sight, Snake


def pilot(me: Snake, sight: Sight) -> Steering:
    def distance(point: tuple[float, ...]) -> float:
        return math.dist(point[:2], (me.x, me.y))

    def bearing(point: tuple[float, ...]) -> float:
        return math.atan2(point[1] - me.y, point[0] - me.x)

    edges = [(0, me.y), (sight.side, me.y), (me.x, 0), (me.x, sight.side)]
    bodies = [point for snake in sight.snakes.values() if snake is not me for point in snake.body]
    danger = min([*edges, *bodies], key=distance)
    if distance(danger) < 120 + me.width:
        return Steering(bearing(danger) + math.pi)
    ahead = [pellet for pellet in sight.food if math.cos(bearing(pellet) - me.heading) > 0.5]
    return Steering(bearing(min(ahead, key=distance)) if ahead else me.heading)


async def main(site: str) -> None:
    async for death in lives(site, pilot, colour=5):
        print(f"scored {death.score}, ranked {death.rank} of {death.snakes}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
