"""Talks to the `pacman` program, and knows the rules. You need not edit this file.

Its `View` is the same as that of the package `search_kit`, so one `move` function serves both.
"""

from __future__ import annotations

import json
import math
import os
import runpy
import sys
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TextIO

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


class _Game:
    """What stays the same for a whole game."""

    def __init__(self, rows: list[str], rules: dict[str, int]) -> None:
        self.rules = rules
        cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
        self.floor = frozenset(square for square, cell in cells.items() if cell != "#")
        self.starts = {cell: square for square, cell in cells.items() if cell in "PG"}
        self.exits = {square: self._find_exits(square) for square in self.floor}
        self._distances: dict[Square, dict[Square, int]] = {}

    def _find_exits(self, square: Square) -> dict[str, Square]:
        x, y = square
        return {
            name: (x + dx, y + dy)
            for name, (dx, dy) in STEPS.items()
            if (x + dx, y + dy) in self.floor
            and (self.rules["cut_corners"] or {(x + dx, y), (x, y + dy)} <= self.floor)
        }

    def distance(self, start: Square, goal: Square) -> float:
        if start not in self._distances:
            start, goal = goal, start
        if start not in self._distances:
            if len(self._distances) >= 1024:  # All of a large map's would fill the memory.
                self._distances.clear()
            self._distances[start] = self._distances_from(start)
        return self._distances[start].get(goal, math.inf)

    def _distances_from(self, source: Square) -> dict[Square, int]:
        found, queue = {source: 0}, deque([source])
        while queue:
            square = queue.popleft()
            for target in self.exits[square].values():
                if target not in found:
                    found[target] = found[square] + 1
                    queue.append(target)
        return found


@dataclass(frozen=True)
class View:
    """What a player sees when it is to move."""

    mover: str  # "pacman" or "ghost"
    turn: int  # from 1
    pacman: Square
    ghost: Square
    pill: Square | None  # None once it is gone
    power: int  # the turns of power left, this one included
    score: int
    visited: frozenset[Square] = field(repr=False)  # where Pac-Man has stood
    end: str | None  # "caught" or "turns", in a position from `after` where the game is over
    seed: int  # take your chance from this, and a seed repeats its game
    known_ghost: str | None  # given with --know-ghost
    _game: _Game = field(repr=False)

    @property
    def floor(self) -> frozenset[Square]:
        """Every square that is no wall."""
        return self._game.floor

    @property
    def rules(self) -> dict[str, int]:
        """The rules of this game, such as "turns" and "power_turns"."""
        return dict(self._game.rules)

    def exits(self, square: Square | None = None) -> dict[str, Square]:
        """The legal moves from a square, by default the mover's own, and where each leads."""
        own = self.pacman if self.mover == "pacman" else self.ghost
        return dict(self._game.exits[self._on_floor(square or own)])

    def distance(self, start: Square, goal: Square) -> float:
        """The fewest moves between two squares. It is infinite if there is no way."""
        return self._game.distance(self._on_floor(start), self._on_floor(goal))

    def after(self, move: str) -> View:
        """The position that a move leads to, with the other player to move. A wall means "stay"."""
        name = "stay" if move.lower() == "stay" else move.upper()
        if name not in STEPS:
            raise ValueError(f"{move!r} is not a move; expected one of {', '.join(STEPS)}")
        if self.end:
            return self
        exits = self.exits()
        to = exits.get(name, exits["stay"])
        if self.mover == "ghost":
            view = replace(self, ghost=to, mover="pacman")._collide()
            return replace(view, power=max(0, view.power - 1))._end_turn()
        view = replace(self, pacman=to, mover="ghost")
        if to not in self.visited:
            score = self.score + self._game.rules["square_points"]
            view = replace(view, visited=self.visited | {to}, score=score)
        if to == self.pill:
            view = replace(view, pill=None, power=self._game.rules["power_turns"] + 1)
        view = view._collide()
        return view._end_turn() if view.end else view

    def _collide(self) -> View:
        view, rules, starts = self, self._game.rules, self._game.starts
        if self.pacman == self.ghost and self.power > 0:
            is_spared = rules.get("spare_on_start") and self.pacman == starts["G"]
            ghost = starts["P" if is_spared else "G"]
            view = replace(self, ghost=ghost, power=0, score=self.score + rules["ghost_points"])
        return replace(view, end="caught") if view.pacman == view.ghost else view

    def _end_turn(self) -> View:
        is_last = self.turn == self._game.rules["turns"]
        return replace(self, turn=self.turn + 1, end=self.end or ("turns" if is_last else None))

    def _on_floor(self, square: Square) -> Square:
        if square not in self._game.floor:
            raise ValueError(f"{square} is not floor")
        return square


def run(move: Callable[[View], tuple[str, str] | str]) -> None:
    """Play one game. `move` returns a move such as "NE", or a move and why it was chosen.

    Its attribute `design` is drawn in the report, or `ghost_design` when it plays the ghost.
    Given a file from `pacman replay --transcript`, it goes through that game again instead.
    """
    # Answers keep the real standard output. From here on, all else goes to standard error.
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr

    def answer(message: Mapping[str, object]) -> None:
        print(json.dumps(message), file=answers, flush=True)

    lines = _open_input()
    first = lines.readline()
    if not first:
        return
    setup = json.loads(first)
    game = _Game(setup["map"], setup["rules"])
    design = getattr(move, "design", None)
    is_ghost = setup["role"] == "ghost"
    answer({"design": getattr(move, "ghost_design", design) if is_ghost else design})
    visited = {game.starts["P"]}
    for line in lines:
        seen = json.loads(line)
        visited.add(_square(seen["pacman"]))
        view = View(
            mover=setup["role"],
            turn=seen["turn"],
            pacman=_square(seen["pacman"]),
            ghost=_square(seen["ghost"]),
            pill=_square(seen["pill"]) if seen["pill"] else None,
            power=seen["power"],
            score=seen["score"],
            visited=frozenset(visited),
            end=None,
            seed=setup["seed"],
            known_ghost=setup["known_ghost"],
            _game=game,
        )
        step, why = _step_and_why(move(view))
        answer({"move": step, "why": why})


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


if __name__ == "__main__":
    # `python3 pacman_io.py agent.py` also plays a file that has only a `move` function.
    del sys.argv[0]
    program = sys.argv[0] if sys.argv else "agent.py"
    sys.path[0] = os.path.dirname(os.path.abspath(program))
    names = runpy.run_path(program, run_name="__main__")
    if "move" not in names:
        sys.exit(f"{program} has ended, and has no function `move`")
    run(names["move"])
