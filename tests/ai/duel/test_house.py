from random import Random

from snakeyard.ai.duel.house import INSTANT_BOTS
from tests.support.boards import LEFT, RIGHT, board

FORK = board("""
    #########
    #..A....#
    ###^###B#
    #########
""")


def choices(name, duel):
    return {INSTANT_BOTS[name](duel, 0, Random(seed)) for seed in range(30)}


def test_random_makes_every_safe_move_and_no_other():
    assert choices("random", FORK) == {LEFT, RIGHT}


def test_flood_keeps_the_most_room():
    assert choices("flood", FORK) == {RIGHT}


def test_a_trapped_house_bot_still_answers():
    trapped = board("#####\n#A#B#\n#####")
    assert all(len(choices(name, trapped)) == 1 for name in INSTANT_BOTS)
