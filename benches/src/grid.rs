//! Grid maps with eight neighbours and no cutting of corners.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Add, Mul};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{Context, Cost, Estimate, Heuristic, Indexed, Problem};

/// A square's place in reading order, in rows padded to a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u32);

/// The four straight steps, then the four diagonal ones.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A cost type that can measure a route.
pub trait Length: Cost + Add<Output = Self> + Mul<Output = Self> {
    /// The length of a straight step.
    const STRAIGHT: Self;
    /// The length of a diagonal step.
    const DIAGONAL: Self;

    /// A number of steps, which every type holds exactly on any map here.
    fn of(steps: u32) -> Self;
}

/// Millionths of a square.
impl Length for u32 {
    const STRAIGHT: Self = 1_000_000;
    const DIAGONAL: Self = 1_414_214;

    #[inline]
    fn of(steps: u32) -> Self {
        steps
    }
}

impl Length for f64 {
    const STRAIGHT: Self = 1.0;
    const DIAGONAL: Self = std::f64::consts::SQRT_2;

    #[inline]
    fn of(steps: u32) -> Self {
        steps.into()
    }
}

impl Length for f32 {
    const STRAIGHT: Self = 1.0;
    const DIAGONAL: Self = std::f32::consts::SQRT_2;

    #[inline]
    fn of(steps: u32) -> Self {
        steps as Self
    }
}

/// A map.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The bits of a `Square` that hold its column.
    column_bits: u32,
    /// What each of the `STEPS` adds to a `Square`.
    offsets: [i32; 8],
    /// For each square, a bit for each of the `STEPS` that can be taken from it.
    exits: Vec<u8>,
}

impl Grid {
    /// The map whose rows say which squares are free.
    pub fn new(rows: &[Vec<bool>]) -> Self {
        let width = rows.first().map_or(0, Vec::len).next_power_of_two();
        let exits = |index: usize| {
            let free = |dx: i32, dy: i32| {
                let row = rows.get((index / width).wrapping_add_signed(dy as isize));
                let x = (index % width).wrapping_add_signed(dx as isize);
                row.and_then(|row| row.get(x)) == Some(&true)
            };
            let open = |&(dx, dy): &_| free(0, 0) && free(dx, 0) && free(0, dy) && free(dx, dy);
            STEPS.iter().rev().fold(0, |bits, step| (bits << 1) | u8::from(open(step)))
        };
        Self {
            column_bits: width.ilog2(),
            offsets: STEPS.map(|(dx, dy)| dy * width as i32 + dx),
            exits: (0..width * rows.len()).map(exits).collect(),
        }
    }

    /// A square map with a tenth of its squares blocked, and pairs of squares that are not.
    pub fn seeded(side: u16, pairs: usize, seed: u64) -> (Self, Vec<(Square, Square)>) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let row = |_| (0..side).map(|_| random.random_ratio(9, 10)).collect();
        let grid = Self::new(&(0..side).map(row).collect::<Vec<_>>());
        let mut square = || grid.square(random.random_range(0..side), random.random_range(0..side));
        // A square with every exit is all but sure to be joined to the rest of the map.
        let is_clear = |Square(index)| grid.exits[index as usize] == u8::MAX;
        let any_pairs = std::iter::repeat_with(|| (square(), square()));
        let pairs = any_pairs.filter(|&(a, b)| is_clear(a) && is_clear(b)).take(pairs).collect();
        (grid, pairs)
    }

    /// The square in this column and row.
    pub fn square(&self, x: u16, y: u16) -> Square {
        Square((u32::from(y) << self.column_bits) + u32::from(x))
    }

    /// Every neighbour that can be stepped to, and the length of the step.
    #[inline]
    pub fn steps<L: Length>(&self, Square(from): Square) -> impl Iterator<Item = (Square, L)> {
        let mut exits = u32::from(self.exits[from as usize]);
        std::iter::from_fn(move || {
            let way = NonZeroU32::new(exits)?.trailing_zeros() as usize % 8;
            exits &= exits - 1;
            let length = if way < 4 { L::STRAIGHT } else { L::DIAGONAL };
            Some((Square(from.wrapping_add_signed(self.offsets[way])), length))
        })
    }

    /// The length of the shortest route if nothing were in the way.
    #[inline]
    pub fn octile<L: Length>(&self, Square(a): Square, Square(b): Square) -> L {
        let bits = self.column_bits;
        let columns = (1 << self.column_bits) - 1;
        let dx = (a & columns).abs_diff(b & columns);
        let dy = (a >> bits).abs_diff(b >> bits);
        L::of(dx.min(dy)) * L::DIAGONAL + L::of(dx.abs_diff(dy)) * L::STRAIGHT
    }

    /// The problem of getting to `goal`.
    pub fn route<L>(&self, goal: Square) -> Route<'_, L> {
        Route { grid: self, goal, length: PhantomData }
    }
}

/// The problem of getting to one square.
#[derive(Clone, Debug)]
pub struct Route<'a, L> {
    grid: &'a Grid,
    goal: Square,
    length: PhantomData<L>,
}

impl<L: Length> Problem for Route<'_, L> {
    type State = Square;
    type Action = ();
    type Cost = L;

    #[inline]
    fn successors(&self, &from: &Square, mut emit: impl FnMut((), Square, L)) {
        self.grid.steps(from).for_each(|(to, length)| emit((), to, length));
    }

    #[inline]
    fn is_goal(&self, &square: &Square) -> bool {
        square == self.goal
    }
}

impl<L: Length> Indexed for Route<'_, L> {
    #[inline]
    fn state_count(&self) -> usize {
        self.grid.exits.len()
    }

    #[inline]
    fn index(&self, &square: &Square) -> usize {
        square.0 as usize
    }
}

/// The [octile](Grid::octile) distance to a route's goal, for a search that is reused from route to route.
#[derive(Clone, Copy, Debug)]
pub struct Octile;

impl<'a, L: Length> Heuristic<Route<'a, L>> for Octile {
    #[inline]
    fn estimate(
        &mut self,
        route: &Route<'a, L>,
        &square: &Square,
        _: &Context<'_, Route<'a, L>>,
    ) -> Estimate<L> {
        Estimate::AtLeast(route.grid.octile(square, route.goal))
    }
}
