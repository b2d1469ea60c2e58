//! More than one path: all of the cheapest, and the k cheapest.
//!
//! Both take a path to be a sequence of states that has no state twice, and ends at the first goal
//! that it meets. Where several actions join two states, a path takes the cheapest.

mod all_shortest;
mod explorer;
mod k_shortest;
mod lawler;
mod shortest_paths;

pub use self::all_shortest::{AllShortest, all_shortest};
pub use self::k_shortest::{KShortest, k_shortest};
pub use self::shortest_paths::{ShortestPaths, Uncountable};
