"""Has every matchup refereed: pacman_referee.py PACMAN REFEREE."""

import json
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from os import cpu_count
from typing import Any

PACMAN, REFEREE = sys.argv[1:]


def pacman(*arguments: str) -> str:
    return subprocess.run(
        [PACMAN, *arguments], stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def play(matchup: dict[str, str]) -> dict[str, Any]:
    flags = [f"--{key}={matchup[key]}" for key in ("agent", "ghost", "map")]
    return dict(json.loads(pacman("play", "--json", *flags)))


referee = runpy.run_path(REFEREE)["referee"]
# The referee keeps its tables for each maze, so each map must be one maze.
maze = cache(referee.__globals__["Maze"])
referee.__globals__["Maze"] = lambda rows: maze(tuple(rows))

matchups = json.loads(pacman("tournament", "--json", "--seeds=1", "--turns=0"))
assert matchups
with ThreadPoolExecutor(cpu_count()) as pool:
    for matchup, record in zip(matchups, pool.map(play, matchups), strict=True):
        try:
            referee(record)
        except ValueError as error:
            sys.exit("{agent} against {ghost} on {map}: ".format(**matchup) + str(error))

try:
    referee(record | {"score": record["score"] + 1})
except ValueError:
    print(f"the referee accepts all {len(matchups)} records, and rejects a false score")
else:
    sys.exit("the referee accepts a false score")
