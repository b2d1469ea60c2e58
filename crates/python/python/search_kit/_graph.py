"""An explicit graph, which is copied once and then searched without Python."""

from __future__ import annotations

import math
import numbers
import sys
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._common import Limits, Result, limits_of, result
from ._space import Goal, Reading, States, StepFunction, Steps, cost_in, is_networkx, members

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S", bound=Hashable)
_MOST = 2**32 - 1
_PICKLE_FORMAT = 1


class _Edges(NamedTuple):
    """Nodes by their numbers. `actions` is None unless every edge has one."""

    sources: NDArray[Any]
    targets: NDArray[Any]
    costs: NDArray[Any]
    actions: list[Any] | None

    def take(self, chosen: NDArray[Any]) -> _Edges:
        actions = self.actions and [self.actions[it] for it in chosen.tolist()]
        return _Edges(self.sources[chosen], self.targets[chosen], self.costs[chosen], actions)

    def both_ways(self) -> _Edges:
        ends = np.r_[self.sources, self.targets], np.r_[self.targets, self.sources]
        return _Edges(*ends, np.r_[self.costs, self.costs], self.actions and self.actions * 2)

    def tidy(self) -> _Edges:
        """In order of source, with only the cheapest edge from one node to another."""
        pairs = self.sources.astype(np.uint64) << np.uint64(32) | self.targets.astype(np.uint64)
        order = np.lexsort((self.costs, pairs))
        kept = np.sort(order[np.unique(pairs[order], return_index=True)[1]])
        kept = kept[np.isfinite(self.costs[kept])]
        return self.take(kept[np.argsort(self.sources[kept], kind="stable")])


