"""What an agent sees of a duel, and the options that its environments share."""

import numpy as np

from snakeyard.envs.contract import Mask, Observation, chosen, mask_of
from snakeyard.envs.picture import Frame, Picture
from snakeyard.games.duel.maps import PRESETS, BoardSpec
from snakeyard.games.duel.rules import DIRECTIONS, Duel, Seat, grows, other, safe_moves

PLANES = 5
WALLS, MY_BODY, THEIR_BODY, MY_HEAD, THEIR_HEAD = range(PLANES)
"""Kernels count on each of theirs coming straight after mine."""
FRAMES_A_SECOND = 5

_WALL_COLOUR = (0xB3, 0x72, 0x26)
_MY_COLOUR = (0x48, 0x76, 0xEC)
_THEIR_COLOUR = (0xF9, 0x48, 0x48)


def spec_for(board: str | BoardSpec) -> BoardSpec:
    return board if isinstance(board, BoardSpec) else chosen("board", board, PRESETS)


def turns_to_growth(turns_played: int) -> int:
    """1 if the snakes grow on the coming turn, 2 if on the next, or else 3."""
    return next(ahead for ahead in (1, 2, 3) if grows(turns_played + ahead))


def observe(duel: Duel, seat: Seat) -> Observation:
    """No snake outgrows a byte: two of 256 cells would not fit on the largest board."""
    board = duel.board
    planes = np.zeros((PLANES, board.rows, board.cols), np.uint8)
    planes[WALLS].flat = np.frombuffer(board.map.encode(), np.uint8) == ord("1")
    for owner, body, head in ((seat, MY_BODY, MY_HEAD), (other(seat), THEIR_BODY, THEIR_HEAD)):
        for from_tail, cell in enumerate(reversed(duel.snakes[owner]), start=1):
            planes[body, *cell] = from_tail
        planes[head, *duel.snakes[owner][0]] = turns_to_growth(duel.turns_played)
    return planes


def action_mask(duel: Duel, seat: Seat) -> Mask:
    return mask_of([] if duel.over else safe_moves(duel, seat), len(DIRECTIONS))


def reward(duel: Duel, seat: Seat) -> float:
    return float(duel.dead[other(seat)] - duel.dead[seat])


def draw(observation: Observation) -> Frame:
    picture = Picture(*observation.shape[1:])
    picture.fill(observation[WALLS], _WALL_COLOUR)
    picture.snake(observation[MY_BODY], observation[MY_HEAD], _MY_COLOUR)
    picture.snake(observation[THEIR_BODY], observation[THEIR_HEAD], _THEIR_COLOUR)
    return picture.frame()
