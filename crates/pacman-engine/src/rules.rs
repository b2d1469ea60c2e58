//! The adjustable rules: the turn limit, the length of power, the points, diagonal moves, and
//! eating the ghost on its start.

/// The rules that can be changed.
///
/// ```
/// let rules = pacman_engine::Rules::default().turns(200).cut_corners(false);
/// assert_eq!((rules.turns, rules.power_turns), (200, 15));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[must_use]
pub struct Rules {
    /// The game is over after this many turns.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Rules::default().turns))]
    pub turns: u16,
    /// Power lasts for the rest of the pill's turn and this many more.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Rules::default().power_turns))]
    pub power_turns: u16,
    /// Points for each distinct square that Pac-Man stands on.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Rules::default().square_points))]
    pub square_points: u16,
    /// Points for eating the ghost.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Rules::default().ghost_points))]
    pub ghost_points: u16,
    /// Whether a diagonal move may pass a wall on either side.
    #[cfg_attr(feature = "clap", arg(long = "no-cut-corners", action = clap::ArgAction::SetFalse))]
    #[cfg_attr(feature = "clap", arg(help = "Forbid a diagonal move that passes a wall"))]
    pub cut_corners: bool,
    /// Spare Pac-Man when he eats the ghost on its own start, by sending it to his. Otherwise it comes
    /// back where he stands, and catches him.
    #[cfg_attr(feature = "clap", arg(long))]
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
