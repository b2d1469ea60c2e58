import json
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest

from search_kit import GuessWarning, ParseError, pacman, rushhour
from search_kit.gametree import Tree


def test_rush_hour_answers_as_the_command_does(fixtures, command):
    file = fixtures / "rushhour/example.txt"
    puzzle = rushhour.Puzzle(file)
    answer = puzzle.solve("bfs")
    assert str(answer) == command("rushhour", 0, file)
    assert puzzle.verify(answer.moves, optimal=True).optimal
    assert not puzzle.verify(answer.moves[1:])
    assert puzzle.solve(lambda it: int(not it.is_solved())).count == answer.count
    for move in answer.moves:
        assert move in puzzle.legal_moves()
        puzzle = puzzle.play(move)
    assert puzzle.is_solved() and puzzle.verify([])
    assert rushhour.Puzzle(puzzle.convert("course")) == puzzle


def test_a_batch_is_in_order(fixtures, command):
    file = fixtures / "rushhour/benchmark.txt"
    counts = [int(line.split()[0]) for line in command("rushhour", "batch", file).splitlines()]
    answers = rushhour.solve_all(file)
    assert [-1 if it.count is None else it.count for it in answers] == counts
    assert all(it.puzzle.verify(str(it), optimal=True) for it in answers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_error_has_its_line_and_column(tmp_path, encoding, end):
    for read, lines, spot in [
        (rushhour.Puzzle, ["4", "h 2 0 1 1", "v 2 x 0 0"], (3, 5)),
        (rushhour.solve_all, ["oooBAAoBoooooooo", "oooBAAoBooooooo"], (2, 1)),
        (Tree, ["['é',", " ('é', 1) 2]"], (2, 11)),
        (lambda it: pacman.play(map=it), ["P..", ".?G"], (2, 2)),
        (pacman.Record, ["", "  ]"], (2, 3)),
    ]:
        (file := tmp_path / "input.txt").write_bytes(end.join(lines).encode(encoding))
        with pytest.raises(ParseError) as caught:
            read(file)
        assert (caught.value.line, caught.value.column) == spot


def test_a_tree_is_text_or_nested_lists(fixtures, command):
    file = fixtures / "gametree/example.txt"
    for name in "minimax_a_b", "minimax_a_b.py":
        assert f"{Tree(file).solve()}\n" == command(name, file)
    assert f"{Tree.random(3, 2, seed=7)}\n" == command(
        "minimax_a_b", "--random", "3,2", "--seed", 7
    )
    assert Tree(np.array([[3, 5], [2, 9]]), root="min").solve().value == 5
    assert Tree([[4, 6], [0, np.int8(14)]], levels="max,chance").solve().value == 7
    assert Tree(["A", (Fraction(1, 3), ("B", 3)), (Fraction(2, 3), ("C", 6))]).solve().value == 5
    assert Tree({"A": ["B", "C"], "B": 1, "C": math.inf}).solve().value == math.inf
    assert Tree([(1, 2), (3, 0)], players=2).solve().value == (3, 0)
    assert "E is pruned" in Tree("[A, (B, 3), [C, (D, 2), (E, 9)]]").check("A B C D E")


def test_two_readings_are_refused_with_the_argument_that_chooses():
    red_car = "AAB.....B..CrrB..C...DDC............"
    sparse = "car,orientation,col,row,length\nX,H,1,3,2\nA,V,3,2,3"
    for text, chosen, count in [(red_car, {"target": "r"}, 3), (sparse, {"size": 6}, 2)]:
        for call in (rushhour.Puzzle, rushhour.read_all, rushhour.solve_all):
            with pytest.raises(ParseError, match=f"argument {next(iter(chosen))}"):
                call(text)
        assert rushhour.solve_all(text, **chosen)[0].count == count
    with pytest.raises(ParseError, match="argument branching"):
        Tree([1, 2, 3, 4])
    assert Tree("(min (max 3 12) (max 2 4))").solve().value == 4
    assert Tree({"type": "min", "children": [{"value": 2}, {"value": 8}]}).solve().value == 2
    assert Tree({"isMax": False, "children": [{"value": 2}, {"value": 8}]}).solve().value == 2
    practice = Tree.random(2, 2, players=2, seed=1)
    assert Tree(str(practice)).solve() == practice.solve()


def test_fuel_is_obeyed_and_pickled():
    puzzle = rushhour.Puzzle("..B.....B...AAB.....CC.............. B0 C5")
    assert pickle.loads(pickle.dumps(puzzle)).solve().status == "unsolvable"
    assert (puzzle.play(("C", "R", 2)).fuel, puzzle.target.label) == ({"B": 0, "C": 3}, "A")
    with pytest.raises(ValueError, match="fuel"):
        puzzle.solve(lambda _: 0)


def test_nothing_unproven_is_called_proven(fixtures):
    puzzle = rushhour.Puzzle(fixtures / "rushhour/example.txt")
    misled = puzzle.solve(lambda position: 9 * (4 - position.target.x))
    assert (misled.status, misled.lower_bound, misled.count > 5) == ("unproven", 5, True)
    verdict = puzzle.verify(misled.moves, optimal=True, max_nodes=1)
    assert (bool(verdict), verdict.valid, verdict.optimal) == (False, True, None)
    assert puzzle.verify(misled.moves)


def test_a_report_is_never_a_pdf_under_another_ending(tmp_path):
    with pytest.raises(ValueError, match="pdf"):
        pacman.report(tmp_path / "report.html")


def test_a_remark_is_a_warning_at_the_line_that_called():
    for call in [lambda: Tree("(s, 5, (a, 1))"), lambda: pacman.play("fsm", map="P..", fit=True)]:
        with pytest.warns(GuessWarning) as caught:
            call()
        assert caught[0].filename == __file__


def test_pac_man_plays_as_the_command_does(fixtures, command):
    record = pacman.play("htn", "random", "rooms", seed=2**64 - 1, turns=90, cut_corners=False)
    flags = f"--agent htn --ghost random --map rooms --seed {2**64 - 1} --turns 90 --no-cut-corners"
    assert json.loads(str(record)) == json.loads(
        command("pacman", "play", *flags.split(), "--json")
    )
    stored = fixtures / "pacman/format-1.json"
    assert pacman.Record(stored).score == json.loads(stored.read_text())["score"]


def test_a_function_plays_either_side(tmp_path):
    def toward(view, goal):
        return min(view.exits(), key=lambda it: view.distance(view.exits()[it], goal))

    def eater(view):
        return toward(view, view.pill or view.ghost), "eat"

    eater.design = {"nodes": [{"id": "eat"}]}
    record = pacman.play(eater, lambda view: toward(view, view.pacman), "Po....G", turns=3)
    assert (record.score, record.turns[0]["why"], record.turns[0]["ghost"]) == (104, "eat", "W")
    [mine, built_in] = pacman.tournament([eater, "fsm"], map="Po....G", seeds=2, turns=3)
    assert (mine.agent, mine.scores, built_in.agent) == ("eater", [104, 104], "fsm")
    pacman.report(
        tmp_path / "out.pdf", eater, map="Po....G", seeds=1, name="Ada", notes="# Design\nIt eats."
    )
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_an_exception_comes_out_unchanged(tmp_path):
    raised = LookupError("mine")

    def failing(_):
        raise raised

    for call in [
        lambda: pacman.play(failing),
        lambda: pacman.tournament("fsm", failing),
        lambda: pacman.report(tmp_path / "out.pdf", failing),
        lambda: rushhour.Puzzle("oooBAAoBoooooooo").solve(failing),
    ]:
        with pytest.raises(LookupError) as caught:
            call()
        assert caught.value is raised


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pacman.play(lambda _: None), "returned None"),
        (lambda: pacman.play(lambda _: "up"), "up"),
        (lambda: pacman.play("clever"), "not an agent"),
        (lambda: pacman.play(map="maze.txt"), "Path"),
        (lambda: pacman.play(turn=3), "turn"),
        (lambda: pacman.report("never.pdf", seeds=0), "one seed"),
        (lambda: Tree([[1, 2], [3, 4]], root="max", levels="min,max"), "at the root"),
        (lambda: pacman.play(turns=-1), "turns: .* from 0 to 65535"),
        (lambda: rushhour.Puzzle("oooBAAoBoooooooo").play(("A", "R", 2)), "B"),
        (lambda: rushhour.Puzzle("oooBAAoBoooooooo").solve("best"), "one of auto"),
        (lambda: rushhour.Puzzle("oooBAAoBoooooooo").solve(lambda _: -1), "from 0 up, not -1"),
        (lambda: Tree(__file__), "pass Path"),
        (lambda: Tree([1, object()]), "object"),
        (lambda: Tree([1, math.nan]), "line 1"),
    ],
)
def test_a_mistake_is_an_ordinary_exception(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
