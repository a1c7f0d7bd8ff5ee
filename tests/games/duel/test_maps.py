from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeyard.errors import InputError
from snakeyard.games.duel.maps import PRESETS, STANDARD, BoardSpec, from_map, generate, reachable
from tests.support.boards import board, specs


@given(specs, st.integers())
def test_every_map_is_symmetric_and_connected_with_the_walls_asked_for(spec, seed):
    made = generate(spec, Random(seed))
    border = 2 * (spec.rows + spec.cols) - 4

    assert len(made.walls) == border + spec.walls
    assert {spec.mirror(cell) for cell in made.walls} == made.walls
    assert made.starts == ((spec.rows - 2, 1), (1, spec.cols - 2))
    assert made.starts[1] in reachable(made.starts[0], made.walls)
    assert from_map(spec.rows, spec.cols, made.map, made.starts) == made


def test_a_seed_fixes_the_map():
    assert generate(STANDARD, Random(5)) == generate(STANDARD, Random(5))
    assert generate(STANDARD, Random(5)) != generate(STANDARD, Random(6))


def test_the_square_preset_is_mirrored_across_the_main_diagonal():
    walls = generate(PRESETS["square"], Random(1)).walls
    assert {(col, row) for row, col in walls} == walls


def test_a_flood_fill_does_not_slip_between_diagonal_walls():
    duel = board("""
        #####
        #.#B#
        #A.##
        #####
    """)
    assert reachable((2, 1), duel.board.walls) == {(2, 1), (1, 1), (2, 2)}


@pytest.mark.parametrize(
    ("rows", "cols", "walls", "cause"),
    [
        (6, 14, 0, "7 to 24 cells a side, not 6 by 14"),
        (13, 25, 0, "7 to 24 cells a side"),
        (13, 14, 21, "even number"),
        (13, 14, -2, "takes 0 to 110 walls"),
        (13, 14, 112, "takes 0 to 110 walls"),
        (7, 7, 15, "an odd number of walls, 1 to 13"),
    ],
)
def test_an_impossible_board_is_refused_with_the_reason(rows, cols, walls, cause):
    with pytest.raises(InputError, match=cause):
        BoardSpec(rows, cols, walls)
