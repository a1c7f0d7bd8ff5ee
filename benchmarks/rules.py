"""Turns a second through the duel's rules, beside only sliding two bodies with nothing judged."""

import time
from random import Random

from benchmarks.report import report
from snakeyard.ai.duel.house import keep_most_room
from snakeyard.games.duel.maps import STANDARD, generate
from snakeyard.games.duel.rules import advance, begin, step

GAMES, REPEATS = 200, 20


def record_turns(dice):
    duel = begin(generate(STANDARD, dice))
    while not duel.over:
        moves = keep_most_room(duel, 0, dice), keep_most_room(duel, 1, dice)
        yield duel, moves
        duel = advance(duel, moves)


def slide(duel, moves):
    (first, second), (way_0, way_1) = duel.snakes, moves
    return (step(first[0], way_0), *first[:-1]), (step(second[0], way_1), *second[:-1])


def rate(play, turns):
    began = time.process_time()
    for duel, moves in turns:
        play(duel, moves)
    return f"{len(turns) / (time.process_time() - began):,.0f}"


turns = [turn for seed in range(GAMES) for turn in record_turns(Random(seed))] * REPEATS
report(
    f"{GAMES} games of house:flood against itself",
    ["", "Turns a second"],
    ["The rules", rate(advance, turns)],
    ["Baseline: sliding only", rate(slide, turns)],
)
