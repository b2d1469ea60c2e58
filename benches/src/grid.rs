//! Grid maps with eight neighbours and no cutting of corners.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Add, Mul};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{Context, Cost, Estimate, Heuristic, Indexed, Problem};

/// A column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(pub u16, pub u16);

impl Hash for Square {
    /// One word, which is quicker than two for any hasher.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(u32::from(self.0) | (u32::from(self.1) << 16));
    }
}

/// The four straight steps, then the four diagonal ones.
const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A cost type that can measure a route.
pub trait Length: Cost + From<u16> + Add<Output = Self> + Mul<Output = Self> {
    /// The length of a straight step.
    const STRAIGHT: Self;
    /// The length of a diagonal step.
    const DIAGONAL: Self;
}

/// Millionths of a square.
impl Length for u32 {
    const STRAIGHT: Self = 1_000_000;
    const DIAGONAL: Self = 1_414_214;
}

impl Length for f64 {
    const STRAIGHT: Self = 1.0;
    const DIAGONAL: Self = std::f64::consts::SQRT_2;
}

/// A map.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    /// For each square, a bit for each of the `STEPS` that can be taken from it.
    exits: Vec<u8>,
}

impl Grid {
    /// The map whose rows say which squares are free.
    pub fn new(rows: &[Vec<bool>]) -> Self {
        let width = rows.first().map_or(0, Vec::len);
        let exits = |index: usize| {
            let free = |dx: i16, dy: i16| {
                let row = rows.get((index / width).wrapping_add_signed(dy.into()));
                let x = (index % width).wrapping_add_signed(dx.into());
                row.and_then(|row| row.get(x)) == Some(&true)
            };
            let open = |&(dx, dy): &_| free(0, 0) && free(dx, 0) && free(0, dy) && free(dx, dy);
            STEPS.iter().rev().fold(0, |bits, step| (bits << 1) | u8::from(open(step)))
        };
        Self { width, exits: (0..width * rows.len()).map(exits).collect() }
    }

    /// A square map with a tenth of its squares blocked, and pairs of squares that are not.
    pub fn seeded(side: u16, pairs: usize, seed: u64) -> (Self, Vec<(Square, Square)>) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let row = |_| (0..side).map(|_| random.random_ratio(9, 10)).collect();
        let grid = Self::new(&(0..side).map(row).collect::<Vec<_>>());
        let mut square = || Square(random.random_range(0..side), random.random_range(0..side));
        // A square with every exit is all but sure to be joined to the rest of the map.
        let is_clear = |square| grid.exits[grid.index(square)] == u8::MAX;
        let any_pairs = std::iter::repeat_with(|| (square(), square()));
        let pairs = any_pairs.filter(|&(a, b)| is_clear(a) && is_clear(b)).take(pairs).collect();
        (grid, pairs)
    }

    #[inline]
    fn index(&self, Square(x, y): Square) -> usize {
        usize::from(y) * self.width + usize::from(x)
    }

    /// Every neighbour that can be stepped to, and the length of the step.
    #[inline]
    pub fn steps<L: Length>(&self, from: Square) -> impl Iterator<Item = (Square, L)> + use<L> {
        let mut exits = self.exits[self.index(from)];
        std::iter::from_fn(move || {
            let way = exits.trailing_zeros() as usize;
            let &(dx, dy) = STEPS.get(way)?;
            exits &= exits - 1;
            let to = Square(from.0.wrapping_add_signed(dx), from.1.wrapping_add_signed(dy));
            Some((to, if way < 4 { L::STRAIGHT } else { L::DIAGONAL }))
        })
    }

    /// The problem of getting to `goal`.
    pub fn route<L>(&self, goal: Square) -> Route<'_, L> {
        Route { grid: self, goal, length: PhantomData }
    }
}

/// The length of the shortest route on an empty map.
#[inline]
pub fn octile<L: Length>(a: Square, b: Square) -> L {
    let (dx, dy) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    L::from(dx.min(dy)) * L::DIAGONAL + L::from(dx.abs_diff(dy)) * L::STRAIGHT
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
        self.grid.index(square)
    }
}

/// The [`octile`] distance to a route's goal, for a search that is reused from route to route.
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
        Estimate::AtLeast(octile(square, route.goal))
    }
}
