//! Comments that say what a Python literal cannot: who moves, and how many payoffs a leaf has.
//!
//! As comments they leave the text a literal that any other program can read.

use std::fmt;

use crate::{Level, Player, Rules, Tree};

/// What the comments at the ends of a text's lines state.
#[derive(Default)]
pub(crate) struct Statements {
    pub(crate) levels: Option<Vec<Level>>,
    /// Who moves at each inner node, in pre-order.
    pub(crate) turns: Option<Vec<Level>>,
    pub(crate) payoffs: Option<usize>,
}

impl Statements {
    pub(crate) fn of(text: &str) -> Self {
        let mut statements = Self::default();
        // A large tree seldom has a comment, and to look for one is quicker than to cut it into lines.
        let lines = text.contains('#').then(|| text.split(['\n', '\r']));
        for mut line in lines.into_iter().flatten() {
            while let Some((before, comment)) = line.rsplit_once('#') {
                if statements.take(comment).is_none() {
                    break;
                }
                line = before;
            }
        }
        statements
    }

    fn take(&mut self, comment: &str) -> Option<()> {
        let (key, value) = comment.split_once(':')?;
        let levels = || value.split(',').map(|it| Level::named(it.trim())).collect::<Option<_>>();
        match key.trim().to_lowercase().as_str() {
            "levels" => self.levels = Some(levels()?),
            "turns" => self.turns = Some(levels()?),
            "payoffs" => self.payoffs = Some(value.trim().parse().ok()?),
            _ => return None,
        }
        Some(())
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
        write!(f, "  # {key}: {}", Vec::from_iter(levels.into_iter().map(Level::word)).join(","))
    }
}
