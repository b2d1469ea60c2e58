"""One agent serves the notebook and the command, because their two views are the same."""

import json
import runpy
import sys

import pytest

from search_kit import pacman

YARD = "P.o.\n.#..\n..G."

# It wanders, and gives as its reason all that it can see along a random line of play.
WANDERER = """
import random, zlib

def move(view):
    chance = random.Random(view.turn + 100 * view.seed)
    step = chance.choice([*view.exits()])
    seen = []
    for _ in range(30):
        names = "mover turn pacman ghost pill power score end seed known_ghost".split()
        seen += [getattr(view, name) for name in names]
        seen += [view.exits(), sorted(view.visited), sorted(view.floor), sorted(view.rules.items())]
        seen += [float(view.distance(view.pacman, view.ghost))]
        view = view.after(chance.choice("N NE E SE S SW W NW stay".split()))
    return step, str(zlib.crc32(repr(seen).encode()))
"""


@pytest.mark.parametrize(
    "technique", ["fsm", "decision-tree", "behavior-tree", "gob", "goap", "htn"]
)
def test_a_starter_plays_the_same_game_both_ways(technique, tmp_path, monkeypatch, command):
    command("pacman", "starter", "python", tmp_path, "--technique", technique)
    agent = f"{sys.executable} {tmp_path / 'agent.py'}"
    there = json.loads(
        command("pacman", "play", "--turns", "60", "--json", "--agent-command", agent)
    )
    monkeypatch.syspath_prepend(tmp_path)
    here = json.loads(
        str(pacman.play(runpy.run_path(str(tmp_path / "agent.py"))["move"], turns=60))
    )
    assert (here["turns"], here["agent_design"]) == (there["turns"], there["agent_design"])


@pytest.mark.parametrize("seed", range(8))
def test_both_views_look_ahead_alike(seed, tmp_path, command):
    command("pacman", "starter", "python", tmp_path)
    (tmp_path / "wanderer.py").write_text(WANDERER)
    (tmp_path / "yard").write_text(YARD)
    agent = f"{sys.executable} {tmp_path / 'pacman_io.py'} {tmp_path / 'wanderer.py'}"
    flags = ["--map", tmp_path / "yard", "--turns", "25", "--power-turns", "6", "--seed", str(seed)]
    flags += ["--no-cut-corners"] * (seed % 2) + ["--spare-on-start"] * (seed > 3)
    players = ["--agent-command", agent, "--ghost-command", agent]
    there = pacman.Record(command("pacman", "play", "--json", *flags, *players))
    move = runpy.run_path(str(tmp_path / "wanderer.py"))["move"]
    rules = {
        "turns": 25,
        "power_turns": 6,
        "cut_corners": seed % 2 == 0,
        "spare_on_start": seed > 3,
    }
    assert pacman.play(move, move, YARD, seed=seed, **rules).turns == there.turns
