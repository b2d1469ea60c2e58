"""Searches for a path.

A state is any hashable object, and every search takes the same description of a problem:

- `successors` is a function of a state, a dict, a networkx graph or a `Graph`. A state's
  successors are bare states, `(state, cost)` pairs, `(state, action, cost)` triples, or a dict from
  states to costs.
- `goal` is a state, a set of states, or a function that recognises one.
- `heuristic` is a function of a state, or a dict.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._common import Limits, Result, limits_of, result
from ._graph import Graph
from ._space import Goal, Heuristic, Space, Successors

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S", bound=Hashable)
_COUNT_STEPS = "bfs", "dfs", "iterative_deepening"


def _find(
    algorithm: str,
    start: S,
    successors: object,
    goal: object,
    limits: Limits,
    heuristic: object = None,
    weight: float = 1,
) -> Result[S]:
    native, has_costs = limits_of(algorithm, limits), algorithm not in _COUNT_STEPS
    if isinstance(successors, Graph) and algorithm in ("bfs", "dijkstra") and not callable(goal):
        return successors._path(start, goal, native, has_costs)
    space = Space(start, successors, goal, heuristic, has_costs=has_costs)
    found = _result(_native.find_path(algorithm, space, weight, native))
    if found.status == "unsolvable":
        check_failure(space)
    return found


def _result(found: _native._Found[_native._Path]) -> Result[Any]:
    return result(found, lambda path: path)


def check_failure(space: Space) -> None:
    """Raises if it may be a slip that there is no path, such as a start that a dict never names."""
    space.check_guess()
    space.check_order()
    mapping = space.mapping
    if mapping is not None and space.start not in mapping and space.start not in Graph(mapping):
        raise KeyError(f"{space.start!r} is not a node of the graph")


def bfs(start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]) -> Result[S]:
    """Find a path with the fewest steps, by breadth-first search. Its `cost` is their number.

    `successors` is a function of a state, a dict, a networkx graph or a `Graph`. `goal` is a
    state, a set of states, or a test of one.

    >>> bfs(1, lambda n: [n + 1, n * 2], 10).path
    [1, 2, 4, 5, 10]
    """
    return _find("bfs", start, successors, goal, limits)


def dfs(start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]) -> Result[S]:
    """Find any path, by depth-first search. It takes what `bfs` takes."""
    return _find("dfs", start, successors, goal, limits)


def iterative_deepening(
    start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]
) -> Result[S]:
    """Find what `bfs` finds, with memory for only the path."""
    return _find("iterative_deepening", start, successors, goal, limits)


def dijkstra(
    start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]
) -> Result[S]:
    """Find the cheapest path. It takes what `bfs` takes.

    A state's successors are `(state, cost)` pairs, `(state, action, cost)` triples, a dict from
    states to costs, or bare states, which cost 1.

    >>> dijkstra(1, lambda n: [(n + 1, 1), (n * 2, 4)], 100).cost
    22
    """
    return _find("dijkstra", start, successors, goal, limits)


def astar(
    start: S,
    successors: Successors[S],
    heuristic: Heuristic[S],
    goal: Goal[S],
    *,
    weight: float = 1,
    **limits: Unpack[Limits],
) -> Result[S]:
    """As `dijkstra`, but led by a function or a dict that estimates the cost that is left.

    If that never estimates too much, the path costs at most `weight` times the cheapest.
    """
    return _find("astar", start, successors, goal, limits, heuristic, weight)


def greedy(
    start: S,
    successors: Successors[S],
    heuristic: Heuristic[S],
    goal: Goal[S],
    **limits: Unpack[Limits],
) -> Result[S]:
    """Find any path, by always expanding the state that seems nearest to a goal."""
    return _find("greedy", start, successors, goal, limits, heuristic)


def ida_star(
    start: S,
    successors: Successors[S],
    heuristic: Heuristic[S],
    goal: Goal[S],
    **limits: Unpack[Limits],
) -> Result[S]:
    """Find what `astar` finds, with memory for only the path. It is slow where many paths meet."""
    return _find("ida_star", start, successors, goal, limits, heuristic)


def k_shortest(
    start: S,
    successors: Successors[S],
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
    found = _native.k_shortest(space, k, limits_of("k_shortest", limits))
    if k and not found:
        check_failure(space)
    return [_result(it) for it in found]


def distances(start: S, successors: Successors[S], *, within: float = math.inf) -> dict[S, float]:
    """Give the cost of the cheapest path to each state that can be reached for at most `within`."""
    space = Space(start, successors, lambda _: False)
    table = _native.distances(space, within)
    space.check_guess()
    if len(table) == 1:
        check_failure(space)
    return table
