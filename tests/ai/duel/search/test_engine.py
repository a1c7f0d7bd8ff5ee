from random import Random

import numpy as np
import pytest

from snakeyard.ai.duel.search.endgame import ENDGAME, UNSOLVED, solve
from snakeyard.ai.duel.search.engine import Engine
from snakeyard.ai.duel.search.evaluation import estimate, read_weights
from snakeyard.ai.duel.search.features import FEATURES, describe_root
from snakeyard.ai.duel.search.position import POSITION, exits, set_up
from snakeyard.ai.duel.search.scores import DRAW, PROVED
from snakeyard.games.duel.maps import STANDARD, BoardSpec, generate
from snakeyard.games.duel.rules import DIRECTIONS, SEATS, grows, other, positions, safe_moves, step
from tests.support.brute_force import careful_game, forced, forced_by, small_positions

SPECS = [STANDARD, BoardSpec(16, 16, 30), BoardSpec(7, 17, 6), BoardSpec(24, 24, 60)]


def positions_on(spec):
    game = careful_game(generate(spec, Random(1)), Random(1))
    return list(positions(game.board, game.moves))[:-1]


def loaded(duel):
    position = np.zeros(1, POSITION)[0]
    set_up(position, duel)
    return position


def result_of(score):
    assert score == DRAW or abs(score) >= PROVED
    return np.sign(score)


def plain_territory(duel):
    bodies, fronts, lands = duel.snakes, [{snake[0]} for snake in duel.snakes], [set(), set()]
    turn = duel.turns_played
    while any(fronts):
        turn += 1
        bodies = bodies if grows(turn) else [body[:-1] for body in bodies]
        taken = duel.board.walls.union(*bodies, *lands)
        fronts = [{step(cell, way) for cell in f for way in DIRECTIONS} - taken for f in fronts]
        lands = [land | front for land, front in zip(lands, fronts, strict=True)]
    return lands[0] - lands[1], lands[1] - lands[0]


@pytest.mark.parametrize("spec", SPECS)
def test_exits_and_territory_follow_the_plain_rules(spec):
    engine = Engine()
    for duel in positions_on(spec)[::2]:
        engine.set_up(duel)
        assert engine.territory() == plain_territory(duel)
        for seat in SEATS:
            assert exits(loaded(duel), seat, 0) == sum(1 << way for way in safe_moves(duel, seat))


@pytest.mark.parametrize("spec", SPECS)
def test_swapping_the_seats_negates_the_estimate(spec):
    weights, features = read_weights(), np.zeros(1, FEATURES)[0]

    def score(duel):
        describe_root(loaded(duel), features)
        return estimate(features, weights)

    duels = positions_on(spec)
    scores = [score(duel) for duel in duels]
    assert [-score(duel._replace(snakes=duel.snakes[::-1])) for duel in duels] == scores
    assert any(scores)


def test_a_full_search_agrees_with_brute_force():
    engine = Engine()
    for duel in small_positions():
        for seat in SEATS:
            engine.set_up(duel)
            engine.allow()
            line = engine.safest(seat)
            assert result_of(line.score) == forced(duel, seat) == forced_by(duel, seat, line.move)


@pytest.mark.parametrize("steps", [4, 1000])
def test_solved_endgames_agree_with_brute_force_whoever_shows_first(steps):
    endgame, results = np.zeros(1, ENDGAME)[0], set()
    for duel in small_positions():
        for seat in SEATS:
            if (score := solve(endgame, loaded(duel), 0, seat, steps)) != UNSOLVED:
                assert result_of(score) == forced(duel, seat) == -forced(duel, other(seat))
                results.add(result_of(score))
    assert results == {-1, 0, 1}


def test_a_search_stops_at_its_node_budget():
    engine = Engine()
    engine.set_up(positions_on(STANDARD)[5])
    engine.allow(nodes=5000)
    engine.safest(0, mixing=True)
    assert 5000 <= engine.nodes < 5050


def test_an_engine_that_forgets_searches_as_a_new_one():
    def search(engine):
        engine.set_up(positions_on(STANDARD)[5])
        engine.allow(nodes=5000)
        return engine.safest(0)

    engine = Engine()
    fresh = search(engine)
    assert max(search(engine).depth for _ in range(5)) > fresh.depth
    engine.forget()
    assert search(engine) == fresh
