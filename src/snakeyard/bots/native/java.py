"""Java, compiled once, whatever its class and package are called."""

import asyncio
import io
import shutil
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from snakeyard.bots.build import STARTUP_MS, Build, CompileError, UnavailableError, run_compiler
from snakeyard.bots.child import Child
from snakeyard.bots.native.jail import INPUT_FILE, Jail, Job
from snakeyard.bots.native.java_outline import Outline
from snakeyard.bots.source import Protocol, Source

_START_ALLOWANCE_MS = 600
_KOB_HOST = Path(__file__).with_name("KobHost.java")
_LIBRARIES = [Path("/usr/share/java", name) for name in ("json-simple.jar", "gson.jar")]
"""Botzone offers these. Each is on the class path if it is installed."""
_JVM = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmx400m", "-Dfile.encoding=UTF-8"]
# The JVM writes its own warnings to standard output, where they would pass for an answer.
_JVM += ["-Xlog:disable", "-Xlog:all=warning:stderr"]
_COMPILE = 'mkdir out && "$@" >&2 && tar -C out -cf - .'


@dataclass
class Java:
    jail: Jail

    async def self_test(self) -> None:
        await self.jail.self_test()
        if not shutil.which("javac"):
            raise UnavailableError(
                "install default-jdk-headless, and libjson-simple-java for Botzone programs"
            )
        await run_compiler(await self._run(["-version"], {}))

    async def build(self, source: Source) -> Build:
        outline = await asyncio.to_thread(Outline, source.code)
        hosted = outline.kob_class if source.protocol is Protocol.KOB else None
        files = {outline.file_name: outline.without_unused_imports(source.code)}
        if hosted:
            files["host/KobHost.java"] = _KOB_HOST.read_text("utf-8")
        if (package := outline.bot_interface_package) is not None:
            declaration = "public interface BotInterface { Integer nextMove(String input); }"
            files["host/BotInterface.java"] = f"package {package}; " * bool(package) + declaration
        jar = await self._compile(files)
        entry = ["snakeyard.KobHost", hosted] if hosted else [outline.main_class or ""]
        if not all(entry):
            raise CompileError("no class has a main method")

        async def start(request: str) -> Child:
            if source.protocol is not Protocol.KOB:
                return await self._run(entry, {"bot.jar": jar})
            return await self._run(
                [*entry, request], {"bot.jar": jar, INPUT_FILE: request.encode()}
            )

        long_lived = bool(hosted) or source.protocol is Protocol.NATIVE
        startup_ms = STARTUP_MS if long_lived else _START_ALLOWANCE_MS
        return Build(start, source.protocol, long_lived, startup_ms, size_bytes=len(jar))

    async def _compile(self, files: dict[str, str]) -> bytes:
        options = [f"-J{option}" for option in (*_JVM, "-XX:TieredStopAtLevel=1")]
        options += ["-encoding", "utf8", "-proc:none", "-nowarn", "-Xmaxerrs", "5", "-d", "out"]
        argv = ["sh", "-c", _COMPILE, "sh", _tool("javac"), *options, "-cp", _class_path(), *files]
        job = Job(argv, {name: text.encode() for name, text in files.items()}, _needs(), True)
        return _as_jar(await run_compiler(await self.jail.start(job)))

    async def _run(self, arguments: list[str], files: dict[str, bytes]) -> Child:
        argv = [_tool("java"), *_JVM, "-Xss8m", "-cp", _class_path(), *arguments]
        return await self.jail.start(Job(argv, files, _needs()))


def _home() -> Path:
    return Path(shutil.which("javac") or "javac").resolve().parents[1]


def _tool(name: str) -> str:
    return str(_home() / "bin" / name)


def _needs() -> list[Path]:
    return [_home(), *Path("/etc").glob("java*"), *_LIBRARIES]


def _class_path() -> str:
    return ":".join(["bot.jar", *map(str, _LIBRARIES)])


def _as_jar(archive: bytes) -> bytes:
    jar = io.BytesIO()
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar, zipfile.ZipFile(jar, "w") as classes:
        for member in tar:
            if member.isfile() and (content := tar.extractfile(member)):
                classes.writestr(member.name.removeprefix("./"), content.read())
    return jar.getvalue()
