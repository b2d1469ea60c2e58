//! Lists of bare numbers that could be two trees.

use super::Setting;
use super::draft::is_power;
use super::error::{Fault, Spot};
use crate::{Level, NodeId, Tree};

/// Refuses a tree with no names if its numbers may mean something else. `levels` may settle that.
pub(super) fn check(tree: &Tree, text: &str, levels: Option<&[Level]>) -> Result<(), Fault> {
    let start = Spot::start_of(text.trim_start());
    let is_leaf = |node| tree.value(node).is_some() && tree.probability(node).is_none();
    if tree.children(tree.root()).all(is_leaf) {
        return check_one_level(tree.nodes().len() - 1, text, start);
    }
    let may_be_chance = levels.is_none_or(|levels| levels.contains(&Level::Chance));
    if may_be_chance && tree.inner_nodes().any(|node| seems_weighted(tree, node)) {
        let message = "some pairs begin with numbers that add up to 1; these may be probabilities, \
                       which go in round brackets as in [(0.5, 3), (0.5, 4)], or leaves, as they are \
                       under the levels max,min";
        return Err(start.fault(message).about(Setting::Levels));
    }
    Ok(())
}

fn check_one_level(leaves: usize, text: &str, start: Spot) -> Result<(), Fault> {
    let is_row = |line: &&str| {
        let words = line.split(['#', ';']).next().unwrap_or(line).split([' ', '\t', ',']);
        words.filter(|word| word.parse::<f64>().is_ok()).count() > 1
    };
    let has_rows = !text.contains(['[', '(', '{']) && text.lines().filter(is_row).count() > 1;
    let other = match (2..=leaves.isqrt()).find(|&base| is_power(leaves, base)) {
        Some(branching) => {
            format!("the last level of a deeper tree, with a branching such as {branching}")
        }
        None if has_rows => "a node for each line, which needs brackets round each".to_owned(),
        None => return Ok(()),
    };
    let message = format!(
        "these {leaves} leaves may be the children of the root, with a branching of {leaves}, or {other}"
    );
    Err(start.fault(message).about(Setting::Branching(leaves)))
}

/// Whether a node's children are pairs such as JSON makes of `(0.9, child)`.
fn seems_weighted(tree: &Tree, node: NodeId) -> bool {
    let weight = |pair| {
        let first = tree.value(tree.children(pair).next()?)?.to_f64();
        let is_pair = || tree.children(pair).count() == 2 && tree.probability(pair).is_none();
        (0.0 < first && first < 1.0 && is_pair()).then_some(first)
    };
    let sum = tree.children(node).map(weight).sum::<Option<f64>>();
    sum.is_some_and(|sum| (sum - 1.0).abs() < 1e-9)
}
