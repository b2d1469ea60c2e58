"""Talks to the `pacman` program, and knows the map. You need not edit this file."""

from __future__ import annotations

import json
import os
import random
import sys
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TextIO

# Column and row. (0, 0) is the top left of the outer wall.
Square = tuple[int, int]

STEPS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
    "stay": (0, 0),
}

# Answers keep the real standard output. From here on, all else goes to standard error.
_answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)
sys.stdout = sys.stderr


class Game:
    """What stays the same for a whole game."""

    def __init__(self, setup: dict[str, Any]) -> None:
        self.role: str = setup["role"]  # "pacman" or "ghost"
        self.rows: list[str] = setup["map"]
        self.rules: dict[str, int] = setup["rules"]
        self.known_ghost: str | None = setup["known_ghost"]  # given with --know-ghost
        self.random = random.Random(setup["seed"])  # use this, and a seed repeats its game
        self.floor: set[Square] = {
            (x, y) for y, row in enumerate(self.rows) for x, c in enumerate(row) if c != "#"
        }
        self._exits = {square: self._find_exits(square) for square in self.floor}
        self._distances: dict[Square, dict[Square, int]] = {}

    def exits(self, square: Square) -> dict[str, Square]:
        """The legal moves from a square, and where each leads."""
        return self._exits[square]

    def distances(self, source: Square) -> dict[Square, int]:
        """The fewest moves to each square that can be reached, nearest first."""
        if source not in self._distances:
            if len(self._distances) >= 256:  # all of a large map's would fill the memory
                self._distances.clear()
            found, queue = {source: 0}, deque([source])
            while queue:
                square = queue.popleft()
                for target in self.exits(square).values():
                    if target not in found:
                        found[target] = found[square] + 1
                        queue.append(target)
            self._distances[source] = found
        return self._distances[source]

    def toward(self, source: Square, goals: set[Square]) -> str:
        """The first move of a shortest path to the nearest goal, or `stay` if there is none."""
        goal = next((square for square in self.distances(source) if square in goals), source)
        from_goal, exits = self.distances(goal), self.exits(source)
        return min(exits, key=lambda name: from_goal[exits[name]])

    def _find_exits(self, square: Square) -> dict[str, Square]:
        x, y = square
        return {
            name: (x + dx, y + dy)
            for name, (dx, dy) in STEPS.items()
            if (x + dx, y + dy) in self.floor
            and (self.rules["cut_corners"] or {(x + dx, y), (x, y + dy)} <= self.floor)
        }


@dataclass(frozen=True)
class Turn:
    """The game as it stands when you are to move."""

    number: int  # from 1
    pacman: Square
    ghost: Square
    pill: Square | None  # None once it is gone
    power: int  # the turns of power left, this one included
    score: int
    visited: frozenset[Square]  # where Pac-Man has stood
    last_why: str  # what you answered last turn; empty at first


def run(
    move: Callable[[Game, Turn], tuple[str, str] | str],
    design: Mapping[str, object] | None = None,
    ghost_design: Mapping[str, object] | None = None,
) -> None:
    """Play one game. `move` returns a move such as "NE", or a move and why it was chosen.

    Given a file from `pacman replay --transcript`, it goes through that game again instead.
    """
    lines = _open_input()
    game = Game(json.loads(lines.readline()))
    _answer({"design": ghost_design if game.role == "ghost" else design})
    visited = {(x, y) for x, y in game.floor if game.rows[y][x] == "P"}
    why = ""
    for line in lines:
        seen = json.loads(line)
        visited.add(_square(seen["pacman"]))
        turn = Turn(
            number=seen["turn"],
            pacman=_square(seen["pacman"]),
            ghost=_square(seen["ghost"]),
            pill=_square(seen["pill"]) if seen["pill"] else None,
            power=seen["power"],
            score=seen["score"],
            visited=frozenset(visited),
            last_why=why,
        )
        step, why = _step_and_why(move(game, turn))
        _answer({"move": step, "why": why})


def _open_input() -> TextIO:
    if len(sys.argv) > 1 and sys.argv[1].endswith(".jsonl"):
        return open(sys.argv[1], encoding="utf-8")
    if sys.stdin.isatty():
        sys.exit('Run this through pacman: pacman play --agent-command "python3 agent.py"')
    return sys.stdin


def _step_and_why(answer: object) -> tuple[str, str]:
    pair = (answer, "") if isinstance(answer, str) else answer
    if isinstance(pair, (tuple, list)) and len(pair) == 2 and isinstance(pair[0], str):
        return pair[0], "" if pair[1] is None else str(pair[1])
    sys.exit(f'move() returned {answer!r}; expected a move such as "NE", or ("NE", "why")')


def _square(pair: list[int]) -> Square:
    return pair[0], pair[1]


def _answer(message: Mapping[str, object]) -> None:
    print(json.dumps(message), file=_answers, flush=True)
