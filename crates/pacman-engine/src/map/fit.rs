//! Adapting a map that was made for several ghosts or pills, or for no ghost.

use std::cmp::Reverse;
use std::fmt;

use crate::{Game, Map, ParseError, Rules, Square};

/// A change that [`Map::fit`] made, with the [column and row](Map::coordinates) of its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adjustment {
    /// A ghost after the first was left out.
    DroppedGhost(usize, usize),
    /// A pill after the first was left out.
    DroppedPill(usize, usize),
    /// The map had no ghost, and was given one.
    AddedGhost(usize, usize),
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DroppedGhost(x, y) => write!(f, "left out the ghost at ({x}, {y})"),
            Self::DroppedPill(x, y) => write!(f, "left out the pill at ({x}, {y})"),
            Self::AddedGhost(x, y) => {
                write!(f, "put a ghost at ({x}, {y}), the farthest square from Pac-Man")
            }
        }
    }
}

impl Map {
    /// Reads a map as `parse` does, but adapts it to one ghost and at most one pill, and says how.
    ///
    /// It keeps the first ghost and the first pill in reading order. If there is no ghost, it puts
    /// one on the square to which Pac-Man has the longest walk.
    ///
    /// ```
    /// use pacman_engine::{Adjustment, Map};
    ///
    /// let (map, adjustments) = Map::fit("Poo..")?;
    /// assert_eq!(map, "Po..G".parse()?);
    /// assert_eq!(adjustments, [Adjustment::DroppedPill(3, 1), Adjustment::AddedGhost(5, 1)]);
    /// # Ok::<(), pacman_engine::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a map for any other reason, or has no square for a ghost.
    pub fn fit(text: &str) -> Result<(Self, Vec<Adjustment>), ParseError> {
        let mut adjustments = Vec::new();
        Ok((Self::parse(text, Some(&mut adjustments))?, adjustments))
    }

    /// Of equally far squares it gives the first, and a walled-off one only if there is no other.
    pub(super) fn farthest_free_square(&self) -> Option<Square> {
        let game = Game::new(self.clone(), Rules::default());
        let free = self.squares().filter(|&it| it != self.pacman && Some(it) != self.pill);
        free.min_by_key(|&square| Reverse(game.distances().between(self.pacman, square)))
    }
}
