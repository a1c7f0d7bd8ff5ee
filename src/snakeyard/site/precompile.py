"""Filling Numba's cache in a process of its own, the first time that a site starts.

Compiling is a minute of Python. In the server's own process it would slow every page and game.
"""

import asyncio
import os
import sys

from snakeyard.bots.child import Child
from snakeyard.kernel_cache import folder

_DONE = "precompiled"
_running = asyncio.Lock()


async def run() -> None:
    async with _running:
        if (folder() / _DONE).exists():
            return
        child = await Child.start([sys.executable, "-m", __name__])
        try:
            await child.read_all()
        finally:
            await child.kill()


async def finished() -> None:
    """Wait for `run`, if it is under way. Whatever it failed to cache is compiled when needed."""
    async with _running:
        pass


def compile_everything() -> None:
    from random import Random

    from snakeyard.ai.classic.autopilot import plan_leg
    from snakeyard.ai.duel import analysis, champion
    from snakeyard.games.classic.settings import PRESETS
    from snakeyard.games.duel.maps import STANDARD, generate
    from snakeyard.games.duel.rules import begin
    from snakeyard.site.arena import match

    match.warm_up()
    champion.warm_up()
    analysis.analyse(begin(generate(STANDARD, Random(0))), nodes=100)
    plan_leg(PRESETS["classic"], [(10, 10)], None, (0, 0))
    (folder() / _DONE).touch()


if __name__ == "__main__" and not (folder() / _DONE).exists():
    if sys.platform != "win32":
        os.nice(10)
    compile_everything()
