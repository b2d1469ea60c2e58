"""Rush Hour: read, solve, check and draw puzzles.

Where a function takes a `source`, a string is the text itself and a `pathlib.Path` names a file.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native
from ._common import Limits, Source, Stats, Status, limits_of, options, read, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Answer", "Car", "Move", "Puzzle", "Verdict", "generate", "read_all", "solve_all"]

Algorithm = Literal["auto", "bfs", "blocking", "advanced"]
Format = Literal["course", "grid", "jams", "csv", "itb", "matrix"]
Metric = Literal["slides", "steps"]

_DEFAULT_LIMITS: Limits = {"max_memory": 4 << 30}


class Move(NamedTuple):
    """A car's label, "L", "R", "U" or "D", and a number of cells."""

    car: str
    direction: str
    distance: int


class Car(NamedTuple):
    """`axis` is "horizontal" or "vertical". `x` and `y` are its top left cell, from 0."""

    label: str
    axis: str
    length: int
    x: int
    y: int


def _input(source: Source, **settings: object) -> tuple[str, str]:
    """The text, and how to read it."""
    name = None if isinstance(source, str) else os.fsencode(source).decode(errors="replace")
    return read(source), options(file=name, **settings)


def _limits(function: str, limits: Limits) -> _native.Limits:
    return limits_of(function, _DEFAULT_LIMITS | limits)


class Puzzle:
    """A position, read from any format that the `rushhour` program reads. It never changes.

    `format`, the `size` of a CSV board and the `target` car's label are needed only where the
    text leaves them in doubt, and ParseError then says which.

    >>> Puzzle("oooBAAoBoooooooo").solve().moves
    [Move(car='B', direction='D', distance=2), Move(car='A', direction='R', distance=2)]
    """

    def __init__(
        self,
        source: Source,
        *,
        format: Format | None = None,
        size: int | None = None,
        target: str | None = None,
    ) -> None:
        given = _input(source, format=format, size=size, target=target)
        self._native = _native.NativePuzzle.read(*given)

    @classmethod
    def _of(cls, native: _native.NativePuzzle) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._native = native
        return puzzle

    @cached_property
    def _data(self) -> Any:  # noqa: ANN401
        return json.loads(self._native.json())

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self._data["width"])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self._data["height"])

    @property
    def cars(self) -> list[Car]:
        """Every car, in the order of the text."""
        return [Car(*(car[key] for key in Car._fields)) for car in self._data["cars"]]

    @property
    def fuel(self) -> dict[str, int]:
        """The cells that each car with a fuel limit may still go, by its label."""
        return {car["label"]: car["fuel"] for car in self._data["cars"] if "fuel" in car}

    @property
    def target(self) -> Car:
        """The car that must reach the exit."""
        return self.cars[int(self._data["target"])]

    @property
    def exit(self) -> str:
        """The side of the exit: "left", "right", "up" or "down"."""
        return str(self._data["exit"])

    @property
    def walls(self) -> list[tuple[int, int]]:
        """The `(x, y)` of each wall."""
        return [(wall["x"], wall["y"]) for wall in self._data["walls"]]

    def is_solved(self) -> bool:
        """Whether the target is at the exit."""
        return self._native.is_solved()

    def legal_moves(self) -> list[Move]:
        """Every slide of every car."""
        return [Move(**move) for move in json.loads(self._native.legal_moves())]

    def play(self, move: tuple[str, str, int]) -> Puzzle:
        """The position after a move. An illegal one raises ValueError."""
        return Puzzle._of(self._native.play(move))

    def solve(
        self,
        algorithm: Algorithm | Callable[[Puzzle], int] = "auto",
        *,
        metric: Metric = "slides",
        jobs: int | None = None,
        **limits: Unpack[Limits],
    ) -> Answer:
        """Find a shortest solution, on every core and in at most 4 GiB unless told otherwise.

        `algorithm` may be a heuristic of your own, from a position to a whole number. The search is
        then the textbook's A*, whose result the solver checks. If the heuristic estimated too much
        and A* missed the shortest solution, the status is "unproven".
        """
        native = _limits("Puzzle.solve", limits)
        if callable(algorithm):
            answered = self._native.study(
                lambda it: algorithm(Puzzle._of(it)), options(metric=metric), native
            )
        else:
            solver = options(algorithm=algorithm, metric=metric, jobs=jobs)
            answered = self._native.solve(solver, native)
        return Answer(self, *answered)

    def verify(
        self,
        solution: Source | Iterable[tuple[str, str, int]],
        *,
        optimal: bool = False,
        metric: Metric = "slides",
        **limits: Unpack[Limits],
    ) -> Verdict:
        """Replay a solution. With `optimal`, also check that none is shorter."""
        solver = options(metric=metric)
        if not isinstance(solution, str | os.PathLike):
            solution = self._native.spell(list(solution), solver)
        native = _limits("Puzzle.verify", limits)
        return Verdict(*self._native.verify(read(solution), optimal, solver, native))

    def convert(self, format: Format) -> str:
        """Write the puzzle in a format. It warns of any label that the format changes."""
        text, remark = self._native.convert(format)
        warn([remark] if remark else [])
        return text

    def svg(self) -> str:
        """Draw the board."""
        return self._native.draw("svg", [])

    _repr_svg_ = svg

    def __repr__(self) -> str:
        return self._native.draw("text", []).rstrip("\n")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native)

    def __getstate__(self) -> str:
        return self._native.json()

    def __setstate__(self, state: str) -> None:
        self._native = _native.NativePuzzle(state)


