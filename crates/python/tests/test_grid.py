import networkx
import numpy as np
import pytest

from search_kit.grid import Grid


@pytest.mark.parametrize("seed", range(20))
def test_paths_and_distances_agree_with_networkx(seed):
    tiles = np.random.default_rng(seed).integers(0, 4, (11, 7)).T  # It is not contiguous.
    tiles[0, 0] = tiles[6, 10] = 1
    peer = networkx.grid_2d_graph(*tiles.shape)
    peer.remove_nodes_from(map(tuple, np.argwhere(tiles == 0)))
    costs = networkx.shortest_path_length(
        peer, (0, 0), weight=lambda a, b, _: (tiles[a] + tiles[b]) / 2
    )
    grid = Grid(tiles, moves="four")
    assert grid.distances([(0, 0)]).tolist() == [
        [costs.get((y, x), np.inf) for x in range(11)] for y in range(7)
    ]
    found = grid.path(np.array([0, 0]), [6, 10])
    assert found.cost == costs.get((6, 10))
    assert not found or networkx.is_path(peer, found.path)


def test_a_large_map_takes_limits_and_any_angle_gives_corners():
    tiles = np.ones((1100, 1100), bool)
    assert Grid(tiles).path((0, 0), (9, 1099), method="any-angle").path == [(0, 0), (9, 1099)]
    assert Grid(tiles).path((0, 0), (9, 1099), method="astar", max_nodes=3).reason == "nodes"


@pytest.mark.parametrize(
    "tiles",
    [
        [1, 1],
        np.ones((2, 2, 3)),
        np.ones((0, 3)),
        1,
        [[1], [1, 1]],
        [[256]],
        [[-1]],
        [[0.5]],
        [[np.nan]],
        np.ones((1, 9000)),
    ],
)
def test_a_wrong_array_is_a_value_error(tiles):
    with pytest.raises(ValueError):
        Grid(tiles)


def test_a_wrong_cell_is_named_by_row_and_column():
    grid = Grid([[1, 1, 0]])
    with pytest.raises(ValueError, match=r"\(0, 2\) is a wall"):
        grid.path((0, 0), (0, 2))
    with pytest.raises(IndexError, match=r"\(2, 0\)"):
        grid.path((0, 0), (2, 0))
    with pytest.raises(TypeError):
        Grid([["#"]])
