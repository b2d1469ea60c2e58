"""What Pac-Man can sense and do. agent.py decides which skill to use, and when."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

from pacman_io import Square, View

# A skill gives a move: N, NE, E, SE, S, SW, W, NW or stay.
Skill = Callable[[View], str]


def ghost_distance(view: View) -> float:
    return view.distance(view.pacman, view.ghost)


def pill_distance(view: View) -> float:
    return view.distance(view.pacman, view.pill) if view.pill else math.inf


def is_first_to_pill(view: View) -> bool:
    return view.pill is not None and pill_distance(view) <= view.distance(view.ghost, view.pill)


def can_catch_ghost(view: View) -> bool:
    return ghost_distance(view) <= view.power


def is_fatal(view: View, move: str) -> bool:
    """Whether he is caught on this move, or by any answer of the ghost's."""
    then = view.after(move)
    is_near = ghost_distance(then) <= 1
    return is_near and any(then.after(answer).end == "caught" for answer in then.exits())


def toward(view: View, goals: Iterable[Square]) -> str:
    """The first move of a shortest path to the nearest goal."""
    nearest = min(((view.distance(it, view.pacman), it) for it in goals), default=(0, view.pacman))
    exits = view.exits()
    return min(exits, key=lambda move: view.distance(exits[move], nearest[1]))


def explore(view: View) -> str:
    """Head for the nearest new square."""
    return toward(view, view.floor - view.visited)


def flee(view: View) -> str:
    """Keep out of the ghost's reach, with room to run, over new squares if possible."""
    exits = view.exits()

    def safety(move: str) -> tuple[bool, bool, bool, float]:
        square = exits[move]
        gap = view.distance(square, view.ghost)
        has_room = any(view.distance(it, view.ghost) > gap for it in view.exits(square).values())
        return not is_fatal(view, move), has_room, square not in view.visited, gap

    return max(exits, key=safety)


def chase(view: View) -> str:
    """Take the shortest way to the ghost."""
    return toward(view, [view.ghost])


def take_pill(view: View) -> str:
    """Take the shortest way to the pill."""
    return toward(view, [view.pill or view.pacman])


def name(function: Callable[..., object]) -> str:
    return function.__name__.replace("_", " ")


class Design:
    """The graph that `pacman report` draws. A move's `why` names its nodes, joined by " > "."""

    def __init__(self, technique: str, summary: str) -> None:
        self.json: dict[str, Any] = {"technique": technique, "summary": summary}
        self.json.update(nodes=[], edges=[])

    def node(self, node_id: str, kind: str, description: str) -> str:
        """Add a node unless it is there already, and return its id."""
        if all(node["id"] != node_id for node in self.json["nodes"]):
            self.json["nodes"].append({"id": node_id, "kind": kind, "description": description})
        return node_id

    def skill(self, skill: Skill) -> str:
        """Add a skill, described by its docstring, and return its id."""
        return self.node(name(skill), "action", skill.__doc__ or "")

    def edge(self, source: str, target: str, label: str = "") -> None:
        self.json["edges"].append({"from": source, "to": target, "label": label})

    def attach_to(self, move: Callable[[View], object]) -> None:
        vars(move)["design"] = self.json
