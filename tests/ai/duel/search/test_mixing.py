import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeyard.ai.duel.search.mixing import equilibrium

payoffs = st.integers(-20, 20).map(lambda twentieths: twentieths / 20)
games = st.integers(1, 4).flatmap(
    lambda cols: st.lists(st.lists(payoffs, min_size=cols, max_size=cols), min_size=1, max_size=4)
)


def test_a_guess_leans_away_from_the_greater_prize():
    assert equilibrium([[1, 0], [0, 0.5]]) == pytest.approx([1 / 3, 2 / 3])


@given(games)
def test_each_side_can_hold_the_other_to_the_same_value(game):
    table = np.array(game)
    rows, cols = equilibrium(game), equilibrium((-table.T).tolist())
    assert sum(rows) == pytest.approx(1)
    assert min(rows @ table) == pytest.approx(max(table @ cols), abs=1e-9)
