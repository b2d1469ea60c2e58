//! A student's whole answer, and its first mistake.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use crate::name::{Word, tuple};
use crate::parse::{Spot, lone_number, names_in};
use crate::{NodeId, ParseError, Step, Trace, Tree, Value, parse_names};

/// An average may be rounded to two decimal places.
const ROUNDING: f64 = 0.005 + 1e-9;

/// What a student says about a tree.
///
/// It is read from a list of the nodes visited, or from lines such as these, of which any may be
/// left out or left blank. `question` says which tree of a set it is about.
///
/// ```
/// use gametree_parser::{Answer, Mark, Rules, Tree};
///
/// let answer: Answer = "question: 1\nvalue: 3\nbest move: B\nvisited: A B C D\npruned: D".parse()?;
/// let tree: Tree = "['A', ('B', 3), ['C', ('D', 2), ('E', 9)]]".parse()?;
/// let mark = answer.mark(&[tree.trace(Rules::new())])?;
/// assert_eq!(mark, Mark::Wrong("D is listed as pruned, but it is visited.".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    name: Option<String>,
    question: Option<usize>,
    visited: Option<Vec<String>>,
    pruned: Option<Vec<String>>,
    value: Option<Vec<Value>>,
    best_move: Option<Vec<String>>,
}

/// What an [`Answer`] is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// All that it says is right.
    Right,
    /// It has a mistake. This explains the first.
    Wrong(String),
}

/// Why an [`Answer`] cannot be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum UnknownQuestion {
    #[error("It does not say which question it answers, in a line such as question: 3.")]
    Unsaid,
    #[error("It answers question {number}, and the last is {last}.")]
    Missing { number: usize, last: usize },
}

impl Answer {
    /// The student's name, if it says.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of the tree that it is about, from 1, if it says.
    pub fn question(&self) -> Option<usize> {
        self.question
    }

    /// Marks all that it says. `questions` has the search of each tree that it might be about.
    ///
    /// The nodes visited are looked at first, then those pruned, the value and the best move.
    ///
    /// # Errors
    /// If it is about none of them.
    pub fn mark(&self, questions: &[Trace<'_>]) -> Result<Mark, UnknownQuestion> {
        let last = questions.len();
        let number = self.question.or((last == 1).then_some(1)).ok_or(UnknownQuestion::Unsaid)?;
        let trace = questions.get(number - 1).ok_or(UnknownQuestion::Missing { number, last })?;
        Ok(trace.mark(&self.in_case_of(trace.tree)).map_or(Mark::Right, Mark::Wrong))
    }

    /// Which of `visited`, `pruned`, `value` and `best move` it gives. There is at least one.
    pub fn parts(&self) -> Vec<&'static str> {
        let parts = [
            ("visited", self.visited.is_some()),
            ("pruned", self.pruned.is_some()),
            ("value", self.value.is_some()),
            ("best move", self.best_move.is_some()),
        ];
        parts.into_iter().filter_map(|(part, is_given)| is_given.then_some(part)).collect()
    }
}

impl std::str::FromStr for Answer {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut answer = Self::default();
        for Part { label, body } in parts(text) {
            let place = label.clone().unwrap_or(body.clone());
            let spot = Spot::between(&text[place.start..], &text[place.end..]);
            let label = label.map(|label| letters(&text[label]));
            if label.as_deref() == Some("name") {
                answer.name = Some(text[body].trim().to_owned()).filter(|name| !name.is_empty());
            } else {
                let added = answer.add(label.as_deref(), names_in(text, body)?);
                added.map_err(|message| spot.fault(message).within(text))?;
            }
        }
        if answer.parts().is_empty() {
            let fault = Spot::start_of(text).fault("expected an answer, such as visited: A B C");
            return Err(fault.within(text));
        }
        Ok(answer)
    }
}

