"""From source to a bot that can be started, in whichever sandbox its language has."""

import asyncio
import typing
from dataclasses import replace

from cachetools import LRUCache

from snakeyard.bots.build import Build, CompileError, UnavailableError
from snakeyard.bots.native.cpp import Cpp
from snakeyard.bots.native.jail import Bubblewrap, Jail, Unconfined
from snakeyard.bots.native.java import Java
from snakeyard.bots.protocols.botzone import STAY
from snakeyard.bots.source import Language, Protocol, Source
from snakeyard.bots.wasm.toolchain import Wasm
from snakeyard.errors import InputError

_CACHE_BYTES = 32 * 2**20
_ENTRY_BYTES = 10_000


class Toolchain(typing.Protocol):
    async def self_test(self) -> None:
        """Raises `UnavailableError` unless a program runs, and is confined."""

    async def build(self, source: Source) -> Build:
        """Raises `CompileError`."""


class Sandbox:
    def __init__(self, *, unconfined: bool = False) -> None:
        jail: Jail = Unconfined() if unconfined else Bubblewrap()
        self._toolchains: dict[Language, Toolchain] = {
            Language.PYTHON: Wasm(Language.PYTHON),
            Language.JAVASCRIPT: Wasm(Language.JAVASCRIPT),
            Language.JAVA: Java(jail),
            Language.CPP: Cpp(jail),
        }
        self.remedies: dict[Language, str | None] = {}
        """For each language that has been tested: None if it is on, or else how to get it."""
        self._testing = {language: asyncio.Lock() for language in Language}
        self._builds: LRUCache[Source, Build] = LRUCache(
            _CACHE_BYTES, lambda build: build.size_bytes + _ENTRY_BYTES
        )

    async def test(self, language: Language) -> str | None:
        """The language's entry in `remedies`. Its first ever test may build its runtime."""
        async with self._testing[language]:
            if language not in self.remedies:
                try:
                    await self._toolchains[language].self_test()
                    self.remedies[language] = None
                except (UnavailableError, CompileError, OSError) as error:
                    self.remedies[language] = " ".join(str(error).split())
        return self.remedies[language]

    async def require(self, language: Language) -> None:
        if remedy := await self.test(language):
            raise InputError(f"{language} is off here: {remedy}", "language_off", remedy=remedy)

    async def build(self, source: Source) -> Build:
        """Raises `CompileError`, or `InputError` for a language that is off."""
        await self.require(source.language)
        if not (build := self._builds.get(source)):
            build = await self._toolchains[source.language].build(source)
            build = self._builds[source] = replace(
                build,
                may_ask_to_stay=source.protocol is Protocol.BOTZONE and STAY in source.text,
                size_bytes=build.size_bytes + len(source.text),
            )
        return build
