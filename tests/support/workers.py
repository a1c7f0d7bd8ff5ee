"""`snakeyard worker`, in a process of its own."""

import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import psutil

from tests.support.databases import url_of
from tests.support.processes import COMMAND, environment, eventually

SILENCE_S = 4
"""For both the site and its workers."""


class Worker:
    def __init__(self, process):
        self.process = process

    def bots(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill_in_a_game(self):
        """Returns its bots. It is frozen while we look, so that the game cannot end meanwhile."""

        def caught_playing():
            self.process.send_signal(signal.SIGSTOP)
            return self.bots() or self.process.send_signal(signal.SIGCONT)

        bots = eventually(caught_playing)
        self.process.kill()
        self.process.wait()
        return bots


@contextmanager
def working(data, *languages):
    """It has one core, has signed on, and must log no traceback."""
    options = [f"--language={language}" for language in languages or ["python"]]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            [COMMAND, "worker", "--workers=1", *options],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            env=environment(database_url=url_of(data), worker_silence_s=SILENCE_S),
        ) as process,
    ):
        try:
            if started := process.stdout.readline():
                yield Worker(process)
        finally:
            process.terminate()
            process.wait()
            log.seek(0)
            errors = log.read()
            sys.stderr.write(errors)
        assert started, errors
        assert "Traceback" not in errors
