//! What a tournament found.

use pacman_engine::{End, Record};

/// The games of one agent against one ghost on one map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matchup<T = Outcome> {
    /// The name of the agent.
    pub agent: String,
    /// The name of the ghost.
    pub ghost: String,
    /// The name of the map.
    pub map: String,
    /// A score that no agent can beat here.
    pub upper_bound: u32,
    /// One game for each seed, in order.
    pub games: Vec<T>,
}

/// How one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The final score.
    pub score: u32,
    /// The number of turns played.
    pub turns: usize,
    /// How it ended.
    pub end: End,
    /// The turns on which the agent asked to move into a wall.
    pub blocked: usize,
}

impl From<&Record> for Outcome {
    fn from(record: &Record) -> Self {
        let blocked = record.turns.iter().filter(|turn| turn.blocked.is_some()).count();
        Self { score: record.score, turns: record.turns.len(), end: record.end, blocked }
    }
}

impl Matchup {
    /// The score of each game.
    pub fn scores(&self) -> impl Iterator<Item = u32> {
        self.games.iter().map(|game| game.score)
    }

    /// The mean score, or 0 if there are no games.
    pub fn mean(&self) -> f64 {
        self.scores().map(f64::from).sum::<f64>() / self.games.len().max(1) as f64
    }

    /// The sample standard deviation of the scores, or 0 if there are fewer than two.
    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        let squares: f64 = self.scores().map(|score| (f64::from(score) - mean).powi(2)).sum();
        (squares / (self.games.len().max(2) - 1) as f64).sqrt()
    }

    /// In how many games Pac-Man was caught.
    pub fn captures(&self) -> usize {
        self.games.iter().filter(|game| game.end == End::Caught).count()
    }
}
