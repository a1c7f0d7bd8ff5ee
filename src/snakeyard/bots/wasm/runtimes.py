"""The two interpreters, compiled once for this machine and kept in the user's cache.

No bot's code is ever near this step. Run as a module, it builds one of them.
"""

import platform
import shutil
import sys
import tempfile
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

import snakeyard
from snakeyard import cache
from snakeyard.bots.build import UnavailableError
from snakeyard.bots.child import Child
from snakeyard.bots.source import Language
from snakeyard.bots.wasm import host

_GUEST = Path(__file__).with_name("guest")
_PACKAGE = Path(snakeyard.__file__).parent
_SHARED_WITH_BOTS = (
    "__init__.py",
    "games/__init__.py",
    "games/duel/__init__.py",
    "games/duel/line.py",
    "games/duel/rules.py",
    "games/duel/state.py",
)


def location(language: Language) -> Path:
    """Named for everything that the machine code depends on."""
    ingredients = [*map(version, ("wasmtime", "componentize-py", "quickjs-rs")), _processor()]
    if language is Language.PYTHON:
        sources = [_GUEST / "python_guest.py", *(_PACKAGE / name for name in _SHARED_WITH_BOTS)]
        ingredients += [path.read_text("utf-8") for path in sources]
    return cache.entry("wasm", repr(ingredients).encode(), language + "-{}.cwasm")


async def build(language: Language) -> None:
    # In a process of its own, which takes its half a gigabyte of memory away with it.
    child = await Child.start([sys.executable, "-m", __name__, language])
    try:
        await child.read_all()
    finally:
        await child.kill()
    if child.status:
        cause = child.last_words.strip().rpartition("\n")[2] or child.describe_exit()
        raise UnavailableError(f"its runtime could not be built: {cause}")


def _processor() -> str:
    if sys.platform != "linux":
        return f"{platform.machine()} {platform.processor()}"
    lines = Path("/proc/cpuinfo").read_text("utf-8").splitlines()
    return next((line for line in lines if line.startswith(("flags", "Features"))), "")


def _build(language: Language) -> None:
    import wasmtime
    import wasmtime.component

    target = location(language)
    # Private, because loading one of these runs whatever is in it.
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(target.parent / f"{language}.lock"):
        if target.exists():
            return
        if language is Language.PYTHON:
            compiled = wasmtime.component.Component(host.engine(), _python_guest()).serialize()
        else:
            quickjs = files("quickjs_rs").joinpath("_guest.wasm").read_bytes()
            compiled = wasmtime.Module(host.engine(), quickjs).serialize()
        unfinished = target.with_suffix(".part")
        unfinished.write_bytes(compiled)
        unfinished.replace(target)


def _python_guest() -> bytes:
    """CPython for WASI, with `python_guest` and all that it imports already loaded."""
    from componentize_py import componentize

    with tempfile.TemporaryDirectory() as scratch:
        folder, output = Path(scratch, "guest"), Path(scratch, "guest.wasm")
        for name in _SHARED_WITH_BOTS:
            (folder / "snakeyard" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(_PACKAGE / name, folder / "snakeyard" / name)
        shutil.copyfile(_GUEST / "python_guest.py", folder / "python_guest.py")
        componentize(
            wit_path=[str(_GUEST / "guest.wit")],
            worlds=["guest"],
            features=[],
            all_features=False,
            world_module=None,
            python_path=[str(folder)],
            module_worlds=[],
            app_name="python_guest",
            output_path=str(output),
            stub_wasi=False,
            import_interface_names=[],
            export_interface_names=[],
            full_names=False,
            intersect_world=None,
        )
        return output.read_bytes()


if __name__ == "__main__":
    _build(Language(sys.argv[1]))
