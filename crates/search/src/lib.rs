//! Classical search over traits.

mod astar;
mod beam;
mod bfs;
mod budget;
mod cost;
mod error;
pub mod game;
mod heuristic;
mod limits;
mod observer;
mod problem;
mod report;
mod solution;
mod stats;
mod storage;
mod store;

pub use astar::{AStar, Duplicates, astar, greedy, uniform_cost, weighted_astar};
pub use beam::{Beam, BeamObserver, BeamReport, Maximize, Plan, beam};
pub use bfs::{BreadthFirst, bfs};
pub use cost::Cost;
pub use error::Error;
pub use heuristic::{Context, Estimate, Expansion, Heuristic, Parent, Zero};
pub use limits::{Cancel, Limits, StopReason};
pub use observer::{Observer, Visit};
pub use problem::{FromFn, Indexed, Packed, Problem, from_fn};
pub use report::{Outcome, Report, Stopped};
pub use solution::{SearchResult, Solution, SolutionOf};
pub use stats::Stats;
pub use storage::{Compact, Dense, Hashed, Storage};
