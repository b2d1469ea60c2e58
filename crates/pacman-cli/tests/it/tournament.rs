//! `pacman tournament`.

use pacman_agents::AgentKind;

use crate::{YARD, folder_of, run, run_in};

#[test]
fn the_scores_are_those_of_play_on_any_number_of_threads() {
    let options = "--agent gob --ghost random --map - --turns 12 --json";
    let play = |seed| run(&format!("play {options} --seed {seed}"), YARD).json()["score"].clone();
    let scores = serde_json::Value::from_iter((3..9).map(play));
    for jobs in [1, 4] {
        let rows = run(&format!("tournament {options} --seed 3 --seeds 6 --jobs {jobs}"), YARD);
        assert_eq!(rows.json()[0]["scores"], scores);
    }
}

#[test]
fn by_default_everyone_meets_on_every_map() {
    let rows = run("tournament --turns 0 --ghost random --json", "").json();
    assert_eq!(rows.as_array().unwrap().len(), AgentKind::ALL.len() * 4);
    let rows = run("tournament --turns 1 --agent fsm --map - --json", YARD).json();
    assert_eq!((rows.as_array().unwrap().len(), &rows[0]["games"]), (5, &10.into()));
}

#[test]
fn the_table_and_the_csv_show_means_and_captures() {
    let folder = folder_of(&[("=a,b", "P..#G"), ("trap", "PG")]);
    let show = |format| {
        let options = "--agent fsm --ghost chaser --map =a,b --map trap --seeds 2 --turns 5";
        run_in(&folder, &format!("tournament {options} {format}"), "").out
    };
    let table = "\
against chaser   =a,b   trap
  fsm            3      2 (2)
  upper bound    3      2

Games in each cell: 2. Mean score, ±standard deviation, (times caught).
";
    let csv = "\
agent,ghost,map,games,mean,deviation,min,max,captures,upper_bound
fsm,chaser,\"'=a,b\",2,3.0,0.0,3,3,0,3
fsm,chaser,trap,2,2.0,0.0,2,2,2,2
";
    assert_eq!((show("").as_str(), show("--csv").as_str()), (table, csv));
}

#[test]
fn columns_line_up_under_wide_characters() {
    let folder = folder_of(&[("迷路", "P..#G")]);
    let command = "tournament --agent fsm --ghost chaser --map 迷路,open --turns 0";
    let table = run_in(&folder, command, "").out;
    let expected = "against chaser   迷路   open\n  fsm            1      1\n";
    assert!(table.starts_with(expected), "{table}");
}

#[test]
fn tournaments_and_reports_have_the_same_limits() {
    for command in ["tournament", "report --out -"] {
        run(&format!("{command} --seeds 10001"), "").assert_fails(2, "1..=10000");
        run(&format!("{command} --jobs 1025"), "").assert_fails(2, "1..=1024");
    }
}
