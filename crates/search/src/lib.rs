//! Search for puzzles, planners, maps and two-player games.
//!
//! Use this crate when your states are made up as the search goes, and you need more than a path:
//! a limit on time or memory, a search that carries on in the next frame, the best answer so far,
//! float costs or statistics. It is not a graph library: it has no flows, matchings or components.
//!
//! ```
//! // From 1 to 100, where adding one costs 1 and doubling costs 4.
//! let problem = search::from_fn(|&n: &u32| [("+1", n + 1, 1), ("*2", n * 2, 4)], |&n| n == 100);
//! let report = search::astar(&problem, 1, |&n| if n < 100 { 1 } else { 0 })?;
//! let solution = report.solution().unwrap();
//! assert_eq!(solution.states, [1, 2, 3, 4, 5, 6, 12, 24, 25, 50, 100]);
//! assert_eq!((solution.actions[5], solution.cost), ("*2", 22));
//! # Ok::<(), search::Error>(())
//! ```
//!
//! # Which algorithm?
//!
//! Describe a [`Problem`], or make one of two closures with [`from_fn`]. Then:
//!
//! | You want | You have | Call | Or keep |
//! |---|---|---|---|
//! | The cheapest path | A heuristic | [`astar()`] | [`AStar`] |
//! | | No heuristic | [`uniform_cost`] | [`AStar`] with [`Zero`] |
//! | | A heuristic, but too little memory | [`ida_star`] | [`IdaStar`] |
//! | A path within a factor of the cheapest, sooner | A heuristic | [`weighted_astar`] | [`AStar::weight`] |
//! | Better and better paths until time is up | A heuristic | | [`AStar::anytime`] |
//! | The fewest actions | | [`bfs`] | [`BreadthFirst`] |
//! | | [Known goals and predecessors](Reversible) | [`bidirectional_bfs`] | [`Bidirectional`] |
//! | | Too little memory | [`iterative_deepening`] | [`IterativeDeepening`] |
//! | Any path | A heuristic | [`greedy`] | [`AStar::greedy`] |
//! | | No heuristic | [`dfs`] | [`DepthFirst`] |
//! | The distance to every state | | | [`AStar::explore`], [`BreadthFirst::explore`] |
//! | To know whether a heuristic is safe | | [`check_heuristic`] | [`HeuristicCheck`] |
//! | A high score, where there is no goal | [A score](Maximize) | [`beam()`] | [`Beam`] |
//! | A move against an opponent | [Rules](game::Game) | See [`game`] | |
//!
//! A function runs to the end with no limits. The value beside it takes [`Limits`] and an
//! [`Observer`], reuses its buffers from one query to the next, and can be stepped and resumed.
//!
//! # Three answers
//!
//! A [`Report`] holds [`Stats`] and an [`Outcome`]: solved, proven unsolvable, or [`Stopped`], with
//! the reason, a proven lower bound and the best solution so far. An [`Error`] means that the
//! problem broke its contract, as with a negative step or a cost that overflows.
//!
//! # Going faster
//!
//! - Keep states, actions and [costs](Cost) small, or store states [`Packed`].
//! - Number the states ([`Indexed`]), store them [`Dense`], and reuse the search.
//! - Do not generate the move that undoes the last: [`Problem::successors_after`].
//! - Where few paths meet, use [`Duplicates::WhenExpanded`].

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod astar;
mod beam;
mod blind;
mod budget;
mod check;
mod controls;
mod cost;
mod deepening;
mod error;
pub mod game;
mod heuristic;
mod limits;
mod observer;
mod problem;
mod progress;
mod report;
mod solution;
mod stats;
mod storage;
mod store;

pub use astar::{AStar, Duplicates, astar, greedy, uniform_cost, weighted_astar};
pub use beam::{Beam, BeamObserver, BeamReport, BeamResult, Maximize, Plan, beam};
pub use blind::{Bidirectional, BreadthFirst, DepthFirst, bfs, bidirectional_bfs, dfs};
pub use check::{Findings, HeuristicCheck, Inconsistency, Overestimate, check_heuristic};
pub use cost::Cost;
pub use deepening::{IdaStar, IterativeDeepening, ida_star, iterative_deepening};
pub use error::Error;
pub use heuristic::{Context, Estimate, Expansion, Heuristic, Listed, Parent, Zero};
pub use limits::{Cancel, Limits, StopReason};
pub use observer::{Observer, Visit};
pub use problem::{FromFn, Indexed, Packed, Problem, Reversible, from_fn};
pub use report::{Exploration, Outcome, Report, Stopped};
pub use solution::{SearchResult, Solution, SolutionOf};
pub use stats::Stats;
pub use storage::{Compact, Dense, Hashed, Storage};
