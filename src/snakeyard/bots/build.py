"""A bot that is ready to be started, and the errors on the way there."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from snakeyard.bots.child import Child
from snakeyard.bots.clock import MoveClock
from snakeyard.bots.forfeit import Forfeit
from snakeyard.bots.source import Protocol
from snakeyard.games.duel.replay import Reason

MEMORY_MB = 512
STARTUP_MS = 10_000
COMPILE_MS = 20_000
COMPILE_MEMORY_MB = 768


@dataclass(frozen=True)
class Build:
    start: Callable[[str], Awaitable[Child]]
    """Takes the request, which a King of Bots program is given as an argument and a file too."""
    protocol: Protocol = Protocol.NATIVE
    long_lived: bool = True
    """If not, it is started anew for each turn."""
    startup_ms: int = STARTUP_MS
    """Added to the move for which it is started."""
    may_ask_to_stay: bool = False
    memory_mb: int | None = MEMORY_MB
    size_bytes: int = 0


class CompileError(Exception):
    """The compiler's words, which are for the bot's owner alone."""


class UnavailableError(Exception):
    """A language cannot be used on this machine. The message says what to do about it."""


async def run_compiler(child: Child) -> bytes:
    """Its standard output. Raises `CompileError` unless it succeeds within the limits."""
    child.end_input()
    try:
        output = await MoveClock(child.tree, COMPILE_MS, COMPILE_MEMORY_MB).wait_for(
            child.read_all()
        )
    except Forfeit as forfeit:
        what = "output" if forfeit.reason is Reason.INVALID else forfeit.reason
        raise CompileError(f"compiling was stopped ({what}): it {forfeit.detail}") from None
    finally:
        await child.kill()
    if child.was_killed_from_outside:  # No fault of the bot's.
        raise InterruptedError(f"the compiler {child.describe_exit()}")
    if child.status:
        raise CompileError(child.take_log().strip() or f"the compiler {child.describe_exit()}")
    return output


def blamed_line(message: str) -> int | None:
    """The line of the bot's own source that a compiler's message or a traceback points at."""
    innermost_last = re.findall(r'File "bot\.py", line (\d{1,7})', message)
    innermost_first = re.findall(
        r"(?:bot\.js|^\w+\.java|at (?!java\.|jdk\.|snakeyard\.)\S+\.java):(\d{1,7})"
        r"|^bot\.cpp:(\d{1,7}):\d+: (?:fatal )?error",
        message,
        re.MULTILINE,
    )
    lines = innermost_last[::-1] + ["".join(groups) for groups in innermost_first]
    return int(lines[0]) if lines else None


def gist(message: str) -> str:
    """The one line of a compiler's message that says the most."""
    named = re.search(r"(?:\berror: |^(?=\w+Error: ))(.*)", message, re.MULTILINE)
    return named[1] if named else message.strip().partition("\n")[0]
