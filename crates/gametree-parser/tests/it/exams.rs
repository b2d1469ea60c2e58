//! Sets of trees.

use std::collections::HashSet;

use gametree_parser::{BuildError, Cutoff, Exam, Reader};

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
