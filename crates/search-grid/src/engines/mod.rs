//! The searches for one path that need no preparation. Each is given a goal that can be reached.

pub(crate) mod astar;
pub(crate) mod jump_points;
pub(crate) mod theta_star;

use search::StopReason;

use crate::frontier::Frontier;
use crate::path::PathBuilder;
use crate::{Cell, Grid, Path};

/// The path to a reached cell, where major and then minor steps lead from each parent to its child.
fn retrace(grid: &Grid, frontier: &Frontier, goal: Cell) -> Result<Path, StopReason> {
    let mut path = PathBuilder::new(grid, goal)?;
    let mut child = goal;
    for index in frontier.ancestry(grid.layout.index(goal)).skip(1) {
        let parent = grid.layout.cell(index);
        path.line_to(grid.moves().bend(parent, child))?;
        path.line_to(parent)?;
        child = parent;
    }
    path.finish_reversed()
}
