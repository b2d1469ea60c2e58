//! The state of a game, and the events of one turn.

use std::fmt;

use crate::{Square, SquareSet};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The [`Agent`](crate::Agent).
    Pacman,
    /// The [`Ghost`](crate::Ghost).
    Ghost,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pacman => "the agent",
            Self::Ghost => "the ghost",
        })
    }
}

/// Everything that decides what can happen next, without the score or the clock: eight bytes to
/// copy when looking ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Where Pac-Man is.
    pub pacman: Square,
    /// Where the ghost is.
    pub ghost: Square,
    /// The turns of power left, counting the one being played or about to be.
    pub power: u16,
    /// Whether the pill is still on the map.
    pub pill: bool,
}

/// A game in progress: a [`Position`], the squares visited, the score and the clock.
///
/// It owns no heap memory. [`Game::start`](crate::Game::start) makes one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) position: Position,
    pub(crate) visited: SquareSet,
    pub(crate) score: u32,
    pub(crate) turn: u16,
    pub(crate) end: Option<End>,
}

impl State {
    /// The pieces and the power.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Where Pac-Man is.
    pub fn pacman(&self) -> Square {
        self.position.pacman
    }

    /// Where the ghost is.
    pub fn ghost(&self) -> Square {
        self.position.ghost
    }

    /// The turns of power left, counting the one being played or about to be.
    pub fn power(&self) -> u16 {
        self.position.power
    }

    /// Whether the pill is still on the map.
    pub fn has_pill(&self) -> bool {
        self.position.pill
    }

    /// The squares that Pac-Man has stood on.
    pub fn visited(&self) -> &SquareSet {
        &self.visited
    }

    /// The points so far.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The number of turns completed.
    pub fn turn(&self) -> u16 {
        self.turn
    }

    /// How the game ended, if it has.
    pub fn end(&self) -> Option<End> {
        self.end
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum End {
    /// The ghost caught Pac-Man.
    Caught,
    /// The turns ran out.
    Turns,
    /// A player failed, so the record stops before the game is over. No [`State`] ends so.
    Stopped,
}

impl End {
    /// The words that come before "turn N" in an account of the game.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Caught => "caught on",
            Self::Turns => "still free after",
            Self::Stopped => "stopped after",
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Caught => "caught",
            Self::Turns => "turns",
            Self::Stopped => "stopped",
        })
    }
}

/// What a collision check found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Collision {
    /// Pac-Man ate the ghost, which went back to its start.
    pub meal: bool,
    /// Pac-Man was caught. By default this also happens if he eats the ghost on its starting square.
    pub capture: bool,
}

/// What happened in one turn. All of it happened on the square that Pac-Man moved to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Events {
    /// He had not stood on the square before.
    pub new_square: bool,
    /// He took the pill.
    pub pill: bool,
    /// The check after his move.
    pub after_pacman: Collision,
    /// The check after the ghost's move.
    pub after_ghost: Collision,
}

impl Events {
    /// Whether he ate the ghost, on either move.
    pub fn meal(self) -> bool {
        self.after_pacman.meal || self.after_ghost.meal
    }

    /// Whether he was caught, on either move.
    pub fn capture(self) -> bool {
        self.after_pacman.capture || self.after_ghost.capture
    }
}
