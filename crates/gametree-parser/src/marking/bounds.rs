//! Alpha and beta at a node, which are marked if a student gives them.

use hashbrown::HashMap;

use super::wording::{Spellings, number, trimmed, words};
use crate::name::Word;
use crate::{Step, Trace, Value};

const BOUNDS: [&str; 2] = ["alpha", "beta"];
/// With any other word in it, a line is prose, and it is not clear which node it is about.
const PLAIN_WORDS: [&str; 11] =
    ["and", "at", "for", "from", "max", "min", "node", "of", "root", "then", "v"];

/// A line such as `B: alpha = -inf, beta = inf -> 6`.
pub(super) struct Bounds {
    node: String,
    /// What alpha is said to be in turn, and then beta.
    values: [Vec<Value>; 2],
}

impl Bounds {
    /// A line that names no node is about the root.
    pub(super) fn read(line: &str, spellings: &Spellings<'_>, root: &str) -> Option<Self> {
        let line = line.replace(['=', ':'], " ").replace('α', " alpha ").replace('β', " beta ");
        let mut node = None;
        let mut values = [Vec::new(), Vec::new()];
        let mut current = None;
        for word in &words(&line) {
            let lower = trimmed(word).to_lowercase();
            if let Some(bound) = BOUNDS.iter().position(|it| *it == lower) {
                current = Some(bound);
            } else if let (Some(bound), Some(value)) = (current, number(word)) {
                values[bound].push(value);
            } else if let Some(name) = spellings.exact(word) {
                node = node.or(Some(name));
            } else if PLAIN_WORDS.contains(&&*lower) {
                current = current.filter(|_| lower != "v");
            } else if number(word).is_none() {
                node = node.or(Some(spellings.in_any_case(trimmed(word))?));
            }
        }
        values
            .iter()
            .any(|it| !it.is_empty())
            .then(|| Self { node: node.unwrap_or(root).into(), values })
    }
}

impl Trace<'_> {
    /// Courses differ on which values to write down, so any of them will do, in their order.
    pub(super) fn mistake_in_bounds(&self, lines: &[Bounds]) -> Option<String> {
        let mut histories = vec![[Vec::new(), Vec::new()]; self.tree.nodes().len()];
        self.for_each(|node, _, step| {
            let new = match step {
                Step::Enter { alpha, beta, .. } => [Some(alpha), Some(beta)],
                Step::Update { alpha, beta, .. } => [alpha, beta],
                _ => return,
            };
            histories[node.index()]
                .iter_mut()
                .zip(new)
                .for_each(|(history, new)| history.extend(new));
        });
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (node, history) in self.tree.nodes().zip(&histories).filter(|(_, it)| !it[0].is_empty())
        {
            by_name.entry(self.tree.name(node)).or_default().push(history);
        }
        lines.iter().find_map(|Bounds { node, values }| {
            let Some(namesakes) = by_name.get(node.as_str()) else {
                return Some(format!("{} never gets an alpha or a beta.", Word(node)));
            };
            let wrong_bound = |history: &[Vec<Value>; 2]| {
                (0..2).find(|&it| !self.follows(&values[it], &history[it]))
            };
            let wrong: Option<Vec<_>> =
                namesakes.iter().map(|history| wrong_bound(history)).collect();
            let bound = *wrong?.first()?;
            let [right, given] = [&namesakes[0][bound], &values[bound]]
                .map(|all| Vec::from_iter(all.iter().map(Value::to_string)).join(" then "));
            Some(format!("At {}, {} is {right}, not {given}.", Word(node), BOUNDS[bound]))
        })
    }

    /// Whether the values come in the history, in this order. One may be repeated.
    fn follows(&self, given: &[Value], mut history: &[Value]) -> bool {
        given.iter().all(|&value| {
            let found = history.iter().position(|&it| self.is_close(&[value], &[it]));
            history = &history[found.unwrap_or(0)..];
            found.is_some()
        })
    }
}
