"""Plays the starters in a folder: pacman_starters.py PACMAN FOLDER."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

PACMAN, FOLDER = sys.argv[1], Path(sys.argv[2])
PYTHON, JAVA = "python3 agent.py", "java Agent.java"


def play(*flags: str) -> tuple[Any, str]:
    """The record of a game that `replay` accepts, and what went to standard error."""
    command = [PACMAN, "play", "--json", "--time-limit", "120", *flags]
    game = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, check=False)
    assert game.returncode == 0, game.stderr
    replay = [PACMAN, "replay", "--json", "-"]
    subprocess.run(replay, input=game.stdout, capture_output=True, text=True, check=True)
    return json.loads(game.stdout), game.stderr


def add_line(file: str, before: str, line: str) -> None:
    text = (FOLDER / file).read_text()
    assert before in text
    (FOLDER / file).write_text(text.replace(before, line + before, 1))


add_line("agent.py", '    if view.mover == "ghost"', '    print("thinking")\n')
add_line("agent.py", "from pacman_io", 'print("loading", flush=True)\n')
add_line("Agent.java", "static String state", 'static { System.out.println("loading"); }')
add_line("Agent.java", 'if (game.role.equals("ghost"))', 'System.out.println("thinking");')

for rules in ([], ["--no-cut-corners", "--power-turns", "30", "--seed", str(2**64 - 1)]):
    python, python_notes = play("--agent-command", PYTHON, "--ghost", "random", *rules)
    java, java_notes = play("--agent-command", JAVA, "--ghost", "random", *rules)
    assert python["score"] > 100, python["score"]
    states = {node["id"] for node in python["agent_design"]["nodes"]}
    assert {turn["why"] for turn in python["turns"]} <= states
    assert java | {"agent": "agent"} == python, "the two starters differ"
    assert python_notes == java_notes == "loading\n" + "thinking\n" * len(python["turns"])
    print(f"both starters score {python['score']}", *rules)

chased, _ = play("--agent", "fsm", "--ghost", "chaser", "--turns", "100")
for ghost in (PYTHON, JAVA):
    record, _ = play("--agent", "fsm", "--ghost-command", ghost, "--turns", "100")
    moves = [[turn["ghost"] for turn in game["turns"]] for game in (record, chased)]
    assert moves[0] == moves[1], f"{ghost} does not chase"
    assert [node["id"] for node in record["ghost_design"]["nodes"]] == ["hunt"]
    print(f"{ghost} plays the ghost as `chaser` does")

transcript = [PACMAN, "replay", "-", "--transcript", "game.jsonl"]
subprocess.run(
    transcript, cwd=FOLDER, input=json.dumps(python).encode(), stdout=subprocess.DEVNULL, check=True
)
for agent in (PYTHON, JAVA):
    again = subprocess.run(
        [*agent.split(), "game.jsonl"], cwd=FOLDER, capture_output=True, check=True
    )
    answers = [json.loads(line)["move"].lower() for line in again.stdout.splitlines()[2:]]
    assert answers == [turn["pacman"].lower() for turn in python["turns"]]
    print(f"{agent} plays a transcript as it played the game")

paths: list[list[str]] = []
for technique in ("fsm", "decision-tree", "behavior-tree", "gob", "goap", "htn"):
    starter = [PACMAN, "starter", "python", technique, "--technique", technique]
    subprocess.run(starter, cwd=FOLDER, stdout=subprocess.DEVNULL, check=True)
    record, _ = play("--agent-command", f"python3 {technique}/agent.py", "--turns", "200")
    nodes = {node["id"]: node.get("description") for node in record["agent_design"]["nodes"]}
    named = {name for turn in record["turns"] for name in turn["why"].split(": ")[0].split(" > ")}
    assert named <= set(nodes) and all(nodes.values()), (named, nodes)
    assert record["score"] > 100, record["score"]
    path = [turn["pacman"] for turn in record["turns"]]
    for other in paths:
        assert sum(own == theirs for own, theirs in zip(path, other)) < 100, (
            f"{technique} is a twin"
        )
    paths.append(path)
    print(f"the {technique} starter scores {record['score']}")

(FOLDER / "htn/agent.py").write_text('from pacman_io import run\nrun(lambda view: "NE")\n')
record, _ = play("--agent-command", "python3 htn/agent.py", "--map", "open", "--turns", "1")
assert record["turns"][0]["pacman"] == "NE"
