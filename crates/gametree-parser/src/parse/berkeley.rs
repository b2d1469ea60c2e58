//! The test files of Berkeley's CS 188, in which a tree is a list of edges.
//!
//! A file is a series of `key: "value"`, where a value of many lines stands between lines of `"""`.

use hashbrown::HashMap;

use super::draft::{Draft, Edge};
use super::error::{Fault, Spot};
use super::expand::Horizon;
use super::number::lone_number;
use crate::{Cutoff, Level, Rules};

const MOST_AGENTS: usize = 100;

pub(super) struct TestFile {
    pub(super) draft: Draft,
    pub(super) root: usize,
    pub(super) horizon: Horizon,
    pub(super) levels: Vec<Level>,
    pub(super) rules: Rules,
}

pub(super) fn is_test_file(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.and_then(property).is_some_and(|(_, value)| value.starts_with(QUOTES))
}

const QUOTES: [char; 3] = ['"', '“', '”'];

fn property(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim_end();
    key.chars().all(|c| c.is_alphanumeric() || c == '_').then_some((key, value.trim()))
}

pub(super) fn read(text: &str) -> Result<TestFile, Fault> {
    let file = Properties::read(text)?;
    let (other, cutoff) = match file.word("alg")? {
        "MinimaxAgent" => (Level::Min, Cutoff::OnTie),
        "AlphaBetaAgent" => (Level::Min, Cutoff::Strict),
        "ExpectimaxAgent" => (Level::Chance, Cutoff::OnTie),
        alg => {
            let message = "expected MinimaxAgent, AlphaBetaAgent or ExpectimaxAgent";
            return Err(file.spot(alg).fault(message));
        }
    };
    let agents = file.count("num_agents", 1..=MOST_AGENTS)?;
    let depth = file.count("depth", 0..=crate::Tree::MAX_NODES)?;
    let mut draft = Draft::new(text.split_whitespace().count(), Spot::start_of(text))?;
    let start = file.word("start_state")?;
    let root = draft.define(start, file.spot(start));
    for [state, _, child] in file.rows("successors", "expected a state, an action and a child")? {
        let from = draft.define(state, file.spot(state));
        let to = draft.define(child, file.spot(child));
        draft.nodes[from].children.push(Edge { to, probability: None, spot: file.spot(child) });
    }
    for [state, value] in file.rows("evaluation", "expected a state and a value")? {
        let node = draft.define(state, file.spot(state));
        let expected = file.spot(value).fault("expected a number such as 5 or -2.5");
        let value = lone_number(value).ok_or(expected)?;
        draft.set_value(node, vec![value], file.spot(state))?;
    }
    // The game is over in these states, whatever successors they are given.
    let ends = ["win_states", "lose_states"].into_iter().flat_map(|key| file.values.get(key));
    for state in ends.flat_map(|states| states.split_whitespace()) {
        if let Some(node) = draft.find(state) {
            draft.nodes[node].children.clear();
        }
    }
    // States that the start never reaches are no part of the tree.
    draft.refuse_cycles(root..root + 1)?;
    let levels = [Level::Max].into_iter().chain([other].repeat(agents - 1)).collect();
    let horizon = Horizon::Lenient(depth.saturating_mul(agents));
    let rules = Rules::new().cutoff(cutoff);
    Ok(TestFile { draft, root, horizon, levels, rules })
}

struct Properties<'a> {
    text: &'a str,
    values: HashMap<&'a str, &'a str>,
}

impl<'a> Properties<'a> {
    fn read(text: &'a str) -> Result<Self, Fault> {
        let mut file = Self { text, values: HashMap::new() };
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        let is_fence =
            |line: &str| line.chars().count() == 3 && line.trim_matches(QUOTES).is_empty();
        while let Some(line) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) {
            let expected = file.spot(line).fault("expected a line such as depth: \"2\"");
            let (key, value) = property(line).ok_or(expected.clone())?;
            let value = if is_fence(value) {
                let end = lines.find(|line| is_fence(line));
                let end =
                    end.ok_or(file.spot(value).fault("expected a line of \"\"\" to close this"))?;
                &text[file.offset(value) + value.len()..file.offset(end)]
            } else {
                let inner = value.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES));
                inner.ok_or(expected)?.trim()
            };
            if file.values.insert(key, value).is_some() {
                return Err(file.spot(key).fault(format!("{key} is given twice")));
            }
        }
        match file.values.get("class") {
            Some(&class) if class != "GraphGameTreeTest" => Err(file
                .spot(class)
                .fault("expected GraphGameTreeTest, the one kind of test that holds a tree")),
            _ => Ok(file),
        }
    }

    /// Where a part of the text begins.
    fn offset(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    fn spot(&self, part: &str) -> Spot {
        let start = self.offset(part);
        Spot::between(&self.text[start..], &self.text[start + part.len()..])
    }

    fn word(&self, key: &str) -> Result<&'a str, Fault> {
        let missing = || Spot::start_of("").fault(format!("expected a line {key}: \"...\""));
        self.values.get(key).copied().ok_or_else(missing)
    }

    fn count(&self, key: &str, range: std::ops::RangeInclusive<usize>) -> Result<usize, Fault> {
        let word = self.word(key)?;
        let count = word.parse().ok().filter(|count| range.contains(count));
        let message = format!("expected a whole number from {} to {}", range.start(), range.end());
        count.ok_or(self.spot(word).fault(message))
    }

    fn rows<const N: usize>(
        &self,
        key: &str,
        expected: &'static str,
    ) -> Result<Vec<[&'a str; N]>, Fault> {
        let lines =
            self.word(key)?.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let row = |line: &'a str| {
            let words = Vec::from_iter(line.split_whitespace());
            words.try_into().map_err(|_| self.spot(line).fault(expected))
        };
        lines.map(row).collect()
    }
}
