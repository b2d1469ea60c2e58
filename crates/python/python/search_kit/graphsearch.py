"""Searches worked step by step, as a course asks: of a small graph, or of your own functions."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, TypeVar

from . import _native
from ._common import check_keywords, options, read
from ._graph import Graph
from ._heuristics import Findings, Inconsistency, Overestimate, check_heuristic
from ._paths import check_failure
from ._space import Goal, Heuristic, Space, Successors, is_networkx

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Conventions", "Question", "Step", "Trace", "trace"]

S = TypeVar("S", bound=Hashable)
Algorithm = Literal[
    "breadth-first",
    "depth-first",
    "depth-limited",
    "iterative-deepening",
    "uniform-cost",
    "greedy",
    "astar",
    "idastar",
]
_PICKLE_FORMAT = 1


class Conventions(TypedDict, total=False):
    """The keyword arguments on which courses differ. Each is a flag of `graphsearch`."""

    preset: str
    search: str
    goal_test: str
    ties: str
    repeats: str
    reopen: bool
    depth: int


class Step(NamedTuple):
    """A node that left the frontier, and the frontier after that, unless that was too large."""

    state: Any
    g: float
    h: float | None
    f: float | None
    fate: str
    frontier: list[Any] | None


@dataclass(frozen=True)
class Trace:
    """One search. `str` gives its table, and Jupyter draws it too.

    `ending` is "found", "no-path", "cut-off", "endless" or "stopped". `expanded` does not have the
    goal. Each drawing is SVG, or None if there is too much to draw.
    """

    ending: str
    path: list[Any] | None
    cost: float | None
    expanded: list[Any]
    steps: list[Step] = field(repr=False)
    heuristic: Findings | None = field(repr=False)
    text: str = field(repr=False)
    tree_svg: str | None = field(repr=False)
    graph_svg: str | None = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str:
        drawing = self.graph_svg or self.tree_svg or ""
        return f'<div style="overflow-x:auto">{drawing}<pre>{html.escape(str(self))}</pre></div>'


class _Names(dict[str, Any]):
    """Each state by its name, which is its text on one line, with primes if another has that."""

    def of(self, state: object) -> str:
        name = " ".join(str(state).split()) or repr(state)
        while (holder := self.setdefault(name, state)) is not state and holder != state:
            name += "'"
        return name

    def __missing__(self, name: str) -> str:
        return name


class Question:
    """A small graph with a start, goals and perhaps estimates.

    `source` is text that `graphsearch` reads, or a `pathlib.Path`, or anything that makes a
    `search_kit.Graph`. Only the last takes a `heuristic`, as text has its own.

    >>> Question({"S": {"A": 1, "G": 5}, "A": {"G": 1}}, "S", "G").solve("uniform-cost").expanded
    ['S', 'A']
    """

    def __init__(
        self,
        source: Any,  # noqa: ANN401
        start: object = None,
        goal: Any = None,  # noqa: ANN401
        heuristic: Heuristic[Any] | None = None,
        *,
        directed: bool | None = None,
    ) -> None:
        names = _Names()
        if isinstance(source, str | os.PathLike):
            if heuristic is not None:
                raise TypeError("a text has its own estimates, as in the line h(S) = 3")
            text = read(source)
            goals: Any = [goal] if isinstance(goal, str | int) else goal or []
            first, last = None if start is None else str(start), sorted(map(str, goals))
        else:
            if start is None or goal is None:
                raise TypeError("a graph that is not text needs a `start` and a `goal`")
            if directed is None:
                directed = not is_networkx(source) or source.is_directed()
            graph: Graph[Any] = Graph(source, start=start, directed=directed)
            goals = {graph.nodes[it] for it in graph._all(goal)}
            estimate: Any = Space(start, graph, goals.__contains__, heuristic).heuristic
            estimates = {it: estimate(it) for it in graph.nodes} if estimate else {}
            text = "\n".join(_lines(graph, estimates, directed, names))
            first = names.of(graph.nodes[graph._number(start)])
            last = sorted(map(names.of, goals))
        reader = options(start=first, goal=last, directed=directed)
        self.__setstate__((_PICKLE_FORMAT, text, reader, dict(names)))

    @staticmethod
    def random(nodes: int = 8, *, directed: bool = False, seed: int = 0) -> Question:
        """Make the practice graph that `graphsearch --random` makes."""
        exam = options(nodes=nodes, directed=directed, seed=seed)
        return Question(_native.NativeQuestion.random(exam))

    def solve(self, algorithm: Algorithm, **conventions: Unpack[Conventions]) -> Trace:
        """Work one search, with a verdict on any estimates."""
        traced, picture = self._native.solve(_asked("Question.solve", [algorithm], conventions))
        verdict = json.loads(traced[0])["heuristic"]
        return _trace(traced, self._names, verdict and _findings(verdict, self._names), picture)

    def compare(self, **conventions: Unpack[Conventions]) -> str:
        """A table with every algorithm's path and order of expansion."""
        return self._native.solve(_asked("Question.compare", [], conventions))[0][1]

    def check(
        self,
        algorithm: Algorithm,
        order: str | Iterable[object],
        **conventions: Unpack[Conventions],
    ) -> str | None:
        """Explain the first mistake in an order of expansion, or give None if it is right."""
        if not isinstance(order, str):
            order = ", ".join(map(_Names(self._names).of, order))
        return self._native.check(_asked("Question.check", [algorithm], conventions), order)

    def svg(self) -> str:
        """Draw the graph."""
        return self._native.svg()

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:  # It is too large to draw, so Jupyter shows its text.
            return None

    def __repr__(self) -> str:
        return self._native.text().rstrip("\n")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state[1])

    def __getstate__(self) -> tuple[int, str, str, dict[str, Any]]:
        return self._state

    def __setstate__(self, state: tuple[int, str, str, dict[str, Any]]) -> None:
        self._state = _, text, reader, names = state
        self._names = _Names(names)
        self._native = _native.NativeQuestion(text, reader)


