"""Paths on tile maps that are NumPy arrays. A cell is `(row, column)`, as in `array[cell]`."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._common import Limits, Result, result

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Grid"]

Cell = tuple[int, int]
Moves = Literal["four", "eight", "eight-cutting", "eight-squeezing"]
Method = Literal["auto", "astar", "jump-points", "any-angle"]


class Grid:
    """A copy of a map, ready for many searches. Threads can share it.

    In `tiles`, 0 or False is a wall, and 1 to 255 is the cost of crossing the ground. With the
    `moves` "eight", a diagonal step needs both cells beside it open; with "eight-cutting" one, and
    with "eight-squeezing" none.

    >>> Grid([[1, 0, 1], [1, 1, 1]]).path((0, 0), (0, 2)).path
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """

    def __init__(self, tiles: ArrayLike, *, moves: Moves = "eight") -> None:
        array = np.asarray(tiles)
        if array.ndim != 2 or array.size == 0:
            raise ValueError(f"expected an array with rows and columns, not shape {array.shape}")
        if array.dtype.kind not in "buif":
            raise TypeError(f"expected an array of numbers or booleans, not of {array.dtype}")
        with np.errstate(invalid="ignore"):
            self._tiles = array.astype(np.uint8)
        if (wrong := np.argwhere(self._tiles != array)).size:
            cell = tuple(wrong[0].tolist())
            raise ValueError(f"expected a whole number from 0 to 255, not {array[cell]} at {cell}")
        self._moves = moves
        self._native = _native.NativeGrid(self._tiles.tobytes(), array.shape[1], moves)

    def path(
        self, start: Cell, goal: Cell, *, method: Method = "auto", **limits: Unpack[Limits]
    ) -> Result[Cell]:
        """Find the cheapest path. For "any-angle", it lists only the ends of its straight lines."""
        found = self._native.path(_cell(start), _cell(goal), method, _native.Limits(**limits))
        cells = None if found[0] is None else list(struct.iter_unpack("ii", found[0]))
        return result((cells, *found[1:]))

    def distances(self, goals: Iterable[Cell], *, within: float = math.inf) -> NDArray[np.float64]:
        """Give each cell's cost to the nearest goal, or infinity if none is `within` reach."""
        costs = self._native.distances([_cell(goal) for goal in goals], within, _native.Limits())
        return np.frombuffer(costs, np.float64).reshape(self._tiles.shape).copy()

    def svg(self, start: Cell, goal: Cell, *, method: Method = "auto") -> str:
        """Draw the map, the cells that a search expands, and its path."""
        return self._native.svg(_cell(start), _cell(goal), method, _native.Limits())

    def __getstate__(self) -> tuple[bytes, int, Moves]:
        return self._tiles.tobytes(), self._tiles.shape[1], self._moves

    def __setstate__(self, state: tuple[bytes, int, Moves]) -> None:
        tiles, width, moves = state
        Grid.__init__(self, np.frombuffer(tiles, np.uint8).reshape(-1, width), moves=moves)


def _cell(cell: Cell) -> Cell:
    """Takes a list, or a row of `numpy.argwhere`, too."""
    try:
        row, column = cell
    except (TypeError, ValueError):
        raise TypeError(f"expected a cell as (row, column), not {cell!r}") from None
    return row, column
