//! Reading a tree in any spelling, with the settings that a text cannot give.

use std::fmt;
use std::str::FromStr;

use super::draft::Draft;
use super::error::{Fault, Spot};
use super::expand::Horizon;
use super::literal::Literal;
use super::{ParseError, Setting, berkeley, definitions, doubts, meaning, plain};
use crate::statement::Statements;
use crate::{BuildError, Level, Rules, Tree};

/// Reads trees whose text leaves something unsaid. With nothing set, it reads what [`str::parse`] does.
///
/// ```
/// use gametree_parser::{Level, Reader, Value};
///
/// let reader = Reader::new().branching(2).levels([Level::Max, Level::Chance]);
/// let reading = reader.read("values = [4, 6, 0, 14]")?;
/// assert_eq!(reading.tree.solve(reading.rules).minimax().value(), Value::from(7));
/// # Ok::<(), gametree_parser::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    levels: Option<Vec<Level>>,
    pub(super) players: Option<usize>,
    pub(super) branching: Option<usize>,
    pub(super) depth: Option<usize>,
}

/// A tree, and what else its text said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The tree.
    pub tree: Tree,
    /// The conventions that the text asks for, which are usually [`Rules::new`].
    pub rules: Rules,
    /// Remarks for the user.
    pub notes: Vec<Note>,
}

/// A remark on a text that has only one reading. `Display` states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Inner nodes have static values, and no depth was set.
    StaticValuesUnused,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StaticValuesUnused => {
                "the values of inner nodes are not used, as the search is given no depth"
            }
        })
    }
}

impl FromStr for Tree {
    type Err = ParseError;

    /// Reads `['A', ('B', 5), ('C', 10)]`, or any other spelling that has one meaning.
    ///
    /// Nodes that have no name are given letters. A tree that the system has no memory to search is
    /// refused as soon as that is clear. So is a text with two meanings, between which the settings
    /// of a [`Reader`] can choose.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new().read(text).map(|reading| reading.tree)
    }
}

impl Reader {
    /// A reader with nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets who moves at each level, as [`Tree::with_levels`] does.
    pub fn levels(self, levels: impl Into<Vec<Level>>) -> Self {
        Self { levels: Some(levels.into()), ..self }
    }

    /// Reads each leaf as one payoff for each of this many players, from 2 to [`Tree::MAX_PLAYERS`].
    pub fn players(self, players: usize) -> Self {
        Self { players: Some(players), ..self }
    }

    /// Reads a bare list as the leaves of a tree in which every node has this many children.
    pub fn branching(self, branching: usize) -> Self {
        Self { branching: Some(branching), ..self }
    }

    /// Cuts the tree off this many moves below the root, where inner nodes must have static values.
    pub fn depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Reads one tree.
    ///
    /// # Errors
    /// If the text is not one tree, does not fit the settings, or is past a limit of size.
    pub fn read(&self, text: &str) -> Result<Reading, ParseError> {
        let statements = Statements::of(text).map_err(|fault| fault.within(text))?;
        let Statements { levels, turns, payoffs } = statements;
        let levels = self.levels.clone().or(levels);
        let reader = Self { levels, players: self.players.or(payoffs), ..*self };
        reader.read_any(text, turns).map_err(|fault| fault.within(text))
    }

    fn read_any(&self, text: &str, turns: Option<Vec<Level>>) -> Result<Reading, Fault> {
        let start = Spot::start_of(text.trim_start());
        if self.players.is_some_and(|players| !(2..=Tree::MAX_PLAYERS).contains(&players)) {
            return Err(start.fault(BuildError::Players.to_string()).about(Setting::Players));
        }
        let is_unset = self.players.or(self.branching).or(self.depth).is_none();
        let (mut reading, levels) = match if is_unset { plain::read(text) } else { Err(None) } {
            Ok((tree, has_names)) => {
                if !has_names {
                    doubts::check(&tree, text, self.levels.as_deref())?;
                }
                (Reading { tree, rules: Rules::new(), notes: Vec::new() }, None)
            }
            Err(Some(fault)) => return Err(fault),
            Err(None) => self.read_in_full(text)?,
        };
        if let Some(turns) = turns {
            let inner = Vec::from_iter(reading.tree.inner_nodes());
            if inner.len() != turns.len() {
                let (nodes, turns) = (inner.len(), turns.len());
                let message = format!("the comment gives {turns} turns, for {nodes} inner nodes");
                return Err(start.fault(message));
            }
            reading.tree.annotations.roles = inner.into_iter().zip(turns).collect();
        }
        let levels = self.levels.as_deref().or(levels.as_deref());
        reading.tree.assign_turns(levels).map_err(|error| {
            let levels = levels.filter(|_| error == BuildError::ProbabilitiesOfAPlayer);
            start.fault(match levels.and_then(|it| reading.tree.depth_of_weighted_player(it)) {
                Some(depth) => format!("at depth {depth}, {error}"),
                None => error.to_string(),
            })
        })?;
        Ok(reading)
    }

    /// Also gives the levels, if the text has them.
    fn read_in_full(&self, text: &str) -> Result<(Reading, Option<Vec<Level>>), Fault> {
        if !berkeley::is_test_file(text) {
            let literal = definitions::read(text)?.map_or_else(|| Literal::read(text), Ok)?;
            let draft = meaning::draft(&literal, self)?;
            drop(literal);
            let root = draft.root()?;
            let is_bare = draft.nodes[root].name.is_none() && !draft.has_objects;
            let reading = self.finish(draft, root, Horizon::None, Rules::new())?;
            if is_bare && self.branching.is_none() {
                doubts::check(&reading.tree, text, self.levels.as_deref())?;
            }
            return Ok((reading, None));
        }
        if self.players.is_some() {
            let message = "expected a payoff for each player, and this kind of file has one value";
            return Err(Spot::start_of(text).fault(message).about(Setting::Players));
        }
        let berkeley::TestFile { draft, root, horizon, levels, rules } = berkeley::read(text)?;
        Ok((self.finish(draft, root, horizon, rules)?, Some(levels)))
    }

    fn finish(
        &self,
        mut draft: Draft,
        root: usize,
        horizon: Horizon,
        rules: Rules,
    ) -> Result<Reading, Fault> {
        if let Some(branching) = self.branching {
            draft.branch(root, branching)?;
        }
        let horizon = self.depth.map_or(horizon, Horizon::Strict);
        let is_unused = matches!(horizon, Horizon::None) && draft.has_static_values();
        let notes = Vec::from_iter(is_unused.then_some(Note::StaticValuesUnused));
        Ok(Reading { tree: draft.expand(root, horizon, self.players)?, rules, notes })
    }
}
