import json

import networkx
import pytest

import search_kit as sk
from search_kit.graphsearch import Question, trace

GRAPH = {"S": {"A": 1, "B": 1}, "A": {"C": 1}, "B": {"C": 2}, "C": {"G": 3}}
ESTIMATES = {"S": 2, "A": 4, "B": 1, "C": 1, "G": 0}


@pytest.mark.parametrize(
    "algorithm", ["breadth-first", "depth-first", "greedy", "astar", "idastar"]
)
def test_a_file_a_dict_and_a_function_are_worked_as_the_program_does(algorithm, fixtures, command):
    file, rules = fixtures / "graph/example.txt", {"preset": "cs188"}
    flags = "--algorithm", algorithm, "--preset", "cs188"
    printed = json.loads(command("graphsearch", file, *flags, "--json"))
    traces = [
        Question(file).solve(algorithm, **rules),
        Question(GRAPH, "S", "G", ESTIMATES).solve(algorithm, **rules),
        trace("S", GRAPH, "G", algorithm=algorithm, heuristic=ESTIMATES, **rules),
    ]
    for it in traces:
        assert [it.path, it.cost, it.expanded] == [printed[k] for k in ("path", "cost", "expanded")]
        assert (it.heuristic.admissible, it.heuristic.consistent) == (True, False)
        assert ("A", "C", 1, (4, 1)) in it.heuristic.inconsistencies
    assert traces[0].text == command("graphsearch", file, *flags)


def test_states_come_back_as_they_went_in_and_stay_text_in_a_page():
    graph = networkx.path_graph([(0, 0), 1, "1", '<b a="\\">'])
    question = Question(graph, (0, 0), '<b a="\\">')
    for it in question.solve("greedy"), trace((0, 0), graph, '<b a="\\">'):
        assert it.path == list(graph)
        assert "<b " not in it._repr_html_() and "<svg" in it._repr_html_()
    assert question.check("greedy", [(0, 0), 1, "1"]) is None
    assert "Node 2 is 1" in question.check("greedy", [(0, 0), "1"])


def test_an_endless_problem_is_traced_and_checked_only_so_far():
    assert trace(0, lambda n: [n + 1], -1).ending == "stopped"
    findings = sk.check_heuristic(0, lambda n: [n + 1], lambda _: 0, 3, max_nodes=99)
    assert findings.overestimates == []
    assert sk.check_heuristic(0, lambda n: [n + 1], lambda _: 0, -1).admissible is None
    assert sk.check_heuristic(0, {0: [1]}, {0: 2, 1: 0}, 1).overestimates == [(0, 2, 1)]


def test_mistakes_are_ordinary_exceptions():
    with pytest.raises(ZeroDivisionError):
        trace(0, lambda n: [1 // n], 5)
    with pytest.raises(ValueError, match="negative"):
        trace(0, {0: {1: -1}}, 1)
    with pytest.raises(ValueError, match="ties"):
        Question.random().solve("astar", ties="sideways")
    with pytest.raises(sk.ParseError, match="directed"):
        Question("S G 1", "S", "G")
