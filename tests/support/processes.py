"""The real command, in a process of its own."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.databases import url_of

COMMAND = os.environ.get("SNAKEYARD_UNDER_TEST", str(Path(sys.executable).with_name("snakeyard")))
PATIENCE_S = 30


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("SNAKEYARD_")}
    return inherited | {f"SNAKEYARD_{name.upper()}": str(value) for name, value in settings.items()}


def _environment_for(arguments, settings):
    """A command that is given a data folder gets the database that goes with it."""
    data = arguments[arguments.index("--data") + 1] if "--data" in arguments else None
    url = (data := data or settings.get("data")) and url_of(data)
    return environment(**({"database_url": url} if url else {}) | settings)


def snakeyard(*arguments, cwd=None, typed=None, **settings):
    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        input=typed or "",
        cwd=cwd,
        env=_environment_for(arguments, settings),
    )


def refusal_of(finished):
    """The one line that bad input must earn."""
    assert finished.returncode == 2, finished.stderr
    (line,) = finished.stderr.splitlines()
    return line


def python_command(source):
    return "cmd:" + shlex.join([sys.executable, "-u", "-c", source])


def eventually(condition):
    """The first true value of `condition`. Asking ever less often leaves the cores to the work."""
    began_s = time.monotonic()
    while not (value := condition()):
        waited_s = time.monotonic() - began_s
        assert waited_s < PATIENCE_S, "the condition never came true"
        time.sleep(min(0.02 + waited_s / 4, 0.2))
    return value


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Server:
    def __init__(self, process, url, log):
        self.process = process
        self.url = url
        self._log = log
        self.port = int(url.rpartition(":")[2])

    def log(self):
        """So far. It is read without moving the place at which the server writes."""
        return os.pread(self._log.fileno(), 2**24, 0).decode()

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(arguments, settings, greeting):
    """A command whose first line matches `greeting`. It must log no traceback."""
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            [COMMAND, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            cwd=tempfile.gettempdir(),
            env=_environment_for(arguments, settings),
        ) as process,
    ):
        try:
            if greeted := re.search(greeting, process.stdout.readline()):
                yield process, greeted[0], log
        finally:
            process.terminate()
            process.wait()
            log.seek(0)
            errors = log.read()
            sys.stderr.write(errors)
        assert greeted, errors
        assert "Traceback" not in errors


@contextmanager
def listening(*arguments, **settings):
    """A command that prints its address."""
    with running(arguments, settings, r"http://[\d.]+:\d+") as started:
        yield Server(*started)


@contextmanager
def serving(data, port=0, **settings):
    """The ladder is closed unless asked for, or every bot that a test saves would play for long."""
    settings.setdefault("ladder__open", False)
    with listening("serve", "--port", port, "--data", data, **settings) as server:
        server.data = data
        yield server
