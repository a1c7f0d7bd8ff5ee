"""Drawing an observation, so that a frame shows just what the policy saw."""

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
"""Height, width, RGB."""
Colour = tuple[int, int, int]
Plane = NDArray[np.uint8]

CELL_PIXELS = 16
_FLOOR = np.array([(0xAA, 0xD7, 0x51), (0xA2, 0xD1, 0x49)], np.uint8)
_HEAD_SHADE = 0.6
_TAIL_FADE = 0.5


class Picture:
    def __init__(self, rows: int, cols: int) -> None:
        self._cells: Frame = _FLOOR[np.indices((rows, cols)).sum(axis=0) % 2]

    def fill(self, plane: Plane, colour: Colour) -> None:
        self._cells[plane > 0] = colour

    def snake(self, body: Plane, head: Plane, colour: Colour) -> None:
        """Dark at the head and paler toward the tail, so that its coils can be told apart."""
        paint = np.array(colour)
        fade = _TAIL_FADE * (1 - body[body > 0, None] / max(body.max(), 1))
        self._cells[body > 0] = paint + (255 - paint) * fade
        self._cells[head > 0] = paint * _HEAD_SHADE

    def frame(self) -> Frame:
        return self._cells.repeat(CELL_PIXELS, axis=0).repeat(CELL_PIXELS, axis=1)
