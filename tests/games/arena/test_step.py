import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts import arena_vectors
from snakeyard.games.arena import food, motion, rules
from snakeyard.games.arena.step import step
from snakeyard.games.arena.world import EDGE, NOBODY, create_world
from tests.support.worlds import EAST, SOUTH, WEST, bare_world, fatten, pellets, run, stir, trail


def test_a_snake_cruises_at_185_units_a_second_and_boosts_at_448():
    world = bare_world((1000, 1000, EAST))
    snake = world.snakes[0]
    run(world, 30)
    assert snake["x"] == pytest.approx(1185)
    fatten(world, 0, 1000)
    snake["wants_boost"] = True
    run(world, 10)
    start = snake["x"]
    run(world, 30)
    assert snake["x"] - start == pytest.approx(448)


@pytest.mark.parametrize(("score", "rate"), [(0, 4.1), (10**6, 0.15 * 4.1)])
def test_a_wider_snake_turns_wider(score, rate):
    world = bare_world((1000, 1000, EAST))
    fatten(world, 0, score)
    world.snakes["target"] = SOUTH
    run(world, 10)
    assert world.snakes["heading"][0] == pytest.approx(rate / 3)


def test_a_first_pellet_adds_its_points_a_segment_and_a_fiftieth_of_them_in_width():
    world = bare_world((1000, 1000, EAST))
    food.place_pellet(world, 1050.0, 1024.0, 60, rules.WHITE)  # Touched: 24 < 15 + 10.
    food.place_pellet(world, 1050.0, 974.0, 60, rules.WHITE)
    run(world, 20)
    snake = world.snakes[0]
    assert (snake["score"], snake["segments"]) == (60, rules.START_SEGMENTS + 1)
    assert snake["width"] == pytest.approx(30 + 60 / 50, abs=0.05)
    assert len(pellets(world)) == 2


def test_growth_slows_and_stops():
    widths = np.diff([motion.width_at(score) for score in range(0, 100_000, 10_000)])
    assert (np.diff(widths) < 0).all()
    assert (motion.width_at(10**6), motion.segments_at(10**6)) == (180, 400)


def test_boost_costs_length_and_drops_it_as_food_which_fades():
    world = bare_world((500, 1000, EAST), side=20_000)
    fatten(world, 0, 240)
    run(world, 30)
    snake = world.snakes[0]
    assert snake["segments"] == 14
    snake["wants_boost"] = True
    run(world, 90)
    assert (snake["score"], snake["segments"], snake["speed"]) == (0, 10, rules.CRUISE_SPEED)
    assert pellets(world)["points"].sum() == 240
    assert set(pellets(world)["colour"]) == {snake["colour"]}
    run(world, (rules.DROPPED_FOOD_S + 1) * rules.TICKS_PER_S)
    assert len(pellets(world)) == 0


def test_a_head_that_touches_a_body_dies_and_becomes_food():
    world = bare_world((1000, 1000, EAST), (950, 920, SOUTH))
    run(world, 10)
    assert world.snakes["alive"].tolist() == [True, False]
    assert world.snakes["killer"][1] == 0
    assert set(pellets(world)["colour"]) == {2}


def test_heads_that_meet_both_die():
    world = bare_world((1000, 1000, EAST), (1100, 1000, WEST))
    run(world, 10)
    assert world.snakes["killer"].tolist() == [1, 0]


def test_the_edge_kills():
    world = bare_world((4950, 1000, EAST))
    run(world, 6)
    assert (world.snakes["alive"][0], world.snakes["killer"][0]) == (False, EDGE)


def test_a_snake_may_cross_itself():
    world = bare_world((1000, 1000, EAST))
    fatten(world, 0, 3000)
    for _ in range(300):
        world.snakes["target"] = world.snakes["heading"] + 1
        step(world)
    assert world.snakes["alive"][0]


