"""Starting a WebAssembly runtime in a process of its own, and handing it a bot."""

import json
import os
import sys
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from snakeyard import cache
from snakeyard.bots.build import MEMORY_MB, STARTUP_MS, Build, UnavailableError, run_compiler
from snakeyard.bots.child import Child
from snakeyard.bots.source import Language, Protocol, Source
from snakeyard.bots.wasm import runtimes

_HOST = Path(__file__).with_name("host.py")
_START_ALLOWANCE_MS = 500


@dataclass
class Wasm:
    language: Language

    @cached_property
    def _runtime(self) -> Path:
        return runtimes.location(self.language)

    async def self_test(self) -> None:
        child = await self._start("self-test", "", "")
        if await run_compiler(child) != b"confined\n":
            raise UnavailableError("its WebAssembly sandbox failed its self-test")

    async def build(self, source: Source) -> Build:
        # Even parsing is left to the sandbox: it has its own version of the language, and limits.
        await run_compiler(await self._start(f"check-{source.protocol}", source.code, ""))
        native = source.protocol is Protocol.NATIVE
        return Build(
            partial(self._start, source.protocol, source.code),
            source.protocol,
            long_lived=native,
            startup_ms=STARTUP_MS if native else _START_ALLOWANCE_MS,
        )

    async def _start(self, task: str, code: str, request: str) -> Child:
        if not self._runtime.exists():  # A cache may be cleared at any time.
            await runtimes.build(self.language)
        cache.note_use(self._runtime)
        settings = {
            "language": self.language,
            "runtime": str(self._runtime),
            "memory_bytes": MEMORY_MB * 2**20,
            "parent": os.getpid(),
            "path": sys.path,
        }
        child = await Child.start(
            [sys.executable, "-I", "-S", str(_HOST), json.dumps(settings)],
            # Python cannot start on Windows without this one.
            env={name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
        )
        child.tree.childless = sys.platform != "win32"  # There, a virtual environment adds one.
        child.send(json.dumps({"task": task, "code": code, "request": request}) + "\n")
        return child
