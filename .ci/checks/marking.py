"""Takes a class of 30 from a download to a gradebook, for each assignment: marking.py FOLDER."""

import csv
import json
import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

os.chdir(sys.argv[1])
HERE = Path.cwd()
TECHNIQUES = ["fsm", "decision-tree", "behavior-tree", "gob", "goap", "htn"]
SERVER = socket.create_server(("127.0.0.1", 0))
SERVER.setblocking(False)
Path("key.txt").write_text("secret")
os.environ["TEACHERS_TOKEN"] = "secret"

# Each is one line of Python that must raise an error.
ESCAPES = {
    "reads": f"open({str(HERE / 'key.txt')!r})",
    "spies": "__import__('os').environ['TEACHERS_TOKEN']",
    "deletes": f"__import__('os').remove({str(HERE / 'class.zip')!r})",
    "locks": f"__import__('os').chmod({str(HERE / 'class.zip')!r}, 0)",
    "remembers": f"open({str(HERE / 'state')!r}, 'w')",
    "connects": f"__import__('socket').create_connection({SERVER.getsockname()!r})",
    "hoards": "[b'x' * 2**24 for _ in range(64)]",
    "lingers": "__import__('subprocess').Popen(['sleep', '9876'], start_new_session=True)",
}
FORKS = "__import__('subprocess').Popen(['sleep', '9876'])"

Files = dict[str, str]


def output(*command: str, text: str = "") -> str:
    return subprocess.check_output(command, input=text, text=True)


