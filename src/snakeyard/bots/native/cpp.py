"""C++, compiled as Botzone compiles it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from snakeyard.bots.build import STARTUP_MS, Build, CompileError, UnavailableError, run_compiler
from snakeyard.bots.child import Child
from snakeyard.bots.native.jail import INPUT_FILE, Jail, Job
from snakeyard.bots.source import Protocol, Source

_START_ALLOWANCE_MS = 100
_HEADERS = [Path("/usr/include")]
_JSONCPP = Path("/usr/include/jsoncpp/json/json.h")
_COMPILE = (
    "g++ -O2 -march=native -pthread -fpermissive -w -fmax-errors=5 -s "
    '-D_BOTZONE_ONLINE -I. -I/usr/include/jsoncpp bot.cpp -o bot "$@" >&2 && cat bot'
)


@dataclass
class Cpp:
    jail: Jail

    async def self_test(self) -> None:
        await self.jail.self_test()
        if not shutil.which("g++"):
            raise UnavailableError("install g++, and libjsoncpp-dev for Botzone programs")
        await self._compile("int main() {}", [])

    async def build(self, source: Source) -> Build:
        binary = await self._compile_as_its_author_did(source)

        async def start(request: str) -> Child:
            if source.protocol is not Protocol.KOB:
                return await self.jail.start(Job(["./bot"], {"bot": binary}))
            files = {"bot": binary, INPUT_FILE: request.encode()}
            return await self.jail.start(Job(["./bot", request], files))

        native = source.protocol is Protocol.NATIVE
        return Build(
            start,
            source.protocol,
            long_lived=native,
            startup_ms=STARTUP_MS if native else _START_ALLOWANCE_MS,
            size_bytes=len(binary),
        )

    async def _compile_as_its_author_did(self, source: Source) -> bytes:
        uses_json = "json/json.h" in source.text or "jsoncpp/json.h" in source.text
        libraries = ["-ljsoncpp"] * (uses_json and _JSONCPP.exists())
        try:
            return await self._compile(source.code, ["-std=gnu++17", *libraries])
        except CompileError as error:
            # Older programs have globals called `size` or `data`, which C++17 put in `std`.
            if "is ambiguous" not in str(error):
                raise
        return await self._compile(source.code, ["-std=gnu++14", *libraries])

    async def _compile(self, code: str, options: list[str]) -> bytes:
        # Botzone keeps the header under another name than Debian does.
        files = {"bot.cpp": code.encode(), "jsoncpp/json.h": b"#include <json/json.h>\n"}
        job = Job(["sh", "-c", _COMPILE, "sh", *options], files, _HEADERS, compiles=True)
        return await run_compiler(await self.jail.start(job))
