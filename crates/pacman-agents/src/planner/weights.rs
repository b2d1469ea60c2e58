//! The weights of the linear evaluation function by which beam search ranks routes.
//!
//! Every weight is in *rank units*, of which a visited square is worth [`VISITED_SQUARE`]. So a
//! weight of 50 is half a square. No one set is best on every map, so the planner tries several.

/// Rank units for each new square that a route has visited. Being 100, it lets the other weights
/// be fractions of a square without floating point.
pub(super) const VISITED_SQUARE: i64 = 100;

/// Rank units for a turn that is saved, and spent at the end of the route. The squares left by then
/// take three or four turns each.
pub(super) const SPARE_TURN: i64 = 30;

/// One set of weights. The first two are rewards, and the others are penalties.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// Rank units for each square that Pac-Man can still expect to visit. Without it, a route
    /// takes nearby squares even if the ghost then shuts him out of the rest of the map. It must
    /// be below [`VISITED_SQUARE`], or visiting such a square would gain nothing.
    pub(super) future_square: i64,
    /// Further rank units for visiting a square that a ghost close behind always guards, and a part
    /// of them for one that it sometimes does. Without it, a route uses up the easy squares first,
    /// and then spends many turns on each of the rest.
    pub(super) guarded_square: i64,
    /// Rank units for each side that a visited square shares with an unvisited one. Without it
    /// and `border_corner`, a route leaves isolated squares that take many turns to come back for.
    pub(super) border_side: i64,
    /// Rank units for each corner that a visited square shares with an unvisited one. Moves may be
    /// diagonal, so without it the border would miss half of a square's neighbours.
    pub(super) border_corner: i64,
    /// Rank units for each move to the nearest unvisited square. Without it, moves over visited
    /// squares all rank alike, and nothing leads the search to the squares that are left.
    pub(super) travel_move: i64,
    /// Rank units for each move to the pill, and then to the ghost. Without it, a meal that is
    /// still possible ranks as high as one that is eaten, so nothing leads the search to it.
    pub(super) meal_move: i64,
}

impl Weights {
    /// For a whole game: keeps the visited area compact.
    pub(super) const COMPACT: Self = Self {
        future_square: 50,
        guarded_square: 50,
        border_side: 3,
        border_corner: 1,
        travel_move: 3,
        meal_move: 0,
    };

    /// For a whole game: heads for the nearest unvisited square.
    pub(super) const NEAREST_FIRST: Self = Self {
        future_square: 60,
        guarded_square: 100,
        border_side: 3,
        border_corner: 1,
        travel_move: 8,
        meal_move: 0,
    };

    /// For a whole game: gives up squares now to keep more of the map safely in reach. It suits
    /// corridors, where a guarded square is a dead end and is best left until last.
    pub(super) const CAUTIOUS: Self = Self {
        future_square: 85,
        guarded_square: 0,
        border_side: 1,
        border_corner: 1,
        travel_move: 2,
        meal_move: 0,
    };

    /// For a whole game: eats the ghost early.
    pub(super) const MEAL_FIRST: Self = Self {
        future_square: 60,
        guarded_square: 75,
        border_side: 6,
        border_corner: 2,
        travel_move: 4,
        meal_move: 12,
    };

    /// For the last turns, which are too few to visit every square: takes whatever comes fastest.
    pub(super) const HASTY: Self =
        Self { guarded_square: 0, border_side: 1, border_corner: 0, ..Self::COMPACT };

    /// For one stretch of a finished route, whose future is already known.
    pub(super) const STRETCH: Self =
        Self { future_square: 0, border_side: 2, travel_move: 5, ..Self::HASTY };

    /// For a short plan: has the highest border penalties, because the search ends too soon to see
    /// what it costs to come back for an isolated square.
    pub(super) const SWEEP: Self = Self {
        future_square: 50,
        guarded_square: 0,
        border_side: 4,
        border_corner: 2,
        travel_move: 4,
        meal_move: 0,
    };

    /// For a short plan: each move toward the pill is worth a whole square.
    pub(super) const TO_PILL: Self = Self { meal_move: VISITED_SQUARE, ..Self::SWEEP };
}