def squared_gaps(points, starts, ends):
    along, offsets = ends - starts, points[:, None] - starts
    shares = ((offsets * along).sum(-1) / np.maximum((along**2).sum(-1), 1e-12)).clip(0, 1)
    return ((offsets - shares[..., None] * along) ** 2).sum(-1)


def overlaps(world, snake_id, moved):
    """How deep a head's stride goes into each body, trying every segment at many points."""
    snake = world.snakes[snake_id]
    stride = np.linspace((snake["last_x"], snake["last_y"]), (snake["x"], snake["y"]), 16)
    for other_id, (nodes, width) in moved.items():
        if other_id != snake_id:
            gap = math.sqrt(squared_gaps(stride, nodes[:-1], nodes[1:]).min())
            yield other_id, (moved[snake_id][1] + width) / 2 - gap


@settings(max_examples=3)
@given(st.integers(0, 2**32))
def test_deaths_are_those_that_brute_force_finds(seed):
    world, dice, deaths = create_world(10, 1900, seed), np.random.default_rng(seed), 0
    snakes = world.snakes
    for _ in range(150):
        stir(world, dice)
        for snake_id in np.flatnonzero(snakes["born"] == world.tick):
            fatten(world, snake_id, int(dice.choice([500, 4000, 200_000], p=[0.6, 0.3, 0.1])))
        widths = {int(i): snakes["width"][i] for i in np.flatnonzero(snakes["alive"])}
        step(world)
        moved = {
            i: (np.vstack([(snakes["x"][i], snakes["y"][i]), trail(world, i)[:-1]]), width)
            for i, width in widths.items()
        }
        for snake_id, (nodes, width) in moved.items():
            killer, depths = snakes["killer"][snake_id], dict(overlaps(world, snake_id, moved))
            assert snakes["alive"][snake_id] == (killer == NOBODY)
            assert (killer == EDGE) == (min(*nodes[0], *(1900 - nodes[0])) < width / 2)
            if killer == NOBODY:
                assert max(depths.values(), default=0) <= 0
            elif killer != EDGE:
                assert depths[killer] > -0.01
                deaths += 1
    assert deaths


def test_a_graze_between_two_ticks_kills():
    """Both ends of the stride are 30.4 from the other head, which is clear; its middle is 29.5."""
    world = bare_world((1000, 1000, EAST), (1000 + 448 / 60, 1029.5 + 185 / 30, -SOUTH))
    snake = world.snakes[0]
    snake["score"], snake["speed"], snake["wants_boost"] = 100, rules.BOOST_SPEED, True
    step(world)
    assert snake["killer"] == 1


def stirred(seed, ticks=300):
    world, dice = create_world(50, 5000, seed), np.random.default_rng(0)
    for _ in range(ticks):
        stir(world, dice)
        step(world)
    return world


def test_a_seed_fixes_the_world():
    first, again, other = (stirred(seed).snakes.tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_the_worlds_own_food_is_replaced():
    world = stirred(1)
    white = pellets(world)[pellets(world)["colour"] == rules.WHITE]
    assert world.snakes["score"].sum() > 0
    assert len(white) == 5000**2 // rules.AREA_PER_PELLET
    assert (white["points"].min(), white["points"].max()) == (50, 79)


def test_snakes_are_born_away_from_danger():
    world, dice, gaps = create_world(25, 5000, 3), np.random.default_rng(0), []
    snakes = world.snakes
    for _ in range(900):
        stir(world, dice)
        step(world)
        for born in np.flatnonzero(snakes["born"] == world.tick):
            head = np.array([snakes["x"][born], snakes["y"][born]])
            others = [i for i in np.flatnonzero(snakes["alive"]) if i != born]
            gaps += [np.hypot(*(trail(world, i) - head).T).min() for i in others]
            gaps += [*head, *(5000 - head)]
    assert min(gaps) > 300


def test_the_pages_vectors_are_those_of_todays_rules():
    assert arena_vectors.PATH.read_text() == arena_vectors.vectors(), "run scripts/arena_vectors.py"