impl Answer {
    /// Gives each name the tree's own case, unless the tree has names that differ only in that.
    fn in_case_of(&self, tree: &Tree) -> Self {
        let mut spellings = HashMap::new();
        for name in tree.nodes().map(|node| tree.name(node)) {
            let spelling = spellings.entry(name.to_lowercase()).or_insert(Some(name));
            *spelling = spelling.filter(|&it| it == name);
        }
        let mut answer = self.clone();
        let lists = [&mut answer.visited, &mut answer.pruned, &mut answer.best_move];
        for name in lists.into_iter().flatten().flatten() {
            if let Some(&Some(spelling)) = spellings.get(&name.to_lowercase()) {
                *name = spelling.to_owned();
            }
        }
        answer
    }

    fn add(&mut self, label: Option<&str>, names: Vec<String>) -> Result<(), &'static str> {
        let is_repeated = match label {
            _ if names.is_empty() => false,
            None | Some("visited" | "nodesvisited" | "visitednodes") => {
                self.visited.replace(names).is_some()
            }
            Some("pruned" | "nodespruned" | "prunednodes") => self.pruned.replace(names).is_some(),
            Some("bestmove" | "move") => self.best_move.replace(names).is_some(),
            Some("value") => {
                let values =
                    numbers(&names).ok_or("expected a number after this, such as 8 or 2.33")?;
                self.value.replace(values).is_some()
            }
            Some("question") => {
                let number = names.join(" ").parse().ok().filter(|&number| number > 0);
                let number = number.ok_or("expected a number from 1 after this")?;
                self.question.replace(number).is_some()
            }
            _ => return Err("expected name, question, value, best move, visited or pruned"),
        };
        if is_repeated {
            Err("expected each part once, and one question to a file")
        } else {
            Ok(())
        }
    }
}

/// A label and what follows it. Names under no label are the nodes visited.
struct Part {
    label: Option<Range<usize>>,
    body: Range<usize>,
}

/// A part runs on to the next label, but `name` and `question` end with their line.
fn parts(text: &str) -> Vec<Part> {
    let mut parts = vec![Part { label: None, body: 0..0 }];
    let mut start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let end = start + line.len();
        let is_label =
            |(label, rest): &(&str, &str)| !label.contains(['\'', '"']) && !rest.starts_with('>');
        if let Some((label, rest)) = line.split_once([':', '：', '=']).filter(is_label) {
            let body = end - rest.len()..end;
            parts.push(Part { label: Some(start..start + label.len()), body });
            if ["name", "question"].contains(&letters(label).as_str()) {
                parts.push(Part { label: None, body: end..end });
            }
        } else if let Some(part) = parts.last_mut() {
            part.body.end = end;
        }
        start = end;
    }
    parts
}

fn letters(label: &str) -> String {
    label.replace(|c: char| !c.is_alphabetic(), "").to_lowercase()
}

