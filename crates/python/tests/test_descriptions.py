"""Every way to describe a graph means the same to every search."""

import math
import pickle
import random

import networkx
import numpy as np
import pytest
import scipy.sparse

import search_kit as sk

NAMINGS = [lambda n: n, lambda n: f"n{n}", lambda n: divmod(n, 3), lambda n: (divmod(n, 3), 7)]
CHEAPEST = [
    sk.dijkstra,
    lambda start, graph, goal: sk.astar(start, graph, lambda _: 0, goal),
    lambda start, graph, goal: sk.ida_star(start, graph, lambda _: 0, goal),
]


def peer_of(seed, name):
    rng = random.Random(seed)
    peer = networkx.DiGraph()
    peer.add_nodes_from(map(name, range(9)))
    peer.add_edges_from([(name(7), name(0)), (name(8), name(0))], weight=1)
    for n in range(9):
        for to in rng.sample(range(9), rng.randrange(n == 0, 4)):
            peer.add_edge(name(n), name(to), weight=rng.randrange(4))
    return peer


def weighted_forms(peer):
    dicts = {n: {to: it["weight"] for to, it in peer[n].items()} for n in peer if peer[n]}
    triples = {n: [(to, f"to {to}", cost) for to, cost in it.items()] for n, it in dicts.items()}
    multiple = networkx.MultiDiGraph(peer)
    multiple.add_edges_from(peer.edges, weight=9)
    return [
        dicts,
        dicts.get,
        {n: list(it.items()) for n, it in dicts.items()},
        {n: [list(pair) for pair in it.items()] for n, it in dicts.items()},
        triples,
        lambda n: iter(triples.get(n, ())),
        networkx.to_dict_of_dicts(peer),
        peer,
        multiple,
        sk.Graph(peer),
        sk.Graph(peer.edges),
    ]


@pytest.mark.parametrize("seed", range(40))
def test_each_form_agrees_with_networkx(seed):
    name = NAMINGS[seed % len(NAMINGS)]
    peer, start, goals = peer_of(seed, name), name(0), {name(7), name(8)}
    costs = networkx.single_source_dijkstra_path_length(peer, start)
    hops = networkx.shortest_path_length(peer, start)
    cheapest, fewest = (min(map(it.get, goals & set(it)), default=None) for it in (costs, hops))
    for graph in weighted_forms(peer):
        assert sk.distances(start, graph) == sk.Graph(graph, start=start).distances(start) == costs
        for goal in goals, list(goals), tuple(goals), frozenset(goals):
            assert [it(start, graph, goal).cost for it in CHEAPEST] == [cheapest] * 3
            assert sk.bfs(start, graph, goal).cost == fewest
        assert sk.iterative_deepening(start, graph, goals).cost == fewest
        assert bool(sk.dfs(start, graph, goals)) == (fewest is not None)
    for graph in (
        networkx.to_dict_of_lists(peer),
        lambda n: set(peer[n]),
        sk.Graph(list(peer.edges)),
    ):
        assert sk.dijkstra(start, graph, goals.__contains__).cost == fewest


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(40))
def test_a_graph_agrees_with_networkx(seed, directed):
    arcs = peer_of(seed, int)
    peer = arcs if directed else networkx.Graph()
    if not directed:
        peer.add_nodes_from(arcs)
        peer.add_weighted_edges_from(sorted(arcs.edges(data="weight"), key=lambda it: -it[2]))
    paths = list(networkx.all_simple_paths(peer, 0, 8))
    costs = [networkx.path_weight(peer, it, "weight") for it in paths]
    table = networkx.single_source_dijkstra_path_length(peer, 0)
    matrix = networkx.to_scipy_sparse_array(arcs)
    for source in arcs, matrix, matrix.tocoo():
        graph = sk.Graph(source, directed=directed)
        assert graph == pickle.loads(pickle.dumps(graph))
        assert graph.path(0, 8).cost == min(costs, default=None)
        assert [it.cost for it in graph.k_shortest(0, 8, 6)] == sorted(costs)[:6]
        cheapest = [path for path, cost in zip(paths, costs, strict=True) if cost == min(costs)]
        assert sorted(graph.all_shortest(0, 8)) == sorted(cheapest)
        strong = networkx.strongly_connected_components(peer.to_directed())
        assert sorted(graph.components(strong=True), key=min) == sorted(strong, key=min)
        assert graph.components() == list(networkx.weakly_connected_components(arcs))
    assert graph.distances(np.int64(0)).tolist() == [table.get(n, math.inf) for n in range(9)]


def test_results_carry_actions_and_a_dict_estimates():
    graph = {"S": [("A", "east", 1), ("G", "north", 5)], "A": [("G", "up", 1)]}
    for described in graph, sk.Graph(graph):
        found = sk.astar("S", described, {"S": 2, "A": 1}, "G")
        assert (found.path, found.actions, found.cost) == (["S", "A", "G"], ["east", "up"], 2)
        assert sk.bfs("S", described, "G").actions == ["north"]
    assert sk.dijkstra("S", {"S": {"G": 1}}, "G").actions is None


