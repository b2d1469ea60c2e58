"""A Pac-Man that is a state machine: edit `move`, and keep DESIGN in step with it.

Play it with

    pacman play --agent-command "python3 agent.py"

It plays the ghost too, with --ghost-command. What you print goes to standard error.
"""

from __future__ import annotations

from pacman_io import Game, Turn, run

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


def move(game: Game, turn: Turn) -> tuple[str, str]:
    """Return a move (N, NE, E, SE, S, SW, W, NW or stay) and why you chose it."""
    if game.role == "ghost":
        return game.toward(turn.ghost, {turn.pacman}), "hunt"

    from_ghost = game.distances(turn.ghost)
    gap = from_ghost.get(turn.pacman, 9999)

    state = turn.last_why or "explore"
    if turn.power > 0:
        state = "hunt"
    elif state == "hunt" or (state == "flee" and gap > 4):
        state = "explore"
    if state == "explore" and gap <= 2:
        state = "flee"

    if state == "hunt":
        return game.toward(turn.pacman, {turn.ghost}), state
    if state == "flee":
        exits = game.exits(turn.pacman)
        return max(exits, key=lambda name: from_ghost.get(exits[name], 0)), state
    return game.toward(turn.pacman, game.floor - turn.visited), state


if __name__ == "__main__":
    run(move, DESIGN, GHOST_DESIGN)
