import networkx
import numpy as np
import pytest

from search_kit.grid import Crowd, Grid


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


@pytest.mark.parametrize("seed", range(10))
def test_an_edited_grid_is_as_a_new_one(seed):
    rng = np.random.default_rng(seed)
    tiles = rng.integers(1, 4, (40, 50))
    grid = Grid(tiles)
    for cells in (3, 4), (-5, 7), np.s_[5:30, 20], np.s_[10:20, 30:33], tiles > 9, np.s_[9, 9:]:
        tiles[cells] = grid[cells] = rng.integers(0, 3)
        assert (grid[:] == tiles).all() and grid == Grid(tiles)
        for size in 1, 2:
            cost = Grid(tiles).path((0, 0), (38, 48), size=size).cost
            field = grid.field([(38, 48)], size=size)
            assert field.distances[0, 0] == pytest.approx(cost)
            assert field.distances[field.next((0, 0))] < cost and field.next((38, 48)) is None
            near = grid.path((0, 0), (38, 48), size=size, method="approximate").cost
            assert cost - 1e-6 <= near < 1.3 * cost


def test_a_wrong_edit_changes_nothing():
    grid = Grid(np.ones((2, 3)))
    for cells, cost in ((0, 0), 256), ((2, 0), 0), (0, [0, 0]), (0, [0, 0, 0.5]):
        with pytest.raises((ValueError, IndexError)):
            grid[cells] = cost
    with pytest.raises(ValueError, match="read-only"):
        grid[0][1] = 0
    assert grid == Grid(np.ones((2, 3)))


def test_a_masked_cell_is_a_wall_and_a_wide_unit_needs_a_wide_gap():
    tiles = np.ma.masked_invalid([[1, 1, np.nan, 1, 1], [1, 1, 1, 1, 1]])
    assert (0, 2) not in Grid(tiles).path((0, 0), (0, 3)).path
    assert Grid(tiles).path((0, 0), (0, 3), size=2).status == "unsolvable"


def test_units_pass_each_other_by_a_plan_and_by_ticks():
    grid = Grid([[1, 1, 1, 1, 1], [0, 0, 1, 0, 0]])
    units = [((0, 0), (0, 4)), ((0, 4), (0, 0))]
    plan = grid.plan(units, time_limit=0.05)
    assert [(path[0], path[-1]) for path in plan.paths] == units
    assert plan.lower_bound == 8 < plan.cost and any((1, 2) in path for path in plan.paths)
    crowd = Crowd(grid)
    ada, bob = (crowd.add(*unit) for unit in units)
    for _ in range(30):
        crowd.tick()
    assert crowd.places == {ada: (0, 4), bob: (0, 0)} and crowd.arrived == [ada, bob]
    with pytest.raises(ValueError, match=r"\(0, 4\) belongs"):
        crowd.add((0, 4))
    crowd.remove(ada)
    with pytest.raises(KeyError):
        crowd.set_goal(ada, None)
    grid[1, 2] = 0
    assert grid.plan(units).status == "unsolvable"
