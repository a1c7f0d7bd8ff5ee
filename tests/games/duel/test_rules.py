from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeyard.games.duel.collisions import obstacles
from snakeyard.games.duel.maps import STANDARD
from snakeyard.games.duel.rules import (
    DIRECTIONS,
    advance,
    grows,
    play_out,
    positions,
    safe_moves,
    winner_when,
)
from tests.support.boards import DOWN, LEFT, RIGHT, UP, board, random_game, specs
from tests.support.records import OPEN_MAP

GROWING, SLIDING = 12, 10  # Turns played before a turn of each kind.


def test_snakes_grow_for_ten_turns_then_every_third():
    assert [turn for turn in range(1, 21) if grows(turn)] == [*range(1, 11), 13, 16, 19]


@pytest.mark.parametrize(
    ("played", "snake"), [(GROWING, ((1, 3), (1, 2), (1, 1))), (SLIDING, ((1, 3), (1, 2)))]
)
def test_the_tail_waits_on_a_growth_turn(played, snake):
    duel = board(
        """
        ########
        #>A..B<#
        ########
        """,
        played,
    )
    assert advance(duel, (RIGHT, LEFT)).snakes[0] == snake


def test_heads_that_meet_draw():
    duel = board("""
        #######
        #>A.B<#
        #######
    """)
    assert advance(duel, (RIGHT, LEFT)).dead == (True, True)


def test_swapping_cells_kills_both_even_on_the_first_turn():
    duel = board("####\n#AB#\n####", turns_played=0)
    assert advance(duel, (RIGHT, LEFT)).dead == (True, True)


def test_reversing_is_fatal_and_the_dead_snake_stays_facing_its_move():
    duel = board("""
        ########
        #>A..B<#
        ########
    """)
    after = advance(duel, (LEFT, LEFT))
    assert after.dead == (True, False)
    assert (after.snakes[0], after.facing(0)) == (duel.snakes[0], LEFT)


@pytest.mark.parametrize(("played", "dead"), [(SLIDING, False), (GROWING, True)])
def test_a_head_may_enter_either_departing_tail(played, dead):
    duel = board(
        """
        #######
        #A<...#
        #>^...#
        #B<<..#
        #######
        """,
        played,
    )
    assert advance(duel, (DOWN, DOWN)).dead == (dead, True)
    assert advance(duel, (UP, UP)).dead == (True, dead)
    assert safe_moves(duel, 0) == ([] if dead else [DOWN])


def test_one_death_is_a_win_and_two_a_draw():
    deaths = [(True, False), (False, True), (True, True)]
    assert [winner_when(dead) for dead in deaths] == [1, 0, None]


@pytest.mark.parametrize(
    ("picture", "moves", "hit"),
    [
        ("######\n#A..B#\n######", ("0", "3"), ("wall", None)),
        ("#####\n#A.B#\n#####", ("1", "3"), ("head", "head")),
        ("######\n#A..B#\n######", ("13", "33"), ("itself", "opponent")),
    ],
)
def test_what_each_snake_ran_into(picture, moves, hit):
    assert obstacles(play_out(board(picture).board, moves)) == hit


def test_a_map_is_written_row_by_row():
    duel = random_game(replace(STANDARD, walls=0), Random(0))
    assert duel.board.map == OPEN_MAP


@given(specs, st.integers())
def test_mirroring_a_game_mirrors_its_result(spec, seed):
    duel = random_game(spec, Random(seed))
    flip = str.maketrans("0123", "2301" if spec.symmetry == "point" else "3210")

    mirrored = play_out(duel.board, (duel.moves[1].translate(flip), duel.moves[0].translate(flip)))

    assert mirrored.dead == duel.dead[::-1]
    assert mirrored.snakes == tuple(tuple(map(spec.mirror, s)) for s in duel.snakes[::-1])


@given(specs, st.integers())
def test_a_move_is_safe_exactly_when_only_the_other_head_can_kill_it(spec, seed):
    game = random_game(spec, Random(seed))
    for duel in list(positions(game.board, game.moves))[-4:-1]:
        for way in DIRECTIONS:
            survivable = any(not advance(duel, (way, reply)).dead[0] for reply in DIRECTIONS)
            assert survivable == (way in safe_moves(duel, 0))
