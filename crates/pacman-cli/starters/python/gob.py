"""A Pac-Man with goal-oriented behaviour: edit GOALS and ACTIONS.

Each goal has an insistence, which says how urgent it is in a position. Each turn he looks at the
position that each action leads to, and takes the one with the least discontent, which is the sum
of their squares. No goal simply overrules another, so he finds compromises: he explores away from
the ghost, and comes closer to it when there is more to gain. Play it with

    pacman play --agent-command "python3 agent.py"
"""

from __future__ import annotations

from collections.abc import Callable

import skills
from pacman_io import View, run
from skills import Design, Skill, chase, explore, flee, name, take_pill


def stay_alive(now: View, then: View) -> float:
    """Grows as the ghost comes near, unless he has power."""
    if then.end == "caught":
        return 100
    return 0 if then.power > 1 else 10 / skills.ghost_distance(then) ** 3


def eat_ghost(now: View, then: View) -> float:
    """Shrinks as he nears the pill while he is chased, and then as he nears the ghost."""
    if then.pill:
        is_chased = skills.ghost_distance(now) <= 5
        return 6 + (min(skills.pill_distance(then), 30) if is_chased else 0)
    return min(skills.ghost_distance(then), 20) if then.power else 0


def cover_ground(now: View, then: View) -> float:
    """Is met by a new square, and otherwise grows with the way to the nearest."""
    way = min((now.distance(it, then.pacman) for it in now.floor - now.visited), default=0)
    return 0 if way == 0 else 2 + min(way, 50) / 25


def explore_away(view: View) -> str:
    """Step to the new square that is farthest from the ghost."""
    exits = view.exits()
    new = [move for move in exits if exits[move] not in view.visited]
    return max(new, key=lambda move: view.distance(exits[move], view.ghost), default=explore(view))


# A goal gives its insistence in the position `then`, to which an action leads from `now`.
Goal = Callable[[View, View], float]
GOALS: list[Goal] = [stay_alive, eat_ghost, cover_ground]

# Each skill, and the goal that it is meant for.
ACTIONS: list[tuple[Skill, Goal]] = [
    (explore, cover_ground),
    (explore_away, cover_ground),
    (flee, stay_alive),
    (take_pill, eat_ghost),
    (chase, eat_ghost),
]


def move(view: View) -> tuple[str, str]:
    def discontent(step: str) -> float:
        then = view.after(step)
        return sum(goal(view, then) ** 2 for goal in GOALS)

    steps = [(skill(view), f"{name(goal)} > {name(skill)}") for skill, goal in ACTIONS]
    step, why = min(steps, key=lambda it: discontent(it[0]))
    return step, f"{why}: discontent {discontent(step):.1f}"


design = Design("goals", "Weighs fear, hunger and curiosity in the position after each action.")
for goal in GOALS:
    design.node(name(goal), "goal", goal.__doc__ or "")
for skill, goal in ACTIONS:
    design.edge(name(goal), design.skill(skill))
design.attach_to(move)

if __name__ == "__main__":
    run(move)
