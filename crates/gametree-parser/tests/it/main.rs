//! Tests of the public interface.

mod checking;
#[cfg(feature = "draw")]
mod drawing;
mod exams;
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

fn random(depth: usize, branching: usize, seed: u64) -> Result<Tree, BuildError> {
    let exam = Exam { depth, branching, seed, ..Exam::default() };
    Ok(exam.trees(&Reader::default())?.remove(0).tree)
}

fn names(tree: &Tree, nodes: impl IntoIterator<Item = NodeId>) -> String {
    nodes.into_iter().map(|node| tree.name(node)).collect::<Vec<_>>().join(" ")
}
