"""Gives each call of a grid more and more address space, until it has enough."""

import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from search_kit.grid import Grid

BALLAST: list[bytes] = []


def with_room(room: int, call: Callable[[], object]) -> object:
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + room, limits[1]))
    try:
        return call()
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def fill_the_heap() -> None:
    """Takes what the imports have freed, which could be room enough for a small search."""
    with suppress(MemoryError):
        while True:
            BALLAST.append(bytes(16 << 10))


def sweep(call: Callable[[], object]) -> None:
    with_room(0, fill_the_heap)
    room = 0
    while True:
        try:
            answer = with_room(room, call)
            break
        except MemoryError:
            room += (64 << 10) + room // 4
    assert room > 0, "nothing was refused"
    assert np.all(answer == call())


if __name__ == "__main__":
    # One corridor winds through the whole map.
    tiles = np.ones((701, 700), np.uint8)
    tiles[1::4, :-1] = tiles[3::4, 1:] = 0
    grid = Grid(tiles)
    ends = (0, 0), (700, 0)
    goals = [(0, 0)] * 200_000
    calls: dict[str, Callable[[], object]] = {
        "new": lambda: Grid(tiles, moves="four").path((0, 0), (0, 9)).cost,
        "path": lambda: grid.path(*ends).path,
        "any-angle": lambda: grid.path(*ends, method="any-angle").path,
        "distances": lambda: grid.distances(goals),
        "svg": lambda: grid.svg(*ends, method="astar"),
    }
    sweep(calls[sys.argv[1]])
