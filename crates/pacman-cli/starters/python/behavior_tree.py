"""A Pac-Man that is a behaviour tree: edit TREE.

Each turn the tree is ticked from the root, so an earlier branch interrupts a later one at once.
Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pacman_io import Game, Turn, run
from skills import Design, Senses, Skill, chase, explore, flee, name, take_pill


@dataclass
class Condition:
    id: str
    test: Callable[[Senses], bool]


@dataclass
class Branch:
    """A "selector" tries its children until one does not fail. A "sequence" goes through them
    until one does not succeed. A child that is a skill is always running."""

    kind: str
    id: str
    children: list[Branch | Condition | Skill]


HUNT = Branch("sequence", "hunt", [Condition("in reach?", lambda s: s.can_catch_ghost), chase])
ARM = Branch("sequence", "arm", [Condition("first to pill?", lambda s: s.first_to_pill), take_pill])
ESCAPE = Branch("sequence", "escape", [Condition("in danger?", lambda s: s.in_danger), flee])
TREE = Branch("selector", "play", [HUNT, ARM, ESCAPE, explore])


def tick(node: Branch | Condition | Skill, senses: Senses) -> bool | tuple[str, str]:
    """True for success, False for failure, or the move and the path of a running skill."""
    if isinstance(node, Condition):
        return bool(node.test(senses))
    if not isinstance(node, Branch):
        return node(senses), name(node)
    go_on = node.kind == "sequence"
    for child in node.children:
        result = tick(child, senses)
        if isinstance(result, tuple):
            return result[0], f"{node.id} > {result[1]}"
        if result != go_on:
            return result
    return go_on


def move(game: Game, turn: Turn) -> tuple[str, str]:
    result = tick(TREE, Senses(game, turn))
    return result if isinstance(result, tuple) else ("stay", "nothing is running")


def declare(design: Design, node: Branch | Condition | Skill) -> str:
    """Add a subtree to the design, so that the report draws the tree that really runs."""
    if isinstance(node, Condition):
        return design.node(node.id, "condition")
    if not isinstance(node, Branch):
        return design.skill(node)
    design.node(node.id, node.kind)
    for child in node.children:
        design.edge(node.id, declare(design, child))
    return node.id


if __name__ == "__main__":
    design = Design("behavior-tree", "Hunting comes first, then the pill, escape and exploring.")
    declare(design, TREE)
    run(move, design.json)
