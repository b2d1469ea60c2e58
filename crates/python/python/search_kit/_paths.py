"""Searches for a path.

A state is any hashable object. `goal` is a state, or a function that recognises one.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from . import _native
from ._common import Limits, Result, result

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S", bound=Hashable)
Successors = Callable[[S], Iterable[S]]
Steps = Callable[[S], Iterable[tuple[S, float]] | dict[S, float] | dict[S, int]]
Heuristic = Callable[[S], float]
Goal: TypeAlias = S | Callable[[S], object]


class Space(NamedTuple):
    start: object
    successors: object
    goal: object
    heuristic: object = None
    has_costs: bool = True


def _find(algorithm: str, space: Space, limits: Limits, weight: float = 1) -> Result[S]:
    return result(_native.find_path(algorithm, space, weight, _native.Limits(**limits)))


def bfs(start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]) -> Result[S]:
    """Find a path with the fewest steps, by breadth-first search.

    `successors(state)` gives the next states. `goal` is a state, or a test of one.

    >>> bfs(1, lambda n: [n + 1, n * 2], 10).path
    [1, 2, 4, 5, 10]
    """
    return _find("bfs", Space(start, successors, goal, has_costs=False), limits)


def dfs(start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]) -> Result[S]:
    """Find any path, by depth-first search. It takes what `bfs` takes."""
    return _find("dfs", Space(start, successors, goal, has_costs=False), limits)


def iterative_deepening(
    start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]
) -> Result[S]:
    """Find what `bfs` finds, with memory for only the path."""
    return _find("iterative_deepening", Space(start, successors, goal, has_costs=False), limits)


def dijkstra(start: S, successors: Steps[S], goal: Goal[S], **limits: Unpack[Limits]) -> Result[S]:
    """Find the cheapest path.

    `successors(state)` gives `(state, cost)` pairs, or a dict from states to costs. `goal` is a
    state, or a test of one.

    >>> dijkstra(1, lambda n: [(n + 1, 1), (n * 2, 4)], 100).cost
    22
    """
    return _find("astar", Space(start, successors, goal), limits)


def astar(
    start: S,
    successors: Steps[S],
    heuristic: Heuristic[S],
    goal: Goal[S],
    *,
    weight: float = 1,
    **limits: Unpack[Limits],
) -> Result[S]:
    """As `dijkstra`, but led by `heuristic(state)`, an estimate of the cost that is left.

    If that never estimates too much, the path costs at most `weight` times the cheapest.
    """
    return _find("astar", Space(start, successors, goal, heuristic), limits, weight)


def greedy(
    start: S, successors: Steps[S], heuristic: Heuristic[S], goal: Goal[S], **limits: Unpack[Limits]
) -> Result[S]:
    """Find any path, by always expanding the state that seems nearest to a goal."""
    return _find("greedy", Space(start, successors, goal, heuristic), limits)


def ida_star(
    start: S, successors: Steps[S], heuristic: Heuristic[S], goal: Goal[S], **limits: Unpack[Limits]
) -> Result[S]:
    """Find what `astar` finds, with memory for only the path. It is slow where many paths meet."""
    return _find("ida_star", Space(start, successors, goal, heuristic), limits)


def k_shortest(
    start: S,
    successors: Steps[S],
    goal: Goal[S],
    k: int,
    *,
    heuristic: Heuristic[S] | None = None,
    **limits: Unpack[Limits],
) -> list[Result[S]]:
    """Find up to `k` paths with no state twice, the cheapest first.

    The limits are for each path. If one is reached, the last result says so and has no path.
    """
    space = Space(start, successors, goal, heuristic)
    return [result(found) for found in _native.k_shortest(space, k, _native.Limits(**limits))]


def distances(start: S, successors: Steps[S], *, within: float = math.inf) -> dict[S, float]:
    """Give the cost of the cheapest path to each state that can be reached for at most `within`."""
    return _native.distances(Space(start, successors, goal=None), within)
