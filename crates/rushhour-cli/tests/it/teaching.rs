//! The commands for teaching and marking.

use std::collections::HashSet;

use crate::{json, open_road, run};

#[test]
fn a_trace_has_a_row_for_each_expansion_that_compare_counts() {
    let traced = json(&run("solve example.txt --trace --algorithm blocking --json", "").answer());
    let compared = json(&run("compare example.txt --json", "").answer());
    let expanded = compared["trials"][1]["stats"]["expanded"].as_u64().unwrap() as usize;
    assert_eq!(traced["trace"].as_array().unwrap().len(), expanded);
    assert_eq!(traced["count"], 5);

    let text = run("solve example.txt --trace --algorithm blocking", "").answer();
    let (trace, answer) = text.split_once("\n\n").unwrap();
    assert_eq!(trace.lines().count(), 1 + expanded);
    run("verify example.txt - --optimal", answer).answer();
}

#[test]
fn a_name_stays_text_in_the_csv_of_compare() {
    let table = run("compare - --csv", "AAoBoooBoooooooo =1+1\nAAoBoooBoooooooo").answer();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(',').collect()).collect();
    let titles = ["algorithm", "depth", "expanded", "generated", "branching", "ms", "puzzle"];
    assert_eq!(rows[0], titles);
    assert_eq!((rows.len(), rows[1][1], rows[1][6], rows[6][6]), (7, "2", "'=1+1", "2"));
}

#[test]
fn analyse_counts_the_states_or_says_how_far_it_came() {
    let analysis = json(&run("analyse - --json", "AAoBoooBoooooooo").answer());
    // Each car has three places, and they share a cell in one pair of them.
    assert_eq!((&analysis["states"], &analysis["hardest"]["count"]), (&8.into(), &2.into()));
    assert_eq!(analysis["distances"], serde_json::json!([2, 4, 2]));
    let stopped = run("analyse - --memory-limit 1M --json", open_road()).failure(3, "");
    assert_eq!(json(&stopped)["status"], "limit");
}

#[test]
fn generate_keeps_within_its_range_and_never_repeats() {
    let made = run("generate --size 4 --max-moves 2 --count 5000 --seed 1", "");
    let puzzles: Vec<_> = made.out.lines().collect();
    assert!(puzzles.len() > 3 && puzzles.iter().all(|line| line.ends_with(" 2 slides")));
    assert_eq!(puzzles.iter().collect::<HashSet<_>>().len(), puzzles.len());
    made.failure(3, "no such puzzle left");
    run("generate --min-moves 9 --max-moves 8", "").failure(2, "no puzzle takes");
}

#[test]
fn cards_have_an_answer_key_and_keep_names_as_text() {
    let page = run("cards - --html -", "AAoBoooBoooooooo <script>\nAAoBoooBoooBoooo").answer();
    let (cards, key) = page.split_once("Answer key").unwrap();
    assert_eq!(cards.matches("<figure>").count(), 2);
    assert!(!cards.contains("A R 2") && key.contains("A R 2") && !page.contains("<script>"));
}

