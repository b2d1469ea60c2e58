//! Pathfinding on tile maps.
//!
//! ```
//! use search_grid::Grid;
//!
//! let grid = Grid::from_text(
//!     "..#..
//!      ..#..
//!      .....",
//! )?;
//! let path = grid.path((0, 0), (4, 0))?.expect("there is a way round");
//! assert_eq!(path.cells().len(), 7);
//! # Ok::<(), search_grid::Error>(())
//! ```
//!
//! | You want | Call |
//! |---|---|
//! | A map | [`Grid::from_fn`], [`Grid::from_rows`], [`Grid::from_text`] or [`Grid::from_moving_ai`] |
//! | Four neighbours, hexagons, or to cut corners | [`Grid::with_moves`] |
//! | To build a wall, open a door or spread mud | [`Grid::set`] |
//! | Thin walls, one-way steps, stairs or portals | [`Grid::set_edge`] and [`Grid::link`] |
//! | Wide units, or their own costs | [`Grid::add_unit`] |
//! | The cheapest path | [`Grid::path`] |
//! | To end beside something, in range of it, or at the nearest of several | [`Goal`] |
//! | Quick paths on a large map that changes | [`Grid::approximate_path`] |
//! | To spread the work over frames | [`PathQueue`], or [`Query::resume`] |
//! | To get as close as possible | [`Grid::nearest_reachable`] |
//! | Limits, statistics or a picture | [`Grid::query`] |
//! | Straight lines at any angle | [`Grid::any_angle_path`] |
//! | Many paths on a map that does not change | [`Grid::prepare`] |
//! | The way from everywhere to the nearest goal | [`Grid::field`] |
//! | Many units that never collide | [`Crowd`] for a tick at a time, or [`CrowdPlanner`] for a whole plan |
//! | To repair a path after edits | [`Replanner`] |
//! | Any other algorithm of [`search`] | [`Grid::route_to`] |
//!
//! # Costs
//!
//! A straight step has length 1, and a diagonal one √2. Half of a step lies in each of its two
//! cells, so it costs its length times the mean of their [`Tile`]s' costs.
//! Searches add whole numbers, so they find the same path on every
//! machine. Their √2 is right to one part in 10⁸, and "cheapest" holds to that precision.
//!
//! # Memory
//!
//! If the system refuses memory, a call gives [`Error::Stopped`] with [`StopReason::Memory`], or a
//! [`Report`] with that outcome, and the map stays as it was. Only `clone`, [`Path::cells`], a
//! [`PathQueue`], crowds, and [`Grid::is_reachable`] on a map with hexagons, edges or links end the program then,
//! as a `Vec` does.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod approximate;
mod crowd;
mod engines;
mod error;
mod estimate;
mod fallible;
mod field;
mod frontier;
mod goal;
mod grid;
mod length;
mod line;
mod moves;
mod path;
mod path_queue;
mod picture;
mod pool;
mod prepared;
mod progress;
mod query;
mod replanner;
mod route;
mod run;
mod subgoals;
mod tile;

pub use crowd::{Crowd, CrowdPlanner, Flaw, Member, Plan};
pub use error::Error;
pub use field::Field;
pub use goal::Goal;
pub use grid::{Edge, Grid, Unit, UnitKind};
pub use moves::Moves;
pub use path::Path;
pub use path_queue::{PathQueue, Ticket};
pub use prepared::Prepared;
pub use progress::Progress;
pub use query::{Method, Query};
pub use replanner::Replanner;
pub use route::Route;
#[doc(no_inline)]
pub use search::{Cancel, Limits, Outcome, Report, Stats, StopReason, Stopped};
pub use tile::Tile;

/// A column and a row, `(x, y)`. The first cell of the first row is `(0, 0)`, unless the map has
/// [another origin](Grid::with_origin).
pub type Cell = (i32, i32);
