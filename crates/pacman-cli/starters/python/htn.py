"""A Pac-Man with a hierarchical task network (HTN): edit TASKS and PRIMITIVES.

The author writes the strategy down as recipes, from the whole game to single steps. This one
clears the left half and then the right, and keeps the pill until the ghost closes in. Each turn he
breaks the task "play" down by the first methods that work, imagining the effect of each step and
going back when one fails. Then he does the first step. Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable

import skills
from pacman_io import Square, View, run
from skills import Design, Skill, chase, explore, flee, name, take_pill

# The world as he imagines it: the names of the facts that hold.
State = set[str]


def unseen_on_left(view: View) -> list[Square]:
    middle = max(x for x, _ in view.floor) / 2
    return [square for square in view.floor - view.visited if square[0] <= middle]


def clear_left(view: View) -> str:
    """Head for the nearest new square in the left half."""
    return skills.toward(view, unseen_on_left(view))


# Each task, what it is for, and its methods, best first.
# A method is a list of tasks and primitives.
TASKS = {
    "play": (
        "Score as much as possible.",
        {"hunt": ["get power", "chase"], "cover": ["clear floor"], "escape": ["flee"]},
    ),
    "get power": (
        "Be able to eat the ghost.",
        {"have power": [], "fetch pill": ["take pill"]},
    ),
    "clear floor": (
        "Stand on every square, a half at a time.",
        {"both halves": ["clear left", "explore"], "the rest": ["explore"]},
    ),
}

# Each skill, when it is possible, and the facts that it makes true.
PRIMITIVES: list[tuple[Skill, Callable[[State], bool], State]] = [
    (chase, lambda state: "power" in state, set()),
    (take_pill, lambda state: {"first to pill", "chased"} <= state, {"power"}),
    (clear_left, lambda state: "way left is safe" in state, {"way is safe"}),
    (explore, lambda state: "way is safe" in state, set()),
    (flee, lambda state: True, set()),
]


def sense(view: View) -> State:
    has_left = bool(unseen_on_left(view))
    facts = {
        "power": skills.can_catch_ghost(view),
        "first to pill": skills.is_first_to_pill(view),
        "chased": skills.ghost_distance(view) <= 6,
        "way left is safe": has_left and not skills.is_fatal(view, clear_left(view)),
        "way is safe": not skills.is_fatal(view, explore(view)),
    }
    return {fact for fact, holds in facts.items() if holds}


def plan(todo: list[list[str]], state: State) -> list[tuple[Skill, list[str]]] | None:
    """The skills that do these tasks, or None. Each task is its path from the root."""
    if not todo:
        return []
    path, *rest = todo
    _, methods = TASKS.get(path[-1], ("", {}))
    for method, steps in methods.items():
        found = plan([[*path, method, step] for step in steps] + rest, state)
        if found is not None:
            return found
    for skill, is_possible, effects in PRIMITIVES:
        if name(skill) == path[-1] and is_possible(state):
            found = plan(rest, state | effects)
            return None if found is None else [(skill, path), *found]
    return None


def move(view: View) -> tuple[str, str]:
    steps = plan([["play"]], sense(view))
    if not steps:
        return "stay", "no plan"
    skill, path = steps[0]
    return skill(view), " > ".join(path)


design = Design("task-network", "Clears a half at a time, and hunts if the whole hunt would work.")
for task, (purpose, methods) in TASKS.items():
    design.node(task, "task", purpose)
    for method, steps in methods.items():
        recipe = ", then ".join(steps).capitalize() or "Nothing need be done"
        design.edge(task, design.node(method, "method", f"{recipe}."))
        for number, step in enumerate(steps, 1):
            design.edge(method, step, str(number))
for skill, *_ in PRIMITIVES:
    design.skill(skill)
design.attach_to(move)

if __name__ == "__main__":
    run(move)
