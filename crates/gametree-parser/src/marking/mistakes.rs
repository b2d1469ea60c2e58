//! The first mistake in each part of an answer.

use hashbrown::{HashMap, HashSet};

use super::response::Given;
use crate::name::{Word, tuple};
use crate::{Cutoff, NodeId, Step, Trace, Value};

/// An average may be rounded to two decimal places.
const ROUNDING: f64 = 0.005 + 1e-9;

impl Trace<'_> {
    pub(super) fn mistake(&self, given: &Given) -> Option<String> {
        match given {
            Given::Visited(names) => self.check(names).map(|difference| difference.to_string()),
            Given::Pruned { names, names_edges } => self.mistake_in_pruned(names, *names_edges),
            Given::Value(given) => {
                let run = self.tree.run(self.rules);
                let value =
                    if self.tree.players().is_some() { run.payoffs() } else { &[run.value()] };
                (!self.is_close(given, value))
                    .then(|| format!("The value is {}, not {}.", show(value), show(given)))
            }
            Given::BestMove { names, child } => self.mistake_in_move(names, *child),
        }
    }

    pub(super) fn is_close(&self, given: &[Value], right: &[Value]) -> bool {
        let is_close = |(a, b): (&Value, &Value)| {
            a == b || (self.tree.has_chance() && (a.to_f64() - b.to_f64()).abs() <= ROUNDING)
        };
        given.len() == right.len() && given.iter().zip(right).all(is_close)
    }

    /// Every child of the root that is worth as much as the root, to the player who moves there.
    pub(crate) fn best_moves(&self) -> Vec<NodeId> {
        let mut mover = 0;
        let mut worths = Vec::new();
        self.tree.trace(self.rules.cutoff(Cutoff::Never)).for_each(
            |node, depth, step| match step {
                Step::EnterTurn { player } if depth == 0 => mover = player - 1,
                Step::Return { value, .. } if depth <= 1 => worths.push((node, value)),
                Step::Payoffs { payoffs, .. } if depth <= 1 => worths.push((node, payoffs[mover])),
                _ => {}
            },
        );
        // The root returns last.
        let best = worths.pop().map(|(_, value)| value).filter(|_| self.has_move());
        worths.into_iter().filter(|&(_, value)| Some(value) == best).map(|(node, _)| node).collect()
    }

    /// The best moves as a phrase, such as `B or C`.
    pub(crate) fn best_moves_in_words(&self) -> String {
        let word = |node| format!("{}{}", self.tree.word(node), self.tree.which_child(node));
        let best = self.best_moves();
        let others = if best.len() > 9 { " or another as good" } else { "" };
        Vec::from_iter(best.into_iter().take(9).map(word)).join(" or ") + others
    }

    /// Names of other nodes may stand beside the move, as in `A -> D` or a whole line of play.
    fn mistake_in_move(&self, names: &[String], child: Option<usize>) -> Option<String> {
        let tree = self.tree;
        if !self.has_move() {
            return (!names.is_empty())
                .then(|| "There is no best move, as no player moves at the root.".into());
        }
        let best = self.best_moves();
        let children: HashSet<_> = tree.children(tree.root()).map(|it| tree.name(it)).collect();
        let best_names: HashSet<_> = best.iter().map(|&it| tree.name(it)).collect();
        let moves = Vec::from_iter(names.iter().filter(|name| children.contains(name.as_str())));
        let numbered = child
            .map(|number| number.checked_sub(1).and_then(|it| tree.children(tree.root()).nth(it)));
        let given = match (moves.iter().find(|name| !best_names.contains(name.as_str())), numbered)
        {
            (Some(name), _) => Word(name).to_string(),
            (None, Some(node)) if node.is_none_or(|it| !best.contains(&it)) => {
                format!("child {}", child?)
            }
            (None, None) if moves.is_empty() => {
                names.last().map_or("none".into(), |it| Word(it).to_string())
            }
            _ => return None,
        };
        Some(format!("The best move is {}, not {given}.", self.best_moves_in_words()))
    }

    /// Order does not matter, and the top of a pruned subtree may stand for all of it.
    fn mistake_in_pruned(&self, names: &[String], names_edges: bool) -> Option<String> {
        let tree = self.tree;
        let run = tree.run(self.rules);
        let is_visited = |node: &NodeId| run.visited().binary_search(node).is_ok();
        let mut is_pruned = HashMap::new();
        for node in tree.nodes() {
            *is_pruned.entry(tree.name(node)).or_insert(false) |= !is_visited(&node);
        }
        let cuts = run
            .visited()
            .iter()
            .flat_map(|&node| tree.children(node).map(move |child| (node, child)));
        let cuts = Vec::from_iter(cuts.filter(|(_, child)| !is_visited(child)));
        let edges: HashSet<_> =
            cuts.iter().map(|&(node, child)| (tree.name(node), tree.name(child))).collect();
        for (at, name) in names.iter().enumerate() {
            let mut neighbours = names[at.saturating_sub(1)..].iter().take(2 + at.min(1));
            let is_edge =
                names_edges && neighbours.any(|it| edges.contains(&(name.as_str(), it.as_str())));
            match is_pruned.get(name.as_str()) {
                Some(false) if !is_edge => {
                    return Some(format!("{} is listed as pruned, but it is visited.", Word(name)));
                }
                None => return Some(format!("No node is named {}.", Word(name))),
                _ => {}
            }
        }
        let listed: HashSet<_> = names.iter().map(String::as_str).collect();
        let missing = cuts
            .iter()
            .map(|&(_, top)| top)
            .filter(|&top| !listed.contains(tree.name(top)))
            .min()?;
        Some(format!("{}, but it is not listed as pruned.", self.why_pruned(missing)))
    }
}

pub(super) fn show(values: &[Value]) -> String {
    if let [one] = values { one.to_string() } else { tuple(values) }
}
