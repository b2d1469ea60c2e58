"""A Pac-Man with goal-oriented action planning (GOAP): edit FACTS, GOALS and ACTIONS.

Nobody writes his plans. Each action says only what it needs and what it gives, and each turn he
searches for the cheapest way to the first unmet goal that has one. From these few he works out an
ambush: go beside the pill, wait for the ghost, take the pill and chase. Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

import heapq
from collections.abc import Callable
from dataclasses import dataclass

import skills
from pacman_io import View, run
from skills import Design, Skill, chase, explore, flee, name, take_pill


@dataclass
class Action:
    skill: Skill
    needs: set[str]
    gives: set[str]
    cost: Callable[[View], float]


def go_to_pill(view: View) -> str:
    """Go to a square beside the pill."""
    return take_pill(view)


def lie_in_wait(view: View) -> str:
    """Stay, and let the ghost come."""
    return "stay"


# The facts that can be sensed. Any other is false until an action gives it.
FACTS: dict[str, Callable[[View], bool]] = {
    "safe": lambda view: not skills.is_fatal(view, explore(view)),
    "power": skills.can_catch_ghost,
    "first to pill": skills.is_first_to_pill,
    "beside pill": lambda view: skills.pill_distance(view) == 1,
    "ghost near": lambda view: skills.ghost_distance(view) <= 3,
    "time to wait": lambda view: view.turn <= 100,
}

# Each goal, the fact that it wants, and why. The most important is first.
GOALS = [
    ("eat ghost", "meal", "A meal is worth a hundred squares."),
    ("stay safe", "safe", "He must be able to take the next step."),
    ("cover ground", "new square", "Each new square is a point."),
]

ACTIONS = [
    Action(chase, {"power"}, {"meal"}, skills.ghost_distance),
    Action(take_pill, {"beside pill", "ghost near"}, {"power", "safe"}, lambda view: 1),
    Action(go_to_pill, {"first to pill", "time to wait"}, {"beside pill"}, skills.pill_distance),
    Action(lie_in_wait, {"beside pill", "time to wait"}, {"ghost near"}, skills.ghost_distance),
    Action(flee, set(), {"safe"}, lambda view: 2),
    Action(explore, {"safe"}, {"new square"}, lambda view: 1),
]


def plan(start: set[str], wanted: str, view: View) -> list[Action]:
    """The cheapest actions that give a fact, by uniform-cost search, or none."""
    queue: list[tuple[float, list[int], list[str]]] = [(0, [], sorted(start))]
    seen = []
    while queue:
        cost, steps, facts = heapq.heappop(queue)
        if wanted in facts:
            return [ACTIONS[step] for step in steps]
        if facts not in seen:
            seen.append(facts)
            for step, action in enumerate(ACTIONS):
                if action.needs.issubset(facts):
                    after = sorted(action.gives.union(facts))
                    heapq.heappush(queue, (cost + action.cost(view), [*steps, step], after))
    return []


def move(view: View) -> tuple[str, str]:
    facts = {fact for fact, holds in FACTS.items() if holds(view)}
    for goal, wanted, _ in GOALS:
        if steps := plan(facts, wanted, view):
            names = [name(step.skill) for step in steps]
            return steps[0].skill(view), f"{goal} > {names[0]}: {', then '.join(names)}"
    return "stay", "no goal has a plan"


design = Design("goap", "Plans an ambush at the pill, and then for safety and new squares.")
wants = [(design.node(goal, "goal", why), {fact}) for goal, fact, why in GOALS]
for source, needs in wants + [(design.skill(it.skill), it.needs) for it in ACTIONS]:
    for action in ACTIONS:
        for fact in sorted(needs & action.gives):
            design.edge(source, name(action.skill), fact)
design.attach_to(move)

if __name__ == "__main__":
    run(move)
