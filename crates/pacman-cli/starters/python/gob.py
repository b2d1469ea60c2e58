"""A Pac-Man with goal-oriented behaviour: edit GOALS and ACTIONS.

Each goal has an insistence, which says how urgent it is. Each turn he takes the action that leaves
the least discontent, which is the sum of their squares.
Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable

from pacman_io import Game, Turn, run
from skills import Design, Senses, Skill, chase, explore, flee, name, take_pill

# Each goal, and how insistent it is now.
GOALS: dict[str, Callable[[Senses], float]] = {
    "stay alive": lambda s: 0 if s.turn.power else max(0, 12 - 3 * s.ghost_distance),
    "eat ghost": lambda s: 7 if s.can_catch_ghost or s.first_to_pill else 0,
    "cover ground": lambda s: 4,
}

# Each skill, when it is possible, and what it is expected to add to the goals' insistence.
ACTIONS: list[tuple[Skill, Callable[[Senses], bool], dict[str, float]]] = [
    (explore, lambda s: True, {"cover ground": -3, "stay alive": 1}),
    (flee, lambda s: True, {"stay alive": -6}),
    (take_pill, lambda s: s.first_to_pill, {"eat ghost": -5, "stay alive": -6}),
    (chase, lambda s: s.can_catch_ghost, {"eat ghost": -7}),
]


def move(game: Game, turn: Turn) -> tuple[str, str]:
    senses = Senses(game, turn)
    now = {goal: insistence(senses) for goal, insistence in GOALS.items()}

    def discontent(changes: dict[str, float]) -> float:
        return sum(max(0, now[goal] + changes.get(goal, 0)) ** 2 for goal in GOALS)

    possible = [(skill, changes) for skill, is_possible, changes in ACTIONS if is_possible(senses)]
    skill, changes = min(possible, key=lambda action: discontent(action[1]))
    served = min(changes, key=lambda goal: discontent({goal: changes[goal]}))
    return skill(senses), f"{served} > {name(skill)}: discontent {discontent(changes):g}"


if __name__ == "__main__":
    design = Design("goals", "Weighs fear, hunger and curiosity against each other.")
    for goal in GOALS:
        design.node(goal, "goal")
    for skill, _, changes in ACTIONS:
        for goal, change in changes.items():
            design.edge(goal, design.skill(skill), f"{change:+g}")
    run(move, design.json)
