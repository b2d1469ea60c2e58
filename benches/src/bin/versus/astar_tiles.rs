//! A* on the 15-puzzle, with the Manhattan distance.

use search::{AStar, Duplicates};

use crate::contest::{Contest, Result};
use crate::korf::{self, Puzzles};

pub(crate) fn contest() -> Result<Contest> {
    korf::contest(ours, peer)
}

fn ours(Puzzles { tiles, boards }: &Puzzles) -> Result<Vec<f64>> {
    let search = AStar::new(|&board: &_| tiles.manhattan(board));
    let mut search = search.duplicates(Duplicates::WhenExpanded);
    let solve = |&board| Ok(search.solve(tiles, board)?.solution().ok_or("unsolved")?.cost.into());
    boards.iter().map(solve).collect()
}

fn peer(Puzzles { tiles, boards }: &Puzzles) -> Result<Vec<f64>> {
    let solve = |start| {
        let found = pathfinding::prelude::astar(
            start,
            |&board| tiles.slides(board, None).map(|(_, next)| (next, 1)),
            |&board| tiles.manhattan(board),
            |&board| board == tiles.goal(),
        );
        Ok(found.ok_or("unsolved")?.1.into())
    };
    boards.iter().map(solve).collect()
}
