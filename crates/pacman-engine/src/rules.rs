//! The adjustable rules: the turn limit, the length of power, the points, diagonal moves, and
//! eating the ghost on its start.

/// The rules that can be changed.
///
/// ```
/// let rules = pacman_engine::Rules::default().turns(200).cut_corners(false);
/// assert_eq!((rules.turns, rules.power_turns), (200, 15));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
#[must_use]
pub struct Rules {
    /// The game is over after this many turns: 1000 by default.
    pub turns: u16,
    /// Power lasts for the rest of the pill's turn and this many more: 15 by default.
    pub power_turns: u16,
    /// Points for each distinct square that Pac-Man stands on: 1 by default.
    pub square_points: u16,
    /// Points for eating the ghost: 100 by default.
    pub ghost_points: u16,
    /// Whether a diagonal move may pass a wall on either side: by default it may.
    pub cut_corners: bool,
    /// Whether Pac-Man is spared when he eats the ghost on its own start. It then goes to his start
    /// instead. By default it comes back where he stands, and catches him.
    ///
    /// JSON has this key only if it is true, so release 0.1.0 can read records of the usual rules.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub spare_on_start: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            turns: 1000,
            power_turns: 15,
            square_points: 1,
            ghost_points: 100,
            cut_corners: true,
            spare_on_start: false,
        }
    }
}

impl Rules {
    /// Changes the turn limit.
    pub fn turns(self, turns: u16) -> Self {
        Self { turns, ..self }
    }

    /// Changes the length of power.
    pub fn power_turns(self, power_turns: u16) -> Self {
        Self { power_turns, ..self }
    }

    /// Changes the points for a square.
    pub fn square_points(self, square_points: u16) -> Self {
        Self { square_points, ..self }
    }

    /// Changes the points for eating the ghost.
    pub fn ghost_points(self, ghost_points: u16) -> Self {
        Self { ghost_points, ..self }
    }

    /// Allows or forbids diagonal moves past a wall.
    pub fn cut_corners(self, cut_corners: bool) -> Self {
        Self { cut_corners, ..self }
    }

    /// Spares or catches a Pac-Man who eats the ghost on its own start.
    pub fn spare_on_start(self, spare_on_start: bool) -> Self {
        Self { spare_on_start, ..self }
    }

    /// The score for this many squares, with or without eating the ghost.
    #[inline]
    pub fn points(self, squares: usize, meal: bool) -> u32 {
        let squares = u32::try_from(squares).unwrap_or(u32::MAX);
        let for_meal = if meal { self.ghost_points.into() } else { 0 };
        squares.saturating_mul(self.square_points.into()).saturating_add(for_meal)
    }
}
