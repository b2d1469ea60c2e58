//! Marking written answers.

use gametree_parser::{
    Answer, Cutoff, Exam, Level, Mark, Reader, Reading, Rules, Trace, Unmarkable, sheet_code,
};

use crate::tree;

const EXAMPLE: &str = "[A, [B, [E, (K, 4), (L, 6)], [F, (M, 7), (N, 9)]], [C, [G, (O, 1), (P, 2)], \
                       [H, (Q, 8), (R, 5)]], [D, [I, (S, 9), (T, 3)], [J, (U, 5), (V, 8)]]]";
const VISITED: &str = "A B E K L F M C G O P D I S T J U V";

fn marks(text: &str, questions: &[Trace<'_>]) -> Vec<Result<Mark, Unmarkable>> {
    text.parse::<Answer>().unwrap().mark(questions)
}

fn mark(text: &str) -> Mark {
    let marks = marks(text, &[tree(EXAMPLE).trace(Rules::new())]);
    assert_eq!(marks.len(), 1, "{text}");
    marks[0].clone().unwrap_or_else(|why| panic!("{text}: {why}"))
}

/// The right answer, with one of its lines typed in another way.
fn with_line(at: usize, line: &str) -> String {
    let visited = format!("visited: {VISITED}");
    let mut lines = ["", "value: 8", "best move: D", &visited, "pruned: N H", ""];
    lines[at] = line;
    lines.join("\n")
}

#[test]
fn ordinary_typing_is_read() {
    let commas = VISITED.replace(' ', ", ").replace(", V", " and V.");
    let lower = VISITED.to_lowercase();
    let ways: [&[&str]; 6] = [
        &[
            "AI exam, 3 May",
            "AI exam",
            "# Minimax homework",
            "Exam 1: game trees",
            "Sheet 3",
            "Q1",
            "Ada's answers",
            "Course code: CS4100",
            "Answer 1",
        ],
        &[
            "Value = 8.",
            "The value is 8",
            "1. Root value: +8",
            "value - 8",
            "**Value:** 8.0",
            "Value of A: 8",
            "minimax value: max(6, 2, 8) = 8",
            "value: 8 (from child 3)",
            "Value:\n\n8",
            "value\t8",
            "a) VALUE 8",
            "| Value | 8 |",
            "A = 8",
            "v(A) = 8",
            "Answer: 8",
            "value: 8, not 6",
        ],
        &[
            "best move: A->D",
            "Best move: A → D → J → V",
            "The best move is to go to d.",
            "best_move = 'D'",
            "- Move: D (value 8)",
            "Best move for MAX: A-D",
            "move: child 3",
            "D is the best move.",
            "MAX should choose D",
            "best move: D rather than B",
            "best move: D. Both B and C are worse.",
            "best move: D, because C is only 2",
        ],
        &[
            &format!("Nodes visited (in order): {commas}"),
            &format!("visited: {lower}"),
            VISITED,
            &format!("Visited nodes\n{}", VISITED.replace(' ', "\n")),
            &format!("order: {}", VISITED.replace(' ', "-")),
            &format!("visited: {}", VISITED.replace(' ', "")),
            "visited (18): A B E K(4) L(6) F M C\n  G O P D I S T J U V",
        ],
        &[
            "pruned: N and H",
            "pruned: N, H.",
            "Pruned nodes are H, Q, R & N",
            "pruned: F->N, C->H",
            "Pruning: {n, h}",
            "pruned: N AND H",
            "cut-offs: N (under F); H and its subtree",
            "pruned:\n- N\n- H",
            "pruned: “N”, “H”",
            "Not visited: N H Q R",
            "I pruned N and H",
            "N and H are pruned.",
            "N is pruned because F has 7.\nH is pruned.",
            "pruned: N\npruned: H",
            "pruned: N (as E gave 6), H (G is too low) but not J",
            "pruned: N H\nF alpha = 7 beta = 6",
        ],
        &[
            "Thanks!",
            "Number of nodes visited: 18",
            "Value of B: 6",
            "B: alpha = -inf, beta = inf -> 6",
            "at F: α = 7, β = 6",
            "alpha: 8",
            "N goes since alpha = 7",
            "Not pruned: J U V",
            "It is much like\nquestion 2 above.",
        ],
    ];
    for (at, lines) in ways.into_iter().enumerate() {
        for text in lines.iter().map(|line| with_line(at, line)) {
            assert_eq!(
                (mark(&text).to_string(), mark(&text).points),
                (String::new(), 4.0),
                "{text}"
            );
        }
    }
}

#[test]
fn the_parts_may_share_a_line_or_be_a_numbered_list() {
    let one_line =
        format!("The value is 8 and the best move is D. Visited: {VISITED}; pruned: N, H");
    assert_eq!(mark(&one_line).result(), "right");
    for items in [
        format!("1. 8\n2. D\n3. {VISITED}\n4. N, H"),
        format!("a) {VISITED}\nb) N H\nc) 8\nd) A->D"),
    ] {
        assert_eq!(mark(&items).result(), "right", "{items}");
    }
}

#[test]
fn a_wrong_or_missing_part_costs_its_own_point() {
    for (at, line, words, points) in [
        (1, "", "Missing: value.", 3.0),
        (1, "value: −8", "The value is 8, not -8.", 3.0),
        (1, "value: - 8", "not -8", 3.0),
        (1, "value: >= 8", "Missing: value.", 3.0),
        (1, "value: 8 or 9", "not (8, 9)", 3.0),
        (1, "value: 7\nvalue: 8", "not 7", 3.0),
        (2, "best move: B or D", "The best move is D, not B.", 3.0),
        (2, "best move: J", "not J", 3.0),
        (2, "best move:", "Missing: best move.", 3.0),
        (3, "visited: A B E K L F M N", "N is pruned", 3.0),
        (4, "pruned: none", "but it is not listed", 3.0),
        (4, "pruned: F N H", "F is listed as pruned, but it is visited.", 3.0),
        (4, "pruned: N H Z", "No node is named Z.", 3.0),
        (5, "B: alpha = -inf, beta = 6 -> inf", "At B, beta is inf then 6, not 6 then inf.", 3.5),
        (5, "H: alpha = 6", "H never gets", 3.5),
    ] {
        let mark = mark(&with_line(at, line));
        assert!(mark.to_string().contains(words) && mark.points == points, "{line}: {mark:?}");
    }
    assert_eq!(mark(&with_line(1, "valeu: 8")).unread, ["valeu: 8"]);
    let lone = mark("AI exam\nvalue: 8");
    assert_eq!((lone.result(), lone.points, lone.out_of), ("incomplete", 1.0, 4.0));
}

#[test]
fn any_best_move_counts() {
    let exam = Exam { count: 30, cutoffs: Some(2), seed: 7, ..Exam::default() };
    let trees = exam.trees(&Reader::default()).unwrap();
    let questions = Vec::from_iter(trees.iter().map(Reading::trace));
    let points =
        |text: &str, questions: &[Trace<'_>]| marks(text, questions)[0].as_ref().unwrap().points;
    for best in ["B", "C", "B or C"] {
        assert_eq!(points(&format!("Question 22\nbest move: {best}"), &questions), 1.0);
    }
    // C returns 3 too, but only as a bound.
    let bound = tree("[A, (B, 3), [C, (D, 3), (E, 0)]]");
    assert_eq!(points("best move: C", &[bound.trace(Rules::new())]), 0.0);
    let namesakes = tree("[A, (go, 3), (go, 4)]");
    let by_place = ["go (child 1)", "go (child 2)"]
        .map(|it| points(&format!("move: {it}"), &[namesakes.trace(Rules::new())]));
    assert_eq!(by_place, [0.0, 1.0]);
}

#[test]
fn our_own_transcript_is_right_under_any_rules() {
    let chance = Some(vec![Level::Max, Level::Chance, Level::Min]);
    let readers = [
        Reader::default(),
        Reader {
            cutoff: Some(Cutoff::Strict),
            root: Some(gametree_parser::Player::Min),
            ..Reader::default()
        },
        Reader { cutoff: Some(Cutoff::Never), ..Reader::default() },
        Reader { levels: chance.clone(), ..Reader::default() },
        Reader { levels: chance.map(|it| it[1..].to_vec()), ..Reader::default() },
        Reader { players: Some(3), ..Reader::default() },
    ];
    for (reader, (depth, branching)) in
        readers.iter().flat_map(|it| [(1, 3), (3, 2), (4, 3)].map(|shape| (it, shape)))
    {
        let trees = Exam { depth, branching, count: 8, ..Exam::default() }.trees(reader).unwrap();
        let one =
            |it: &Reading| format!("==> tree <==\n{}\n{}\n", it.tree.solve(it.rules), it.trace());
        let transcript = String::from_iter(trees.iter().map(one));
        let marks = marks(&transcript, &Vec::from_iter(trees.iter().map(Reading::trace)));
        assert_eq!(marks.len(), 8);
        for (mark, tree) in marks.into_iter().zip(&trees) {
            assert_eq!(mark.unwrap().to_string(), "", "{}", one(tree));
        }
    }
}

#[test]
fn one_file_may_answer_several_questions() {
    let plain = tree("[A, (B, 3), [C, (D, 2), (E, 9)]]");
    let chance =
        tree("[A, [B, (C, 1), (D, 2), (E, 4)]]").with_levels(&[Level::Max, Level::Chance]).unwrap();
    let questions = [plain.trace(Rules::new()), chance.trace(Rules::new())];
    let summary = |text| {
        let one = |mark: Result<Mark, _>| mark.map(|it| (it.question, it.points));
        Vec::from_iter(marks(text, &questions).into_iter().map(one))
    };
    let unknown = Unmarkable::UnknownQuestion { number: 3, last: 2 };
    let text = "My exam\n## Question 2\nvalue: 7/3\nQ1: value 3, best move: B\n3.\nvalue: 1";
    assert_eq!(summary(text), [Ok((2, 1.0)), Ok((1, 2.0)), Err(unknown)]);
    assert_eq!(summary("value: 2,33\npruned: none\nquestion: 2"), [Ok((2, 2.0))]);
    assert_eq!(summary("question: 2\nvalue: 2.3"), [Ok((2, 0.0))]);
    assert_eq!(summary("value: 3"), [Err(Unmarkable::NoQuestion)]);
    assert_eq!(
        summary("name: Al\nquestion: 1\nvalue:"),
        [Err(Unmarkable::Blank { example: "value: 8 or visited: A B C" })]
    );
}

#[test]
fn a_sheets_code_ties_it_to_its_trees_and_rules() {
    let example = tree(EXAMPLE);
    let code = sheet_code(&[example.trace(Rules::new())]);
    assert_eq!(code, "6RR-GQE");
    let copied = code.to_lowercase().replace('-', " ").replace('0', "O");
    assert_eq!(
        mark(&with_line(0, &format!("Question 1  Sheet: {copied}  Name: Ada"))).result(),
        "right"
    );
    let other = tree(&EXAMPLE.replace("(R, 5)", "(R, 6)"));
    let rules =
        [Rules::new().cutoff(Cutoff::Strict), Rules::new().root(gametree_parser::Player::Min)];
    for question in [other.trace(Rules::new()), example.trace(rules[0]), example.trace(rules[1])] {
        let marks = marks(&with_line(0, &format!("sheet: {code}")), &[question]);
        assert!(matches!(marks[..], [Err(Unmarkable::OtherSheet { .. })]));
    }
}

#[test]
#[cfg(all(unix, feature = "grade"))]
fn a_programs_output_is_read_in_any_words() {
    use gametree_parser::coursework::{Commands, Confinement, Harness, shell_word};

    let example = tree(EXAMPLE);
    let marker =
        gametree_parser::Marker { questions: &[example.trace(Rules::new())], ..Default::default() };
    let points = |output: &str| {
        let run = format!("echo {}", shell_word(output));
        let unconfined = Confinement { unconfined: true, ..Confinement::default() };
        let harness = Harness::new(Commands { run, ..Commands::default() }, &unconfined).unwrap();
        let limit = std::time::Duration::from_secs(300);
        marker.program(&harness, None, limit, &Default::default()).unwrap().marks.points()
    };
    let all = "A B E K L F M N C G O P H Q R D I S T J U V";
    let each = |names: &str, line: &str| {
        String::from_iter(names.split(' ').map(|it| line.replace('@', it)))
    };
    let tuple = |names: &str| format!("(8, ['{}'])", names.replace(' ', "', '"));
    let steps = "Visiting @\nReturning from @\n";
    for (output, expected) in [
        (format!("{}\n{}", example.solve(Rules::new()), example.trace(Rules::new())), 4.0),
        (format!("{all}\n8\n{VISITED}\n8"), 4.0),
        (format!("8 {VISITED}\n8 {all}"), 4.0),
        (format!("{example}\n{}\n{}", tuple(all), tuple(VISITED)), 4.0),
        (
            format!("{}Result: 8\n{}Pruning N\nResult: 8", each(all, steps), each(VISITED, steps)),
            4.0,
        ),
        (
            format!(
                "minimax returned 8 after visiting {all}\nalphabeta returned 8 after visiting {VISITED}"
            ),
            4.0,
        ),
        (format!("Alpha-beta\nvalue=8 path={VISITED}\nMinimax\nvalue=8 path={all}"), 4.0),
        (format!("Value:\n8\nBest move: D\nNodes: {all}\nNodes: {VISITED}\nPruned:\nN\nH"), 4.0),
        (
            format!(
                "Visited:\n{}Value: 8\nVisited:\n{}Value: 8",
                each(all, "@\n"),
                each(VISITED, "@\n")
            ),
            4.0,
        ),
        (format!("value: 8\nvisited: {all}"), 2.0),
        (format!("value: 8\nvisited: {VISITED}"), 2.0),
        (format!("value: 8\nvisited: {all}\nvalue: 6\nvisited: {all}"), 2.0),
        (format!("Minimax: 8 {VISITED}\nAlpha-beta: 8 {all}"), 2.0),
        (example.to_string(), 0.0),
    ] {
        assert_eq!(points(&output), expected, "{output}");
    }
}
