"""Paths on tile maps that are NumPy arrays. A cell is `(row, column)`, as in `array[cell]`."""

from __future__ import annotations

import copy
import math
import os
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._common import Limits, Result, Stats, Status, limits_of, result

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Crowd", "Field", "Grid", "Plan"]

Cell = tuple[int, int]
Moves = Literal["four", "eight", "eight-cutting", "eight-squeezing", "hex"]
Method = Literal["auto", "astar", "jump-points", "any-angle", "fewest-turns", "approximate"]


class Grid:
    """A copy of a map, ready for many searches and edits. Threads can share it.

    In `tiles`, 0, False or a masked cell is a wall, and 1 to 255 is the cost of crossing the
    ground. With the `moves` "eight", a diagonal step needs both cells beside it open; with
    "eight-cutting" one, and with "eight-squeezing" none.

    A unit of a `size` above 1 covers that many rows and columns, from its top left cell.

    >>> grid = Grid([[1, 1, 1], [1, 1, 1]])
    >>> grid[0, 1] = 0
    >>> grid.path((0, 0), (0, 2)).path
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """

    def __init__(self, tiles: ArrayLike, *, moves: Moves = "eight") -> None:
        shape = np.shape(tiles)
        if len(shape) != 2 or 0 in shape:
            raise ValueError(f"expected an array with rows and columns, not shape {shape}")
        self._tiles, self._moves = _costs(tiles), moves
        self._native = _native.NativeGrid(self._tiles.tobytes(), shape[1], moves)

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of rows and columns."""
        return self._tiles.shape

    def __getitem__(self, cells: Any) -> Any:  # noqa: ANN401
        """A cell's cost, or a copy of any part that NumPy can index, which cannot be written to."""
        part = self._tiles[cells].copy()
        if part.ndim == 0:
            return int(part)
        part.flags.writeable = False
        return part

    def __setitem__(self, cells: Any, costs: ArrayLike) -> None:  # noqa: ANN401
        """Edit a cell, or any part that NumPy can index."""
        rows, columns = (
            np.broadcast_to(it, self.shape)[cells] for it in np.indices(self.shape, sparse=True)
        )
        self._tiles[cells] = _costs(costs)
        edits = (np.ravel(it).tolist() for it in (rows, columns, self._tiles[cells]))
        self._native.set(zip(*edits, strict=True))

    def path(
        self,
        start: Cell,
        goal: Cell,
        *,
        method: Method = "auto",
        size: int = 1,
        **limits: Unpack[Limits],
    ) -> Result[Cell]:
        """Find the cheapest path. For "any-angle", it lists only the ends of its straight lines.

        "approximate" uses a hierarchy that follows edits. On a large map with costs it is much
        faster, and its path may cost a little more.
        """
        request = _cell(start), _cell(goal), method, size
        found = self._native.path(request, limits_of("Grid.path", limits))
        return result(found, lambda it: (list(struct.iter_unpack("ii", it[0])), it[1], None))

    def distances(
        self, goals: Iterable[Cell], *, within: float = math.inf, size: int = 1
    ) -> NDArray[np.float64]:
        """Give each cell's cost to the nearest goal, or infinity if none is `within` reach."""
        return self._field(goals, within, size, has_steps=False)[0]

    def field(self, goals: Iterable[Cell], *, within: float = math.inf, size: int = 1) -> Field:
        """As `distances`, with the next step from each cell, for any number of units to follow."""
        distances, steps = self._field(goals, within, size, has_steps=True)
        return Field(distances, np.frombuffer(steps, np.intc).reshape(*self.shape, 2).copy())

    def _field(
        self, goals: Iterable[Cell], within: float, size: int, has_steps: bool
    ) -> tuple[NDArray[np.float64], bytes]:
        if isinstance(goals, tuple) and not all(isinstance(it, tuple | list) for it in goals):
            raise TypeError("expected a list of cells, such as [(0, 1)] or numpy.argwhere(mask)")
        cells = [_cell(goal) for goal in goals]
        costs, steps = self._native.field(cells, (within, size, has_steps), _native.Limits())
        return np.frombuffer(costs, np.float64).reshape(self.shape).copy(), steps

    def plan(
        self,
        units: Iterable[tuple[Cell, Cell]],
        *,
        jobs: int | None = None,
        **limits: Unpack[Limits],
    ) -> Plan:
        """Plan every tick of units that each have a start and a goal, with no collision or swap.

        A step goes to one of the four neighbours, and takes one tick on any ground.
        It gives the first plan that it finds. With a `time_limit` it improves that until then, on
        `jobs` threads or on every core.
        """
        native = limits_of("Grid.plan", limits)
        threads = (jobs or os.cpu_count() or 1) if limits.get("time_limit") else 0
        ends = [(_cell(start), _cell(goal)) for start, goal in units]
        (planned, _, reason, counts), bound = _native.plan_crowd(
            self._native, ends, threads, native
        )
        paths, cost = planned or (None, None)
        return Plan(paths, cost, bound, reason, Stats(*counts), copy.copy(self))

    def svg(self, start: Cell, goal: Cell, *, method: Method = "auto", size: int = 1) -> str:
        """Draw the map, the cells that a search expands, and its path."""
        return self._native.svg((_cell(start), _cell(goal), method, size), _native.Limits())

    def __repr__(self) -> str:
        return f"<Grid of {self.shape[0]} rows and {self.shape[1]} columns, moves {self._moves!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.__getstate__() == other.__getstate__()

    def __getstate__(self) -> tuple[bytes, int, Moves]:
        return self._tiles.tobytes(), self._tiles.shape[1], self._moves

    def __setstate__(self, state: tuple[bytes, int, Moves]) -> None:
        tiles, width, moves = state
        Grid.__init__(self, np.frombuffer(tiles, np.uint8).reshape(-1, width), moves=moves)


