"""A position as the search holds it, and the rules on it.

A cell is `row * STRIDE + col`, and a ply is a whole turn counted from the root. Both snakes are
always as long as each other, so a *link* numbers a cell of each: link 0 is the root's two tails,
and every turn adds one. A tail moves by nothing more than its link's number going up.

A bitboard has a lane for each row. `trail[n]` is the XOR of the links before `n`, so the bodies at
any ply, or what will be left of them some turns later, are the XOR of two of its rows.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snakeyard.ai.duel.search.lanes import Lanes, load, only, store
from snakeyard.compiled import inlined, kernel
from snakeyard.games.duel.maps import MAX_SIDE
from snakeyard.games.duel.rules import Board, Cell, Duel, grows

STRIDE = 32
CELLS = MAX_SIDE * STRIDE
STEPS = np.array([-STRIDE, 1, STRIDE, -1])
"""By direction."""
MAX_PLY = 120

_SMALL_SIDE = 16
_BAND = 3
_FLOOR_CELLS = (MAX_SIDE - 2) ** 2
_LINKS = _FLOOR_CELLS // 2 + MAX_PLY + 2
_PLIES = 1024
"""Past the last turn of the longest game, and past the end of any flood from `MAX_PLY`."""
_WALL, _NEVER = 2**15 - 1, -1
_TAIL_MOVES = np.cumsum([0, *(not grows(turn) for turn in range(1, 2 * _PLIES))])
"""How often the tails have moved after each turn."""


def _bitboards(lane: type, rows: int) -> np.dtype[np.void]:
    fields = [
        ("floor", lane, rows),
        ("centre", lane, rows),  # The floor, less a band along the border.
        ("rims", lane, (2, rows)),  # Scratch: the cells beside each seat's territory.
        ("trail", lane, (_LINKS + 1, rows)),
    ]
    return np.dtype(fields, align=True)


POSITION = np.dtype(
    [
        # Only one of these is kept up. Rows come in powers of two, or LLVM takes them apart.
        ("small", _bitboards(np.uint16, _SMALL_SIDE)),
        ("large", _bitboards(np.uint32, STRIDE)),
        ("entered", np.int16, CELLS),  # The latest link on each cell.
        ("path", np.int64, (_LINKS, 2)),  # Each link's cell, by seat.
        ("keys", np.uint64, _LINKS + 1),  # As `trail`, for hashing.
        ("tails", np.int16, _PLIES),  # The tails' link at each ply.
        ("head", np.int64),  # The heads' link at the root.
        ("turn", np.int64),  # Turns played at the root.
        ("rows", np.int64),
        ("cols", np.int64),
        ("floor_cells", np.int64),
        ("is_small", np.bool_),
    ],
    align=True,
)
Position: TypeAlias = Any
"""A record of `POSITION`. Unlike a tuple of arrays, a record is passed as one bare pointer."""
Bitboards: TypeAlias = Any
"""A position's `small` or `large`."""


def set_up(position: Position, duel: Duel) -> None:
    """Make `duel`, which must not be over, the root."""
    links = [(_number(a), _number(b)) for a, b in zip(*duel.snakes, strict=True)]
    _set_up(position, _floor(duel.board), np.array(links), duel.turns_played)


def _number(cell: Cell) -> int:
    return cell[0] * STRIDE + cell[1]


@lru_cache(maxsize=256)
def _floor(board: Board) -> NDArray[np.bool_]:
    marks = np.frombuffer(board.map.encode(), np.uint8).reshape(board.rows, board.cols)
    return np.asarray(marks == ord("0"))


@kernel
def _set_up(
    position: Position, floor: NDArray[np.bool_], links: NDArray[np.int64], turn: int
) -> None:
    position.rows, position.cols = floor.shape
    position.is_small = max(position.rows, position.cols) <= _SMALL_SIDE
    position.head, position.turn = len(links) - 1, turn
    position.floor_cells = 0
    for row in range(MAX_SIDE):
        bits = 0
        for col in range(MAX_SIDE):
            is_floor = row < position.rows and col < position.cols and floor[row, col]
            position.entered[row * STRIDE + col] = _NEVER if is_floor else _WALL
            position.floor_cells += is_floor
            bits |= is_floor << col
        central = _BAND <= row < position.rows - _BAND
        centre = bits & (1 << position.cols - _BAND) - 1 & -1 << _BAND if central else 0
        position.large.floor[row], position.large.centre[row] = bits, centre
        if row < _SMALL_SIDE:
            position.small.floor[row], position.small.centre[row] = bits, centre
    for ply in range(_PLIES):
        position.tails[ply] = _TAIL_MOVES[turn + ply] - _TAIL_MOVES[turn]
    for link in range(len(links)):
        cells = links[position.head - link]
        _add_link(position, link, cells[0], cells[1])


@inlined
def head_of(position: Position, seat: int, ply: int) -> int:
    return int(position.path[position.head + ply, seat])


@inlined
def is_free(position: Position, cell: int, ply: int) -> bool:
    """Whether a head may enter this cell on the turn after `ply`."""
    return bool(position.entered[cell] < position.tails[ply + 1])


@kernel
def exits(position: Position, seat: int, ply: int) -> int:
    """A bit for each direction that hits no wall and no body."""
    head = head_of(position, seat, ply)
    ways = 0
    for way in range(4):
        ways |= is_free(position, head + STEPS[way], ply) << way
    return ways


@kernel
def play(position: Position, ply: int, cell_0: int, cell_1: int) -> tuple[int, int]:
    """Move the heads to two different free cells. Returns what `take_back` needs."""
    covered = position.entered[cell_0], position.entered[cell_1]
    _add_link(position, position.head + ply + 1, cell_0, cell_1)
    return covered


@kernel
def take_back(position: Position, ply: int, covered: tuple[int, int]) -> None:
    for seat in range(2):
        position.entered[head_of(position, seat, ply + 1)] = covered[seat]


@inlined
def key_of(position: Position, ply: int) -> np.uint64:
    """A hash of the bodies, their order and the turn."""
    return np.uint64(position.keys[position.head + ply + 1] ^ position.keys[position.tails[ply]])


@inlined
def single(like: Lanes, cell: int) -> Lanes:
    """A bitboard of one cell."""
    return only(like, cell // STRIDE, 1 << cell % STRIDE)


@inlined
def bodies(position: Position, boards: Bitboards, ply: int, later: int) -> Lanes:
    """The cells of the bodies at `ply` that their tails will not have left `later` turns on."""
    end = position.head + ply + 1
    return load(boards.trail, end) ^ load(boards.trail, min(position.tails[ply + later], end))


@kernel
def _add_link(position: Position, link: int, cell_0: int, cell_1: int) -> None:
    position.path[link, 0], position.path[link, 1] = cell_0, cell_1
    position.entered[cell_0] = position.entered[cell_1] = link
    turn = position.turn + link - position.head
    key = _scramble(np.uint64((turn * CELLS + cell_0) * CELLS + cell_1))
    position.keys[link + 1] = position.keys[link] ^ key
    if position.is_small:
        _extend_trail(position.small, link, cell_0, cell_1)
    else:
        _extend_trail(position.large, link, cell_0, cell_1)


@inlined
def _extend_trail(boards: Bitboards, link: int, cell_0: int, cell_1: int) -> None:
    before = load(boards.trail, link)
    store(boards.trail, link + 1, before ^ single(before, cell_0) ^ single(before, cell_1))


@inlined
def _scramble(bits: np.uint64) -> np.uint64:
    """Two rounds of multiplying and folding, after which every bit depends on every other."""
    bits = bits * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return bits ^ bits >> np.uint64(29)
