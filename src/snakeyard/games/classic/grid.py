"""Cells, and the six directions between them."""

Cell = tuple[int, int]
"""`(row, col)`, with row 0 at the top."""

UP, RIGHT, DOWN, LEFT, UP_LEFT, DOWN_RIGHT = range(6)
NAMES = ("up", "right", "down", "left", "up-left", "down-right")
OPPOSITE = (DOWN, LEFT, UP, RIGHT, DOWN_RIGHT, UP_LEFT)
_OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1), (-1, -1), (1, 1))


def step(cell: Cell, direction: int) -> Cell:
    down, across = _OFFSETS[direction]
    return cell[0] + down, cell[1] + across


def direction_between(origin: Cell, target: Cell) -> int | None:
    """None unless one step leads from `origin` to `target`."""
    offset = target[0] - origin[0], target[1] - origin[1]
    return _OFFSETS.index(offset) if offset in _OFFSETS else None
