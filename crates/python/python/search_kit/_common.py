"""What every module shares: limits, results, errors and reading files."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypedDict, TypeVar

from . import _native

S = TypeVar("S")
T = TypeVar("T")
Source = str | os.PathLike[str]
Status = Literal["solved", "unsolvable", "limit"]


class Limits(TypedDict, total=False):
    """The keyword arguments that stop a search early. By default there are none.

    `max_nodes` counts expansions, and `time_limit` is in seconds. `max_memory` is the bytes of the
    search's own tables, without the Python objects in them.
    """

    max_nodes: int | None
    time_limit: float | None
    max_memory: int | None


class Stats(NamedTuple):
    """The nodes that a search expanded, generated and stored at most, and its peak bytes."""

    expanded: int
    generated: int
    stored: int
    memory: int


@dataclass(frozen=True)
class Result(Generic[S]):
    """What a search for a path found. It is true if there is a path.

    `path` runs from the start to the goal, and `actions` has the action of each step if the steps
    name theirs. If a limit stopped the search, `reason` names it, and no path costs less than
    `lower_bound`.
    """

    path: list[S] | None
    cost: float | None
    lower_bound: float | None
    reason: str | None
    stats: Stats
    actions: list[Any] | None = None

    @property
    def status(self) -> Status:
        """Whether there is a path, there is none, or a limit left that open."""
        return "limit" if self.reason else "solved" if self else "unsolvable"

    def __bool__(self) -> bool:
        return self.path is not None


class ParseError(ValueError):
    """Text that cannot be read. `line` and `column` count from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.message, self.line, self.column = message, line, column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


class GuessWarning(UserWarning):
    """A remark on an input or an output, such as a label that had to change.

    An input that could mean two things raises ParseError instead.
    """


def result(
    found: _native._Found[T], read: Callable[[T], tuple[list[S], float, list[Any] | None]]
) -> Result[S]:
    """`read` gives a solution's path, cost and actions."""
    solution, lower_bound, reason, counts = found
    path, cost, actions = (None, None, None) if solution is None else read(solution)
    return Result(path, cost, lower_bound, reason, Stats(*counts), actions)


def check_keywords(function: str, given: Mapping[str, object], known: type) -> None:
    """Raises what Python would, had the function spelled out the keywords of this TypedDict."""
    for keyword in given:
        if keyword not in known.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}")


def limits_of(function: str, limits: Limits) -> _native.Limits:
    check_keywords(function, limits, Limits)
    return _native.Limits(**limits)


def read(source: Source) -> str:
    """A string is the text itself, and a path names a file."""
    if isinstance(source, str):
        if os.path.splitext(source)[1][1:].isalpha() and os.path.isfile(source):
            raise ValueError(f"a string is taken as the text itself; pass Path({source!r})")
        return source
    with open(os.fspath(source), "rb") as file:
        return _native.decode(file.read())


def options(**arguments: object) -> str:
    """Keyword arguments as JSON, which fills in one of the libraries' structs of options."""

    def plain(value: Any) -> object:  # noqa: ANN401
        if not hasattr(value, "item"):  # NumPy's numbers have it.
            raise TypeError(f"expected a number, a name or a list of them, not {value!r}")
        return value.item()

    return json.dumps(arguments, default=plain)


def warn(remarks: Iterable[str], callers: int = 1) -> None:
    """Blames the line that is `callers` calls above the one that warns."""
    for remark in remarks:
        warnings.warn(remark, GuessWarning, stacklevel=2 + callers)