@dataclass(frozen=True)
class Field:
    """Each cell's cost to the nearest goal, and its next cell, or (-1, -1) where it has none."""

    distances: NDArray[np.float64]
    steps: NDArray[np.intc]

    def next(self, cell: Cell) -> Cell | None:
        """The cell to step to. It is None at a goal, and where no goal is in reach."""
        if min(cell := _cell(cell)) < 0:
            raise IndexError(f"{cell} is off the map")
        row, column = self.steps[cell].tolist()
        return None if row < 0 else (row, column)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Field)
            and np.array_equal(self.distances, other.distances)
            and np.array_equal(self.steps, other.steps)
        )


@dataclass(frozen=True)
class Plan:
    """Each unit's cell at each tick, until it stays on its goal. It is true if there are paths.

    `cost` is the sum of those ticks, and no plan costs less than `lower_bound`. If a limit came
    before any plan, `reason` names it.
    """

    paths: list[list[Cell]] | None
    cost: int | None
    lower_bound: int
    reason: str | None
    stats: Stats
    grid: Grid = field(repr=False)

    @property
    def status(self) -> Status:
        """Whether there is a plan, there is none, or a limit left that open."""
        return "limit" if self.reason else "solved" if self else "unsolvable"

    def __bool__(self) -> bool:
        return self.paths is not None

    def svg(self) -> str:
        """A drawing that plays the plan."""
        return _native.draw_plan(self.grid._native, self.paths or [])

    _repr_svg_ = svg


class Crowd:
    """Units that each take a step or wait on every tick, and never share a cell or swap cells.

    Between ticks, units may come and go, goals may change, and the grid may be edited.
    """

    def __init__(self, grid: Grid) -> None:
        self._grid = grid._native
        self._native = _native.NativeCrowd(self._grid)

    def add(self, place: Cell, goal: Cell | None = None) -> int:
        """Add a unit, and give its number. One with no goal only makes way."""
        return self._native.add(self._grid, _cell(place), None if goal is None else _cell(goal))

    def remove(self, unit: int) -> None:
        """Take a unit out."""
        self._native.remove(unit)

    def set_goal(self, unit: int, goal: Cell | None) -> None:
        """Send a unit elsewhere, or nowhere."""
        self._native.set_goal(unit, None if goal is None else _cell(goal))

    def tick(self) -> None:
        """Let every unit take a step to one of its four neighbours, or wait."""
        self._native.tick(self._grid)

    @property
    def places(self) -> dict[int, Cell]:
        """Where each unit is."""
        return dict(self._native.places())

    @property
    def arrived(self) -> list[int]:
        """The units that are on their goals."""
        return self._native.arrived()


def _costs(tiles: ArrayLike) -> NDArray[np.uint8]:
    array: NDArray[Any] = np.asarray(np.ma.filled(np.ma.asarray(tiles), 0))
    if array.dtype.kind not in "buif":
        raise TypeError(f"expected numbers or booleans, not {array.dtype}")
    with np.errstate(invalid="ignore"):
        costs = array.astype(np.uint8)
    if (is_wrong := costs != array).any():
        cell = tuple(np.argwhere(is_wrong)[0].tolist())
        place = f" at {cell}" if cell else ""
        raise ValueError(f"expected a whole number from 0 to 255, not {array[cell]}{place}")
    return costs


def _cell(cell: Cell) -> Cell:
    """Takes a list, or a row of `numpy.argwhere`, too."""
    try:
        row, column = cell
    except (TypeError, ValueError):
        raise TypeError(f"expected a cell as (row, column), not {cell!r}") from None
    return row, column