impl Trace<'_> {
    /// Marks the working written on a tree, and gives its first mistake in the order of the search,
    /// with the node at fault.
    ///
    /// `written` gives the text at an inner node, which should be the value that it returns.
    /// `is_cut` says whether the edge into a node is crossed out.
    ///
    /// ```
    /// use gametree_parser::{Rules, Tree};
    ///
    /// let tree: Tree = "['A', ('B', 3), ['C', ('D', 2), ('E', 9)]]".parse()?;
    /// let written = |node| if tree.name(node) == "C" { "2" } else { "3" };
    /// let trace = tree.trace(Rules::new());
    /// assert_eq!(trace.mark_working(written, |node| tree.name(node) == "E"), None);
    /// let (node, why) = trace.mark_working(written, |_| false).unwrap();
    /// assert_eq!((tree.name(node), &*why), ("E", "E is pruned: at C, alpha = 3 >= beta = 2."));
    /// # Ok::<(), gametree_parser::ParseError>(())
    /// ```
    pub fn mark_working<'t>(
        &self,
        written: impl Fn(NodeId) -> &'t str,
        is_cut: impl Fn(NodeId) -> bool,
    ) -> Option<(NodeId, String)> {
        let returned = |node, value: &[Value]| {
            let given = parse_names(written(node)).ok().and_then(|names| numbers(&names));
            let word = self.tree.word(node);
            match given {
                _ if self.tree.children(node).next().is_none() => None,
                None => Some(format!("{word} needs the number that it returns")),
                Some(given) if self.is_close(&given, value) => None,
                Some(given) => {
                    Some(format!("{word} returns {}, not {}", show(value), show(&given)))
                }
            }
        };
        let marked = self.try_for_each(|node, _, step| {
            let mistake = match step {
                _ if is_cut(node) => Some((node, self.why_visited(node))),
                Step::Cut { pruned, .. } => {
                    let mut tops =
                        self.tree.children(node).filter(|it| pruned.binary_search(it).is_ok());
                    tops.find(|&top| !is_cut(top)).map(|top| (top, self.why_pruned(top)))
                }
                Step::Return { value, .. } => returned(node, &[value]).map(|why| (node, why)),
                Step::Payoffs { payoffs, .. } => returned(node, &payoffs).map(|why| (node, why)),
                _ => None,
            };
            mistake.map_or(Ok(()), Err)
        });
        marked.err().map(|(node, why)| (node, why + "."))
    }

    fn is_close(&self, given: &[Value], right: &[Value]) -> bool {
        let is_close = |(a, b): (&Value, &Value)| {
            a == b || (self.tree.has_chance() && (a.to_f64() - b.to_f64()).abs() <= ROUNDING)
        };
        given.len() == right.len() && given.iter().zip(right).all(is_close)
    }

    fn mark(&self, answer: &Answer) -> Option<String> {
        let tree = self.tree;
        let run = self.tree.run(self.rules);
        if let Some(difference) = answer.visited.as_ref().and_then(|names| self.check(names)) {
            return Some(difference.to_string());
        }
        let pruned = answer.pruned.as_ref();
        if let Some(mistake) = pruned.and_then(|names| self.mark_pruned(names, run.visited())) {
            return Some(mistake);
        }
        let value = if tree.players().is_some() { run.payoffs() } else { &[run.value()] };
        if let Some(given) = answer.value.as_ref().filter(|given| !self.is_close(given, value)) {
            return Some(format!("The value is {}, not {}.", show(value), show(given)));
        }
        let given = answer.best_move.as_ref()?.join(" ");
        match run.line().first() {
            Some(&best) if tree.name(best) != given => {
                Some(format!("The best move is {}, not {}.", tree.word(best), Word(&given)))
            }
            None if !is_none(&given) => {
                Some("There is no best move, as no player moves at the root.".into())
            }
            _ => None,
        }
    }

    /// Order does not matter, and the top of a pruned subtree may stand for all of it.
    fn mark_pruned(&self, names: &[String], visited: &[NodeId]) -> Option<String> {
        let tree = self.tree;
        let is_visited = |node: &NodeId| visited.binary_search(node).is_ok();
        let mut state = HashMap::new();
        for node in tree.nodes() {
            *state.entry(tree.name(node)).or_insert(false) |= !is_visited(&node);
        }
        for name in names {
            match state.get(name.as_str()) {
                Some(false) => {
                    return Some(format!("{} is listed as pruned, but it is visited.", Word(name)));
                }
                None if !is_none(name) => return Some(format!("No node is named {}.", Word(name))),
                _ => {}
            }
        }
        let listed: HashSet<_> = names.iter().map(String::as_str).collect();
        let tops =
            visited.iter().flat_map(|&node| tree.children(node)).filter(|child| !is_visited(child));
        let missing = tops.filter(|&top| !listed.contains(tree.name(top))).min()?;
        Some(format!("{}, but it is not listed as pruned.", self.why_pruned(missing)))
    }
}

/// One number or more, and nothing else.
fn numbers(words: &[String]) -> Option<Vec<Value>> {
    let numbers: Option<Vec<_>> = words.iter().map(|word| lone_number(word)).collect();
    numbers.filter(|it| !it.is_empty())
}

fn show(values: &[Value]) -> String {
    if let [one] = values { one.to_string() } else { tuple(values) }
}

/// Whether a word is how people write an empty list.
fn is_none(word: &str) -> bool {
    ["", "-", "none", "nothing"].contains(&word.to_lowercase().as_str())
}
