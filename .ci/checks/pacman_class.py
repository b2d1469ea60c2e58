"""Ranks a class of 30, some of whose agents fail: pacman_class.py PACMAN NEW_FOLDER."""

import json
import subprocess
import sys
from pathlib import Path

PACMAN, CLASS = sys.argv[1], Path(sys.argv[2]).resolve()
TECHNIQUES = ["fsm", "decision-tree", "behavior-tree", "gob", "goap", "htn"]
MOVE = '    if game.role == "ghost"'
CHILD = "import subprocess; subprocess.Popen(['sleep', '900'])"


def hand_in(name: str, language: str = "python", technique: str = "fsm", first: str = "") -> None:
    """Write a starter whose `move` function begins with a line of our own."""
    starter = [PACMAN, "starter", language, str(CLASS / name), "--technique", technique]
    subprocess.run(starter, stdout=subprocess.DEVNULL, check=True)
    if language == "python":
        file, before, first = CLASS / name / "agent.py", MOVE, f"    {first}\n"
    else:
        file, before = CLASS / name / "Agent.java", 'if (game.role.equals("ghost"))'
    file.write_text(file.read_text().replace(before, first + before, 1))


def processes_left() -> list[str]:
    """Every agent runs in its own folder, and so does whatever it starts."""
    left = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            if CLASS in link.readlink().parents:
                left.append(link.parent.name)
        except OSError:
            continue
    return left


for number in range(21):
    hand_in(f"student {number}", technique=TECHNIQUES[number % 6])
hand_in("it's $(java)", "java")
hand_in("parent", first=f"turn.number == 1 and exec({CHILD!r})")
hand_in("crashes", first="1 / (3 - turn.number)")
hand_in("hangs", first=f"{CHILD}.wait()")
hand_in("floods", first="while True: print('spam' * 999)")
hand_in("misspells", first="retrun 1")
hand_in("throws", "java", first='if (turn.number() == 2) throw new IllegalStateException("oops");')
hand_in("untyped", "java", first="int x = true;")
(CLASS / "empty").mkdir()

flags = ["--map", "classic", "--ghost", "random,chaser", "--seeds", "1", "--turns", "40"]
command = [PACMAN, "tournament", "--agents-in", str(CLASS), "--leaderboard", "--json", *flags]
rows = json.loads(subprocess.check_output(command))

assert len(rows) == 30
means = [row["mean"] for row in rows[:23]]
assert means == sorted(means, reverse=True) and means[0] > means[-1] > 0, means
reasons = {row["name"]: row["forfeit"] for row in rows[23:]}
expected = {
    "crashes": "on turn 3 against random on classic, seed 0: ",
    "empty": "no agent.py or Agent.java",
    "floods": "more than 1 MiB",
    "hangs": "no answer in 10 s",
    "misspells": "SyntaxError",
    "throws": "IllegalStateException: oops",
    "untyped": "does not compile: Agent.java:",
}
assert all(words in reasons[name] for name, words in expected.items()), reasons
assert "ZeroDivisionError" in reasons["crashes"]
assert not processes_left(), processes_left()
print("a class of 30 is ranked, with 7 forfeits and no process left")