class Answer:
    """What the solver found. `str` gives it as `rushhour` prints it."""

    # A batch makes many of these, so the JSON is read only when it is asked for.
    def __init__(self, puzzle: Puzzle, data: str, text: str) -> None:
        self.puzzle, self._json, self._text = puzzle, data, text

    @cached_property
    def _data(self) -> Any:  # noqa: ANN401
        return json.loads(self._json)

    @property
    def status(self) -> Status | Literal["unproven"]:
        """Whether `moves` is proven shortest, there is no solution, or a limit left that open.

        It is "unproven" if a heuristic of your own led the search astray.
        """
        status: Status | Literal["unproven"] = self._data["status"]
        return status

    @property
    def moves(self) -> list[Move] | None:
        """The best solution found."""
        moves = self._data["moves"]
        return None if moves is None else [Move(**move) for move in moves]

    @property
    def count(self) -> int | None:
        """Its length, in slides or steps."""
        count: int | None = self._data["count"]
        return count

    @property
    def lower_bound(self) -> int | None:
        """No solution is shorter than this."""
        bound: int | None = self._data["lower_bound"]
        return bound

    @property
    def stats(self) -> Stats:
        """The work that it took."""
        return Stats(*(self._data["stats"][name] for name in Stats._fields))

    def svg(self) -> str:
        """Draw the board after each move."""
        return self.puzzle._native.draw("svg", self.moves or [])

    def html(self) -> str:
        """A page that plays the solution."""
        return self.puzzle._native.draw("html", self.moves or [])

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Answer {self.status}, count {self.count}>"

    def _findings(self) -> tuple[object, ...]:
        return self.puzzle, self.status, self.count, self.lower_bound, *(self.moves or [])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self._findings() == other._findings()

    def __hash__(self) -> int:
        return hash(self._findings())

    def __reduce__(self) -> tuple[type[Answer], tuple[Puzzle, str, str]]:
        return Answer, (self.puzzle, self._json, self._text)


@dataclass(frozen=True)
class Verdict:
    """The judgement of a solution. What is not known is None.

    It is true if all that was asked is proven. `is_open` says that a limit left unsettled whether
    the solution is optimal.
    """

    valid: bool | None
    count: int | None
    optimal: bool | None
    explanation: str = field(compare=False)
    is_open: bool = False

    def __bool__(self) -> bool:
        return self.valid is True and self.optimal is not False and not self.is_open


def _read_all(text: str, reader: str) -> list[Puzzle]:
    return [Puzzle._of(puzzle) for puzzle in _native.NativePuzzle.read_all(text, reader)]


def read_all(
    source: Source,
    *,
    format: Format | None = None,
    size: int | None = None,
    target: str | None = None,
) -> list[Puzzle]:
    """Read every puzzle of a text or a file, with the options of `Puzzle`."""
    return _read_all(*_input(source, format=format, size=size, target=target))


def solve_all(
    source: Source,
    algorithm: Algorithm = "auto",
    *,
    format: Format | None = None,
    size: int | None = None,
    target: str | None = None,
    metric: Metric = "slides",
    jobs: int | None = None,
    **limits: Unpack[Limits],
) -> list[Answer]:
    """Solve every puzzle of a text or a file, as `rushhour batch` does.

    A bad puzzle raises ParseError before any is solved. The time limit is for each puzzle.
    """
    given = _input(source, format=format, size=size, target=target)
    puzzles = _read_all(*given)
    solver = options(algorithm=algorithm, metric=metric, jobs=jobs)
    answers = _native.solve_all(*given, solver, _limits("solve_all", limits))
    return [Answer(puzzle, *answer) for puzzle, answer in zip(puzzles, answers, strict=True)]


def generate(
    size: int = 6, *, min_moves: int = 10, walls: int = 0, seed: int = 0, **limits: Unpack[Limits]
) -> Puzzle:
    """Make a puzzle that takes at least `min_moves`. It raises ValueError if it finds none."""
    generator = options(size=size, min_moves=min_moves, walls=walls, seed=seed)
    return Puzzle._of(_native.NativePuzzle.generate(generator, _limits("generate", limits)))
