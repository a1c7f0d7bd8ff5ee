"""The sequential test's error rates, length and error bars, on bots of known strength.

python -m benchmarks.comparison [RUNS]

The baseline is the usual test of a fixed length, by pairs, sized for the same error rates when
games are independent and never drawn. It is also run as people are tempted to: read after
every pair.
"""

import math
import sys
from random import Random
from statistics import NormalDist, fmean, median

from benchmarks.report import report
from snakeyard.contest.pairs import PAIR_SCORES, Tally
from snakeyard.contest.sequential import (
    ERROR_RATE,
    MARGIN_ELO,
    SequentialTest,
    Verdict,
    expected_score,
)
from tests.support.pairs import PAIRS, pair_chances, run_to_verdict

TEST = SequentialTest()
Z = NormalDist().inv_cdf(1 - ERROR_RATE / 2)
Z_MISS = NormalDist().inv_cdf(1 - ERROR_RATE)
FIXED_PAIRS = math.ceil((Z + Z_MISS) ** 2 / 8 / (expected_score(MARGIN_ELO) - 0.5) ** 2)
FIRST_PEEK = 10

NOISES = [(draws, tie) for draws in (0, 0.4, 0.8) for tie in (-0.9, -0.5, 0, 0.5)]
DEGENERATE = {
    "Copies of a deterministic bot": (1, 0),
    "Every game drawn": (0.5, 0.5),
    "A wins all, or B always crashes": (1, 1),
    "A always crashes": (0, 0),
}


def fixed_length(chances, dice):
    """The verdict after each pair."""
    total = squares = 0
    verdicts = []
    for count, pair in enumerate(dice.choices(PAIRS, chances, k=FIXED_PAIRS), start=1):
        lead = fmean(pair) - fmean(PAIR_SCORES)
        total, squares = total + lead, squares + lead**2
        clear = total**2 > Z**2 * (squares - total**2 / count)
        side = Verdict.STRONGER if total > 0 else Verdict.WEAKER
        verdicts.append(side if clear else Verdict.UNDECIDED)
    return verdicts


def peeked(verdicts):
    return next((v for v in verdicts[FIRST_PEEK:] if v != Verdict.UNDECIDED), Verdict.UNDECIDED)


def share(flags):
    return f"{fmean(flags):.1%}"


def simulate(elo, draw_rate, correlation, runs):
    chances, dice = (
        pair_chances(elo, draw_rate, correlation),
        Random(f"{elo}/{draw_rate}/{correlation}"),
    )
    truth = Verdict.STRONGER if elo else Verdict.UNDECIDED
    verdicts, tallies = zip(
        *(run_to_verdict(TEST, chances, dice) for _ in range(runs)), strict=True
    )
    estimates = [TEST.estimate(tally) for tally in tallies]
    fixed = [fixed_length(chances, dice) for _ in range(runs)]
    return (
        *(elo, f"{draw_rate:.0%}", correlation),
        share(verdict != truth for verdict in verdicts),
        round(fmean(tally.games for tally in tallies)),
        max(tally.games for tally in tallies),
        share(low <= elo <= high for _, low, high in estimates),
        round(median(estimate.elo for estimate in estimates)),
        share(each[-1] != truth for each in fixed),
        share(peeked(each) != truth for each in fixed),
    )


def degenerate(name, pair):
    tally = Tally()
    while not (verdict := TEST.verdict(tally)):
        tally = tally.add(*pair)
    return name, verdict, tally.games, "{:+} ({:+} to {:+})".format(*TEST.estimate(tally))


def main(runs):
    columns = (
        *("Elo", "Draws", "Corr.", "Wrong", "Mean games", "Most games", "Bars hold"),
        *("Median Elo", f"Fixed {2 * FIXED_PAIRS}: wrong", "Peeked: wrong"),
    )
    error = math.sqrt(ERROR_RATE * (1 - ERROR_RATE) / runs)
    print(f"{runs} runs a row: a rate of {ERROR_RATE:.0%} has a standard error of {error:.1%}.")
    for title, cases in {
        "Equal bots: any verdict is wrong": [(0, *noise) for noise in NOISES],
        "A leads by the margin": [(MARGIN_ELO, *noise) for noise in NOISES],
        "Other leads": [(elo, 0.1, 0) for elo in (25, 100, 200, 400)],
    }.items():
        report(title, columns, *(simulate(*case, runs) for case in cases))
    rows = (degenerate(name, pair) for name, pair in DEGENERATE.items())
    report("Every pair alike", ("Bots", "Verdict", "Games", "Elo"), *rows)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
