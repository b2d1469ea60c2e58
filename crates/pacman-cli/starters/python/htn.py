"""A Pac-Man with a hierarchical task network (HTN): edit TASKS and PRIMITIVES.

Each turn he breaks the task "play" down by the first methods that work, imagining the effect of
each step and going back when one fails. Then he does the first step.
Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable

from pacman_io import Game, Turn, run
from skills import Design, Senses, Skill, chase, explore, flee, name, take_pill

# The world as he imagines it: the names of the facts that hold.
State = set[str]

# Each task's methods, best first. A method is a list of tasks and primitives.
TASKS = {
    "play": {"hunt": ["get power", "chase"], "escape": ["flee"], "sweep": ["explore"]},
    "get power": {"have power": [], "fetch pill": ["take pill"]},
}

# Each skill, when it is possible, and the facts that it makes true.
PRIMITIVES: list[tuple[Skill, Callable[[State], bool], State]] = [
    (chase, lambda state: "power" in state, set()),
    (take_pill, lambda state: "first to pill" in state, {"power"}),
    (flee, lambda state: "in danger" in state, set()),
    (explore, lambda state: True, set()),
]


def sense(senses: Senses) -> State:
    facts = {
        "power": senses.can_catch_ghost,
        "first to pill": senses.first_to_pill,
        "in danger": senses.in_danger,
    }
    return {fact for fact, holds in facts.items() if holds}


def plan(todo: list[list[str]], state: State) -> list[tuple[Skill, list[str]]] | None:
    """The skills that do these tasks, or None. Each task is its path from the root."""
    if not todo:
        return []
    path, *rest = todo
    for method, steps in TASKS.get(path[-1], {}).items():
        found = plan([[*path, method, step] for step in steps] + rest, state)
        if found is not None:
            return found
    for skill, is_possible, effects in PRIMITIVES:
        if name(skill) == path[-1] and is_possible(state):
            found = plan(rest, state | effects)
            return None if found is None else [(skill, path), *found]
    return None


def move(game: Game, turn: Turn) -> tuple[str, str]:
    senses = Senses(game, turn)
    steps = plan([["play"]], sense(senses))
    if not steps:
        return "stay", "no plan"
    skill, path = steps[0]
    return skill(senses), " > ".join(path)


if __name__ == "__main__":
    design = Design("task-network", "Hunts if the whole hunt would work, or escapes, or explores.")
    for task, methods in TASKS.items():
        design.node(task, "task")
        for method, steps in methods.items():
            design.edge(task, design.node(method, "method"))
            for number, step in enumerate(steps, 1):
                design.edge(method, step, str(number))
    for skill, *_ in PRIMITIVES:
        design.skill(skill)
    run(move, design.json)
