"""What Pac-Man can sense and do. agent.py decides which skill to use, and when."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pacman_io import Game, Square, Turn

FAR = 9999  # the distance where there is no way


class Senses:
    """What he knows on this turn. Distances are in moves."""

    def __init__(self, game: Game, turn: Turn) -> None:
        self.game, self.turn = game, turn
        from_pacman = game.distances(turn.pacman)
        self.ghost_distance = from_pacman.get(turn.ghost, FAR)
        self.pill_distance = from_pacman.get(turn.pill, FAR) if turn.pill else FAR
        self.ghost_to_pill = game.distances(turn.ghost).get(turn.pill, FAR) if turn.pill else FAR
        self.can_catch_ghost = self.ghost_distance <= turn.power
        self.in_danger = turn.power == 0 and self.ghost_distance <= 2
        self.first_to_pill = self.pill_distance <= self.ghost_to_pill < FAR


def explore(senses: Senses) -> str:
    """Head for the nearest new square."""
    return senses.game.toward(senses.turn.pacman, senses.game.floor - senses.turn.visited)


def flee(senses: Senses) -> str:
    """Keep out of the ghost's reach, with room to run, over new squares if possible."""
    game, turn = senses.game, senses.turn
    exits, from_ghost = game.exits(turn.pacman), game.distances(turn.ghost)

    def safety(square: Square) -> tuple[bool, bool, bool, int]:
        gap = from_ghost.get(square, FAR)
        onward = [to for to in game.exits(square).values() if from_ghost.get(to, FAR) > gap]
        return gap > 1, bool(onward), square not in turn.visited, gap

    return max(exits, key=lambda name: safety(exits[name]))


def chase(senses: Senses) -> str:
    """Take the shortest way to the ghost."""
    return senses.game.toward(senses.turn.pacman, {senses.turn.ghost})


def take_pill(senses: Senses) -> str:
    """Take the shortest way to the pill."""
    return senses.game.toward(senses.turn.pacman, {senses.turn.pill or senses.turn.pacman})


Skill = Callable[[Senses], str]


def name(skill: Skill) -> str:
    return skill.__name__.replace("_", " ")


class Design:
    """The graph that `pacman report` draws. A move's `why` names its nodes, joined by " > "."""

    def __init__(self, technique: str, summary: str) -> None:
        self.json: dict[str, Any] = {"technique": technique, "summary": summary}
        self.json.update(nodes=[], edges=[])

    def node(self, node_id: str, kind: str, description: str = "") -> str:
        """Add a node unless it is there already, and return its id."""
        if all(node["id"] != node_id for node in self.json["nodes"]):
            self.json["nodes"].append({"id": node_id, "kind": kind, "description": description})
        return node_id

    def skill(self, skill: Skill) -> str:
        """Add a skill, described by its docstring, and return its id."""
        return self.node(name(skill), "action", skill.__doc__ or "")

    def edge(self, source: str, target: str, label: str = "") -> None:
        self.json["edges"].append({"from": source, "to": target, "label": label})
