from random import Random

import pytest

from snakeyard.ai.duel.analysis import Mistake, Proof, analyse
from snakeyard.games.duel.maps import STANDARD, from_map, generate
from snakeyard.games.duel.rules import SEATS, begin, play_out, positions
from tests.support.boards import LEFT, RIGHT, UP, board
from tests.support.brute_force import careful_game, forced, forced_by, small_games

PLENTY = 10**7

# Going right, A outlives B by a turn. Going left, it dies first.
FORK = board("""
    #########
    #.A....##
    #########
    #B...####
    #########
""").board


def true_proof(duel):
    values = [forced(duel, seat) for seat in SEATS]
    if 1 in values:
        return Proof(values.index(1))
    return Proof(None) if values == [0, 0] else None


def test_with_enough_nodes_the_decided_turn_is_the_true_one():
    for game in (game for game, first in small_games() if first == 0):
        proofs = [true_proof(duel) for duel in positions(game.board, game.moves)]
        wins = [
            (turn, p.winner) for turn, p in enumerate(proofs[:-1], 1) if p and p.winner in SEATS
        ]
        found = analyse(game, PLENTY)
        assert [standing.proof for standing in found.standings] == proofs
        assert (found.decided_turn, found.winner) == (wins[0] if wins else (None, None))


@pytest.mark.parametrize("nodes", [1, 300, 3000])
def test_whatever_is_called_proved_is_true(nodes):
    proofs = mistakes = 0
    for game, first in small_games():
        found, duels = analyse(game, nodes), list(positions(game.board, game.moves))
        for duel, standing in list(zip(duels, found.standings, strict=True))[first:-1]:
            assert standing.proof in (None, true_proof(duel))
            assert (abs(standing.lead) == 1) == (standing.proof in (Proof(0), Proof(1)))
            proofs += standing.proof is not None
        if found.mistake and found.mistake.proved and found.mistake.turn > first:
            turn, seat, _, better, _ = found.mistake
            assert forced_by(duels[turn - 1], seat, better) > forced(duels[turn], seat)
            mistakes += 1
    assert proofs > 100
    assert mistakes > 5


def test_a_won_game_that_was_thrown_away():
    found = analyse(play_out(FORK, ("33", "11")))
    assert [standing.lead for standing in found.standings] == [1, -1, -1]
    assert (found.decided_turn, found.winner) == (1, 0)
    assert found.mistake == Mistake(turn=1, seat=0, played=LEFT, better=RIGHT, proved=True)
    assert found.standings[0].territory == (
        {(1, 1), (1, 3), (1, 4), (1, 5), (1, 6)},
        {(3, 2), (3, 3), (3, 4)},
    )


def test_nobody_is_blamed_for_a_game_that_was_lost_from_the_start():
    assert analyse(play_out(FORK, ("1111", "1111"))).mistake is None


def test_a_crash_in_an_open_position_is_a_mistake_but_not_a_proved_one():
    open_board = from_map(13, 14, "1" * 14 + "10000000000001" * 11 + "1" * 14, STANDARD.starts)
    found = analyse(play_out(open_board, ("0003", "2222")), 2000)
    assert (found.decided_turn, found.winner) == (None, None)
    assert found.mistake in [Mistake(4, 0, LEFT, better, False) for better in (UP, RIGHT)]


def test_a_game_without_moves_has_its_start():
    found = analyse(begin(generate(STANDARD, Random(0))), 100)
    assert ([standing.lead for standing in found.standings], found.mistake) == ([0], None)


def test_the_same_game_gets_the_same_analysis():
    game = careful_game(generate(STANDARD, Random(0)), Random(0))
    assert analyse(game, 2000) == analyse(game, 2000) != analyse(game, 200)