#[cfg(unix)]
#[test]
fn whatever_a_program_does_costs_it_only_that_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    // Each puzzle calls its second car by another letter, which tells the program what to do.
    let student = "case $(cat \"$1\") in
        *C*) echo 'no such car' >&2; exit 7 ;;
        *H*) sleep 600 ;;
        *F*) yes ;;
        *W*) echo A+2 ;;
        *L*) echo L+2 A+1 A+1 ;;
        *D*) echo -1 ;;
        *) sleep 600 & echo B+2 A+2 ;;
    esac";
    let kinds = ["C", "H", "F", "W", "L", "D", "B"];
    let puzzles = kinds.map(|kind| format!("AAo{kind}ooo{kind}oooooooo\n")).concat();
    std::fs::write(folder.path().join("student.sh"), student).unwrap();
    std::fs::write(folder.path().join("set.txt"), puzzles).unwrap();
    let grade = |options: &[&str]| {
        let arguments = [&["grade", "set.txt", "--json", "--unconfined"], options].concat();
        let ended = crate::Run::of(crate::spawn_in(&folder, &arguments));
        (ended.status, Vec::from_iter(ended.out.lines().map(json)))
    };

    let (status, lines) = grade(&["--command", "sh student.sh {}", "--time-limit", "3"]);
    let results: Vec<_> = lines.iter().map(|line| line["result"].as_str().unwrap()).collect();
    assert_eq!(results, ["crash", "timeout", "flood", "invalid", "longer", "invalid", "optimal"]);
    assert!(status == Some(1) && lines[0]["reason"].as_str().unwrap().contains("no such car"));

    let ours = format!("'{}' 2 - --format course", crate::PROGRAM);
    let (status, lines) = grade(&["--command", &ours, "--to", "course"]);
    assert_eq!((status, lines.len()), (Some(0), kinds.len()));
}

#[cfg(unix)]
#[test]
fn a_program_gets_the_bare_puzzle_as_its_file_lays_it_out() {
    let shell = cli_testing::Shell::new(crate::PROGRAM);
    let rows = "AA.B\n...B\n....\n....\n";
    let cars = "4\n0 0 h 2\n3 0 v 2\n.\n";
    let csv = "car,orientation,col,row,length\nX,H,1,1,2\nB,V,4,1,2\n";
    for (file, bare) in [
        ("02 AAoBoooBoooooooo 8\n".into(), "AAoBoooBoooooooo\n".to_owned()),
        ("AAoBoooBoooooooo/2 # 2 moves\n".into(), "AAoBoooBoooooooo\n".into()),
        ("2,AAoBoooBoooooooo,8\n".into(), "AAoBoooBoooooooo\n".into()),
        ("rroAoooAoooooooo A3 target=r takes 2\n".into(), "rroAoooAoooooooo A3 target=r\n".into()),
        (format!("Card one\nsolved in 2 moves\n{rows}# B+2 A+2\n"), rows.into()),
        (format!("Jam-1 takes 2\n{cars}"), format!("Puzzle\n{cars}")),
        ("best is 2\n4\nh 2 0 0 1 # A R 2\nv 2 3 0 0\n".into(), "4\nh 2 0 0 1\nv 2 3 0 0\n".into()),
        (format!("Board 4x4 needs 2 moves\n{csv}"), format!("4x4\n{csv}")),
    ] {
        shell.write("set", &file);
        shell
            .run("rushhour grade set --unconfined --command 'cat {} > seen'")
            .ends(1, "0 of 1 valid");
        assert_eq!(shell.read("seen").trim_start(), bare, "{file}");
    }
}

#[cfg(unix)]
#[test]
fn a_class_gets_points_and_no_optimum() {
    let shell = cli_testing::Shell::new(crate::PROGRAM);
    let hand_in = "mkdir -p class/{ada,bob/hw,cy}; echo AAoBoooBoooooooo > set
        echo echo B+2 A+2 > class/ada/run.sh; echo echo B+2 A+1 A+1 > class/bob/hw/run.sh";
    shell.run(hand_in).succeeds();
    let grade = "rushhour grade set set --submissions class --unconfined --gradebook marks.csv";
    shell
        .run(&format!("{grade} --command 'no-such-tool run.sh'; test $? = 2 -a ! -e marks.csv"))
        .succeeds();
    let table =
        shell.run(&format!("{grade} --command 'sh run.sh' --gradescope all --csv")).ends(1, "");
    assert!(table.starts_with("student,result,") && table.contains("\nbob,longer,"), "{table}");
    let book = shell.read("marks.csv");
    crate::assert_lines_start(
        &book,
        &["student,id,points,out_of", "ada,,2,2,", "bob,,1,2,", "cy,,0,2,"],
    );
    assert!(book.contains("2 will do") && !shell.read("all/bob/results.json").contains("will do"));
}
