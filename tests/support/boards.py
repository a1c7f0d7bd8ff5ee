"""Positions drawn as text."""

from contextlib import suppress
from textwrap import dedent

from hypothesis import strategies as st

from snakeyard.ai.duel.house import wander
from snakeyard.errors import InputError
from snakeyard.games.duel.maps import PRESETS, BoardSpec, generate
from snakeyard.games.duel.rules import DIRECTIONS, Board, Duel, advance, begin, step

UP, RIGHT, DOWN, LEFT = DIRECTIONS
ARROWS = dict(zip("^>v<", DIRECTIONS, strict=True))


def board(picture, turns_played=1):
    """`#` is wall, `A` and `B` are heads, and a body's arrows point toward its head."""
    lines = dedent(picture).strip().splitlines()
    marks = {(r, c): mark for r, line in enumerate(lines) for c, mark in enumerate(line)}
    behind = {step(cell, ARROWS[mark]): cell for cell, mark in marks.items() if mark in ARROWS}

    def snake(head):
        cells = [next(cell for cell, mark in marks.items() if mark == head)]
        while cells[-1] in behind:
            cells.append(behind[cells[-1]])
        return tuple(cells)

    snakes = snake("A"), snake("B")
    walls = frozenset(cell for cell, mark in marks.items() if mark == "#")
    empty = Board(len(lines), len(lines[0]), walls, (snakes[0][-1], snakes[1][-1]))
    return Duel(empty, snakes, ("0" * turns_played, "0" * turns_played))


@st.composite
def board_specs(draw):
    rows, cols = draw(st.integers(7, 24)), draw(st.integers(7, 24))
    # Past the most that fit, the count falls to that most: the hardest maps come up often.
    for walls in range(draw(st.integers(0, (rows - 2) * (cols - 2))), 0, -1):
        with suppress(InputError):
            return BoardSpec(rows, cols, walls)
    return BoardSpec(rows, cols, 0)


specs = st.sampled_from(list(PRESETS.values())) | board_specs()


def random_game(spec, dice):
    """Played to a collision."""
    duel = begin(generate(spec, dice))
    while not duel.over:
        duel = advance(duel, (wander(duel, 0, dice), wander(duel, 1, dice)))
    return duel
