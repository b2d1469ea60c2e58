"""A Pac-Man that is a decision tree: edit TREE.

Each turn it asks questions from the root down to a skill, and it remembers nothing. That suits
reflexes, and every move can be explained by its answers. This one explores until the very next
step would be fatal, and takes the pill only when it is passing. Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import skills
from pacman_io import View, run
from skills import Design, Skill, chase, explore, flee, name, take_pill


@dataclass
class Ask:
    question: str
    description: str
    test: Callable[[View], bool]
    yes: Ask | Skill
    no: Ask | Skill


TREE = Ask(
    "ghost in reach?",
    "Power will last for as many turns as the ghost is moves away.",
    skills.can_catch_ghost,
    yes=chase,
    no=Ask(
        "passing the pill?",
        "The pill is within 5 moves, and the ghost is within 8 but cannot get there first.",
        lambda view: (
            skills.pill_distance(view) <= 5
            and skills.ghost_distance(view) <= 8
            and skills.is_first_to_pill(view)
        ),
        yes=take_pill,
        no=Ask(
            "next step fatal?",
            "The ghost could catch him on the way to the nearest new square.",
            lambda view: skills.is_fatal(view, explore(view)),
            yes=flee,
            no=explore,
        ),
    ),
)


def move(view: View) -> tuple[str, str]:
    path = []
    node: Ask | Skill = TREE
    while isinstance(node, Ask):
        path.append(node.question)
        node = node.yes if node.test(view) else node.no
    return node(view), " > ".join([*path, name(node)])


def declare(design: Design, node: Ask | Skill) -> str:
    """Add a subtree to the design, so that the report draws the tree that really runs."""
    if not isinstance(node, Ask):
        return design.skill(node)
    design.node(node.question, "condition", node.description)
    design.edge(node.question, declare(design, node.yes), "yes")
    design.edge(node.question, declare(design, node.no), "no")
    return node.question


design = Design("decision-tree", "Explores by reflex, and dodges at the last moment.")
declare(design, TREE)
design.attach_to(move)

if __name__ == "__main__":
    run(move)