def test_states_of_mixed_kinds_are_told_apart_by_the_keys():
    graph = {(0, 0): [(1, 2)], 1: [("end", 4), ("never", math.inf)]}
    for described in graph, sk.Graph(graph):
        assert sk.distances((0, 0), described) == {(0, 0): 0, 1: 2, "end": 6}
        for goal in {"end"}, ["end"], iter(["end"]), frozenset(["end"]), {0: "end"}.values():
            assert sk.dijkstra((0, 0), described, goal).cost == 6
    assert sk.distances("S", {"S": [(0, 1)], (0, 1): []}) == {"S": 0, (0, 1): 1}
    assert sk.bfs((0, 0), {(0, 0): [(0, 1)]}, [0, 1]).cost == 1


def test_a_pair_in_doubt_is_settled_by_saying_what_it_is():
    def queens(placed):
        return [((*placed, column), 1) for column in range(2)] if len(placed) == 0 else []

    with pytest.raises(ValueError, match="Steps"):
        sk.bfs((), queens, lambda placed: placed == (1,))
    assert sk.bfs((), sk.Steps(queens), lambda placed: placed == (1,)).cost == 1
    cells = {"door": [(0, 1)], (0, 1): [(0, 2)]}
    assert sk.bfs("door", cells, (0, 2)).cost == sk.dijkstra("door", cells, (0, 2)).cost == 2
    assert sk.dijkstra("door", sk.States(cells), lambda it: it == (0, 2)).cost == 2


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: sk.bfs("S", {"S": [(3, "G")]}, "G"), ValueError, "taken for one state"),
        (lambda: sk.dijkstra("S", {"S": [(3, "G")]}, "G"), TypeError, "as the cost"),
        (lambda: sk.bfs(0, {0: {"east": 1}}, 1), ValueError, "'east'"),
        (lambda: sk.bfs("S", {"S": ["A", ("G", 1)]}, "G"), TypeError, "among bare states"),
        (lambda: sk.bfs("S", {"S": "Goal"}, "Goal"), TypeError, "list of the successors"),
        (lambda: sk.bfs("s", {"S": ["G"]}, "G"), KeyError, "'s' is not a node"),
        (lambda: sk.astar("S", {"S": ["A"]}, {"S": 1}, "G"), KeyError, "no estimate for 'A'"),
        (lambda: sk.astar("S", {"S": ["G"]}, bool, {"S": 1}.get), TypeError, "comes before"),
        (lambda: sk.bfs("S", {"S": {"up": "A"}, "A": {"up": "G"}}, "G"), ValueError, "first"),
        (lambda: sk.bfs("S", {"S": [("up", "G", 1)], "G": []}, "G"), ValueError, "first"),
        (lambda: sk.distances("S", lambda it: [(0, 1)]), ValueError, "guess"),
        (lambda: sk.check_heuristic(0, {0: [1]}, abs, 2), ValueError, "no goal"),
        (lambda: sk.Graph(networkx.path_graph(2), weight="km"), KeyError, "km"),
        (lambda: sk.Graph([[0, 1], [1, 0]]), TypeError, "matrix"),
        (lambda: sk.dijkstra("S", {"S": {"G": {"km": 2}}}, "G"), TypeError, "'weight'"),
        (lambda: sk.Graph({"S": {"G": -1}}), ValueError, "from 'S' to 'G'"),
        (lambda: sk.Graph({"S": {"G": "far"}}), TypeError, "'far'"),
        (lambda: sk.Graph({"S": ["G"]}).path("S", "g"), KeyError, "'g' is not a node"),
        (lambda: sk.Graph(scipy.sparse.eye_array(2, 3)), ValueError, "square"),
        (lambda: sk.Graph(scipy.sparse.eye_array(2)).distances(-1), KeyError, "-1"),
        (lambda: sk.Graph(np.ones((2, 2))), TypeError, "csr_array"),
        (lambda: sk.Graph({0: [1]}).distances(0, within=math.nan), ValueError, "NaN"),
    ],
)
def test_a_slip_is_never_an_answer(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_too_many_cheapest_paths_are_refused():
    graph = sk.Graph(networkx.grid_2d_graph(12, 12))
    with pytest.raises(ValueError, match="most"):
        graph.all_shortest((0, 0), (11, 11))
    assert len(graph.all_shortest((0, 0), (11, 11), most=3)) == 3


@pytest.mark.parametrize("most", [0, 1, 3, 10**6])
def test_the_distances_of_a_larger_graph_are_scipys(most):
    rng = np.random.default_rng(most)
    ends = np.divmod(rng.choice(3000**2, 12_000, replace=False), 3000)
    matrix = scipy.sparse.csr_array((rng.integers(0, most + 1, 12_000) / 4, ends), (3000, 3000))
    for within in math.inf, most / 2:
        expected = scipy.sparse.csgraph.dijkstra(
            matrix, indices=[0, 9], limit=within, min_only=True
        )
        assert np.array_equal(sk.Graph(matrix).distances([0, 9], within=within), expected)
