//! The upper bound on the score.

use crate::{Game, GhostKind};

impl Game {
    /// A score that no Pac-Man can beat against this kind of ghost or, for `None`, against any.
    pub fn upper_bound(&self, _ghost: Option<GhostKind>) -> u32 {
        let (map, rules) = (self.map(), self.rules());
        let in_reach = |square| {
            self.distances().between(map.pacman(), square).is_some_and(|n| n <= rules.turns)
        };
        let squares = map.squares().filter(|&square| in_reach(square)).count() as u32;
        let meets = self.distances().between(map.pacman(), map.ghost()).is_some();
        let meal = meets && map.pill().is_some_and(in_reach);
        squares.min(u32::from(rules.turns) + 1) * u32::from(rules.square_points)
            + u32::from(meal) * u32::from(rules.ghost_points)
    }
}
