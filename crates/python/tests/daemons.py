"""Exits with status 7 while daemon threads are in the calls that the arguments name."""

import functools
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import search_kit as sk
from search_kit import pacman, rushhour
from search_kit.gametree import Tree

if TYPE_CHECKING:
    from search_kit.grid import Grid

STATUS = 7


def nap(*_: object) -> int:
    time.sleep(0.001)
    return 0


def nap_for_ever(*_: object) -> int:
    while True:
        nap()


def block(*_: object) -> int:
    return threading.Event().wait()


def onwards(state: int) -> list[tuple[int, int]]:
    return [(state + 1, 1)]


def slowly_onwards(state: int) -> Iterator[int]:
    yield state + 1 + nap()


def state_that_naps_in(method: str) -> type:
    return type("State", (), {"__hash__": lambda _: 0, method: nap})


def search_states(state: type) -> object:
    return sk.bfs(state(), lambda _: [state()], None, max_nodes=9)


class Countdown(sk.Game[int, int]):
    def to_move(self, state: int) -> str:
        return "max" if state % 2 else "min"

    def moves(self, state: int) -> list[int]:
        return [1, 2]

    def play(self, state: int, move: int) -> int:
        return state - move

    def outcome(self, state: int) -> float | None:
        return None if state > 0 else 0


def walker(view: pacman.View) -> str:
    return next(iter(view.exits()))


@functools.cache
def open_ground(side: int) -> "Grid":
    from search_kit.grid import Grid

    return Grid([[1] * side] * side)


PUZZLE = rushhour.Puzzle("oooBAAoBoooooooo")
CALLS: dict[str, Callable[[], object]] = {
    "callback": lambda: sk.astar(0, onwards, lambda _: 0, 100),
    "sleeping callback": lambda: sk.astar(0, onwards, nap_for_ever, 100),
    "blocked callback": lambda: sk.astar(0, onwards, block, 100),
    "nested search": lambda: sk.astar(0, onwards, lambda _: len(sk.distances(0, onwards)), 9),
    "generator": lambda: sk.dfs(0, slowly_onwards, -1),
    "hash": lambda: search_states(state_that_naps_in("__hash__")),
    "equality": lambda: search_states(state_that_naps_in("__eq__")),
    "finaliser": lambda: search_states(state_that_naps_in("__del__")),
    "argument": lambda: sk.bfs(0, slowly_onwards, 0, max_nodes=state_that_naps_in("__index__")()),
    "minimax": lambda: sk.minimax(Countdown(), 99),
    "monte carlo": lambda: sk.monte_carlo(Countdown(), 99),
    "tree": lambda: Tree([[1, 2], [3]]).solve(),
    "grid path": lambda: open_ground(9).path((0, 0), (8, 5)),
    "grid distances": lambda: open_ground(600).distances([(0, 0)]),
    "rush hour": lambda: PUZZLE.solve(),
    "rush hour heuristic": lambda: PUZZLE.solve(nap),
    "rush hour generator": lambda: rushhour.generate(6, min_moves=99),
    "pac-man": lambda: pacman.play("fsm"),
    "pac-man player": lambda: pacman.play(walker),
    "pac-man sleeping player": lambda: pacman.play(lambda _: str(nap_for_ever())),
    "tournament": lambda: pacman.tournament("fsm", "random", seeds=10**5),
    "tournament player": lambda: pacman.tournament(walker, "random", seeds=10**5),
    "report": lambda: pacman.report(os.devnull, walker, seeds=1),
}


class SlowExit:
    """Keeps the interpreter in the middle of its exit, so that every thread gets to see it."""

    def __del__(self, sleep: Callable[[float], None] = time.sleep) -> None:
        sleep(0.1)


def repeat(call: Callable[[], object]) -> None:
    while True:
        call()


if __name__ == "__main__":
    for name in sys.argv[1:]:
        if name.startswith("grid"):
            CALLS[name]()  # The thread would spend all its time importing NumPy.
        threading.Thread(target=repeat, args=[CALLS[name]], daemon=True).start()
    time.sleep(0.1)
    # The threads keep this module's names alive, but not those of `sys`.
    vars(sys)["slow_exit"] = SlowExit()
    sys.exit(STATUS)
