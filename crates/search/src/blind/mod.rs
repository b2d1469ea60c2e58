//! The searches that ignore costs, and remember each state with the first parent to reach it.

mod bfs;
mod bidirectional;
mod dfs;
mod layers;

pub use self::bfs::{BreadthFirst, bfs};
pub use self::bidirectional::{Bidirectional, bidirectional_bfs};
pub use self::dfs::{DepthFirst, dfs};
