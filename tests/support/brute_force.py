"""Small duels, and their true values by trying everything with the plain rules."""

from functools import cache
from random import Random

from snakeyard.ai.duel.house import keep_most_room
from snakeyard.games.duel.rules import (
    SEATS,
    Board,
    advance,
    begin,
    other,
    positions,
    safe_moves,
    winner_when,
)
from tests.support.boards import board

# Both must guess: A wins if they go opposite ways, up and down, and loses if they go the same way.
GUESS = board(
    """
    #######
    #.....#
    ###..##
    #.#AB.#
    #.....#
    #######
""",
    turns_played=0,
)


def choices(duel, seat):
    return safe_moves(duel, seat) or [duel.facing(seat)]


@cache
def forced(duel, seat):
    """1, 0 or -1: the most that the seat can force if the other sees each move coming."""
    if duel.over:
        return {seat: 1, None: 0}.get(winner_when(duel.dead), -1)
    best = -1
    for way in choices(duel, seat):
        if best < 1:
            best = max(best, forced_by(duel, seat, way))
    return best


def forced_by(duel, seat, way):
    worst = 1
    for reply in choices(duel, other(seat)):
        if worst > -1:
            worst = min(worst, forced(advance(duel, (reply, way) if seat else (way, reply)), seat))
    return worst


def room(rows, cols, walls, dice, side=None):
    """A lopsided board with any starts. With `side`, in the far corner of one that large."""
    height, width = (side, side) if side else (rows + 2, cols + 2)
    floor = [(height - 2 - row, width - 2 - col) for row in range(rows) for col in range(cols)]
    dice.shuffle(floor)
    cells = {(row, col) for row in range(height) for col in range(width)}
    return Board(height, width, frozenset(cells - set(floor[walls:])), (floor[-1], floor[-2]))


def careful_game(board, dice):
    duel = begin(board)
    while not duel.over:
        duel = advance(duel, tuple(keep_most_room(duel, seat, dice) for seat in SEATS))
    return duel


@cache
def small_games():
    """Each with the first turn from which brute force is quick.

    Tails stand still for ten turns, so the second kind are those that last longer.
    """
    dice = Random(0)
    sides = [None, None, 16, 17, 24]
    games = [(careful_game(room(3, 4, 1, dice, side), dice), 0) for side in sides * 4]
    games.append((careful_game(GUESS.board, dice), 0))
    while len(games) < 80:
        game = careful_game(room(5, 7, 3, dice, dice.choice(sides)), dice)
        if game.turns_played > 13:
            games.append((game, 8))
    return games


def small_positions():
    """Those of the small games in which both seats have a safe move."""
    return [
        duel
        for game, first in small_games()
        for duel in list(positions(game.board, game.moves))[first:-1]
        if all(safe_moves(duel, seat) for seat in SEATS)
    ]
