//! Search for puzzles, planners, maps and games.
//!
//! Use this crate when your states are made up as the search goes. It gives a path in one call, and
//! also what you may need next: more paths, a limit on time or memory, a search that carries on in
//! the next frame, the best answer so far, and statistics.
//!
//! ```
//! // From 1 to 100, where adding one costs 1 and doubling costs 4.
//! let (path, cost) = search::find::dijkstra(&1, |&n| [(n + 1, 1), (n * 2, 4)], |&n| n == 100)?;
//! assert_eq!((path, cost), (vec![1, 2, 3, 4, 5, 6, 12, 24, 25, 50, 100], 22));
//! # Ok::<(), search::NoPath>(())
//! ```
//!
//! # Which algorithm?
//!
//! For one path from closures, see [`find`]. For anything more, describe a [`Problem`], or make one
//! of two closures with [`from_states`], [`from_pairs`] or [`from_fn`]. Then:
//!
//! | You want | You have | Call | Or keep |
//! |---|---|---|---|
//! | The cheapest path | A heuristic | [`astar()`] | [`AStar`] |
//! | | No heuristic | [`uniform_cost`] | [`AStar`] with [`Zero`] |
//! | | A heuristic, but too little memory | [`ida_star`] | [`IdaStar`], [`ParallelIdaStar`] |
//! | | [Known goals and predecessors](Reversible) | [`bidirectional_astar()`] | [`BidirectionalAStar`] |
//! | A path within a factor of the cheapest, sooner | A heuristic | [`weighted_astar`] | [`AStar::weight`] |
//! | Better and better paths until time is up | A heuristic | | [`AStar::anytime`] |
//! | The fewest actions | | [`bfs`] | [`BreadthFirst`] |
//! | | [Known goals and predecessors](Reversible) | [`bidirectional_bfs`] | [`Bidirectional`] |
//! | | Too little memory | [`iterative_deepening`] | [`IterativeDeepening`] |
//! | Any path | A heuristic | [`greedy`] | [`AStar::greedy`] |
//! | | No heuristic | [`dfs`] | [`DepthFirst`] |
//! | The distance to every state | | | [`AStar::explore`], [`BreadthFirst::explore`] |
//! | Every state within a cost | | | [`AStar::explore_within`] |
//! | Every cheapest path | | [`all_shortest`] | [`AllShortest`] |
//! | The next best paths | | [`k_shortest`] | [`KShortest`] |
//! | Components, or a topological order | | [`state_graph`] | [`Connectivity`] |
//! | A stronger heuristic | [A simpler problem](Abstraction) | | [`PatternDatabase`], [`Max`], [`Sum`] |
//! | To know whether a heuristic is safe | | [`check_heuristic`] | [`HeuristicCheck`] |
//! | The order of expansion that a course expects | | See [`textbook`] | |
//! | A high score, where there is no goal | [A score](Maximize) | [`beam()`] | [`Beam`] |
//! | A move against an opponent | [Rules](game::Game) | See [`game`] | |
//!
//! A function runs to the end with no limits. The value beside it takes [`Limits`] and an
//! [`Observer`], reuses its buffers from one query to the next, and can be stepped and resumed. Code that
//! takes any of them can ask for a [`Search`].
//!
//! # Three answers
//!
//! A [`Report`] holds [`Stats`] and an [`Outcome`]: solved, proven unsolvable, or [`Stopped`], with
//! the reason, a proven lower bound and the best solution so far. An [`Error`] means that the
//! search saw the problem break its contract, as with a negative step. [`Report::into_solution`] is
//! for when only a solution matters.
//!
//! # Going faster
//!
//! - Keep states, actions and [costs](Cost) small, or store states [`Packed`].
//! - Number the states ([`Indexed`]), store them [`Dense`], and reuse the search.
//! - Do not generate the move that undoes the last: [`Problem::successors_after`].
//! - Where few paths meet, use [`Duplicates::WhenExpanded`].
//!
//! # Features
//!
//! None is on by default. `petgraph` adds `from_petgraph`, `ordered-float` makes `OrderedFloat` a
//! cost, `serde` and `clap` name a few enums in JSON and in flags, and `web-time` lets time limits work in a browser.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod astar;
mod beam;
mod best_first;
mod bidirectional_astar;
mod blind;
mod buffers;
mod check;
mod closures;
mod connectivity;
mod cost;
mod deepening;
mod digraph;
mod error;
pub mod find;
pub mod game;
mod heuristic;
mod incoming;
mod limits;
mod observer;
mod paths;
mod pattern;
#[cfg(feature = "petgraph")]
mod petgraph;
mod problem;
mod queue;
mod random;
mod report;
mod run;
mod solution;
mod stats;
mod storage;
mod store;
pub mod textbook;

#[cfg(feature = "petgraph")]
pub use self::petgraph::{FromPetgraph, from_petgraph};
pub use astar::{AStar, astar, greedy, uniform_cost, weighted_astar};
pub use beam::{Beam, BeamObserver, BeamReport, BeamResult, Maximize, Plan, beam};
pub use best_first::Duplicates;
pub use bidirectional_astar::{BidirectionalAStar, bidirectional_astar};
pub use blind::{Bidirectional, BreadthFirst, DepthFirst, bfs, bidirectional_bfs, dfs};
pub use buffers::Buffers;
pub use check::{Findings, HeuristicCheck, Inconsistency, Overestimate, check_heuristic};
pub use closures::{
    Fallible, FromFn, WithIndex, WithPredecessors, from_fn, from_pairs, from_states,
    try_from_pairs, with_index, with_predecessors,
};
pub use connectivity::{Connectivity, Cycle, StateGraph, state_graph};
pub use cost::{Cost, CustomCost};
pub use deepening::{IdaStar, IterativeDeepening, ParallelIdaStar, ida_star, iterative_deepening};
pub use digraph::strong_components;
pub use error::{Error, NoPath};
pub use heuristic::{
    ByRef, Context, DynHeuristic, Estimate, Expansion, Heuristic, Listed, Max, Parent, Sum, Zero,
};
pub use limits::{Cancel, Limits, StopReason};
pub use observer::{Observer, Visit};
pub use paths::{AllShortest, KShortest, ShortestPaths, Uncountable, all_shortest, k_shortest};
pub use pattern::{Abstraction, PatternDatabase, PatternFileError};
pub use problem::{Indexed, Packed, Problem, Reversible};
pub use report::{Exploration, Outcome, Report, Stopped};
pub use run::Search;
pub use solution::{SearchResult, Solution, SolutionOf};
pub use stats::Stats;
pub use storage::{Compact, Dense, Hashed, Storage};

/// For a loop of your own that obeys [`Limits`] as the searches here do.
///
/// ```
/// use search::budget::{Budget, Meter};
/// use search::{Limits, StopReason};
///
/// let limits = Limits::none().nodes(10).memory(1000);
/// let mut budget = Budget::start(&limits, 0);
/// let mut meter = Meter::new(&limits);
/// let mut nodes = Vec::new();
/// let ended = (0..).try_for_each(|expanded| {
///     budget.check(expanded)?;
///     meter.push(&mut nodes, expanded)
/// });
/// assert_eq!((ended, nodes.len()), (Err(StopReason::Nodes), 10));
/// ```
pub mod budget {
    pub use crate::run::{Budget, Instant, Meter};
}
