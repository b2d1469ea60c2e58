//! An upper bound on the score, by relaxation: Pac-Man is granted every square within reach, at
//! most one a turn, and the meal, as if the ghost did not hinder him. Against a deterministic
//! ghost, the outlook's bound is used if it is lower.

use crate::{Game, GhostKind};

impl Game {
    /// A score that no Pac-Man can beat against this kind of ghost or, for `None`, against any.
    ///
    /// It counts the squares in reach, and the points for eating the ghost if that is in reach.
    /// Where there is an [outlook](Self::outlook), it leaves out the points that this ghost can
    /// always prevent.
    pub fn upper_bound(&self, ghost: Option<GhostKind>) -> u32 {
        let map = self.map();
        let rules = self.rules();
        let moves_to = |square| self.distances().between(map.pacman(), square);
        let in_reach = |square| moves_to(square).is_some_and(|moves| moves <= rules.turns);
        let squares = map.squares().filter(|&square| in_reach(square)).count();
        let meal = moves_to(map.ghost()).is_some() && map.pill().is_some_and(in_reach);
        let unopposed = rules.points(squares.min(usize::from(rules.turns) + 1), meal);
        let outlook = ghost.and_then(|ghost| self.outlook(ghost));
        outlook.map_or(unopposed, |outlook| outlook.upper_bound.min(unopposed))
    }
}
