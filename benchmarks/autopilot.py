"""Steps that the autopilot needs to fill a board, beside a plain Hamiltonian cycle."""

import argparse
import time
from itertools import cycle, islice
from statistics import fmean

from benchmarks.report import report
from snakeyard.ai.classic.autopilot import finish
from snakeyard.ai.classic.trials import begin_trial, standard_error
from snakeyard.cli.autopilot import parse_size
from snakeyard.games.classic.grid import DOWN, LEFT, RIGHT, UP, step
from snakeyard.games.classic.rules import Ending

# The weights were fitted on smaller seeds.
FIRST_SEED = 1_000_000


def follow_cycle(run):
    """To and fro down the board, and back up its first column."""
    rows, cols = run.settings.rows, run.settings.cols
    pair_of_rows = [RIGHT] * (cols - 2) + [DOWN] + [LEFT] * (cols - 2) + [DOWN]
    lap = [RIGHT, *(pair_of_rows * (rows // 2))[:-1], LEFT] + [UP] * (rows - 1)
    cell, skipped = (0, 0), 0
    while cell != run.snake[0]:
        cell, skipped = step(cell, lap[skipped]), skipped + 1
    directions = islice(cycle(lap), skipped, None)
    while not run.ending:
        run.advance(next(directions))
    return run


def measure(name, play, size, seeds):
    steps, seconds, lost = [], [], 0
    for seed in seeds:
        began = time.process_time()
        run = play(begin_trial(*size, seed))
        seconds.append(time.process_time() - began)
        steps.append(run.steps)
        lost += run.ending is not Ending.FILLED
    figures = f"{fmean(steps):,.1f}", f"{standard_error(steps):,.1f}", lost
    return [name, *figures, f"{fmean(seconds):.3f}", f"{max(seconds):.3f}"]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--size", type=parse_size, default="30x30")
parser.add_argument("--games", type=int, default=200)
parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
options = parser.parse_args()
if options.size[0] % 2 or options.games < 2:
    parser.error("the cycle needs an even number of rows, and a standard error two games")

finish(begin_trial(4, 4, 0))  # So that compiling is not timed.
seeds = range(options.first_seed, options.first_seed + options.games)
report(
    f"{options.games} games on {options.size[0]} by {options.size[1]}, from seed {seeds[0]}",
    ["", "Mean steps", "Standard error", "Lost", "CPU s a game", "Slowest"],
    measure("The autopilot", finish, options.size, seeds),
    measure("Baseline: a plain cycle", follow_cycle, options.size, seeds),
)