def trace(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    *,
    algorithm: Algorithm = "astar",
    heuristic: Heuristic[S] | None = None,
    **conventions: Unpack[Conventions],
) -> Trace:
    """Work a search of your own problem, for up to 20,000 steps.

    If there is a path, the heuristic is checked among the 10,000 states nearest to the start.

    >>> trace(1, lambda n: [n + 1, n * 2], 5, algorithm="breadth-first").expanded
    [1, 2, 3, 4]
    """
    names, space = _Names(), Space(start, successors, goal, heuristic)
    data, text, tree = _native.trace(space, names.of, _asked("trace", [algorithm], conventions))
    findings, ending = None, json.loads(data)["ending"]
    if ending == "no-path":
        check_failure(space)
    elif heuristic is not None and ending == "found":
        findings = check_heuristic(start, successors, heuristic, space.is_goal, max_nodes=10_000)
        text += f"\n{findings}"
    return _trace((data, text, tree), names, findings, None)


def _asked(function: str, algorithms: list[str], conventions: Conventions) -> str:
    check_keywords(function, conventions, Conventions)
    return options(algorithms=algorithms, **conventions)


def _lines(
    graph: Graph[Any], estimates: Mapping[Any, float], is_directed: bool, names: _Names
) -> Iterable[str]:
    def quoted(node: object) -> str:
        return json.dumps(names.of(node), ensure_ascii=False)

    yield "nodes: " + ", ".join(map(quoted, graph.nodes))
    done = set()
    for node in graph.nodes:
        for to, *_, cost in graph(node):
            if is_directed or to not in done:
                yield f"{quoted(node)} {'->' if is_directed else '--'} {quoted(to)} {cost}"
        done.add(node)
    yield from (f"h({quoted(node)}) = {estimate}" for node, estimate in estimates.items())


def _number(value: Any) -> Any:  # noqa: ANN401
    """JSON has infinity as a string."""
    return float(value) if isinstance(value, str) else value


def _findings(verdict: Mapping[str, Any], names: _Names) -> Findings:
    nodes = (
        Overestimate(names[it["node"]], _number(it["h"]), _number(it["true_cost"]))
        for it in verdict["nodes"]
    )
    steps = [
        Inconsistency(names[it["from"]], names[it["to"]], it["cost"], (_number(high), _number(low)))
        for it in verdict["inconsistencies"]
        for high, low in [it["estimates"]]
    ]
    return Findings([it for it in nodes if it.estimate > it.cost], steps)


def _trace(
    traced: _native._Traced, names: _Names, findings: Findings | None, picture: str | None
) -> Trace:
    def step(it: Mapping[str, Any]) -> Step:
        frontier = it["frontier"] and [names[entry["node"]] for entry in it["frontier"]]
        return Step(
            names[it["node"]], it["g"], _number(it["h"]), _number(it["f"]), it["fate"], frontier
        )

    data, text, tree = json.loads(traced[0]), *traced[1:]
    path = data["path"] and [names[it] for it in data["path"]]
    expanded = [names[it] for it in data["expanded"]]
    steps = list(map(step, data["steps"]))
    return Trace(data["ending"], path, data["cost"], expanded, steps, findings, text, tree, picture)
