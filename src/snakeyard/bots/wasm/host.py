"""The process that holds one WebAssembly bot. It is run as a script, and kept quick to start.

The bot gets standard input, output and error, a clock and random numbers: no file, no network and
no environment. The parent's kill is its timeout.
"""

import json
import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import wasmtime

# The default traps Python at a recursion depth of 400, and twice this overruns the thread's stack.
_WASM_STACK_BYTES = 2_000_000
_THREAD_STACK_BYTES = 16 * 2**20
_JAVASCRIPT_STACK_BYTES = 900_000
_PR_SET_PDEATHSIG, _SIGKILL = 1, 9


def engine() -> "wasmtime.Engine":
    import wasmtime

    config = wasmtime.Config()
    config.max_wasm_stack = _WASM_STACK_BYTES
    return wasmtime.Engine(config)


def _run_python(settings: dict[str, Any]) -> int:
    import wasmtime
    from wasmtime.component import Component, Linker

    shared = engine()
    wasi = wasmtime.WasiConfig()
    wasi.inherit_stdin()
    wasi.inherit_stdout()
    wasi.inherit_stderr()
    store = wasmtime.Store(shared)
    store.set_wasi(wasi)
    store.set_limits(memory_size=settings["memory_bytes"])
    linker = Linker(shared)
    linker.add_wasip2()
    instance = linker.instantiate(store, Component.deserialize_file(shared, settings["runtime"]))
    run = instance.get_func(store, "run")
    return int(run(store)) if run else 1


def _run_javascript(settings: dict[str, Any]) -> int:
    context = _quickjs_context(settings)
    from quickjs_rs import JSError, QuickJSError

    job = json.loads(sys.stdin.buffer.readline())
    context.register("__log", lambda text: os.write(2, text.encode(errors="replace")))
    for name in ("state.js", "javascript_guest.js"):
        # Through `eval`, so that only the bot's own frames are named `eval_script`.
        script = (Path(__file__).with_name("guest") / name).read_text("utf-8")
        context.eval(f"(0, eval)({json.dumps(script)}); 0")
    playing = False
    try:
        if job["task"] == "self-test":
            print(context.eval("__selfTest()"), flush=True)
        elif job["task"] == "check-native":
            # Parsed whole, but stopped before its first statement.
            context.eval("throw new Error('__parsed');" + job["code"])
        else:
            context.eval(job["code"] + "\n;0")
            playing = True
            while header := sys.stdin.readline():
                lines = [header, *(sys.stdin.readline() for _ in range(int(header.split()[1]) + 2))]
                os.write(1, f"{context.eval(f'__turn({json.dumps(lines)})')}\n".encode())
    except JSError as error:
        if error.message == "__parsed":
            return 0
        frames = [
            frame.replace("eval_script", "bot.js")
            for frame in (error.stack or "").splitlines()
            if "eval_script" in frame and not (playing and "<eval>" in frame)
        ]
        print(f"{error.name}: {error.message}", *frames, sep="\n", file=sys.stderr)
        return 1
    except QuickJSError as error:
        print(f"InternalError: {error}", file=sys.stderr)
        return 1
    return 0


def _quickjs_context(settings: dict[str, Any]) -> Any:
    """This reaches into quickjs-rs, which is why its version is pinned exactly.

    It would compile QuickJS at every start, and its own memory limit does not cap the total.
    """
    import wasmtime
    from quickjs_rs import Runtime, _engine, _wasmtime

    shared = _wasmtime._SHARED_ENGINE = engine()
    module = wasmtime.Module.deserialize_file(shared, settings["runtime"])
    artifact = _wasmtime.SharedWasmArtifact(module, _engine._build_shared_linker(shared), b"")
    _wasmtime._SHARED_ARTIFACTS["quickjs"] = artifact
    runtime = Runtime(memory_limit=settings["memory_bytes"], stack_limit=_JAVASCRIPT_STACK_BYTES)
    context = runtime.new_context(timeout=10**9)
    context._engine_ctx._inst.store.set_limits(memory_size=settings["memory_bytes"])
    return context


def _tie_to_parent(parent: int) -> None:
    """A suspended process never sees its input end, so it needs a signal."""
    if sys.platform == "win32":
        return
    import resource

    # Out of reach of Ctrl-C; and when the parent dies, POSIX hangs up on a stopped group.
    os.setpgid(0, 0)
    os.nice(5)
    resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, _SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def _run(settings: dict[str, Any]) -> None:
    status = 1
    try:
        status = (_run_python if settings["language"] == "python" else _run_javascript)(settings)
    except Exception as error:  # noqa: BLE001 - a trap, whose backtrace would mean nothing
        print(
            "The interpreter stopped:", str(error).strip().split("\n")[-1].strip(), file=sys.stderr
        )
    finally:
        sys.stderr.flush()
        os._exit(status)


if __name__ == "__main__":
    _settings = json.loads(sys.argv[1])
    sys.path[:] = _settings["path"]
    _tie_to_parent(_settings["parent"])
    threading.stack_size(_THREAD_STACK_BYTES)
    _thread = threading.Thread(target=_run, args=[_settings])
    _thread.start()
    _thread.join()
