use std::fs;

use crate::{FIXTURES, Run, fixture, json, open_road, run, spawn_in};

#[test]
fn verify_exits_1_on_a_flaw_and_2_on_what_it_cannot_read() {
    let good = fixture("example.solution.txt");
    let untidy = good.replace('\n', " \r\n");
    assert_eq!(run("verify example.txt -", untidy).answer(), "valid, slides: 5\n");
    run("verify board6x6.csv board6x6.solution.csv --optimal", "").answer();
    run("verify example.txt -", "1\nE R 3").failure(1, "<stdin>:2:1: move 1 (E R 3) is not legal");
    run("verify example.txt -", "five").failure(2, "expected the number of moves");
    run("verify - -", "").failure(2, "cannot both be standard input");
    let verdict = json(&run("verify example.txt - --json", "0").failure(1, "outlet"));
    assert_eq!(verdict["valid"], false);
}

#[test]
fn verify_optimal_checks_the_length_and_a_claim_of_no_solution() {
    let longer = fixture("example.solution.txt").replacen('5', "7\nB L 1\nB R 1", 1);
    run("verify example.txt -", &longer).answer();
    run("verify example.txt - --optimal", &longer).failure(1, "it takes 7 slides, and 5 will do");
    assert!(run("verify example.txt -", "-1").answer().starts_with("not checked"));
    run("verify example.txt - --optimal", "-1").failure(1, "-1 is wrong");
    let none = run("solve grids.txt --puzzle 5 --csv --algorithm BFS", "").answer();
    let verdict = run("verify grids.txt - --puzzle 5 --optimal", none).answer();
    assert_eq!(verdict, "valid: there is no solution\n");
    run("verify example.txt - --optimal --memory-limit 1", "-1").failure(3, "memory");
}

#[test]
fn show_draws_a_faulty_solution_up_to_the_move_that_fails() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let page = folder.path().join("page.html");
    let show = |solution: &str| {
        let arguments = ["show", "example.txt", solution, "--html", page.to_str().unwrap()];
        Run::of(spawn_in(FIXTURES, &arguments)).status
    };
    assert_eq!(show("example.solution.txt"), Some(0));
    let written = fs::read_to_string(&page).unwrap();
    assert_eq!(written.matches("<li>").count(), 5);
    assert_eq!(show("board6x6.solution.csv"), Some(1));
    assert!(fs::read_to_string(&page).unwrap().contains("Fault: ") && !written.contains("Fault: "));
    let picture = run("show example.txt - --svg -", "2\nC U 1\nE R 3").failure(1, "move 2");
    assert!(picture.contains("Move 1: C U 1") && picture.contains("Fault: move 2"));

    let shown = run("show example.txt -", "2\nC U 1\nE R 3").failure(1, "move 2");
    assert!(shown.contains("Move 1: C U 1") && !shown.contains("Move 2:"));
    assert!(!shown.contains('\x1b'));
    assert!(run("show rows.txt --svg -", "").answer().starts_with("<svg"));
}

#[test]
fn show_never_writes_over_its_input_or_its_other_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle.txt");
    fs::write(&path, "AAooooooo").unwrap();
    Run::of(spawn_in(&folder, &["show", "puzzle.txt", "--svg", "./puzzle.txt"])).failure(2, "");
    assert_eq!(fs::read_to_string(path).unwrap(), "AAooooooo");
    run("show example.txt --svg - --html -", "").failure(2, "two outputs");
    run("show example.txt --svg - --json", "").failure(2, "no room for --json");
}

#[test]
fn the_picture_in_the_docs_is_what_show_draws() {
    let drawn = run("show example.txt example.solution.txt --svg -", "").answer();
    assert_eq!(drawn, fixture("../../docs/images/rushhour.svg"));
}

#[test]
fn convert_reports_new_labels_and_refuses_a_loss() {
    let converted = run("convert example.txt --to csv", "");
    assert_eq!(converted.err, "relabelled: E -> X\n");
    assert_eq!(run("convert - --to course", converted.answer()).answer(), fixture("example.txt"));
    let grids = run("convert jams.txt --to grid", "").answer();
    assert_eq!(run("batch -", grids).answer(), run("batch jams.txt", "").answer());
    let refusal = "grids.txt:4: the jams format cannot hold walls";
    assert_eq!(run("convert grids.txt --to jams", "").failure(2, refusal), "");
    let sparse = run("convert - --to csv", "5\nh 2 0 0 1").answer();
    assert_eq!(run("0 -", sparse).answer(), "1\nX R 3\n");
}

#[test]
fn compare_lists_each_algorithm_and_totals() {
    let table = run("compare jams.txt", "").answer();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[3][..2], rows[3][6]), (13, &["advanced", "8"][..], "Monday"));
    let expanded = |row: usize, column: usize| rows[row][column].parse::<u64>().unwrap();
    assert_eq!(expanded(1, 2) + expanded(4, 2) + expanded(7, 2), expanded(10, 1));

    let stopped = run("compare - --memory-limit 1M --json", open_road()).failure(3, "");
    assert_eq!(json(&stopped)["trials"][0]["status"], "limit");
}

#[test]
fn generate_repeats_for_a_seed_and_gives_up_clearly() {
    let fresh = run("generate --min-moves 8 --count 2", "");
    let again = format!("generate --min-moves 8 --count 2 --{}", fresh.err);
    let puzzles = fresh.answer();
    assert_eq!(run(&again, "").answer(), puzzles);
    let answers = run("batch -", puzzles).answer();
    let counts =
        answers.lines().map(|line| line.split(' ').next().unwrap().parse::<u32>().unwrap());
    assert_eq!(counts.filter(|&count| count >= 8).count(), 2);

    assert_eq!(run("generate --min-moves 200 --time-limit 0.1", "").failure(3, "time limit"), "");
    run("generate --walls 1 --format csv", "").failure(2, "cannot hold walls");
    run("solve - --size 0", "").failure(2, "not in 1..=32");
}

#[test]
fn enumerate_prints_what_batch_reads() {
    let listed = run("enumerate --size 4 --min-moves 3", "").answer();
    let counts = |text: &str| {
        Vec::from_iter(text.lines().map(|it| it.split(' ').next().unwrap().to_owned()))
    };
    assert!(listed.lines().all(|line| line.split(' ').count() == 3) && !listed.is_empty());
    assert_eq!(counts(&run("batch -", &listed).answer()), counts(&listed));
    let census = json(&run("enumerate --size 3 --summary --json", "").answer());
    assert!(census["clusters"].as_u64() > census["by_moves"][0].as_u64());
    run("enumerate --size 7", "").failure(2, "from 3 to 6");
    run("enumerate --size 4 --part 3", "").failure(2, "such as 3/100");
    run("enumerate --size 4 --part 0/3", "").failure(2, "from 1 to N");
}
