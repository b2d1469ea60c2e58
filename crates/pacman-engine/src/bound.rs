//! The upper bound on the score.

use crate::{Game, GhostKind};

impl Game {
    /// A score that no Pac-Man can beat against this kind of ghost or, for `None`, against any.
    ///
    /// It counts the squares and the meal that are in reach. Where there is an
    /// [outlook](Self::outlook), it leaves out what that shows the ghost to deny him.
    pub fn upper_bound(&self, ghost: Option<GhostKind>) -> u32 {
        let (map, rules) = (self.map(), self.rules());
        let moves_to = |square| self.distances().between(map.pacman(), square);
        let in_reach = |square| moves_to(square).is_some_and(|moves| moves <= rules.turns);
        let squares = map.squares().filter(|&square| in_reach(square)).count();
        let meal = moves_to(map.ghost()).is_some() && map.pill().is_some_and(in_reach);
        let unopposed = rules.points(squares.min(usize::from(rules.turns) + 1), meal);
        let outlook = ghost.and_then(|ghost| self.outlook(ghost));
        outlook.map_or(unopposed, |outlook| outlook.upper_bound.min(unopposed))
    }
}
