"""A Pac-Man that is a state machine: edit `move`, and keep DESIGN in step with it.

A state machine remembers what it is doing. This one starts to flee when the ghost is within 2, and
keeps on until it is beyond 4, so it does not dither at the edge of danger. Play it with

    pacman play --agent-command "python3 agent.py"

It plays the ghost too, with --ghost-command. What you print goes to standard error.
"""

from __future__ import annotations

from collections.abc import Iterable

from pacman_io import Square, View, run

# What `pacman report` draws. A move's `why` names the state that chose it.
DESIGN = {
    "technique": "state-machine",
    "summary": "Explores, flees when the ghost is near, and hunts it while powered.",
    "nodes": [
        {"id": "explore", "kind": "state", "description": "Go to the nearest new square."},
        {"id": "flee", "kind": "state", "description": "Get as far from the ghost as possible."},
        {"id": "hunt", "kind": "state", "description": "Take the shortest way to the ghost."},
    ],
    "edges": [
        {"from": "explore", "to": "hunt", "label": "powered"},
        {"from": "explore", "to": "flee", "label": "ghost within 2"},
        {"from": "flee", "to": "hunt", "label": "powered"},
        {"from": "flee", "to": "explore", "label": "ghost beyond 4"},
        {"from": "hunt", "to": "explore", "label": "power gone"},
        {"from": "hunt", "to": "flee", "label": "power gone, ghost within 2"},
    ],
}

# The same, for when it plays the ghost.
GHOST_DESIGN = {
    "technique": "state-machine",
    "summary": "Always takes the shortest way to Pac-Man.",
    "nodes": [{"id": "hunt", "kind": "state", "description": "Take the shortest way to Pac-Man."}],
}


state = "explore"


def move(view: View) -> tuple[str, str]:
    """Return a move (N, NE, E, SE, S, SW, W, NW or stay) and why you chose it."""
    global state
    if view.mover == "ghost":
        return toward(view, view.ghost, [view.pacman]), "hunt"

    gap = view.distance(view.pacman, view.ghost)
    if view.power > 0:
        state = "hunt"
    elif view.turn == 1 or state == "hunt" or (state == "flee" and gap > 4):
        state = "explore"
    if state == "explore" and gap <= 2:
        state = "flee"

    if state == "hunt":
        return toward(view, view.pacman, [view.ghost]), state
    if state == "flee":
        exits = view.exits()
        return max(exits, key=lambda name: view.distance(exits[name], view.ghost)), state
    return toward(view, view.pacman, view.floor - view.visited), state


def toward(view: View, start: Square, goals: Iterable[Square]) -> str:
    """The first move of a shortest path to the nearest goal."""
    _, goal = min(((view.distance(it, start), it) for it in goals), default=(0, start))
    exits = view.exits(start)
    return min(exits, key=lambda name: view.distance(exits[name], goal))


vars(move).update(design=DESIGN, ghost_design=GHOST_DESIGN)

if __name__ == "__main__":
    run(move)
