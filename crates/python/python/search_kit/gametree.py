"""Explicit game trees: minimax and alpha-beta, with every step explained."""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from . import _native
from ._common import options, read, warn

__all__ = ["Solution", "Tree"]


@dataclass(frozen=True)
class Solution:
    """The result of both searches. `str` gives it as `minimax_a_b` prints it.

    `value` has a payoff for each player if there are `players`. `best_child` counts from 1.
    `visited` and `pruned` are alpha-beta's.
    """

    value: float | tuple[float, ...]
    best_move: str | None
    best_child: int | None
    best_line: list[str]
    visited: list[str]
    pruned: list[str]
    minimax_visited: list[str]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")


_PICKLE_FORMAT = 2


class _Settings(NamedTuple):
    root: str | None
    levels: list[str] | None
    players: int | None
    branching: int | None
    depth: int | None
    cutoff: str | None

    def reader(self) -> str:
        return options(**self._asdict()).lower()


class Tree:
    """A tree, and the rules to search it by.

    `source` is nested lists, tuples or dicts, or text in any spelling that `minimax_a_b` reads, or
    a `pathlib.Path`. The other arguments are that program's flags. `cutoff` is "strict" to cut only
    when alpha > beta, and "never" to trace and draw plain minimax.

    >>> Tree(["A", ("B", 3), ["C", ("D", 2), ("E", 9)]]).solve().pruned
    ['E']
    """

    def __init__(
        self,
        source: object,
        *,
        root: Literal["max", "min"] | None = None,
        levels: str | Sequence[str] | None = None,
        players: int | None = None,
        branching: int | None = None,
        depth: int | None = None,
        cutoff: Literal["on-tie", "strict", "never"] | None = None,
    ) -> None:
        text = read(source) if isinstance(source, str | os.PathLike) else _literal(source)
        names = levels.split(",") if isinstance(levels, str) else levels
        settings = (root, None if names is None else list(names), players, branching, depth, cutoff)
        self._read(text, _Settings(*settings))
        warn(self._native.remarks)

    def _read(self, text: str, settings: _Settings) -> None:
        self._text, self._settings = text, settings
        self._native = _native.NativeTree(text, settings.reader())

    @staticmethod
    def random(depth: int, branching: int, *, players: int | None = None, seed: int = 0) -> Tree:
        """Make the practice tree that `minimax_a_b --random` makes."""
        exam = options(depth=depth, branching=branching, seed=seed)
        return Tree(_native.NativeTree.random(exam, options(players=players)), players=players)

    def solve(self) -> Solution:
        """Search with minimax and with alpha-beta."""
        data, text = self._native.solve()
        found = json.loads(data)
        full, pruning = found["minimax"], found["alpha_beta"]
        value = full["value"]
        return Solution(
            tuple(map(_number, value)) if isinstance(value, list) else _number(value),
            found["best_move"],
            found["best_child"],
            found["best_line"],
            pruning["visited"],
            pruning["pruned"],
            full["visited"],
            text,
        )

    def trace(self) -> str:
        """Every step of the search, one to a line."""
        return self._native.trace()

    def check(self, visited: str | Iterable[object]) -> str | None:
        """Explain the first mistake in a list of the nodes visited, or give None if it is right."""
        names = _native.NativeTree.names(visited) if isinstance(visited, str) else visited
        return self._native.check([str(name) for name in names])

    def svg(self, *, blank: bool = False) -> str:
        """Draw the worked solution, or if `blank` only the question."""
        return self._native.draw("svg", blank)

    def dot(self, *, blank: bool = False) -> str:
        """As `svg`, for Graphviz."""
        return self._native.draw("dot", blank)

    def tikz(self, *, blank: bool = False) -> str:
        """As `svg`, as a LaTeX document."""
        return self._native.draw("tikz", blank)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:  # It is too large to draw, so Jupyter shows its text.
            return None

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        text = " ".join(str(self)[:200].split())
        return f"<Tree {text}{'...' if len(str(self)) > 200 else ''}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self._text)

    def __getstate__(self) -> tuple[str, tuple[object, ...], int]:
        return self._text, tuple(self._settings), _PICKLE_FORMAT

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        text, settings = state[0], _Settings._make(state[1])
        if not state[2:]:
            # In the first format, "max" was the default root, and "min" swapped any levels.
            if str(settings.root).lower() == "min" and settings.levels:
                names = [name.strip().lower() for name in settings.levels]
                swapped = [{"max": "min", "min": "max"}.get(name, name) for name in names]
                settings = settings._replace(root=None, levels=swapped)
            elif settings.root == "max" or settings.players:
                settings = settings._replace(root=None)
            reading = _native.NativeTree.first_reading(text, settings.reader())
            settings = settings._replace(**json.loads(reading))
        self._read(text, settings)


def _number(value: float | str) -> float:
    """JSON has infinity as a string."""
    return float(value) if isinstance(value, str) else value


def _literal(item: object) -> str:
    """As `repr`, but NumPy's values and named tuples are written as plain ones."""
    if hasattr(item, "tolist"):
        item = item.tolist()
    if isinstance(item, Mapping):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in item.items()) + "}"
    if isinstance(item, tuple):
        return "(" + ", ".join(map(_literal, item)) + ("," if len(item) == 1 else "") + ")"
    if isinstance(item, list):
        return "[" + ", ".join(map(_literal, item)) + "]"
    if isinstance(item, Fraction):
        return str(item)
    if item is None or isinstance(item, str | numbers.Real):
        return repr(item)
    raise TypeError(f"a tree holds lists, tuples, dicts, names and numbers, not {item!r}")
