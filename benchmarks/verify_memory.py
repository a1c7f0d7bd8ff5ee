"""Peak memory of `snakeyard verify` as the file grows, beside decoding the whole file at once."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.report import report
from tests.support.processes import COMMAND, snakeyard

LOAD_ALL = "import json, sys; games = [json.loads(line) for line in open(sys.argv[1])]"


def peak(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{usage.ru_maxrss / 1024:.1f} MB"


sample = snakeyard("match", "house:random", "house:random", "--games", 1000, "--json").stdout
rows = []
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "games.jsonl")
    for thousands in (10, 100):
        with path.open("w") as file:
            file.writelines([sample] * thousands)
        streamed = peak(COMMAND, "verify", path, "--json")
        rows.append([f"{thousands},000", streamed, peak(sys.executable, "-c", LOAD_ALL, path)])
report("Peak resident memory", ["Games", "verify", "Baseline: load all"], *rows)
