"""Reads the many ways to describe a problem, so that one description serves every search."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set, ValuesView
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

S = TypeVar("S", bound=Hashable)
# A networkx graph or a `Graph` is one of the objects.
Successors: TypeAlias = Callable[[S], Iterable[Any]] | Mapping[S, Any] | object
Heuristic: TypeAlias = Callable[[S], float] | Mapping[S, float]
Goal: TypeAlias = S | Callable[[S], object] | Set[S] | list[S]

_HINT = "say which it gives with search_kit.States(successors) or search_kit.Steps(successors)"


@dataclass(frozen=True)
class States:
    """Says that `successors` gives bare states, even if they look like `(state, cost)`."""

    successors: object


@dataclass(frozen=True)
class Steps:
    """Says that `successors` gives `(state, cost)` or `(state, action, cost)`."""

    successors: object


class StepFunction:
    """A base class for functions that are known to give steps."""


def is_like(one: object, other: object) -> bool:
    """Whether two values have the same shape, as the states of one problem nearly always do."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return all(map(is_like, one, other))
    if isinstance(one, frozenset) and isinstance(other, frozenset):
        return not one or not other or any(is_like(it, next(iter(other))) for it in one)
    if isinstance(one, numbers.Number):
        return isinstance(other, numbers.Number)
    return isinstance(one, type(other)) or isinstance(other, type(one))


def members(goal: object, example: object) -> frozenset[Any] | None:
    """The states of a goal that is a collection, and not one state like `example`."""
    if isinstance(goal, Iterator | ValuesView):
        return frozenset(goal)
    if not isinstance(goal, Set | list | tuple | range) or is_like(goal, example):
        return None
    is_state = isinstance(goal, tuple) and not any(is_like(it, example) for it in goal)
    return None if is_state else frozenset(goal)


def cost_in(attributes: Mapping[Any, Any], weight: str) -> object:
    if attributes and weight not in attributes:
        raise TypeError(f"expected a cost, or attributes with a {weight!r}, not {attributes!r}")
    return attributes.get(weight, 1)


def networkx_steps(graph: Any, weight: str) -> Callable[[Any], list[tuple[Any, float]]]:  # noqa: ANN401
    """As in networkx, an edge with no weight costs 1, and the cheapest parallel edge counts."""

    def cost(edge: Mapping[Any, Any]) -> Any:  # noqa: ANN401
        return min(it.get(weight, 1) for it in (edge.values() if is_multiple else [edge]))

    if weight != "weight" and graph.edges and not any(weight in it[2] for it in graph.edges.data()):
        raise KeyError(f"no edge has the attribute {weight!r}")
    is_multiple, adjacency = graph.is_multigraph(), graph.adj
    return lambda node: [(to, cost(edge)) for to, edge in adjacency[node].items()]


def is_networkx(graph: object) -> bool:
    return hasattr(graph, "adj") and hasattr(graph, "is_multigraph")


