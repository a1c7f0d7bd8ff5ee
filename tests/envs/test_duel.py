from collections import Counter
from random import Random

import gymnasium
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from snakeyard.ai.duel.house import INSTANT_BOTS
from snakeyard.envs import parallel_env
from snakeyard.envs.duel import grid, house, view
from snakeyard.envs.duel.maps import floor_of
from snakeyard.games.duel.maps import PRESETS, STANDARD, BoardSpec, generate, reachable
from snakeyard.games.duel.rules import (
    DIRECTIONS,
    Board,
    advance,
    begin,
    positions,
    safe_moves,
    staying,
)
from tests.support.boards import DOWN, LEFT, RIGHT, UP, board, random_game, specs

NAME = "snakeyard/Duel-v0"
OPPONENTS = ["house:random", "house:flood"]


class Favouring:
    """Dice that make a house bot go one way, if it ever would."""

    def __init__(self, way):
        self.way = way

    def choice(self, options):
        return self.way if self.way in options else options[0]

    def shuffle(self, options):
        options.sort(key=lambda way: way != self.way)


def answers(opponent, duel):
    strategy = INSTANT_BOTS[opponent.removeprefix("house:")]
    return {strategy(duel, 1, Favouring(way)) for way in DIRECTIONS}


def cells(plane):
    return [tuple(cell) for cell in np.argwhere(plane).tolist()]


def opening(planes, spec):
    """The game that a first observation shows, with the agent as seat 0. Its map must be legal."""
    walls = frozenset(cells(planes[view.WALLS]))
    starts = (*cells(planes[view.MY_HEAD]), *cells(planes[view.THEIR_HEAD]))
    assert sorted(starts) == sorted(spec.starts)
    assert walls == set(map(spec.mirror, walls))
    assert walls.isdisjoint(starts)
    assert planes[view.WALLS, 1:-1, 1:-1].sum() == spec.walls
    assert len(walls) == spec.walls + 2 * (spec.rows + spec.cols) - 4
    assert starts[1] in reachable(starts[0], walls)
    return begin(Board(spec.rows, spec.cols, walls, starts))


def shows(duel, planes, mask, reward, over):
    return (
        (reward, over) == (view.reward(duel, 0), duel.over)
        and np.array_equal(planes, view.observe(duel, 0))
        and np.array_equal(mask, view.action_mask(duel, 0))
    )


def follow(envs, spec, opponent, seed, steps):
    """Each step must be what the rules make of the action and of an answer open to that bot."""
    dice = Random(seed)
    observations, info = envs.reset(seed=seed)
    duels = [opening(planes, spec) for planes in observations]
    for _ in range(steps):
        actions = [
            dice.randrange(4) if dice.random() < 0.03 else INSTANT_BOTS["flood"](duel, 0, dice)
            for duel in duels
        ]
        observations, rewards, ended, truncated, info = envs.step(np.array(actions))
        assert not truncated.any()
        for index, seen in enumerate(
            zip(observations, info["action_mask"], rewards, ended, strict=True)
        ):
            if (duel := duels[index]).over:
                possible = [opening(seen[0], spec)]
            else:
                possible = [advance(duel, (actions[index], way)) for way in answers(opponent, duel)]
            matching = [after for after in possible if shows(after, *seen)]
            assert matching, duel
            duels[index] = matching[0]