class Graph(StepFunction, Generic[S]):
    """A copy of a graph, ready for many searches. Threads can share it.

    `source` is a dict, a networkx graph, a list of edges as `(a, b)` or `(a, b, cost)`, a SciPy
    sparse array, or a function that gives successors, with a `start`. With `directed=False` each
    edge goes both ways. `weight` names the attribute that has an edge's cost.

    >>> Graph({"a": {"b": 7, "c": 2}, "c": {"b": 3}}).path("a", "b").path
    ['a', 'c', 'b']
    """

    def __init__(
        self,
        source: object,
        *,
        start: S | None = None,
        directed: bool = True,
        weight: str = "weight",
    ) -> None:
        if not isinstance(weight, str):
            raise TypeError(f"expected the name of an attribute as the weight, not {weight!r}")
        nodes, edges = _sparse(source) if hasattr(source, "tocsr") else _read(source, start, weight)
        if len(nodes) >= _MOST or len(edges.costs) >= _MOST // 2:
            raise ValueError("a graph may have 4 billion nodes and 2 billion edges")
        for at in np.flatnonzero(~(edges.costs >= 0))[:1]:
            ends = f"from {nodes[edges.sources[at]]!r} to {nodes[edges.targets[at]]!r}"
            raise ValueError(f"a cost cannot be negative or NaN: {edges.costs[at]} {ends}")
        edges = (edges if directed else edges.both_ways()).tidy()
        offsets = np.searchsorted(edges.sources, np.arange(len(nodes) + 1))
        arrays = offsets.astype("<u4"), edges.targets.astype("<u4"), edges.costs.astype("<f8")
        is_whole = edges.costs.dtype.kind in "biu"
        self.__setstate__(
            (_PICKLE_FORMAT, nodes, *(it.tobytes() for it in arrays), edges.actions, is_whole)
        )

    @property
    def nodes(self) -> Sequence[S]:
        """Every node. Those of an array are the numbers of its rows."""
        return self._nodes

    def __call__(self, node: S) -> list[tuple[Any, ...]]:
        """The steps from a node, so that a graph serves wherever `successors` does."""
        at = self._number(node)
        span = slice(*self._offsets[at : at + 2].tolist())
        targets = (self._nodes[it] for it in self._targets[span].tolist())
        costs = map(self._cost, self._costs[span].tolist())
        actions = [self._actions[span]] if self._actions else []
        return list(zip(targets, *actions, costs, strict=True))

    def distances(self, source: Goal[S], *, within: float = math.inf) -> Any:  # noqa: ANN401
        """The cost from a node, or from the nearest of several, to each that is `within` reach.

        It is a dict. For an array's graph it is a NumPy array, with infinity for the other nodes.
        """
        costs = np.frombuffer(self._native.distances(self._all(source), within, _native.Limits()))
        if isinstance(self._nodes, range):
            return costs
        reached = np.flatnonzero(np.isfinite(costs))
        pairs = zip(reached.tolist(), costs[reached].tolist(), strict=True)
        return {self._nodes[at]: self._cost(cost) for at, cost in pairs}

    def path(self, start: S, goal: Goal[S], **limits: Unpack[Limits]) -> Result[S]:
        """Find the cheapest path to a node, or to the nearest of several."""
        return self._path(start, goal, limits_of("Graph.path", limits), has_costs=True)

    def k_shortest(
        self, start: S, goal: Goal[S], k: int, **limits: Unpack[Limits]
    ) -> list[Result[S]]:
        """As `search_kit.k_shortest`."""
        native = limits_of("Graph.k_shortest", limits)
        found = self._native.k_shortest(self._number(start), self._all(goal), k, native)
        return [result(it, self._route) for it in found]

    def all_shortest(self, start: S, goal: Goal[S], *, most: int | None = None) -> list[list[S]]:
        """Every cheapest path, or only the first `most`.

        Without `most`, more than 100,000 paths are a ValueError.
        """
        count = 100_001 if most is None else min(most, sys.maxsize)
        ends = self._number(start), self._all(goal)
        paths = self._native.all_shortest(*ends, count, _native.Limits())
        if most is None and len(paths) == count:
            raise ValueError("there are over 100,000 cheapest paths; say how many with `most`")
        return [[self._nodes[it] for it in path] for path in paths]

    def components(self, *, strong: bool = False) -> list[set[S]]:
        """The groups that edges join either way, or if `strong` in which each node reaches all."""
        return [{self._nodes[it] for it in group} for group in self._native.components(strong)]

    def _path(self, start: S, goal: object, limits: _native.Limits, has_costs: bool) -> Result[S]:
        found = self._native.path(self._number(start), self._all(goal), has_costs, limits)
        return result(found, lambda it: self._route(it, has_costs))

    def _route(
        self, route: _native._Route, has_costs: bool = True
    ) -> tuple[list[S], float, list[Any] | None]:
        nodes, edges, cost = route
        actions = [self._actions[it] for it in edges] if self._actions else None
        path = [self._nodes[it] for it in nodes]
        return path, self._cost(cost) if has_costs else len(edges), actions

    def _cost(self, cost: float) -> float:
        return int(cost) if self._is_whole and cost < 2**53 else cost

    def _number(self, node: Any) -> int:  # noqa: ANN401
        if node not in self:
            raise KeyError(f"{node!r} is not a node of the graph")
        return int(node) if isinstance(self._nodes, range) else self._numbers[node]

    def _all(self, wanted: Any) -> list[int]:  # noqa: ANN401
        """The numbers of a node, of a collection of nodes, or of those that pass a test."""
        if wanted in self:
            return [self._number(wanted)]
        if callable(wanted):
            return [at for at, node in enumerate(self._nodes) if wanted(node)]
        if isinstance(wanted, np.ndarray):
            wanted = wanted.tolist()
        listed = members(wanted, next(iter(self._nodes), None))
        return [self._number(it) for it in ([wanted] if listed is None else listed)]

    def __contains__(self, node: object) -> bool:
        if isinstance(self._nodes, range):
            return isinstance(node, numbers.Integral) and int(node) in self._nodes
        return isinstance(node, Hashable) and node in self._numbers

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"<Graph of {len(self)} nodes and {len(self._targets)} directed edges>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state[2:5])

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._state = state
        _, nodes, offsets, targets, costs, self._actions, self._is_whole = state
        self._nodes: Sequence[S] = nodes
        self._numbers = {} if isinstance(nodes, range) else {it: at for at, it in enumerate(nodes)}
        self._offsets, self._targets = np.frombuffer(offsets, "<u4"), np.frombuffer(targets, "<u4")
        self._costs = np.frombuffer(costs, "<f8")
        self._native = _native.NativeGraph(offsets, targets, costs)


