"""A running program that is spoken to in lines, through pipes."""

import asyncio
import ctypes
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE
from typing import Any, Self

from snakeyard.bots.forfeit import Forfeit
from snakeyard.bots.process_tree import ProcessTree
from snakeyard.games.duel.replay import Reason

LOG_BYTES = 4096
MAX_LINE_BYTES = 256 * 1024
_STDIN, _STDOUT = 0, 1
_PR_SET_PDEATHSIG = 1


class Child(asyncio.SubprocessProtocol):
    """Its output is always drained, so that it never blocks on us, and never kept without bound."""

    tree: ProcessTree
    _transport: asyncio.SubprocessTransport

    def __init__(self) -> None:
        self._output = bytearray()
        self._log = bytearray()
        self._news = asyncio.Event()
        self._exited = asyncio.Event()
        self._finished = False

    @classmethod
    async def start(cls, argv: Sequence[str]) -> Self:
        transport, child = await asyncio.get_running_loop().subprocess_exec(
            cls, *argv, stdin=PIPE, stdout=PIPE, stderr=PIPE, **_tied_to_our_life()
        )
        child._transport = transport
        child.tree = ProcessTree(transport.get_pid())
        return child

    def send(self, text: str) -> None:
        pipe = self._transport.get_pipe_transport(_STDIN)
        if isinstance(pipe, asyncio.WriteTransport) and not pipe.is_closing():
            pipe.write(text.encode())

    async def read_line(self) -> str:
        """The next line of output. Raises `Forfeit` if none can come."""
        while b"\n" not in self._output and not self._finished:
            if len(self._output) > MAX_LINE_BYTES:
                raise Forfeit(Reason.INVALID, f"wrote {MAX_LINE_BYTES // 1024} KB with no newline")
            self._news.clear()
            await self._news.wait()
        if not self._output:
            status = self._transport.get_returncode()
            raise Forfeit(Reason.CRASH, f"{_describe_exit(status)} without answering")
        line, _, self._output = self._output.partition(b"\n")
        return line.decode(errors="replace").strip()

    def take_log(self) -> str:
        """What it has written to standard error since the last call."""
        log, self._log = self._log, bytearray()
        return log.decode(errors="replace")

    async def kill(self) -> None:
        self.tree.find_descendants()
        self.tree.kill()
        if sys.platform != "win32":  # The group also holds descendants whose parent has gone.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._transport.get_pid(), signal.SIGKILL)
        await self._exited.wait()
        self._transport.close()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd != _STDOUT:
            self._log += data[: LOG_BYTES - len(self._log)]
        elif len(self._output) <= MAX_LINE_BYTES:
            self._output += data
            self._news.set()

    def process_exited(self) -> None:
        self._exited.set()

    def connection_lost(self, exc: Exception | None) -> None:  # noqa: ARG002
        self._finished = True
        self._news.set()


def _describe_exit(status: int | None) -> str:
    if status is not None and status < 0:
        return f"was ended by a signal ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def _tied_to_our_life() -> dict[str, Any]:
    """Options for `Popen`. A suspended program never sees its input end, so it needs a signal."""
    if sys.platform == "win32":
        return {}
    # When we die, POSIX hangs up on a stopped process group of our session.
    options: dict[str, Any] = {"process_group": 0}
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        options["preexec_fn"] = lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    return options