@pytest.mark.parametrize("opponent", OPPONENTS)
@settings(max_examples=12)
@given(spec=specs, seed=st.integers(0, 2**33))
@example(spec=BoardSpec(7, 7, 0), seed=0)
@example(spec=BoardSpec(9, 9, 7), seed=0)
@example(spec=STANDARD, seed=0)
def test_the_batch_follows_the_plain_rules_move_for_move(opponent, spec, seed):
    follow(gymnasium.make_vec(NAME, 2, board=spec, opponent=opponent), spec, opponent, seed, 80)


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_so_does_the_single_environment(opponent):
    follow(gymnasium.make_vec(NAME, 2, "sync", opponent=opponent), STANDARD, opponent, 0, 80)


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_a_compiled_opponent_takes_each_of_its_options_as_often(opponent):
    envs = gymnasium.make_vec(NAME, 4000, board=BoardSpec(7, 8, 0), opponent=opponent)
    first, _ = envs.reset(seed=0)
    at_bottom = first[:, view.MY_HEAD, 5, 1] == 1
    assert at_bottom.mean() == pytest.approx(0.5, abs=0.03)
    for _ in range(2):
        observations, *_ = envs.step(np.full(4000, UP))
    heads = Counter(cells(plane)[0] for plane in observations[at_bottom, view.THEIR_HEAD])
    shares = {cell: count / heads.total() for cell, count in heads.items()}
    assert shares == pytest.approx({(1, 4): 0.25, (2, 5): 0.5, (3, 6): 0.25}, abs=0.04)


@settings(max_examples=60)
@given(specs, st.integers(0, 2**32))
def test_a_compiled_opponent_has_just_the_options_of_the_plain_one(spec, seed):
    game = random_game(spec, Random(seed))
    *duels, _ = positions(game.board, game.moves)
    for duel in (duel for duel in duels if safe_moves(duel, 1)):
        blocked = np.zeros((spec.rows, spec.cols), np.uint8)
        blocked[*zip(*duel.board.walls.union(*staying(duel)), strict=True)] = 1
        games = np.zeros(100, grid.GAME)
        games["dice"] = np.arange(100)
        games["floor"][:, : spec.rows] = floor_of(blocked)
        games["heads"] = [row * grid.ROW_BITS + col for (row, col), *_ in duel.snakes]
        games["safe_ways"][:, grid.THEM] = sum(1 << way for way in safe_moves(duel, 1))
        for opponent, compiled in zip(OPPONENTS, (house.wander, house.keep_most_room), strict=True):
            compiled(games)
            assert set(games["their_move"].tolist()) == answers(opponent, duel)


def test_the_batch_deals_the_maps_that_the_plain_generator_deals_as_often():
    spec, dice = BoardSpec(7, 7, 4), Random(0)
    observations, _ = gymnasium.make_vec(NAME, 3000, board=spec).reset(seed=0)
    batched = Counter(frozenset(cells(planes[view.WALLS])) for planes in observations)
    assert set(batched) == {generate(spec, dice).walls for _ in range(1000)}
    assert max(batched.values()) < 3 * min(batched.values())


def test_crowded_maps_are_legal_too():
    observations, _ = gymnasium.make_vec(NAME, 200, board="dense").reset(seed=0)
    assert len({opening(planes, PRESETS["dense"]).board for planes in observations}) == 200


def test_an_observation_numbers_each_body_from_its_tail_and_times_the_next_growth():
    duel = board(
        """
        ######
        #>>A.#
        #.B<<#
        ######
        """,
        turns_played=10,
    )
    assert view.observe(duel, 1)[:, 1:3, 1:5].tolist() == [
        [[0, 0, 0, 0], [0, 0, 0, 0]],
        [[0, 0, 0, 0], [0, 3, 2, 1]],
        [[1, 2, 3, 0], [0, 0, 0, 0]],
        [[0, 0, 0, 0], [0, 3, 0, 0]],
        [[0, 0, 3, 0], [0, 0, 0, 0]],
    ]
    assert view.action_mask(duel, 1).tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("moves", "rewards"), [((UP, UP), [1, -1]), ((LEFT, DOWN), [-1, 1]), ((DOWN, RIGHT), [0, 0])]
)
def test_self_play_rewards_the_survivor(moves, rewards):
    env = parallel_env(BoardSpec(7, 7, 0))
    observations, _ = env.reset(seed=0)
    assert [cells(planes[view.MY_HEAD]) for planes in observations.values()] == [[(5, 1)], [(1, 5)]]
    _, given_rewards, terminated, *_ = env.step(dict(zip(env.agents, moves, strict=True)))
    assert (list(given_rewards.values()), all(terminated.values())) == (rewards, True)
