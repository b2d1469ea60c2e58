//! Comments that say what a Python literal cannot: who moves, and how many payoffs a leaf has.
//!
//! As comments they leave the text a literal that any other program can read.

use std::fmt;

use crate::parse::{Fault, Spot};
use crate::{Level, Player, Rules, Tree};

/// What a text's comments state.
#[derive(Default)]
pub(crate) struct Statements {
    pub(crate) levels: Option<Vec<Level>>,
    /// Who moves at each inner node, in pre-order.
    pub(crate) turns: Option<Vec<Level>>,
    pub(crate) payoffs: Option<usize>,
}

impl Statements {
    pub(crate) fn of(text: &str) -> Result<Self, Fault> {
        let mut statements = Self::default();
        for mark in ["#", "//", ";"] {
            for (at, _) in text.match_indices(mark) {
                let rest = &text[at + mark.len()..];
                let comment = rest.split(['#', '/', ';', '\n', '\r']).next().unwrap_or(rest);
                if !statements.take(comment) {
                    let spot = Spot::between(rest, &rest[comment.len()..]);
                    let message = "expected only max, min and chance, as in # levels: min,max";
                    return Err(spot.fault(message));
                }
            }
        }
        Ok(statements)
    }

    /// It says whether the comment is a sound statement, or none at all.
    fn take(&mut self, comment: &str) -> bool {
        // With a quote in it, this is part of a name.
        let parts = comment.split_once([':', '=']).filter(|_| !comment.contains(['\'', '"']));
        let Some((key, value)) = parts else { return true };
        let words = value.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        let levels = Vec::from_iter(words.map(Level::named));
        let is_prose = levels.first().is_none_or(Option::is_none);
        let levels = levels.into_iter().collect::<Option<Vec<_>>>();
        match (key.trim().to_lowercase().as_str(), levels) {
            ("payoffs", _) => self.payoffs = value.trim().parse().ok().or(self.payoffs),
            _ if is_prose => {}
            ("levels", Some(levels)) => self.levels = Some(levels),
            ("turns", Some(turns)) => self.turns = Some(turns),
            ("root", Some(root)) if root == [Level::Min] => {
                self.levels = Some(vec![Level::Min, Level::Max]);
            }
            ("levels" | "turns", None) => return false,
            _ => {}
        }
        true
    }
}

impl Tree {
    pub(crate) fn write_statements(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(players) = self.players() {
            write!(f, "  # payoffs: {players}")?;
        }
        let mover = |node| match self.turn(node) {
            Some(turn) if turn.is_chance => Level::Chance,
            Some(turn) if self.side(Rules::new(), turn.player) == Player::Min => Level::Min,
            _ => Level::Max,
        };
        let (key, levels) = match &self.annotations.levels {
            Some(levels) => ("levels", levels.clone()),
            None if self.annotations.roles.is_empty() => return Ok(()),
            None => ("turns", self.inner_nodes().map(mover).collect()),
        };
        write!(f, "  # {key}: {}", Vec::from_iter(levels.into_iter().map(Level::name)).join(","))
    }
}
