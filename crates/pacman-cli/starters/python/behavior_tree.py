"""A Pac-Man that is a behaviour tree: edit TREE.

A behaviour can fail, and the tree then falls back on the next. So no branch needs to know about
danger: here one decorator fails any step that is fatal, and he has three ways to go on. Each turn
the tree is ticked from the root, so an earlier branch interrupts a later one at once. Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import skills
from pacman_io import View, run
from skills import Design, Skill, chase, explore, flee, name, take_pill


@dataclass
class Condition:
    id: str
    description: str
    test: Callable[[View], bool]


@dataclass
class Branch:
    """A "selector" tries its children until one does not fail. A "sequence" goes through them
    until one does not succeed. A "decorator" fails if its child's move is fatal. A child that is
    a skill is always running."""

    kind: str
    id: str
    description: str
    children: list[Branch | Condition | Skill]


def tidy_up(view: View) -> str:
    """Step to the new square with the fewest new neighbours, so that none is left behind."""
    exits = view.exits()
    new = [move for move in exits if exits[move] not in view.visited]
    return min(new, key=lambda move: len(set(view.exits(exits[move]).values()) - view.visited))


def safely(skill: Skill) -> Branch:
    return Branch("decorator", f"safely {name(skill)}", "Fails if that step is fatal.", [skill])


IN_REACH = Condition("in reach?", "Power will last until he is there.", skills.can_catch_ghost)
CHASED = Condition("chased?", "The ghost is within 4.", lambda it: skills.ghost_distance(it) <= 4)
FIRST = Condition("first to pill?", "The ghost is no nearer to it.", skills.is_first_to_pill)
NEW = Condition(
    "new square beside?",
    "One move leads to a square that he has not stood on.",
    lambda view: not view.visited.issuperset(view.exits().values()),
)
TREE = Branch(
    "selector",
    "play",
    "Do the first of these that does not fail.",
    [
        Branch("sequence", "hunt", "Eat the ghost.", [IN_REACH, safely(chase)]),
        Branch("sequence", "arm", "Lead the ghost to the pill.", [CHASED, FIRST, take_pill]),
        Branch("sequence", "sweep", "Clear the floor nearby.", [NEW, safely(tidy_up)]),
        safely(explore),
        flee,
    ],
)


def tick(node: Branch | Condition | Skill, view: View) -> bool | tuple[str, str]:
    """True for success, False for failure, or the move and the path of a running skill."""
    if isinstance(node, Condition):
        return node.test(view)
    if not isinstance(node, Branch):
        return node(view), name(node)
    go_on = node.kind == "sequence"
    for child in node.children:
        result = tick(child, view)
        if isinstance(result, tuple):
            is_refused = node.kind == "decorator" and skills.is_fatal(view, result[0])
            return False if is_refused else (result[0], f"{node.id} > {result[1]}")
        if result != go_on:
            return result
    return go_on


def move(view: View) -> tuple[str, str]:
    result = tick(TREE, view)
    return result if isinstance(result, tuple) else ("stay", "nothing is running")


def declare(design: Design, node: Branch | Condition | Skill) -> str:
    """Add a subtree to the design, so that the report draws the tree that really runs."""
    if isinstance(node, Condition):
        return design.node(node.id, "condition", node.description)
    if not isinstance(node, Branch):
        return design.skill(node)
    design.node(node.id, node.kind, node.description)
    for child in node.children:
        design.edge(node.id, declare(design, child))
    return node.id


design = Design("behavior-tree", "Tries each behaviour in turn, and falls back if it is fatal.")
declare(design, TREE)
design.attach_to(move)

if __name__ == "__main__":
    run(move)
