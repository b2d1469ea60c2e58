use graph_model::{Algorithm, Options, Sheet, Unmarkable};

use crate::{EXAMPLE, graph, only, work};

fn sheet(questions: usize) -> Sheet {
    let options = Options {
        algorithms: vec![Algorithm::BreadthFirst, Algorithm::AStar],
        ..Options::default()
    };
    Sheet::new(vec![graph(EXAMPLE); questions], &options).unwrap()
}

const RIGHT: &str = "BFS expanded: S A B C\nBFS path: S A C G\nA* expanded: S B C A C\nA* path: S A C G\nAdmissible: yes\nConsistent: no";

#[test]
fn a_right_answer_is_right_however_it_is_written() {
    let printed = graph(EXAMPLE).solve(&Options {
        algorithms: vec![Algorithm::BreadthFirst, Algorithm::AStar],
        ..Options::default()
    });
    let answers = [
        RIGHT,
        &RIGHT.to_lowercase(),
        &printed.unwrap().to_string(),
        "Name: Ada\r\nQ1\r\na) Breadth-first search\r\nOrder of expansion: S, A, B, C, G.\r\nPath = S -> A -> C -> G (cost 5)\r\n\r\nb) **A\\***\r\nExpanded:\r\nS(2) B(2) C(f=4)\r\nA(5) C(3)\r\nThe path is S-A-C-G, with cost 5.\r\nThe heuristic is admissible but not consistent, because of A and C.",
        "| Algorithm | Path | Nodes expanded |\n|---|---|---|\n| BFS | SACG | SABC |\n| A star | [S, A, C, G] | (S, B, C, A, C) |\nIs it admissible? Yes. Is it consistent? No, since h(A) > 1 + h(C).",
        "Expansion order\nBFS: S A B C\nA*: S B C A C\nPaths\nPath for BFS: S→A→C→G\nA*: S→A→C→G\nadmissible: true\nIt is inconsistent.",
        "Breadth-first Expanded: S A B C Path: S A C G\nA* Expanded: S B C A C Path: S A C G\nThe heuristic Admissible? yes Consistent? no\nI think that A* reopens C here, unlike BFS.",
        "BFS\nS A B C\nS A C G\nA∗ (UCS plus h): S B C A C / S A C G\nAdmissable: ✓\nConsistant: ✗",
        "Breath-first,S A B C,S A C G\nA* expanded: S, SB, SBC, SA, SAC\nNot expanded: G\nClosed list: S B A C\nPath: G <- C <- A <- S\n| Admissible | Consistent |\n|--|--|\n| yes | no |",
        "bfs expanded: sabc\npath: sacg\nA* expanded: S B C A C, reopening C\npath: S A C G\nHill climbing\nexpanded: S B C\npath: S B C G\nAdmissible: it never overestimates, so yes\nConsistent: no",
    ];
    for answer in answers {
        let mark = sheet(1).mark(answer).remove(0).unwrap();
        assert_eq!(
            (mark.points, mark.out_of, mark.to_string()),
            (6.0, 6.0, String::new()),
            "{answer}"
        );
    }
}

#[test]
fn an_accent_may_be_typed_in_another_way_than_the_sheet_has_it() {
    for [set, typed] in [["Évora", "E\u{301}vora"], ["E\u{301}vora", "Évora"]] {
        let question = graph(&format!("start S\ngoal G\nS -> {set}\n{set} -> G"));
        let sheet = Sheet::new(vec![question], &only(Algorithm::BreadthFirst)).unwrap();
        let mark = sheet.mark(&format!("Expanded: S {typed}\nPath: S {typed} G")).remove(0);
        assert_eq!(mark.unwrap().points, 2.0);
    }
}

#[test]
fn each_part_is_a_point_and_the_first_mistake_is_explained() {
    let cases = [
        ("S B C A C", "S A C", "A*: Node 2 is B, not A: B has f = 2, and A has f = 5."),
        ("S B C A C", "S B C A", "A*: The order stops too soon: node 5 is C."),
        ("S B C A C", "S C", "A*: Node 2 is B, not C: C is not in the frontier then."),
        ("S B C A C", "S B Q", "A*: Q is not a node of the graph."),
        (
            "S A B C",
            "S B A C",
            "Breadth-first: Node 2 is A, not B: it is ahead in the queue, where the first child goes first.",
        ),
        (
            "S A B C",
            "S A B C A",
            "Breadth-first: The search ends at G before A is expanded as node 5.",
        ),
        ("A* path: S A C G", "A* path: S B C G", "A*: The path is S A C G, not S B C G."),
        (
            "A* path: S A C G",
            "A* path: S A C G\nA* path: S B C G",
            "A*: The path is S A C G, not S B C G.",
        ),
        ("A* path: S A C G", "A* path: none", "A*: The path is S A C G, not none."),
        ("A* path: S A C G", "A* path:", "Missing: A* path."),
        ("Admissible: yes", "It is not admissible", "The heuristic is admissible."),
        ("Admissible: yes", "Admissible: yes/no", "Missing: admissible."),
        ("Consistent: no", "Consistent: no idea", "Missing: consistent."),
        ("Admissible: yes", "Admissible?", "Missing: admissible."),
        (
            "Consistent: no",
            "Consistent: yes",
            "The heuristic is not consistent: on the edge from A to C, h = 4 is more than the cost 1 plus h = 1.",
        ),
    ];
    for (right, wrong, feedback) in cases {
        let mark = sheet(1).mark(&RIGHT.replace(right, wrong)).remove(0).unwrap();
        assert_eq!((mark.points, mark.to_string()), (5.0, feedback.into()));
    }
}

#[test]
fn an_answer_must_say_what_it_answers() {
    let mark = |text: &str| {
        Vec::from_iter(
            sheet(2).mark(text).into_iter().map(|it| it.map(|it| (it.question, it.points))),
        )
    };
    let both = format!(
        "Sheet: {}\nQuestion 2\n{RIGHT}\nQuestion 1\nAdmissible: yes",
        sheet(2).code().to_lowercase()
    );
    assert_eq!(mark(&both), [Ok((2, 6.0)), Ok((1, 1.0))]);
    assert_eq!(mark(RIGHT), [Err(Unmarkable::NoQuestion)]);
    assert!(matches!(mark("Q1\nI ran out of time.")[..], [Err(Unmarkable::Blank { .. })]));
    assert!(matches!(
        mark(&format!("Sheet: {}\nQ1\n{RIGHT}", sheet(1).code()))[..],
        [Err(Unmarkable::OtherSheet { .. })]
    ));
    // Printed sheets rely on this.
    assert_eq!(sheet(1).code(), "RYM-CWW");
}

#[test]
fn nodes_that_were_cut_off_may_be_listed_or_not() {
    let graph = graph(EXAMPLE);
    let working = work(&graph, &only(Algorithm::IterativeDeepening));
    assert_eq!(graph.check(&working, "S; S A B; S A C"), None);
    assert_eq!(
        graph.check(&working, "limit 0: S, limit 1: S A B, limit 2: S A C B C, limit 3: S A C G"),
        None
    );
    assert!(graph.check(&working, "S S B").is_some());
    let tie = work(&graph, &only(Algorithm::UniformCost));
    assert_eq!(
        graph.check(&tie, "S B").unwrap(),
        "Node 2 is A, not B: both have g = 1, and ties go to the oldest node."
    );
}
