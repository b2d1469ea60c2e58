//! Breadth-first search through the whole 8-puzzle.

use benches::tiles::Tiles;
use search::BreadthFirst;

use crate::contest::{Contest, Result};

/// Half of 9!.
const BOARDS: f64 = 181_440.0;

pub(crate) fn contest() -> Result<Contest> {
    Ok(Contest::new("the whole 8-puzzle", Tiles::new(3), Some(vec![BOARDS]), ours, peer))
}

fn ours(tiles: &Tiles) -> Result<Vec<f64>> {
    Ok(vec![BreadthFirst::new().explore(tiles, [tiles.goal()])?.stats.stored as f64])
}

/// `bfs_reach` keeps no parents, so it is the peer's quickest way through every state.
fn peer(tiles: &Tiles) -> Result<Vec<f64>> {
    let successors = |&board: &_| tiles.slides(board, None).map(|(_, next)| next);
    Ok(vec![pathfinding::prelude::bfs_reach(tiles.goal(), successors).count() as f64])
}
