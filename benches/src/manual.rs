//! Makes a doctest of each Rust block in the manual. `tests/docs` fails if a page is missing here.

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/decisions.md")]
mod decisions {}

#[doc = include_str!("../../docs/decisions-games.md")]
mod decisions_games {}

#[doc = include_str!("../../docs/from-pathfinding.md")]
mod from_pathfinding {}

#[doc = include_str!("../../docs/gametree.md")]
mod gametree {}

#[doc = include_str!("../../docs/pacman-planner.md")]
mod pacman_planner {}

#[doc = include_str!("../../docs/pacman-report.md")]
mod pacman_report {}

#[doc = include_str!("../../docs/pacman.md")]
mod pacman {}

#[doc = include_str!("../../docs/rushhour-solver.md")]
mod rushhour_solver {}

#[doc = include_str!("../../docs/rushhour-teaching.md")]
mod rushhour_teaching {}

#[doc = include_str!("../../docs/rushhour.md")]
mod rushhour {}

#[doc = include_str!("../../docs/search-games.md")]
mod search_games {}

#[doc = include_str!("../../docs/search-grid-crowds.md")]
mod search_grid_crowds {}

#[doc = include_str!("../../docs/search-grid-games.md")]
mod search_grid_games {}

#[doc = include_str!("../../docs/search-grid.md")]
mod search_grid {}

#[doc = include_str!("../../docs/search-heuristics.md")]
mod search_heuristics {}

#[doc = include_str!("../../docs/search.md")]
mod search {}
