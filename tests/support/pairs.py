"""Pairs of games between made-up bots, whose true difference is known."""

from itertools import accumulate, product

from snakeyard.contest.pairs import Tally
from snakeyard.contest.sequential import expected_score

POINTS = 0, 0.5, 1
PAIRS = list(product(POINTS, repeat=2))


def pair_chances(elo, draw_rate=0.0, correlation=0.0):
    """The chance of each of `PAIRS`.

    Both games have the same chances. For a share `correlation` of pairs, one throw of the dice
    decides both: alike if it is positive, and in opposite ways if it is negative, as when the
    opening favours a seat.
    """
    win = expected_score(elo) - draw_rate / 2
    edges = [0, *accumulate((1 - win - draw_rate, draw_rate, win))]
    assert edges == sorted(edges), "that lead leaves no room for so many draws"
    spans = {points: edges[index : index + 2] for index, points in enumerate(POINTS)}

    def chance(first, second):
        (low, high), (start, end) = spans[first], spans[second]
        if correlation < 0:
            start, end = 1 - end, 1 - start
        apart, tied = (high - low) * (end - start), max(0, min(high, end) - max(low, start))
        return (1 - abs(correlation)) * apart + abs(correlation) * tied

    return [chance(*pair) for pair in PAIRS]


def run_to_verdict(test, chances, dice):
    tally = Tally()
    while not (verdict := test.verdict(tally)):
        tally = tally.add(*dice.choices(PAIRS, chances)[0])
    return verdict, tally