class Reading:
    """Turns a description into a function, and tells its steps from its bare states.

    The first successor is compared with `examples` of states. If that leaves a doubt, it is taken
    for a step by a search that `has_costs`, and for a state by the others.
    """

    def __init__(
        self, described: object, examples: list[object], has_costs: bool, weight: str = "weight"
    ) -> None:
        self.has_costs, self._examples, self._weight = has_costs, examples, weight
        self._gives_steps: bool | None = None
        self._doubt: str | None = None
        if isinstance(described, States | Steps):
            self._gives_steps, described = isinstance(described, Steps), described.successors
        is_stated = self._gives_steps is not None or any(isinstance(it, tuple) for it in examples)
        self.check_state = None if is_stated else self._check_state
        if getattr(described, "__name__", None) == "get":
            described = getattr(described, "__self__", described)
        self.mapping = described if isinstance(described, Mapping) else None
        self.successors = self._function(described)

    def _function(self, described: Any) -> Callable[[Any], object]:  # noqa: ANN401
        if isinstance(described, StepFunction):
            self._gives_steps = True
        if is_networkx(described):
            self._gives_steps = True
            return networkx_steps(described, self._weight)
        if hasattr(described, "tocsr"):
            raise TypeError("make a sparse array a search_kit.Graph, and pass that")
        if isinstance(described, Mapping):
            return self._look_up
        if not callable(described):
            kinds = "a function, a dict, a networkx graph or a Graph"
            raise TypeError(f"expected the successors as {kinds}, not {type(described).__name__}")
        return described  # type: ignore[no-any-return]

    def _look_up(self, state: object) -> object:
        mapping = self.mapping or {}
        listed = mapping.get(state)
        if isinstance(listed, str) and len(listed) > 1 and not all(it in mapping for it in listed):
            raise TypeError(f"expected a list of the successors of {state!r}, not {listed!r}")
        return [] if listed is None else listed

    def items(self, state: object, listed: Any) -> Iterable[Any]:  # noqa: ANN401
        """What the function gave, with a dict's entries as successors."""
        if listed is None or isinstance(listed, numbers.Number):
            raise TypeError(f"successors gave {listed} for {state!r}; expected an iterable")
        if not isinstance(listed, Mapping):
            return listed  # type: ignore[no-any-return]
        if self._gives_steps is None and listed:
            key, value = next(iter(listed.items()))
            self._gives_steps = self.has_costs
            if self._is_state(value) and not self._is_state(key):
                self._doubt = f"the key {key!r} of a dict of successors was taken for the state"
        if not self._gives_steps:
            return listed
        return [
            (to, cost_in(it, self._weight) if isinstance(it, Mapping) else it)
            for to, it in listed.items()
        ]

    def is_step(self, item: object) -> bool:
        if self._gives_steps is None:
            self._gives_steps = self._judge(item)
        return self._gives_steps

    def step(self, item: Any) -> Any:  # noqa: ANN401
        """A successor as a step, as the native half takes it."""
        if not self.is_step(item):
            if self.check_state and isinstance(item, tuple):
                self.check_state(item)
            return item, 1
        if not isinstance(item, tuple | list) or len(item) not in (2, 3):
            forms = "(state, cost) or (state, action, cost)"
            raise TypeError(f"expected a successor as {forms}, not {item!r}")
        return item

    def _is_state(self, value: object) -> bool:
        return any(is_like(value, it) for it in self._examples)

    def _is_key(self, value: object) -> bool:
        try:
            return value in (self.mapping or {})
        except TypeError:  # It has no hash.
            return False

    def _judge(self, item: object) -> bool:
        if not isinstance(item, tuple | list) or len(item) not in (2, 3):
            return False
        has_cost = isinstance(item[-1], numbers.Number)
        if (has_cost and self._is_key(item[0])) != self._is_key(item):
            return not self._is_key(item)
        may_be_step = has_cost and self._is_state(item[0])
        if may_be_step != self._is_state(item) or (may_be_step and self.has_costs):
            return may_be_step
        is_step = self.has_costs or isinstance(item, list)
        taken = "a state and a cost" if is_step else "one state"
        self._doubt = f"the successor {item!r} was taken for {taken}"
        return is_step

    def _check_state(self, item: tuple[Any, ...]) -> None:
        if len(item) in (2, 3) and isinstance(item[-1], numbers.Number) and self._is_state(item[0]):
            raise TypeError(f"{item!r} looks like a step among bare states; {_HINT}")

    def check_guess(self) -> None:
        """That no path leads somewhere must not rest on a guess."""
        if self._doubt:
            raise ValueError(f"the answer would rest on a guess, as {self._doubt}; {_HINT}")


class Space(Reading):
    """A whole problem, as the native half reads it."""

    def __init__(
        self,
        start: object,
        successors: object,
        goal: object,
        heuristic: object = None,
        *,
        has_costs: bool = True,
    ) -> None:
        goals = members(goal, start)
        known = [] if callable(goal) else [goal] if goals is None else list(goals)[:1]
        super().__init__(successors, [start, *known], has_costs)
        if is_networkx(successors) and start not in successors:  # type: ignore[operator]
            raise KeyError(f"{start!r} is not a node of the graph")
        self.start = start
        self.is_goal: Callable[[object], object] = goal if callable(goal) else _test(goal, goals)
        self.goal = goal if goals is None else self.is_goal
        is_table = isinstance(goal, dict) or getattr(goal, "__name__", None) == "get"
        if is_table and heuristic is not None:
            raise TypeError("expected the goal, not a dict; the heuristic comes before the goal")
        if isinstance(heuristic, str | numbers.Number | tuple):
            raise TypeError(f"expected the heuristic as a function or a dict, not {heuristic!r}")
        self._estimates: Any = heuristic
        self.heuristic = heuristic if heuristic is None or callable(heuristic) else self._estimate

    def _estimate(self, state: object) -> object:
        try:
            return self._estimates[state]
        except KeyError:
            if self.is_goal(state):
                return 0
            raise KeyError(f"the heuristic has no estimate for {state!r}") from None

    def check_order(self) -> None:
        """Refuses a dict whose successors have the state second, as `{action: state}` does."""
        listed = (self.mapping or {}).get(self.start) or ()
        parts = listed.items() if isinstance(listed, Mapping) else listed
        steps = [it for it in parts if isinstance(it, tuple | list) and len(it) in (2, 3)]
        if steps and not any(self._is_key(it) or self._is_key(it[0]) for it in steps):
            for step in (it for it in steps if isinstance(it[1], str | tuple)):
                if self._is_key(step[1]):
                    raise ValueError(f"expected the next state first, not second as in {step!r}")


def _test(goal: Any, goals: frozenset[Any] | None) -> Callable[[object], object]:  # noqa: ANN401
    """A collection may be one state all the same, such as a list typed for a tuple."""
    if goals is None:
        return lambda state: state == goal
    whole = {tuple(goal)} if isinstance(goal, list | tuple) and goal else set()
    return frozenset([*goals, *whole, *([goals] if goals else [])]).__contains__
