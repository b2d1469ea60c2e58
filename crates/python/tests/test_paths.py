import itertools
import math
import random

import networkx
import pytest

import search_kit as sk


def random_graph(seed):
    rng = random.Random(seed)
    return {
        n: {to: rng.randrange(9) for to in rng.sample(range(9), rng.randrange(4))} for n in range(9)
    }


@pytest.mark.parametrize("seed", range(60))
def test_each_search_agrees_with_networkx(seed):
    graph = random_graph(seed)
    peer = networkx.DiGraph(
        {n: {to: {"weight": w} for to, w in tos.items()} for n, tos in graph.items()}
    )
    costs = networkx.single_source_dijkstra_path_length(peer, 0)
    assert sk.distances(0, graph.get) == costs
    assert sk.distances(0, graph.get, within=4) == {n: c for n, c in costs.items() if c <= 4}
    assert sk.dijkstra(0, graph.get, 8).cost == costs.get(8)
    for search in sk.astar, sk.ida_star:
        assert search(0, graph.get, lambda _: 0, lambda n: n == 8).cost == costs.get(8)
    for search in sk.bfs, sk.iterative_deepening:
        assert search(0, graph.get, 8).cost == networkx.shortest_path_length(peer, 0).get(8)
    for found in sk.dfs(0, graph.get, 8), sk.greedy(0, graph.get, lambda n: 8 - n, 8):
        assert found.status == ("solved" if 8 in costs else "unsolvable")
        assert not found or networkx.is_path(peer, found.path)
    every = sorted(
        networkx.path_weight(peer, it, "weight") for it in networkx.all_simple_paths(peer, 0, 8)
    )
    assert [found.cost for found in sk.k_shortest(0, graph.get, 8, 5)] == every[:5]


def test_a_cost_is_an_int_only_if_every_step_is():
    assert repr(sk.dijkstra(0, lambda n: [(n + 1, 2)], 3).cost) == "6"
    assert repr(sk.dijkstra(0, lambda n: [(n + 1, 2.0)], 3).cost) == "6.0"


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"max_nodes": 50}, "nodes"),
        ({"time_limit": 0.01}, "time"),
        ({"max_memory": 9999}, "memory"),
    ],
)
def test_a_limit_is_no_claim_that_there_is_no_path(limit, reason):
    found = sk.dijkstra(0, lambda n: [(n + 1, 1)], -1, **limit)
    assert (found.status, found.reason, found.path, bool(found)) == ("limit", reason, None, False)
    assert found.lower_bound == pytest.approx(found.stats.expanded, abs=1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: sk.bfs([0], lambda s: [], 1), TypeError, "unhashable"),
        (lambda: sk.bfs(0, lambda s: [[1]], 1), TypeError, "unhashable"),
        (lambda: sk.bfs(0, lambda s: None, 1), TypeError, "None for 0"),
        (lambda: sk.dijkstra(0, lambda s: [(1, 1), 2], 1), TypeError, "state, cost"),
        (lambda: sk.dijkstra(0, lambda s: [(1, "far")], 1), TypeError, "number"),
        (lambda: sk.dijkstra(0, lambda s: [(1, math.nan)], 1), ValueError, "NaN"),
        (lambda: sk.dijkstra(0, lambda s: [(1, -1)], 1), ValueError, "negative"),
        (lambda: sk.astar(0, lambda s: [(1, 1)], lambda s: math.nan, 1), ValueError, "NaN"),
        (lambda: sk.astar(0, lambda s: [], abs, 1, weight=-1), ValueError, "weight"),
        (lambda: sk.bfs(0, lambda s: [], 1, time_limit=-1), ValueError, "time_limit"),
        (lambda: sk.bfs(0, lambda s: [], 1, max_node=1), TypeError, "max_node"),
    ],
)
def test_a_mistake_is_an_ordinary_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("search", [sk.astar, sk.greedy, sk.ida_star])
@pytest.mark.parametrize("after", range(25))
def test_an_exception_comes_out_unchanged_and_ends_the_calls(search, after):
    calls, raised = itertools.count(), LookupError("mine")

    def fuse(value):
        if next(calls) == after:
            raise raised
        return value

    class State(int):
        def __hash__(self):
            return fuse(0)

        def __eq__(self, other):
            return fuse(int(self) == int(other))

    with pytest.raises(LookupError) as caught:
        search(
            State(0), lambda n: fuse([(State(n + 1), 1)]), lambda _: fuse(0), lambda _: fuse(False)
        )
    assert caught.value is raised
    assert next(calls) == after + 1