def _sparse(array: Any) -> tuple[Sequence[Any], _Edges]:  # noqa: ANN401
    """As in `scipy.sparse.csgraph`, a zero that is stored is an edge."""
    if len(array.shape) != 2 or array.shape[0] != array.shape[1] or array.dtype.kind not in "biuf":
        raise ValueError(f"expected a square array of real numbers, not {array!r}")
    rows = array.tocsr()
    sources = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    end = len(sources)
    return range(rows.shape[0]), _Edges(sources, rows.indices[:end], rows.data[:end], None)


def _read(source: Any, start: object, weight: str) -> tuple[Sequence[Any], _Edges]:  # noqa: ANN401
    numbering: dict[object, int] = {}
    sources, targets, costs, actions = [], [], [], []
    for node, steps in _adjacency(source, start, weight):
        number = numbering.setdefault(node, len(numbering))
        for step in steps:
            sources.append(number)
            targets.append(numbering.setdefault(step[0], len(numbering)))
            costs.append(step[-1])
            actions.extend(step[1:-1])
    array = np.array(costs, None if costs else int)
    if array.dtype.kind not in "biuf":
        for cost in (it for it in costs if not isinstance(it, numbers.Number)):
            raise TypeError(f"expected a number as a cost, not {cost!r}")
        array = array.astype(float)
    ends = np.array(sources, np.int64), np.array(targets, np.int64)
    named = actions if actions and len(actions) == len(costs) else None
    return tuple(numbering), _Edges(*ends, array, named)


def _adjacency(source: Any, start: object, weight: str) -> Iterator[tuple[Any, list[Any]]]:  # noqa: ANN401
    """Nodes, each with some of its steps."""
    inner: Any = source.successors if isinstance(source, States | Steps) else source
    if isinstance(inner, np.ndarray | str) or _is_square(inner):
        raise TypeError("expected a graph; make an edge a tuple, and a matrix a SciPy csr_array")
    if isinstance(inner, Graph):
        nodes = list(inner.nodes)
    # The `edges` of a networkx graph are a set as well as a mapping.
    elif (isinstance(inner, Mapping) and not isinstance(inner, Set)) or is_networkx(inner):
        nodes = list(inner)
    elif callable(inner) and not isinstance(inner, Iterable):
        if start is None:
            raise TypeError("a function's graph needs a `start`")
        nodes = [start]
    else:
        yield from _edge_list(inner.items() if isinstance(inner, Mapping) else inner, weight)
        return
    yield from ((node, []) for node in nodes)
    examples = nodes[:1] + nodes[-1:]
    reading, seen = Reading(source, examples, has_costs=True, weight=weight), set(nodes)
    for node in nodes:
        steps = [reading.step(it) for it in reading.items(node, reading.successors(node))]
        yield node, steps
        for step in steps:
            if step[0] not in seen:
                seen.add(step[0])
                nodes.append(step[0])


def _is_square(rows: object) -> bool:
    """Whether it is lists of numbers that could be a matrix."""
    return (
        isinstance(rows, list)
        and bool(rows)
        and all(isinstance(row, list) and len(row) == len(rows) for row in rows)
        and all(isinstance(it, numbers.Number) for row in rows for it in row)
    )


def _edge_list(edges: Iterable[Any], weight: str) -> Iterator[tuple[Any, list[Any]]]:
    for edge in edges:
        match edge:
            case ((source, target, *_), Mapping() as attributes):
                yield source, [(target, attributes.get(weight, 1))]
            case (source, target):
                yield source, [(target, 1)]
            case (source, target, Mapping() as attributes):
                yield source, [(target, cost_in(attributes, weight))]
            case (source, target, cost):
                yield source, [(target, cost)]
            case _:
                raise TypeError(f"expected an edge as (a, b) or (a, b, cost), not {edge!r}")
