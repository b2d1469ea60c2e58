//! The first mistake in a student's order of expansion, or path.

use search::textbook::{Algorithm, Fate};

use crate::sheet::Names;
use crate::words::list;
use crate::{Graph, Working};

impl Graph {
    /// Explains the first mistake in an order of expansion, as a student would type it, or gives `None`
    /// if it is right. The goal may end the list, and nodes that were cut off may all be in it.
    pub fn check(&self, working: &Working, order: &str) -> Option<String> {
        self.mistake_in_order(working, &Names::new(self).list(order).names)
    }

    /// Some courses write each node as its path, as in `S, S A, S B`.
    pub(crate) fn mistake_in_order(&self, working: &Working, given: &[String]) -> Option<String> {
        let start = self.name(self.start);
        let paths = Vec::from_iter(given.chunk_by(|_, next| next != start));
        let has_parent = |at: usize| paths[..at].contains(&&paths[at][..paths[at].len() - 1]);
        let mistake = self.mistake_in_nodes(working, given)?;
        if paths.len() < 2 || paths.len() > Working::MAX_STEPS || !(1..paths.len()).all(has_parent)
        {
            return Some(mistake);
        }
        let ends = Vec::from_iter(paths.iter().filter_map(|path| path.last().cloned()));
        self.mistake_in_nodes(working, &ends)
    }

    fn mistake_in_nodes(&self, working: &Working, given: &[String]) -> Option<String> {
        let steps = |fates: &[Fate]| {
            Vec::from_iter(
                (0..working.steps.len()).filter(|&at| fates.contains(&working.steps[at].fate)),
            )
        };
        let name = |at: usize| &working.steps[at].entry.node;
        let shared = |steps: &Vec<usize>| {
            steps.iter().zip(given).take_while(|&(&at, given)| name(at) == given).count()
        };
        let forms = [
            steps(&[Fate::Expanded, Fate::CutOff, Fate::Goal]),
            steps(&[Fate::Expanded, Fate::Goal]),
        ];
        let is_whole = |steps: &Vec<usize>| {
            let left = &steps[shared(steps)..];
            shared(steps) == given.len()
                && left.iter().all(|&at| working.steps[at].fate == Fate::Goal)
        };
        if forms.iter().any(is_whole) {
            return None;
        }
        let steps = forms.iter().max_by_key(|steps| shared(steps))?;
        let right = shared(steps);
        let number = right + 1;
        Some(match (steps.get(right), given.get(right)) {
            (_, Some(wrong)) if self.find(wrong).is_none() => {
                format!("{wrong} is not a node of the graph.")
            }
            (Some(&at), None) => {
                format!("The order stops too soon: node {number} is {}.", name(at))
            }
            (Some(&at), Some(wrong)) if working.steps[at].fate == Fate::Goal => {
                format!(
                    "The search ends at {} before {wrong} is expanded as node {number}.",
                    name(at)
                )
            }
            (Some(&at), Some(wrong)) => format!(
                "Node {number} is {}, not {wrong}: {}.",
                name(at),
                working.why_before(at, wrong)
            ),
            (None, _) => format!("The search has ended before node {number}."),
        })
    }
}

impl Working {
    /// Why the node of a step left the frontier before another.
    fn why_before(&self, at: usize, other: &str) -> String {
        let own = &self.steps[at].entry;
        let before = self.steps[..at].last().filter(|_| own.index > 0);
        let Some(before) = before else {
            return "a search, and each round of one, begins at the start".into();
        };
        let rival = before.frontier.iter().flatten().find(|entry| entry.node == other);
        let was_expanded =
            self.steps[..at].iter().any(|it| it.fate == Fate::Expanded && it.entry.node == other);
        let letter = match self.algorithm {
            Algorithm::UniformCost => "g",
            Algorithm::Greedy => "h",
            _ => "f",
        };
        match (rival, own.f.zip(rival.and_then(|it| it.f))) {
            _ if before.frontier.is_none() => "it is ahead in the frontier".into(),
            (None, _) if was_expanded => {
                format!("{other} has been expanded, and is not in the frontier again")
            }
            (None, _) => format!("{other} is not in the frontier then"),
            (_, Some((mine, theirs))) if self.algorithm.is_best_first() && mine == theirs => {
                format!("both have {letter} = {mine}, and {}", self.tie_rule())
            }
            (_, Some((mine, theirs))) if self.algorithm.is_best_first() => {
                format!("{} has {letter} = {mine}, and {other} has {letter} = {theirs}", own.node)
            }
            _ if self.algorithm == Algorithm::BreadthFirst => {
                format!("it is ahead in the queue, where {}", self.tie_rule())
            }
            _ => format!("it is higher on the stack, where {}", self.tie_rule()),
        }
    }

    pub(crate) fn mistake_in_path(&self, given: &[String]) -> Option<String> {
        let path = self.path.as_deref().unwrap_or_default();
        (path != given).then(|| format!("The path is {}, not {}.", list(path), list(given)))
    }
}
