//! The test files of Berkeley's CS 188, in which a tree is a list of edges.

use text_support::TestFile as Values;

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
    values: Values<'a>,
}

impl<'a> Properties<'a> {
    fn read(text: &'a str) -> Result<Self, Fault> {
        let values =
            Values::read(text).map_err(|(part, message)| spot(text, part).fault(message))?;
        let file = Self { text, values };
        match file.values.get("class") {
            Some(class) if class != "GraphGameTreeTest" => Err(file
                .spot(class)
                .fault("expected GraphGameTreeTest, the one kind of test that holds a tree")),
            _ => Ok(file),
        }
    }

    fn spot(&self, part: &str) -> Spot {
        spot(self.text, part)
    }

    fn word(&self, key: &str) -> Result<&'a str, Fault> {
        let missing = || Spot::start_of("").fault(format!("expected a line {key}: \"...\""));
        self.values.get(key).ok_or_else(missing)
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

fn spot(text: &str, part: &str) -> Spot {
    let span = text_support::span_of(text, part);
    Spot::between(&text[span.start..], &text[span.end..])
}
