//! Two tables over all pairs of squares. [`Distances`] holds all-pairs shortest paths, by
//! breadth-first search from each square. [`Survival`] solves the pursuit game of one cop and one
//! robber by retrograde analysis, as endgame tablebases are built.
//!
//! Invariant: both fill their entries in order of increasing move count, so an entry is final once
//! it is written. An entry that is never written means no path, or no forced capture.
//!
//! Moves are reversible, so the retrograde analysis uses a square's exits as its predecessors. It
//! ignores the pill.

use std::collections::VecDeque;
use std::fmt;

use crate::{Game, Square};

/// No path, or no capture. It sorts after every real count.
const NEVER: u16 = u16::MAX;

/// A count of moves for each pair of squares.
struct Table {
    side: usize,
    counts: Vec<u16>,
}

impl Table {
    fn new(game: &Game) -> Self {
        let side = game.map().square_count();
        Self { side, counts: vec![NEVER; side * side] }
    }

    #[inline]
    fn get(&self, row: Square, column: Square) -> Option<u16> {
        Some(self.counts[row.index() * self.side + column.index()]).filter(|&n| n != NEVER)
    }

    /// Fills an empty cell, and says whether it was empty.
    #[inline]
    fn set_if_empty(&mut self, row: Square, column: Square, count: u16) -> bool {
        let cell = &mut self.counts[row.index() * self.side + column.index()];
        let empty = *cell == NEVER;
        if empty {
            *cell = count;
        }
        empty
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0} counts", self.side)
    }
}

/// The length of the shortest path between any two squares. See [`Game::distances`].
#[derive(Debug)]
pub struct Distances(Table);

impl Distances {
    pub(crate) fn new(game: &Game) -> Self {
        let mut table = Table::new(game);
        let mut queue = VecDeque::new();
        for source in game.map().squares() {
            table.set_if_empty(source, source, 0);
            queue.push_back((source, 0));
            while let Some((square, moves)) = queue.pop_front() {
                for &(_, next) in game.exits(square) {
                    if table.set_if_empty(source, next, moves + 1) {
                        queue.push_back((next, moves + 1));
                    }
                }
            }
        }
        Self(table)
    }

    /// The fewest moves from one square to the other, or `None` if walls part them.
    ///
    /// It is the same both ways, but many queries are faster when they share `from`.
    #[inline]
    pub fn between(&self, from: Square, to: Square) -> Option<u16> {
        self.0.get(from, to)
    }
}

/// How many more moves an evader makes before it is caught, when both sides play their best and
/// there is no pill. `None` means that it escapes for ever. See [`Game::survival`].
///
/// ```
/// use pacman_engine::{Game, Rules};
///
/// let corridor = Game::new("P..G".parse()?, Rules::default());
/// let (pacman, ghost) = (corridor.map().pacman(), corridor.map().ghost());
/// assert_eq!(corridor.survival().evader_to_move(pacman, ghost), Some(3));
/// assert_eq!(corridor.survival().pursuer_to_move(pacman, ghost), Some(2));
/// # Ok::<(), pacman_engine::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Survival {
    evader_to_move: Table,
    pursuer_to_move: Table,
}

impl Survival {
    /// Works backwards from the captures. With the pursuer to move, a position is lost for the
    /// evader if any move leads to a lost one. With the evader to move, it is lost once all moves
    /// do.
    pub(crate) fn new(game: &Game) -> Self {
        let mut evader_to_move = Table::new(game);
        let mut pursuer_to_move = Table::new(game);
        let side = evader_to_move.side;
        let exit_counts = game.map().squares().map(|square| game.exits(square).len() as u8);
        let mut open_exits = exit_counts.collect::<Vec<_>>().repeat(side);
        let mut lost = VecDeque::new();
        for evader in game.map().squares() {
            evader_to_move.set_if_empty(evader, evader, 0);
            for &(_, pursuer) in game.exits(evader) {
                pursuer_to_move.set_if_empty(evader, pursuer, 0);
                lost.push_back((evader, pursuer, 0));
            }
        }
        while let Some((arrived, pursuer, moves)) = lost.pop_front() {
            let moves = (NEVER - 1).min(moves + 1);
            for &(_, evader) in game.exits(arrived) {
                let open = &mut open_exits[pursuer.index() * side + evader.index()];
                *open -= 1;
                if *open == 0 && evader_to_move.set_if_empty(evader, pursuer, moves) {
                    for &(_, origin) in game.exits(pursuer) {
                        if pursuer_to_move.set_if_empty(evader, origin, moves) {
                            lost.push_back((evader, origin, moves));
                        }
                    }
                }
            }
        }
        Self { evader_to_move, pursuer_to_move }
    }

    /// The moves left to an evader that moves next.
    #[inline]
    pub fn evader_to_move(&self, evader: Square, pursuer: Square) -> Option<u16> {
        self.evader_to_move.get(evader, pursuer)
    }

    /// The moves left to an evader that has just moved.
    #[inline]
    pub fn pursuer_to_move(&self, evader: Square, pursuer: Square) -> Option<u16> {
        self.pursuer_to_move.get(evader, pursuer)
    }
}
