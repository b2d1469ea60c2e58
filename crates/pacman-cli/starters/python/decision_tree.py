"""A Pac-Man that is a decision tree: edit TREE.

Each turn it asks questions from the root down to a skill, and it remembers nothing.
Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pacman_io import Game, Turn, run
from skills import Design, Senses, Skill, chase, explore, flee, name, take_pill


@dataclass
class Ask:
    question: str
    test: Callable[[Senses], bool]
    yes: Ask | Skill
    no: Ask | Skill


TREE = Ask(
    "ghost in reach?",
    lambda senses: senses.can_catch_ghost,
    yes=chase,
    no=Ask(
        "first to the pill?",
        lambda senses: senses.first_to_pill,
        yes=take_pill,
        no=Ask("in danger?", lambda senses: senses.in_danger, yes=flee, no=explore),
    ),
)


def move(game: Game, turn: Turn) -> tuple[str, str]:
    senses, path = Senses(game, turn), []
    node: Ask | Skill = TREE
    while isinstance(node, Ask):
        path.append(node.question)
        node = node.yes if node.test(senses) else node.no
    return node(senses), " > ".join([*path, name(node)])


def declare(design: Design, node: Ask | Skill) -> str:
    """Add a subtree to the design, so that the report draws the tree that really runs."""
    if not isinstance(node, Ask):
        return design.skill(node)
    design.node(node.question, "condition")
    design.edge(node.question, declare(design, node.yes), "yes")
    design.edge(node.question, declare(design, node.no), "no")
    return node.question


if __name__ == "__main__":
    design = Design("decision-tree", "Hunts if it can, goes for the pill, and otherwise explores.")
    declare(design, TREE)
    run(move, design.json)
