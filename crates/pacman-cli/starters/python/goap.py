"""A Pac-Man with goal-oriented action planning (GOAP): edit FACTS, GOALS and ACTIONS.

Each turn he finds the cheapest plan for the first unmet goal that has one, and does its first step.
Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

import heapq
from collections.abc import Callable
from dataclasses import dataclass

from pacman_io import Game, Turn, run
from skills import Design, Senses, Skill, chase, explore, flee, name, take_pill


@dataclass
class Action:
    skill: Skill
    needs: set[str]
    gives: set[str]
    cost: Callable[[Senses], int]


# The facts that can be sensed. Any other is false until an action gives it.
FACTS: dict[str, Callable[[Senses], bool]] = {
    "safe": lambda s: not s.in_danger,
    "power": lambda s: s.can_catch_ghost,
    "first to pill": lambda s: s.first_to_pill,
}

# Each goal and the fact that it wants, the most important first.
GOALS = {"eat ghost": "meal", "stay safe": "safe", "cover ground": "new square"}

ACTIONS = [
    Action(chase, {"power"}, {"meal"}, lambda s: s.ghost_distance),
    Action(take_pill, {"first to pill"}, {"power", "safe"}, lambda s: s.pill_distance),
    Action(flee, set(), {"safe"}, lambda s: 2),
    Action(explore, {"safe"}, {"new square"}, lambda s: 1),
]


def plan(start: set[str], wanted: str, senses: Senses) -> list[Action]:
    """The cheapest actions that give a fact, by uniform-cost search, or none."""
    queue: list[tuple[int, list[int], list[str]]] = [(0, [], sorted(start))]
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
                    heapq.heappush(queue, (cost + action.cost(senses), [*steps, step], after))
    return []


def move(game: Game, turn: Turn) -> tuple[str, str]:
    senses = Senses(game, turn)
    facts = {fact for fact, holds in FACTS.items() if holds(senses)}
    for goal, wanted in GOALS.items():
        if steps := plan(facts, wanted, senses):
            names = [name(step.skill) for step in steps]
            return steps[0].skill(senses), f"{goal} > {names[0]}: {', then '.join(names)}"
    return "stay", "no goal has a plan"


if __name__ == "__main__":
    design = Design("goap", "Plans for a meal if it can, then for safety, then for new squares.")
    wants = [(design.node(goal, "goal"), {fact}) for goal, fact in GOALS.items()]
    for source, needs in wants + [(design.skill(it.skill), it.needs) for it in ACTIONS]:
        for action in ACTIONS:
            for fact in sorted(needs & action.gives):
                design.edge(source, name(action.skill), fact)
    run(move, design.json)
