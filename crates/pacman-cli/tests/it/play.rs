//! `pacman play`, maps, and `pacman starter`.

use std::fs;

use pacman_agents::AgentKind;
use serde_json::json;

use crate::{YARD, finish, pacman, run};

const PLAY: &str = "play --agent fsm --map - --turns 40 --json";

#[test]
fn the_path_and_the_score_are_shown() {
    let shown = run("play --agent decision-tree --map - --turns 3", "P..o#G").out;
    let expected = "\
################
##S → → P ##G ##
################
S start, → how he first left a square, P Pac-Man, G ghost, X capture, o pill

game     decision-tree against chaser, seed 0
score    4 (upper bound 4)
squares  4 of 5
pill     taken on turn 3, ghost not eaten
end      still free after turn 3
why      explore 3
";
    assert_eq!(shown, expected);
}

#[test]
fn the_defaults_are_the_planner_against_the_chaser_on_classic() {
    let explicit = run("play --turns 5 --json --agent planner --ghost chaser --map classic", "");
    assert_eq!(run("play --turns 5 --json", "").json(), explicit.json());
}

#[test]
fn every_flag_reaches_the_record() {
    let flags = "--ghost RANDOM --seed 7 --know-ghost --power-turns 3 --square-points 2 \
                 --ghost-points 50 --no-cut-corners";
    let record = run(&format!("{PLAY} {flags}"), YARD).json();
    let rules = json!({"turns": 40, "power_turns": 3, "square_points": 2, "ghost_points": 50, "cut_corners": false});
    let shown = ["agent", "ghost", "seed", "know_ghost", "rules"].map(|key| record[key].clone());
    assert_eq!(shown, [json!("fsm"), json!("random"), json!(7), json!(true), rules]);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let utf16 = format!("\u{feff}{YARD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings = [
        YARD.replace('\n', "\r\n"),
        format!("\u{feff}{YARD}"),
        YARD.replace('\n', "  \n"),
        format!("\n \n{YARD}\n\n"),
        YARD.trim_end().to_owned(),
        YARD.replace('#', "%").replace(' ', "."),
        "P.....\n.##...\n.##.o.\n.....G".to_owned(),
    ];
    let clean = run(PLAY, YARD).json();
    for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(run(PLAY, &bytes).json(), clean, "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_bad_map_exits_2_and_points_at_the_spot() {
    let cases = [
        (YARD.replace("# ##   #", "# ##  #"), "<stdin>:3:8: this row is 7 wide; expected 8"),
        (YARD.replace('o', "x"), "<stdin>:4:6: unknown character 'x'"),
        (YARD.replace('o', "G"), "<stdin>:5:7: a second ghost"),
        (YARD.replace('P', " "), "<stdin>:1:1: the map has no Pac-Man"),
        (YARD.replace('G', " "), "<stdin>:1:1: the map has no ghost"),
        (
            format!("PG{}", ".".repeat(63)),
            "the map is 65x1 inside its outer wall; expected at most 64x64",
        ),
        (".".repeat(5 << 20), "over the limit of 4 MiB"),
        (String::new(), "the map is empty"),
    ];
    for (map, message) in cases {
        run(PLAY, map).assert_fails(2, message);
    }
    run("play --map clasic", "").assert_fails(2, "the built-in maps are open, classic");
}

#[test]
fn every_agent_plays_a_walled_off_ghost_and_a_map_of_the_largest_width() {
    let map = format!("P{}#G\n{}##\n", ".".repeat(61), ".".repeat(62));
    for agent in AgentKind::ALL {
        let record = run(&format!("play --agent {agent} --map - --turns 200 --json"), &map).json();
        assert_eq!((&record["score"], &record["end"]), (&json!(124), &json!("turns")), "{agent}");
    }
}

#[test]
fn bad_flags_exit_2() {
    run("play --agent best", "").assert_fails(2, "possible values: decision-tree, fsm");
    run("play --turns 65536", "").assert_fails(2, "0..=65535");
    run("play --time-limit 0", "").assert_fails(2, "a number of seconds above 0");
    run("play --agent fsm --agent-command x", "").assert_fails(2, "cannot be used with");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for command in [PLAY, "tournament --agent fsm --map - --turns 9 --csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = finish(pacman(command).stdout(writer), YARD);
        assert_eq!((run.status, run.errors.as_str()), (0, ""));
    }
}

#[test]
fn a_starter_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    for (language, file) in [("python", "agent.py"), ("java", "Agent.java")] {
        let write =
            || finish(pacman("starter").args([language, "my bot"]).current_dir(&folder), "");
        assert!(write().out.contains("pacman play --agent-command"));
        let path = folder.path().join("my bot").join(file);
        assert!(fs::read_to_string(&path).unwrap().contains(" move("));
        fs::write(&path, "my work").unwrap();
        write().assert_fails(2, "is already there");
        assert_eq!(fs::read_to_string(&path).unwrap(), "my work");
    }
}

#[test]
fn a_map_for_another_game_is_refused_unless_it_is_fitted() {
    let ghosts = "%%%%%%%%%\n%P..%..G%\n%.%...%.%\n%o..%..G%\n%%%%%%%%%\n";
    let no_ghost = "%%%%%%\n%P.%.%\n%....%\n%%%%%%\n";
    let cases = [
        (ghosts, "#P  #  G#", "left out the ghost at (7, 3)"),
        (&ghosts.replace('G', "1"), "#P  #  G#", "left out the ghost at (7, 3)"),
        (no_ghost, "#P #G#", "put a ghost at (4, 1)"),
    ];
    for (map, row, note) in cases {
        run("play --map -", map).assert_fails(2, "--fit adapts the map");
        let fitted = run("play --map - --fit --turns 1 --json", map);
        assert_eq!(fitted.json()["map"][1], row);
        assert!(fitted.errors.contains(note), "{}", fitted.errors);
    }
    let long_wall = run("play --map - --turns 1 --json", "%%%%%%%\n%P.o..%\n%.%%.G%\n%%%%%%%%\n");
    assert_eq!((&long_wall.json()["map"][3], &*long_wall.errors), (&"#######".into(), ""));
}

#[test]
fn the_shield_can_be_turned_off_where_there_is_one() {
    let record = run("play --map - --agent gob --no-shield --turns 3 --json", YARD).json();
    assert_eq!(record["agent"], "gob (no shield)");
    run("play --no-shield", "").assert_fails(2, "this agent has no shield");
}
