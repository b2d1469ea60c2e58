//! The crate as its users see it.

#[cfg(all(feature = "external", unix))]
mod external;
mod planner;
mod six_agents;
mod tournament;

use pacman_engine::{Game, Rules};

/// A game under the usual rules, on a map that is written out or named.
fn usual(map: &str) -> Game {
    Game::new(map.parse().unwrap(), Rules::default())
}

/// The same, with another turn limit.
fn limited(map: &str, turns: u16) -> Game {
    Game::new(map.parse().unwrap(), Rules::default().turns(turns))
}
