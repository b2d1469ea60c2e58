//! Outside programs: however a game ends, nothing that they started outlives it.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{YARD, assert_says, finish, folder_of, pacman, run};

const STAYS: &str = r#"read x; echo {}; while read x; do echo '{"move": "stay"}'; done"#;

/// A game whose program has a grandchild that ignores polite signals and holds a pipe open.
struct Haunted {
    pacman: Child,
    pipe: File,
    _folder: TempDir,
}

impl Haunted {
    fn start(arguments: &str, script: &str) -> Self {
        let folder = folder_of(&[("yard", YARD)]);
        let made = Command::new("mkfifo").arg("pipe").current_dir(&folder).status();
        assert!(made.unwrap().success());
        let script = format!("exec 3>pipe; (trap '' INT TERM HUP; sleep 900 & wait) & {script}");
        let pacman =
            pacman(arguments).args([&script, "--map", "yard"]).current_dir(&folder).spawn();
        // Opening waits for the program to open its end.
        let pipe = File::open(folder.path().join("pipe")).unwrap();
        Self { pacman: pacman.unwrap(), pipe, _folder: folder }
    }

    fn signal(self, name: &str) -> Self {
        let kill = format!("kill -s {name} {}", self.pacman.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// The exit code and standard error, once every process that held the pipe has gone.
    fn end(mut self) -> (Option<i32>, String) {
        let output = self.pacman.wait_with_output().unwrap();
        let (gone, wait) = std::sync::mpsc::channel();
        std::thread::spawn(move || gone.send(self.pipe.read(&mut [0]).unwrap()));
        assert_eq!(wait.recv_timeout(Duration::from_secs(300)), Ok(0), "a process is left");
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn each_ending_has_its_message_and_leaves_no_process() {
    let patient = "play --time-limit 300 --agent-command";
    let crash = "oops\n  × the agent failed to start: the program ended";
    let chatter = "read x; echo {}; read x; echo hello; sleep 900";
    let cases = [
        (patient, STAYS, 0, ""),
        (patient, &format!("{STAYS}; sleep 900"), 0, ""),
        (patient, &format!("{STAYS}; echo saved >&2"), 0, "saved"),
        (patient, "echo oops >&2; exit 4", 2, crash),
        (patient, "no-such-program-here", 2, "(exit status: 127)"),
        (patient, chatter, 2, "print notes on standard error"),
        (patient, &format!("echo hello; {STAYS}"), 0, "hello"),
        (patient, "yes hello", 2, "more than 1 MiB on standard output"),
        ("play --time-limit 1 --agent-command", "echo hello; sleep 900", 2, "answered \"hello\""),
        ("play --time-limit none --agent-command", STAYS, 0, ""),
        (patient, "yes | tr -d '\n'", 2, "more than 1 MiB on standard output"),
        (patient, "yes >&2", 2, "more than 1 MiB on standard error"),
        ("play --time-limit 2 --agent-command", "sleep 900", 3, "no answer in 2 s"),
        ("play --agent fsm --ghost-command", "read x; echo {}", 2, "the ghost failed on turn 1"),
        ("tournament --jobs 1 --agent-command", "exit 1", 2, "against random on yard, seed 0"),
    ];
    for (arguments, script, status, message) in cases {
        let (code, errors) = Haunted::start(arguments, script).end();
        let is_as_expected = code == Some(status) && errors.contains(message);
        assert!(is_as_expected, "{script}: {code:?} {errors:.300}");
    }
}

#[test]
fn ctrl_c_exits_3_and_leaves_no_process() {
    cli_testing::heed_ctrl_c();
    for command in ["play", "tournament"] {
        let arguments = format!("{command} --time-limit 300 --agent-command");
        let (code, errors) = Haunted::start(&arguments, "sleep 900").signal("INT").end();
        assert_eq!((code, errors.trim()), (Some(3), "× interrupted"));
    }
}

#[test]
fn even_being_killed_leaves_no_process() {
    // The program reads the set-up only once it is being watched.
    let game =
        Haunted::start("play --time-limit 300 --agent-command", "read x; kill -9 $PPID; sleep 900");
    assert_eq!(game.end().0, None);
}

#[test]
fn outside_players_enter_a_tournament_beside_built_in_ones() {
    let mut command = pacman("tournament --agent fsm --map - --turns 3 --seeds 2 --json");
    let rows =
        finish(command.args(["--agent-command", STAYS, "--ghost-command", STAYS]), YARD).json();
    assert_eq!((&rows[0]["agent"], &rows[0]["ghost"]), (&"fsm".into(), &"program".into()));
    assert_eq!((&rows[1]["agent"], &rows[1]["mean"]), (&"program".into(), &1.0.into()));
}

/// Goes east, then north into a wall, and ends without a third move.
const CRASHES: &str =
    r#"read x; echo {}; for m in E N; do read x; echo "{\"move\": \"$m\"}"; done; read x"#;

#[test]
fn a_game_that_a_crash_stops_can_be_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let play = |arguments: &str| {
        let mut command = pacman(&format!("{arguments} --map - --ghost chaser --agent-command"));
        finish(command.arg(CRASHES).env("TMPDIR", folder.path()), YARD)
    };
    let printed = play("play --json");
    assert_eq!(printed.status, 2);
    assert_says(&printed.errors, "on 1 of its turns; the first was N on turn 2");
    let replayed = run("replay -", &printed.out).out;
    assert_says(&replayed, "stopped after turn 2\nfailure  the agent failed on turn 3");
    let transcript = run("replay - --transcript -", &printed.out).out;
    assert!(transcript.lines().count() == 4 && transcript.contains("\"turn\":3"), "{transcript}");
    let finished = printed.out.replace("\"stopped\"", "\"turns\"");
    run("replay -", finished).assert_fails(1, "the game is not over");

    for command in ["play", "tournament --jobs 1"] {
        let errors = play(command).errors;
        let file = errors.split_once("pacman replay ").unwrap().1.lines().next().unwrap();
        assert_eq!(fs::read_to_string(file.trim_matches('\'')).unwrap(), printed.out);
    }
}

#[test]
fn agents_that_fail_forfeit_and_the_rest_are_ranked() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["=1+1", "<b>empty", ".git"] {
        fs::create_dir_all(folder.path().join("class").join(name)).unwrap();
    }
    let rank = |format: &str| {
        let mut command = pacman(&format!(
            "tournament --agents-in class --unconfined --map - --turns 9 --seeds 2 --agent fsm,fsm {format}"
        ));
        let commands = [CRASHES, STAYS].map(|it| ["--agent-command", it]);
        finish(command.args(commands.concat()).current_dir(&folder), YARD)
    };
    let rows = rank("--json --html page.html").json();
    let column =
        |key| Value::from_iter(rows.as_array().unwrap().iter().map(|row| row[key].clone()));
    assert_eq!(column("name"), json!(["fsm", "fsm", "program (2)", "program", "<b>empty", "=1+1"]));
    assert_eq!(column("rank"), json!([1, 1, 3, null, null, null]));
    assert_eq!(rows[3]["forfeit"], "forfeited");
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains(">&lt;b&gt;empty<") && !page.contains("on turn"), "{page}");
    assert!(rank("--csv").out.ends_with("\n,'=1+1,,,,,,,,,,forfeited\n"));
    let text = rank("--gradebook marks.csv");
    assert!(text.out.ends_with("\n=1+1 forfeits\n"), "{}", text.out);
    assert_says(&text.errors, "program forfeits: on turn 3 against random on -, seed 0");
    assert_says(&text.errors, ".git is left out");
    let marks = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    assert_says(&marks, "\n'=1+1,,0,");
    assert_says(&marks, "it has no files");
}
