//! Which steps are legal, and which of them a cheapest path needs.
//!
//! Many paths differ only in the order of their steps. The canonical one takes its *major* steps
//! (diagonal ones, or vertical ones with four neighbours) as early as it can (Harabor and Grastien,
//! 2011). The papers list the pruning rules case by case for one kind of move. Here they are worked
//! out from their definition for every 3 by 3 neighbourhood, so all [`Moves`] share one mechanism.

use std::sync::OnceLock;

use crate::Cell;
use crate::length::{Cost, HALF_DIAGONAL, HALF_STRAIGHT};

/// The steps that a path may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Left, right, up and down.
    Four,
    /// Also diagonally, if both cells beside the step are open. Moving AI's benchmarks move so.
    #[default]
    Eight,
    /// Also diagonally, if at least one cell beside the step is open, so a step may cut a corner.
    EightCutting,
    /// Also diagonally, even between two walls that touch at their corners.
    EightSqueezing,
    /// The six sides of a hexagon, each of length 1. Cells are axial coordinates, so the neighbours are
    /// those of [`Moves::Four`], and `(x + 1, y - 1)` and `(x - 1, y + 1)`.
    Hex,
}

/// An index into [`STEPS`].
pub(crate) type Direction = usize;

/// The four straight steps, then the four diagonal ones. Flipping bit 1 of an index reverses it.
pub(crate) const STEPS: [Cell; 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The direction by which a search arrives at its start, or along a link.
pub(crate) const NOWHERE: Direction = 8;

/// Half the length of a step among squares.
#[inline]
pub(crate) fn half_step(direction: Direction) -> Cost {
    if direction < 4 { HALF_STRAIGHT } else { HALF_DIAGONAL }
}

pub(crate) fn opposite(direction: Direction) -> Direction {
    direction ^ 2
}

/// The cell that lies `count` steps from `(x, y)`.
#[inline]
pub(crate) fn advance((x, y): Cell, direction: Direction, count: u32) -> Cell {
    let (dx, dy) = STEPS[direction % 8];
    (x + dx * count as i32, y + dy * count as i32)
}

/// The directions whose bits are set.
#[inline]
pub(crate) fn directions(mut bits: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % 8)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// A cell's neighbourhood: a bit for each direction that holds open ground, and some flags.
pub(crate) type Shape = u16;
/// The cell is open, and an open neighbour has another cost.
pub(crate) const MIXED: Shape = 1 << 8;
/// The cell is a wall.
pub(crate) const WALL: Shape = 1 << 9;
/// The number of shapes that the rules tell apart. The flags above it do not concern them.
const SHAPES: usize = 1 << 10;

/// The flag that a jump in a straight direction would end on a jump point, and not at a wall.
#[inline]
pub(crate) const fn sees_jump_point(direction: Direction) -> Shape {
    (SHAPES as Shape) << (direction % 4)
}

/// What one kind of [`Moves`] allows in each [`Shape`].
#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) moves: Moves,
    /// The canonical steps after arriving in each direction, or from [`NOWHERE`].
    successors: [[u8; SHAPES]; 9],
    stops: [u8; SHAPES],
    half_steps: [Cost; 8],
}

impl Rules {
    pub(crate) fn of(moves: Moves) -> &'static Self {
        static RULES: [OnceLock<Rules>; 5] = [const { OnceLock::new() }; 5];
        RULES[moves as usize].get_or_init(|| Self::new(moves))
    }

    fn new(moves: Moves) -> Self {
        let half_steps =
            std::array::from_fn(
                |it| if moves.crosses_side(it) { HALF_STRAIGHT } else { HALF_DIAGONAL },
            );
        let mut rules =
            Self { moves, successors: [[0; SHAPES]; 9], stops: [0; SHAPES], half_steps };
        let in_the_open = Neighbourhood { moves, open: u8::MAX };
        let natural: [u8; 8] = std::array::from_fn(|arrival| in_the_open.successors(arrival));
        for open in 0..=u8::MAX {
            let around = Neighbourhood { moves, open };
            let [plain, mixed, wall] = [0, MIXED, WALL].map(|flag| (flag + open as Shape) as usize);
            let exits = around.exits();
            // Nothing is pruned at a start, or after a step out of a wall.
            for successors in &mut rules.successors {
                successors[plain] = exits;
                successors[mixed] = exits;
            }
            rules.successors[NOWHERE][wall] = exits;
            for arrival in directions(exits).map(opposite) {
                let successors = around.successors(arrival);
                rules.successors[arrival][plain] = successors;
                rules.stops[plain] |= u8::from(successors & !natural[arrival] != 0) << arrival;
                // Where costs differ, the order of steps matters, so every step is kept.
                rules.successors[arrival][mixed] = exits & !(1 << opposite(arrival));
                rules.stops[mixed] |= 1 << arrival;
                rules.stops[wall] |= 1 << arrival;
            }
        }
        rules
    }

    #[inline]
    pub(crate) fn half_step(&self, direction: Direction) -> Cost {
        self.half_steps[direction % 8]
    }

    /// The legal steps, where no edge is closed.
    #[inline]
    pub(crate) fn exits(&self, shape: Shape) -> u8 {
        self.successors(shape, NOWHERE)
    }

    /// The steps that a canonical path can take after `arrival`.
    #[inline]
    pub(crate) fn successors(&self, shape: Shape, arrival: Direction) -> u8 {
        self.successors[arrival][shape as usize % SHAPES]
    }

    /// The directions of travel that must stop here: at a wall, or because a canonical path may
    /// turn in a way that it never does in the open. The papers call that a forced neighbour.
    #[inline]
    pub(crate) fn stops(&self, shape: Shape) -> u8 {
        self.stops[shape as usize % SHAPES]
    }

    /// Whether this is open ground where some direction of travel must stop.
    #[inline]
    pub(crate) fn is_subgoal(&self, shape: Shape) -> bool {
        shape & WALL == 0 && self.stops(shape) != 0
    }
}

