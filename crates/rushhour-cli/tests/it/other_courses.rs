//! Files as other courses write them.

use crate::{json, run};

const EXIT_ON_TOP: &str = "3 4\n1\n K\nAA..\n.P..\n.P..\n";

#[test]
fn an_itb_board_may_have_its_exit_on_any_side() {
    for (board, answer) in [
        (EXIT_ON_TOP, "2\nA R 2\nP U 1\n"),
        ("3 4\n1\n.P..\n.P..\nAA..\n K\n", "2\nA R 2\nP D 1\n"),
        ("4 3\n1\n A..\nKAPP\n ...\n ...\n", "2\nA D 2\nP L 1\n"),
        ("4 3\n1\n..A\nPPAK\n...\n...\n", "2\nA D 2\nP R 1\n"),
    ] {
        for text in [board.into(), format!("\u{feff}{}", board.replace('\n', " \r\n"))] {
            let solved = run("0 -", text);
            assert_eq!(solved.err, "");
            assert_eq!(solved.answer(), answer);
        }
        assert_eq!(run("convert - --to itb", board).answer(), board);
    }
    run("2 -", EXIT_ON_TOP.replace(" K", "K")).failure(2, "outside the target's lane");
    run("convert - --to grid", EXIT_ON_TOP).failure(2, "cannot hold a board of 4 columns");
    let shown = run("show -", EXIT_ON_TOP).answer();
    assert!(shown.contains("+--- ^ ------+") && shown.contains("0  1  2  3"), "{shown}");
}

#[test]
fn a_puzzle_with_two_readings_is_refused_with_the_flag_that_chooses() {
    let red_car = "...A\nrr.A\n....\n....";
    for command in ["2 -", "solve - --json", "analyse -", "compare -", "convert - --to jams"] {
        assert_eq!(run(command, red_car).failure(2, "--target"), "");
    }
    assert!(run("batch -", red_car).failure(2, "--target").contains("car A or car r"));
    let named = run("0 - --target r", red_car);
    assert_eq!((&*named.err, &*named.out), ("", "2\nA D 2\nr R 2\n"));
    run("2 -", "car,orientation,col,row,length\nX,H,1,3,2").failure(2, "--size");
}

#[test]
fn generated_puzzles_read_back_in_every_format() {
    for format in ["course", "grid", "jams", "csv", "itb", "matrix"] {
        let command =
            format!("generate --size 4 --max-moves 3 --seed 2 --count 3 --format {format}");
        let answers = run("batch -", run(&command, "").answer()).answer();
        assert_eq!(Vec::from_iter(answers.lines().map(|line| &line[..2])), ["3 "; 3], "{format}");
    }
}

#[test]
fn fuel_limits_are_obeyed_or_refused() {
    let stuck = "...BAA.B........ B1";
    for command in ["0 -", "2 -", "solve -", "batch -"] {
        assert_eq!(run(command, stuck).answer(), "-1\n");
    }
    assert!(run("show -", stuck).answer().ends_with("fuel: B 1\n"));
    for command in
        ["analyse -", "compare -", "solve - --trace", "cards - --html -", "convert - --to csv"]
    {
        assert_eq!(run(command, stuck).failure(2, "fuel limits"), "");
    }
}

#[test]
fn an_output_may_not_end_as_another_kind_of_file() {
    for command in [
        "show example.txt --svg a.PNG",
        "show example.txt --html a.svg",
        "cards example.txt --html a.pdf",
    ] {
        run(command, "").failure(2, "end its name in");
    }
}

#[test]
fn breadth_first_search_gives_way_early_on_a_loose_board() {
    let answer = json(&run("solve loose.txt --jobs 1 --stats --json", "").answer());
    assert_eq!(answer["count"], 18);
    assert!(answer["stats"]["memory"].as_u64().unwrap() < 150 << 20, "{}", answer["stats"]);
}

#[test]
fn matrices_and_headers_with_a_hash_are_read() {
    for matrix in
        ["0 0 0 7\n1 1 0 7\n0 0 0 0\n0 0 0 0", "-1,-1,-1,7\n0,0,-1,7\n-1,-1,-1,-1\n-1,-1,-1,-1"]
    {
        assert!(run("0 -", matrix).answer().starts_with("2\n7 D 2\n"));
    }
    let csv = "no #,car,orientation,col,row,length\n1,X,H,1,2,2\n2,B,V,4,1,2\n";
    assert_eq!(run("0 - --size 4", csv).answer(), "2\nB D 2\nX R 2\n");
}

#[test]
fn a_private_format_is_refused_with_the_list_of_ours() {
    run("2 -", "4\n2\n1 h 2 1 2\n2 v 2 4 1\n").failure(2, "the formats that are read");
    let old = "car,orientation,row,col,length\nX,H,1,3,2\nB,H,1,4,2\n";
    run("2 - --size 6", old).failure(2, "2019");
}

#[test]
fn signed_moves_and_links_are_read() {
    assert_eq!(run("verify example.txt -", "C-1 F-4 C+3 D+2 E+3").answer(), "valid, slides: 5\n");
    let link = "ooEoBBooECDooAACDooooCFFoooooooooooo/5";
    assert_eq!(json(&run("solve - --json", link).answer())["count"], 5);
}
