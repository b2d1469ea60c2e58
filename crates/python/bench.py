"""Times the package beside plain Python, networkx, SciPy, rustworkx and the `rushhour` binary.

Usage: python bench.py PATH_OF_THE_RUSHHOUR_BINARY

It reads public data from the folder that PUBLIC_DATA names. A ratio is the peer's time over ours.
"""

import heapq
import itertools
import math
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import networkx
import numpy as np
import rustworkx
import scipy.sparse
from numpy.typing import ArrayLike

import search_kit
from search_kit import rushhour
from search_kit.grid import Grid

Cell = tuple[int, int]
Steps = Callable[[Cell], list[tuple[Cell, int]]]
Sides = tuple[Callable[[], ArrayLike], Callable[[], ArrayLike]]


def heapq_astar(
    start: Cell,
    successors: Steps,
    heuristic: Callable[[Cell], int],
    is_goal: Callable[[Cell], bool],
) -> tuple[list[Cell], int]:
    """A* with lazy deletion, local names, and ties broken towards the goal as ours are."""
    push, pop, infinity = heapq.heappush, heapq.heappop, math.inf
    best, parents, heap = {start: 0}, {start: start}, [(heuristic(start), 0, 0, start)]
    known, order = best.get, 0
    while heap:
        _, negated, _, state = pop(heap)
        cost = -negated
        if cost > best[state]:
            continue
        if is_goal(state):
            path = [state]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return path[::-1], cost
        for after, step in successors(state):
            total = cost + step
            if total < known(after, infinity):
                best[after], parents[after], order = total, state, order - 1
                push(heap, (total + heuristic(after), -total, order, after))
    raise LookupError("there is no path")


def callbacks(side: int = 400) -> Sides:
    """A seeded map of costs from 1 to 9, crossed from corner to corner."""
    rng, last = random.Random(1), side - 1
    costs = [[rng.randint(1, 9) for _ in range(side)] for _ in range(side)]

    def successors(cell: Cell) -> list[tuple[Cell, int]]:
        x, y = cell
        near = (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)
        return [(it, costs[it[1]][it[0]]) for it in near if 0 <= it[0] < side and 0 <= it[1] < side]

    def heuristic(cell: Cell) -> int:
        return 2 * last - cell[0] - cell[1]

    def is_goal(cell: Cell) -> bool:
        return cell == (last, last)

    start: Cell = 0, 0
    return (
        lambda: [search_kit.astar(start, successors, heuristic, is_goal).cost or 0],
        lambda: [heapq_astar(start, successors, heuristic, is_goal)[1]],
    )


def explicit_graph(nodes: int = 200_000, edges: int = 1_000_000) -> dict[str, Sides]:
    """Every distance from one node of a seeded graph. No side's time includes making its graph."""
    rng = np.random.default_rng(1)
    pairs = rng.choice(nodes * nodes, edges, replace=False)
    sources, targets = (it.astype(np.int32) for it in np.divmod(pairs, nodes))
    costs = rng.uniform(1, 100, edges)
    matrix = scipy.sparse.csr_array((costs, (sources, targets)), shape=(nodes, nodes))
    graph: search_kit.Graph[int] = search_kit.Graph(matrix)
    peer: rustworkx.PyDiGraph[int, float] = rustworkx.PyDiGraph()
    peer.add_nodes_from(range(nodes))
    # In order of source, each node's edges lie together, as ours do.
    rows = matrix.tocoo()
    peer.add_edges_from(zip(rows.row.tolist(), rows.col.tolist(), rows.data.tolist(), strict=True))
    farthest = int(np.nan_to_num(graph.distances(0), posinf=0).argmax())

    def ours() -> list[float]:
        return [graph.distances(0)[farthest]]

    return {
        "SciPy": (
            lambda: graph.distances(0),
            lambda: scipy.sparse.csgraph.dijkstra(matrix, indices=[0])[0],
        ),
        "rustworkx": (
            ours,
            lambda: [rustworkx.dijkstra_shortest_path_lengths(peer, 0, float)[farthest]],
        ),
    }


def tile_map(data: Path) -> Sides:
    """Every 25th route of brc202d. Neither side's time includes making its map."""
    rows = (data / "search/public/movingai/brc202d.map").read_text().splitlines()[4:]
    tiles = np.array([[symbol == "." for symbol in row] for row in rows])
    lines = (data / "search/public/movingai/brc202d.map.scen").read_text().splitlines()[1::25]
    ends = [list(map(int, line.split()[4:8])) for line in lines]
    routes = [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in ends]
    grid = Grid(tiles)
    graph: networkx.Graph[Cell] = networkx.Graph()
    cells = {(y, x) for y, x in np.argwhere(tiles).tolist()}
    for (y, x), (down, right) in itertools.product(cells, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        if {(y + down, x + right), (y + down, x), (y, x + right)} <= cells:
            graph.add_edge((y, x), (y + down, x + right), weight=math.hypot(down, right))

    def octile(a: Cell, b: Cell) -> float:
        down, right = abs(a[0] - b[0]), abs(a[1] - b[1])
        return down + right - (2 - math.sqrt(2)) * min(down, right)

    return (
        lambda: [grid.path(*route).cost or 0 for route in routes],
        lambda: [networkx.astar_path_length(graph, *route, octile) for route in routes],
    )


def batch(data: Path, binary: str) -> Sides:
    """Fogleman's thousand hardest, on every core."""
    file = data / "rushhour/public/fogleman/hardest1000.txt"

    def peer() -> list[float]:
        lines = subprocess.check_output([binary, "batch", file]).splitlines()
        return [int(line.split(maxsplit=1)[0]) for line in lines]

    return lambda: [int(str(it).split(maxsplit=1)[0]) for it in rushhour.solve_all(file)], peer


def compare(name: str, sides: Sides, rounds: int) -> None:
    """The sides take turns, and the best round of each counts."""
    best, answers = [math.inf, math.inf], []
    for _, side in itertools.product(range(rounds), range(2)):
        start = time.perf_counter()
        answers.append(sides[side]())
        best[side] = min(best[side], time.perf_counter() - start)
    if not np.allclose(np.array(answers), answers[0]):
        sys.exit(f"{name}: the answers differ")
    ours, peer = (1000 * seconds for seconds in best)
    print(f"{name:10} ours {ours:8.1f} ms  peer {peer:8.1f} ms  ratio {peer / ours:.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compare("callbacks", callbacks(), 7)
    for peer_name, sides in explicit_graph().items():
        compare(peer_name, sides, 7)
    if "PUBLIC_DATA" in os.environ:
        compare("tile map", tile_map(Path(os.environ["PUBLIC_DATA"])), 2)
        compare("batch", batch(Path(os.environ["PUBLIC_DATA"]), sys.argv[1]), 15)
    else:
        print("skipped the tile map and the batch: PUBLIC_DATA is not set")