impl Moves {
    /// Whether a step in this direction goes through a side of its cell, and not through a corner.
    pub(crate) fn crosses_side(self, direction: Direction) -> bool {
        direction < 4 || (self == Self::Hex && direction % 2 == 1)
    }

    /// If `direction` is major, the two minor directions that may follow it in the open.
    #[inline]
    pub(crate) fn minors(self, direction: Direction) -> Option<[Direction; 2]> {
        match self {
            Self::Four => (direction % 2 == 1).then_some([0, 2]),
            _ => (direction >= 4).then_some([direction % 4, (direction + 1) % 4]),
        }
    }

    /// Where the canonical path between two cells in the open changes from major to minor steps.
    #[inline]
    pub(crate) fn bend(self, from: Cell, to: Cell) -> Cell {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        if self == Self::Four || (self == Self::Hex && dx * dy > 0) {
            return (from.0, to.1);
        }
        let diagonals = dx.abs().min(dy.abs());
        (from.0 + dx.signum() * diagonals, from.1 + dy.signum() * diagonals)
    }
}

/// Nine cells, of which the centre, at `(0, 0)`, is open.
struct Neighbourhood {
    moves: Moves,
    open: u8,
}

impl Neighbourhood {
    fn is_open(&self, cell: Cell) -> bool {
        direction_of(cell).is_none_or(|direction| self.open & (1 << direction) != 0)
    }

    /// The direction of the step between two of the cells, if that step is legal.
    fn step(&self, from: Cell, to: Cell) -> Option<Direction> {
        let direction = direction_of((to.0 - from.0, to.1 - from.1))?;
        let sides = [(from.0, to.1), (to.0, from.1)].map(|side| self.is_open(side));
        let passes = match self.moves {
            Moves::Four | Moves::Hex => self.moves.crosses_side(direction),
            Moves::Eight => sides[0] && sides[1],
            Moves::EightCutting => sides[0] || sides[1],
            Moves::EightSqueezing => true,
        };
        (passes && self.is_open(from) && self.is_open(to)).then_some(direction)
    }

    fn exits(&self) -> u8 {
        (0..8).filter(|&exit| self.step((0, 0), STEPS[exit]).is_some()).map(|exit| 1 << exit).sum()
    }

    /// The exits that the cell before the centre has no better way to reach.
    fn successors(&self, arrival: Direction) -> u8 {
        let before = STEPS[opposite(arrival)];
        let rank = |first: Direction, second: Direction| -> (Cost, bool) {
            (half_step(first) + half_step(second), self.moves.minors(first).is_none())
        };
        let is_needed = |&exit: &Direction| {
            let after = STEPS[exit];
            let detour = |via| Some(rank(self.step(before, via)?, self.step(via, after)?));
            after != before
                && self.step(before, after).is_none()
                && STEPS.into_iter().filter_map(detour).all(|other| other >= rank(arrival, exit))
        };
        directions(self.exits()).filter(is_needed).map(|exit| 1 << exit).sum()
    }
}

/// The direction of a step, if it leads to a neighbour.
#[inline]
pub(crate) fn direction_of((dx, dy): Cell) -> Option<Direction> {
    const BY_ROW: [[Direction; 3]; 3] = [[6, 3, 7], [2, NOWHERE, 0], [5, 1, 4]];
    let direction = *BY_ROW.get((dy + 1) as usize)?.get((dx + 1) as usize)?;
    (direction != NOWHERE).then_some(direction)
}
