//! Reading a tree in any spelling, with the settings that a text cannot give.

use std::fmt;
use std::str::FromStr;

use super::draft::Draft;
use super::error::{Fault, Spot};
use super::expand::Horizon;
use super::literal::Literal;
use super::{ParseError, Setting, berkeley, definitions, doubts, meaning, plain};
use crate::statement::Statements;
use crate::{BuildError, Cutoff, Level, Player, Rules, Trace, Tree};

/// How to read a tree and search it. With nothing set, it reads what [`str::parse`] does.
///
/// ```
/// use gametree_parser::{Level, Reader, Value};
///
/// let levels = Some(vec![Level::Max, Level::Chance]);
/// let reading = Reader { branching: Some(2), levels, ..Reader::default() }.read("4 6 0 14")?;
/// assert_eq!(reading.tree.solve(reading.rules).minimax().value(), Value::from(7));
/// # Ok::<(), gametree_parser::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Reader {
    /// Who moves first. It is MAX, unless the tree says.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PLAYER", ignore_case = true, value_parser = player()))]
    pub root: Option<Player>,
    /// Who moves at each level, such as max,chance,min. The list repeats down the tree.
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", value_delimiter = ',', value_parser = str::parse::<Level>))]
    pub levels: Option<Vec<Level>>,
    /// Each leaf has a payoff for each of this many players, who take turns. The search is max-n.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub players: Option<usize>,
    /// The text is a bare list of leaves, and every node has this many children.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub branching: Option<usize>,
    /// Search only this many moves deep, and use the static values of the inner nodes there.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub depth: Option<usize>,
    /// When alpha-beta cuts. It is on a tie, unless the text says.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub cutoff: Option<Cutoff>,
}

#[cfg(feature = "clap")]
fn player() -> impl clap::builder::TypedValueParser<Value = Player> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};

    let side =
        |name: String| if name.eq_ignore_ascii_case("max") { Player::Max } else { Player::Min };
    PossibleValuesParser::new(["max", "min"]).map(side)
}

/// A tree, and what else its text said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The tree.
    pub tree: Tree,
    /// The conventions that the reader or the text asks for.
    pub rules: Rules,
    /// Remarks for the user.
    pub remarks: Vec<Remark>,
}

/// A remark on a text that has only one reading. `Display` states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// Inner nodes have static values, and no depth was set.
    StaticValuesUnused,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StaticValuesUnused => {
                "the values of inner nodes are not used, as the search is given no depth"
            }
        })
    }
}

impl Reading {
    /// The steps of the tree's search under its rules.
    pub fn trace(&self) -> Trace<'_> {
        self.tree.trace(self.rules)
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
        Reader::default().read(text).map(|reading| reading.tree)
    }
}

impl Reader {
    /// Reads one tree.
    ///
    /// # Errors
    /// If the text is not one tree, does not fit the settings, or is past a limit of size.
    pub fn read(&self, text: &str) -> Result<Reading, ParseError> {
        self.check().map_err(|error| Spot::start_of(text).fault(error.to_string()).within(text))?;
        let statements = Statements::of(text).map_err(|fault| fault.within(text))?;
        let Statements { levels, turns, payoffs } = statements;
        let levels = self.levels.clone().or(levels);
        let reader = Self { levels, players: self.players.or(payoffs), ..*self };
        let reading = reader.read_any(text, turns).map_err(|fault| fault.within(text))?;
        Ok(Reading { rules: self.rules(reading.rules), ..reading })
    }

    pub(crate) fn check(&self) -> Result<(), BuildError> {
        let is_overruled = match self.root {
            Some(Player::Min) => self.has_turns(),
            Some(Player::Max) => matches!(self.levels.as_deref(), Some([Level::Min, ..])),
            None => false,
        };
        if is_overruled { Err(BuildError::Root) } else { Ok(()) }
    }

    fn has_turns(&self) -> bool {
        self.levels.is_some() || self.players.is_some()
    }

    /// The rules that a text asks for, as these settings change them.
    pub(crate) fn rules(&self, asked: Rules) -> Rules {
        let root = self.root.filter(|_| !self.has_turns());
        Rules { root: root.or(asked.root), cutoff: self.cutoff.unwrap_or(asked.cutoff) }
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
                (Reading { tree, rules: Rules::new(), remarks: Vec::new() }, None)
            }
            Err(Some(fault)) => return Err(fault),
            Err(None) => self.read_in_full(text)?,
        };
        if let Some(turns) = turns {
            let inner = Vec::from_iter(reading.tree.inner_nodes());
            if inner.len() != turns.len() {
                let nodes = inner.len();
                let turns = turns.len();
                let message = format!("the comment gives {turns} turns, for {nodes} inner nodes");
                return Err(start.fault(message));
            }
            reading.tree.annotations.roles = inner.into_iter().zip(turns).collect();
        }
        let levels = self.levels.as_deref().or(levels.as_deref());
        reading.tree.assign_turns(levels).map_err(|error| start.fault(error.to_string()))?;
        Ok(reading)
    }

    /// Also gives the levels, if the text has them.
    fn read_in_full(&self, text: &str) -> Result<(Reading, Option<Vec<Level>>), Fault> {
        if !text_support::TestFile::is_one(text) {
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
        let remarks = Vec::from_iter(is_unused.then_some(Remark::StaticValuesUnused));
        Ok(Reading { tree: draft.expand(root, horizon, self.players)?, rules, remarks })
    }
}
