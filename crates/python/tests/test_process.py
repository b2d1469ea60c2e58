"""Pickles, signals, threads and memory."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import daemons
import numpy as np
import pytest
from test_games import Nim

import search_kit as sk
from search_kit import pacman, rushhour
from search_kit.gametree import Tree
from search_kit.graphsearch import Question
from search_kit.grid import Grid


def values():
    puzzle = rushhour.Puzzle("oooBAAoBoooooooo")
    tree = Tree([[4, 6], [0, 14]], levels="max,chance")
    return [
        puzzle,
        puzzle.solve("bfs"),
        puzzle.verify("B+2 A+2"),
        tree,
        tree.solve(),
        pacman.play(lambda _: "E", map="P...G", turns=1),
        pacman.tournament(lambda _: "E", map="P...G", turns=1, seeds=2),
        sk.bfs(1, lambda n: [n + 1], 3),
        sk.solve(Nim(), (3, "max")),
        sk.ParseError("why", 2, 3),
    ]


def newer_values():
    grid, question = Grid(np.ones((2, 3))), Question({1: [(2, 0.5)]}, 1, 2, {1: 1})
    return [
        grid,
        grid.field([(0, 0)]),
        grid.plan([((0, 0), (1, 2))]),
        question,
        question.solve("astar"),
        sk.Graph({"a": [("b", "east", 1)]}),
        sk.monte_carlo(Nim(), (3, "max")),
    ]


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("dijkstra", lambda **wrong: sk.dijkstra(0, {}, 0, **wrong)),
        ("alpha_beta", lambda **wrong: sk.alpha_beta(Nim(), (3, "max"), **wrong)),
        ("Grid.path", lambda **wrong: Grid([[1]]).path((0, 0), (0, 0), **wrong)),
        ("Question.solve", lambda **wrong: Question.random().solve("astar", **wrong)),
        ("generate", rushhour.generate),
        ("play", pacman.play),
    ],
)
def test_an_unknown_keyword_names_the_function(name, call):
    with pytest.raises(TypeError, match=rf"^{name}\(\) got an unexpected keyword argument 'slip'"):
        call(slip=1)


def test_values_survive_a_pickle():
    for value in values() + newer_values():
        copy = pickle.loads(pickle.dumps(value))
        assert (type(copy), str(copy)) == (type(value), str(value))
        assert copy == value or isinstance(value, Exception)
    assert (
        pickle.loads(pickle.dumps(Grid(np.ones((2, 2)), moves="four"))).path((0, 0), (1, 1)).cost
        == 2
    )


@pytest.mark.parametrize(
    ("text", "levels", "value"),
    [("[[0.25, 3], [0.75, 4]]", None, 3), ("[[1, 3], [2, 6]]", ["max", "chance"], 2)],
)
def test_a_min_root_in_the_first_pickle_format_keeps_its_meaning(text, levels, value):
    tree = Tree.__new__(Tree)
    tree.__setstate__((text, ("min", levels, None, None, None, None)))
    assert tree.solve().value == value


def test_the_first_pickles_still_open(fixtures):
    stored = pickle.loads((fixtures / "python/0.2.0.pickle").read_bytes())
    puzzle, answer, verdict, tree, solution, record, [matchup], found, decision, error, grid = (
        stored
    )
    assert (answer.puzzle, answer.count, verdict.count, len(puzzle.cars)) == (puzzle, 2, 2, 2)
    assert (tree.solve().value, solution.best_child) == (7, 2)
    assert (record.score, matchup.scores) == (2, [2, 2])
    assert (found.path, decision.move, error.column) == ([1, 2, 3], 3, 3)
    assert grid.path((0, 0), (1, 1)).cost == 2


@pytest.mark.parametrize(
    ("text", "levels", "value"),
    [
        ("[3, 5, 6, 9]", None, 9),
        ("(A 7 (B 1 2))", None, 1),
        ("[[0.25, 3], [0.75, 4]]", None, 0.75),
        ("[[1, 2], [3, 4]]", ["min", "max"], 2),
    ],
)
def test_a_tree_in_the_first_pickle_format_keeps_its_reading(text, levels, value):
    tree = Tree.__new__(Tree)
    tree.__setstate__((text, ("max", levels, None, None, None, None)))
    assert tree.solve().value == pickle.loads(pickle.dumps(tree)).solve().value == value


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize(
    "endless",
    [
        lambda: rushhour.generate(6, min_moves=99),
        lambda: pacman.tournament("fsm", "random", seeds=10**6),
        lambda: sk.bfs(0, lambda _: iter(int, 1), 1),
        lambda: sk.minimax(Nim(), (99, "max")),
    ],
)
def test_ctrl_c_ends_a_long_call(endless):
    # A process of its own can send the signal even while this one holds the GIL.
    with os.popen(f"sleep 0.3; kill -INT {os.getpid()}"), pytest.raises(KeyboardInterrupt):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        endless()


def test_other_threads_run_during_a_native_call():
    def ends_at_its_limit():
        with contextlib.suppress(ValueError):
            rushhour.generate(6, min_moves=99, time_limit=1)

    thread, turns = threading.Thread(target=ends_at_its_limit), 0
    thread.start()
    while thread.is_alive():
        thread.join(0.01)
        turns += 1
    assert turns > 5


def run_script(name: str, argument: str) -> tuple[int, str]:
    words = [sys.executable, str(Path(__file__).with_name(name)), argument]
    ended = subprocess.run(words, stderr=subprocess.PIPE, encoding="utf-8", timeout=120)
    return ended.returncode, ended.stderr


@pytest.mark.parametrize("call", daemons.CALLS)
def test_a_daemon_thread_does_not_disturb_the_exit(call: str) -> None:
    assert run_script("daemons.py", call) == (daemons.STATUS, "")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("call", ["new", "path", "any-angle", "distances", "svg"])
def test_a_grid_raises_memory_error_and_can_still_be_used(call, monkeypatch):
    # Otherwise glibc keeps large blocks that were freed, and they may be room enough.
    monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", "65536")
    assert run_script("capped_grid.py", call) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_memory_stays_flat_over_100_000_calls():
    grid, puzzle, game = Grid(np.ones((4, 4))), rushhour.Puzzle("oooBAAoBoooooooo"), Nim()
    calls = [
        lambda: sk.astar((0,), lambda s: [((s[0] + 1,), 1.5)], lambda _: 0.5, (3,)),
        lambda: sk.bfs((0,), lambda s: [[s]], 1),
        lambda: sk.bfs(0, lambda _: 1 / 0, 1),
        lambda: sk.solve(game, (3, "max")),
        lambda: grid.path((0, 0), (3, 3)),
        lambda: puzzle.solve(jobs=1).moves,
        lambda: Tree([[1, 2], [3]]).solve(),
        lambda: Tree("[[1, 2"),
        lambda: pacman.play(lambda view: "E", map="P...G", turns=1),
        lambda: rushhour.Puzzle("ooooAAoooooooooo").legal_moves(),
    ]

    def use(rounds):
        for call in calls * rounds:
            with contextlib.suppress(TypeError, ValueError, ZeroDivisionError):
                call()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return tracemalloc.get_traced_memory()[0], pages * os.sysconf("SC_PAGE_SIZE")

    tracemalloc.start()
    (objects, resident), (objects_after, resident_after) = use(500), use(10_000)
    tracemalloc.stop()
    assert objects_after - objects < 200_000
    assert resident_after - resident < 2_000_000
