//! Tests of the public interface.

mod checking;
#[cfg(feature = "draw")]
mod drawing;
mod exams;
mod marking;
mod reading;
mod readings;
mod searching;
mod spellings;
mod trees;
mod turns;

use gametree_parser::{BuildError, Exam, NodeId, Reader, Tree};

fn tree(text: &str) -> Tree {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The text must be refused at `spot`, with a message that has these words.
#[track_caller]
fn assert_refused(text: &str, spot: &str, words: &str) {
    let error = text.parse::<Tree>().unwrap_err();
    assert_eq!(&text[error.span()], spot, "{text}: {error}");
    assert!(error.to_string().contains(words), "{text}: {error}");
}

fn random(depth: usize, branching: usize, seed: u64) -> Result<Tree, BuildError> {
    let exam = Exam { depth, branching, seed, ..Exam::default() };
    Ok(exam.trees(&Reader::default())?.remove(0).tree)
}

fn names(tree: &Tree, nodes: impl IntoIterator<Item = NodeId>) -> String {
    nodes.into_iter().map(|node| tree.name(node)).collect::<Vec<_>>().join(" ")
}
