//! Moves, and the two ways of counting them.

use text_support::named;

use crate::Axis;

/// Where a move takes a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// Right or down along `axis` if `forward`, and otherwise left or up.
    pub const fn along(axis: Axis, forward: bool) -> Self {
        match (axis, forward) {
            (Axis::Horizontal, false) => Self::Left,
            (Axis::Horizontal, true) => Self::Right,
            (Axis::Vertical, false) => Self::Up,
            (Axis::Vertical, true) => Self::Down,
        }
    }

    /// The axis of the cars that can go this way.
    pub const fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::Horizontal,
            Self::Up | Self::Down => Axis::Vertical,
        }
    }

    /// Whether this is right or down.
    pub const fn is_forward(self) -> bool {
        matches!(self, Self::Right | Self::Down)
    }

    /// Where an exit in this direction is, for a message.
    pub(crate) const fn side(self) -> &'static str {
        match self {
            Self::Left => "on the left",
            Self::Right => "on the right",
            Self::Up => "at the top",
            Self::Down => "at the bottom",
        }
    }

    /// `L`, `R`, `U` or `D`.
    pub const fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
            Self::Up => 'U',
            Self::Down => 'D',
        }
    }
}

named!(Direction, "a direction", {
    Left = "left" | "L",
    Right = "right" | "R",
    Up = "up" | "U",
    Down = "down" | "D",
});

/// One car slid some cells along its lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    car: usize,
    direction: Direction,
    distance: usize,
}

impl Move {
    /// A move of the car with index `car` in [`Puzzle::cars`](crate::Puzzle::cars).
    pub const fn new(car: usize, direction: Direction, distance: usize) -> Self {
        Self { car, direction, distance }
    }

    /// The move that takes a car from one [`position`](crate::Car::position) to another.
    pub(crate) const fn between(car: usize, axis: Axis, from: usize, to: usize) -> Self {
        Self::new(car, Direction::along(axis, to > from), to.abs_diff(from))
    }

    /// The index of the car.
    pub const fn car(self) -> usize {
        self.car
    }

    /// Which way it goes.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// How many cells it goes.
    pub const fn distance(self) -> usize {
        self.distance
    }
}

/// How the length of a solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// A move counts 1, however far the car goes.
    #[default]
    Slides,
    /// A move counts 1 for each cell that the car goes.
    Steps,
}

impl Metric {
    /// The length of a solution.
    pub fn cost(self, moves: &[Move]) -> u32 {
        let cost = match self {
            Self::Slides => moves.len(),
            Self::Steps => moves.iter().map(|mv| mv.distance).fold(0, usize::saturating_add),
        };
        u32::try_from(cost).unwrap_or(u32::MAX)
    }
}

named!(Metric, "a metric", {
    Slides = "slides",
    Steps = "steps",
});