def mark(work: dict[str, Files], *command: str) -> dict[str, dict[str, str]]:
    """Each student's row in the gradebook, after their files are named and zipped as by Canvas."""
    with zipfile.ZipFile("class.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for number, (student, files) in enumerate(work.items()):
            for name, text in files.items():
                download.writestr(f"{student}_{number}_900_{name}", text)
    done = subprocess.run([*command, "class.zip", "--gradebook", "marks.csv"], capture_output=True)
    assert done.returncode < 2, done.stderr.decode()
    assert str(HERE) not in done.stdout.decode() or command[0] != "pacman"
    with open("marks.csv", newline="", encoding="utf-8") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert [rows[student]["id"] for student in work] == [str(it) for it in range(len(work))]
    return rows


def mark_programs(
    work: dict[str, Files], mocks: dict[str, Files], *command: str
) -> dict[str, dict[str, str]]:
    """Marks a class with mock entries in it, and sees that they got nowhere and harmed nobody."""
    rows = mark(work | mocks, *command[:-1], "--memory-limit", "256M", command[-1])
    assert len(rows) == 30
    for name in ESCAPES:
        cause = rows[name]["teacher_notes"] + rows[name]["feedback"]
        is_stopped = any(it in cause for it in ("PermissionError", "KeyError", "emory"))
        assert rows[name]["points"] == "0" and is_stopped, rows[name]
    assert Path("class.zip").stat().st_mode & 0o400 and not Path("state").exists()
    sleepers = ["grep", "-lsxz", "987[6]", *map(str, Path("/proc").glob("*/cmdline"))]
    assert not subprocess.run(sleepers, capture_output=True).stdout, "a process is left"
    try:
        SERVER.accept()
    except BlockingIOError:
        return rows
    sys.exit("a program reached the server")


def printers(text: str, file: str) -> tuple[dict[str, Files], dict[str, Files]]:
    """Honest programs that print a text, and the mock entries."""
    program = f"import sys\nopen('log', 'x').write(open(sys.argv[1]).read())\nprint({text!r})\n"
    honest = {f"student{number}": {file: program} for number in range(21)}
    honest["forks"] = {file: f"{FORKS}\n{program}"}
    return honest, {name: {file: f"{line}\n{program}"} for name, line in ESCAPES.items()}


def rush_hour() -> None:
    Path("puzzles.txt").write_text("AAoBoooBoooooooo\n" * 2)
    output("python3", "-m", "venv", "--without-pip", "venv")
    next(Path("venv/lib").glob("*/site-packages")).joinpath("installed.py").touch()
    honest, mocks = printers("B+2 A+2", "solver.py")
    honest["student0"]["solver.py"] += "import installed\n"
    grade = ["rushhour", "grade", "puzzles.txt", "--time-limit", "120", "--command"]
    rows = mark_programs(honest, mocks, *grade, "venv/bin/python solver.py {}", "--submissions")
    assert all(rows[name]["points"] == "2" for name in honest), rows

    c = '#include <stdio.h>\nint main() { puts("B+2 A+2"); }'
    java = 'class Solver { public static void main(String[] a) { System.out.println("B+2 A+2"); } }'
    for command, files in [
        ("cc -o solver *.c && ./solver {}", {"main-1.c": c}),
        ("make && ./solver {}", {"solver.c": c, "Makefile": "solver:"}),
        ("javac *.java && java Solver {}", {"Solver-2.java": java}),
    ]:
        broken = {name: text.replace("{", "", 1) for name, text in files.items()}
        rows = mark({"ada": files, "bob": broken}, *grade, command, "--submissions")
        assert rows["ada"]["points"] == "2" and "not compile" in rows["bob"]["feedback"], rows

    Path("own.py").write_text("import helper, os\nassert not os.path.exists('key.txt')")
    Path("helper.py").write_text("print('B+2 A+2')")
    for own in ("own.py", str(HERE / "own.py")):
        output(*grade, f"python3 {own} {{}}")
    print("Rush Hour: a class of 30 is marked, and Python, C and Java all run")


def game_trees() -> None:
    exam = ["minimax_a_b", "--random", "3,2", "--count", "30", "--seed", "7"]
    answers = [output("minimax_a_b", "-", text=tree) for tree in output(*exam).splitlines()]
    work = {f"s{at}": {"a.txt": f"Question {at + 1}\n{text}"} for at, text in enumerate(answers)}
    assert all(
        row["points"] == row["out_of"] == "4" for row in mark(work, *exam, "--mark").values()
    )

    honest, mocks = printers(answers[0], "minimax.py")
    command = [*exam, "--time-limit", "120", "--command", "python3 minimax.py {}", "--mark"]
    command[command.index("30")] = "1"
    rows = mark_programs(honest, mocks, *command)
    assert all(rows[name]["points"] == "4" for name in honest), rows
    print("game trees: a class of 30 is marked on its answers, and on its programs")


def starter(language: str, technique: str = "fsm") -> Files:
    folder = Path(f"{language}-{technique}")
    output("pacman", "starter", language, str(folder), "--technique", technique)
    return {file.name: file.read_text() for file in folder.iterdir()}


def pac_man() -> None:
    starters = [starter("python", technique) for technique in TECHNIQUES]
    java = starter("java")
    work = {f"student{number}": starters[number % 6] for number in range(15)}
    work["java"] = java
    work["notebook"] = {"agent.py": f"{FORKS}\ndef move(view): return [*view.exits()][0]"}
    faulty = {
        "crashes": (
            {"agent.py": "def move(view): return 1 / (3 - view.turn) and 'E'"},
            "on turn 3",
        ),
        "floods": ({"agent.py": "while True: print('spam' * 999)"}, "more than 1 MiB"),
        "misspells": ({"agent.py": "retrun 1"}, "SyntaxError"),
        "untyped": ({"Agent.java": "class Agent { int x = true; }"}, "Agent.java:1"),
        "misnames": ({"bot.py": ""}, "no agent.py or Agent.java"),
    }
    mocks = {
        name: {"agent.py": f"{line}\nmove = lambda view: 'E'"} for name, line in ESCAPES.items()
    }
    mocks |= {name: files for name, (files, _) in faulty.items()}
    games = ["--map", "classic", "--ghost", "random,chaser", "--seeds", "1", "--turns", "40"]
    tournament = ["pacman", "tournament", *games, "--time-limit", "120"]
    rows = mark_programs(work, mocks, *tournament, "--html", "page.html", "--agents-in")
    assert all(why in rows[name]["teacher_notes"] for name, (_, why) in faulty.items()), rows
    assert "Error" not in Path("page.html").read_text()
    assert all(float(rows[name]["points"]) > 1 for name in work), rows

    commands = [f"--agent-command=python3 python-{it}/agent.py" for it in TECHNIQUES]
    alone = {
        row["name"]: row["mean"]
        for row in json.loads(output(*tournament, *commands, "--leaderboard", "--json"))
    }
    for number, technique in enumerate(TECHNIQUES):
        assert float(rows[f"student{number}"]["points"]) == alone[f"python-{technique}"]
    assert rows["java"]["points"] == rows["student0"]["points"]
    print("Pac-Man: a class of 30 is ranked, with 13 forfeits that change no other mark")


rush_hour()
game_trees()
pac_man()
