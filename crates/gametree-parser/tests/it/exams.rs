//! Sets of trees, and marking.

use std::collections::HashSet;

use gametree_parser::{Answer, BuildError, Cutoff, Exam, Level, Mark, Reader, Rules};

use crate::tree;

#[test]
fn an_exams_trees_differ_and_have_the_cut_offs_asked_for() {
    for (cutoffs, cutoff) in [(0, Cutoff::OnTie), (3, Cutoff::OnTie), (6, Cutoff::Strict)] {
        let reader = Reader { cutoff: Some(cutoff), ..Reader::default() };
        let exam = |count| Exam { depth: 3, branching: 3, count, cutoffs: Some(cutoffs), seed: 1 };
        let trees = exam(40).trees(&reader).unwrap();
        assert!(trees.iter().all(|it| it.trace().to_string().matches("prunes").count() == cutoffs));
        assert_eq!(HashSet::<_>::from_iter(trees.iter().map(|it| it.tree.to_string())).len(), 40);
        assert_eq!(exam(5).trees(&reader).unwrap()[4].tree, trees[4].tree);
    }
}

#[test]
fn an_exam_that_cannot_be_made_is_refused() {
    let make = |depth, count, cutoffs, players| {
        let exam = Exam { depth, count, cutoffs, ..Exam::default() };
        exam.trees(&Reader { players, ..Reader::default() }).map(|trees| trees.len())
    };
    assert_eq!(make(2, 1, Some(2), None), Err(BuildError::TooFewTrees));
    assert_eq!(make(0, 20, None, None), Ok(20));
    assert_eq!(make(0, 21, None, None), Err(BuildError::TooFewTrees));
    assert_eq!(make(3, usize::MAX, None, None), Err(BuildError::SetTooLarge));
    assert_eq!(make(3, 1, None, Some(1)), Err(BuildError::Players));
}

#[test]
fn marking_finds_the_first_mistake() {
    let plain = tree("[A, (B, 3), [C, (D, 2), [E, (F, 9)]]]");
    let chance =
        tree("[A, [B, (C, 1), (D, 2), (E, 4)]]").with_levels(&[Level::Max, Level::Chance]).unwrap();
    let questions = [plain.trace(Rules::new()), chance.trace(Rules::new())];
    for (text, mistake) in [
        ("question: 1\nA -> B => C,\r\n", "At step 4"),
        (
            "Name: Zoë\nQuestion: 1\nValue = 3.0\nBest move: B\nvisited (4): A B\n C D\npruned: E",
            "",
        ),
        ("question: 1\npruned: F, E", ""),
        ("question: 1\nvalue:\nbest move: b\nvisited:\npruned: e", ""),
        (
            "question: 1\npruned: none\nvalue: 2",
            "E is pruned: at C, alpha = 3 >= beta = 2, but it is not listed",
        ),
        ("question: 1\npruned: E Z", "No node is named Z."),
        ("question: 1\nvalue: −3\nbest move: C", "The value is 3, not -3."),
        ("question: 1\nvalue: 3.001", "The value is 3, not 3.001."),
        ("question: 1\nbest move: C", "The best move is B, not C."),
        ("question: 2\nvalue: 2.33", ""),
        ("question: 2\nvalue: 2.3", "The value is 2.3333333333333, not 2.3."),
        ("question: 3\nvalue: 1", "the last is 2"),
        ("value: 3", "which question"),
    ] {
        let found = match text.parse::<Answer>().unwrap().mark(&questions) {
            Ok(Mark::Right) => String::new(),
            Ok(Mark::Wrong(mistake)) => mistake,
            Err(unknown) => unknown.to_string(),
        };
        assert!(found.contains(mistake), "{text}: {found}");
        assert_eq!(found.is_empty(), mistake.is_empty(), "{text}: {found}");
    }
}

#[test]
fn an_answer_that_says_nothing_or_cannot_be_read_is_refused() {
    for (text, spot) in [
        ("", ""),
        ("name: Al", "n"),
        ("valeu: 3", "valeu"),
        ("value: three", "value"),
        ("value: 1\nValue: 2", "Value"),
    ] {
        assert_eq!(&text[text.parse::<Answer>().unwrap_err().span()], spot);
    }
}
