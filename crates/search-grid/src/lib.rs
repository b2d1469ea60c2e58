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
//! | Four neighbours, or to cut corners | [`Grid::with_moves`] |
//! | To build a wall, open a door or spread mud | [`Grid::set`] |
//! | The cheapest path | [`Grid::path`] |
//! | To get as close as possible | [`Grid::nearest_reachable`] |
//! | Limits, statistics or a picture | [`Grid::query`] |
//! | Straight lines at any angle | [`Grid::any_angle_path`] |
//! | Many paths on a map that does not change | [`Grid::prepare`] |
//! | The way from everywhere to the nearest goal | [`Grid::field`] |
//! | To repair a path after edits | [`Replanner`] |
//! | Any other algorithm of [`search`] | [`Grid::route_to`] |
//!
//! # Costs
//!
//! A straight step has length 1, and a diagonal one √2. Half of a step lies in each of its two
//! cells, so it costs its length times the mean of their [`Tile`]s' costs, and a path costs the
//! same in both directions. Searches add whole numbers, so they find the same path on every
//! machine. Their √2 is right to one part in 10⁸, and "cheapest" holds to that precision.
//!
//! # Memory
//!
//! If the system refuses memory, a call gives [`Error::Stopped`] with [`StopReason::Memory`], or a
//! [`Report`] with that outcome, and the map stays as it was. Only `clone` and [`Path::cells`] end
//! the program then, as a `Vec` does.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod engines;
mod error;
mod fallible;
mod field;
mod frontier;
mod grid;
mod length;
mod line;
mod moves;
mod path;
mod picture;
mod pool;
mod prepared;
mod query;
mod replanner;
mod route;
mod run;
mod subgoals;
mod tile;

pub use error::Error;
pub use field::Field;
pub use grid::Grid;
pub use moves::Moves;
pub use path::Path;
pub use prepared::Prepared;
pub use query::{Method, Query};
pub use replanner::Replanner;
pub use route::Route;
#[doc(no_inline)]
pub use search::{Cancel, Limits, Outcome, Report, Stats, StopReason, Stopped};
pub use tile::Tile;

/// A column and a row, `(x, y)`. The first cell of the first row is `(0, 0)`.
pub type Cell = (i32, i32);
