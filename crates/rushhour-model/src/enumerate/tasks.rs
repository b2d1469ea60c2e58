//! Numbers the tasks of an enumeration, and divides them into shares.

use std::ops::Range;

use super::lanes::{Cells, TARGET_CONTENT};
use super::worker::Task;
use super::{EnumerateError, target_row};

/// More ways to place the walls would take days on the smaller boards, and weeks on 6x6.
const MAX_WALL_PLACINGS: u64 = 60_000;
/// A prime above any number of tasks. Multiplying by it scrambles them, so that any run of them is a
/// fair sample.
const SCRAMBLER: u64 = 2_654_435_761;

pub(super) struct Tasks {
    size: usize,
    walls: usize,
    contents: usize,
    count: u64,
}

fn binomial(of: usize, chosen: usize) -> u64 {
    (0..chosen).fold(1, |ways, k| ways * of.saturating_sub(k) as u64 / (k as u64 + 1))
}

impl Tasks {
    pub(super) fn new(size: usize, walls: usize, contents: usize) -> Result<Self, EnumerateError> {
        let cells = size * size;
        let is_possible = |&walls: &usize| binomial(cells, walls) <= MAX_WALL_PLACINGS;
        let most = (0..=cells - 2).take_while(is_possible).last().unwrap_or(0);
        if walls > most {
            return Err(EnumerateError::TooManyWalls { most });
        }
        let count = binomial(cells, walls) * (contents as u64).pow(size as u32 - 1);
        Ok(Self { size, walls, contents, count })
    }

    pub(super) fn share(&self, (part, parts): (u64, u64)) -> Result<Range<u64>, EnumerateError> {
        if !(1..=parts).contains(&part) {
            return Err(EnumerateError::Part(part, parts));
        }
        let end = |part| (u128::from(self.count) * u128::from(part) / u128::from(parts)) as u64;
        Ok(end(part - 1)..end(part))
    }

    pub(super) fn get(&self, index: u64) -> Task {
        let mut rest = index * SCRAMBLER % self.count;
        let mut content = || {
            let digit = rest % self.contents as u64;
            rest /= self.contents as u64;
            digit as usize
        };
        let rows = (0..self.size)
            .map(|y| if y == target_row(self.size) { TARGET_CONTENT } else { content() });
        Task { rows: rows.collect(), walls: self.walls_of(rest) }
    }

    /// The set of cells that has this rank in the combinatorial number system.
    fn walls_of(&self, mut rank: u64) -> Cells {
        let mut walls: Cells = 0;
        for cell in (0..self.size * self.size).rev() {
            let left = self.walls - walls.count_ones() as usize;
            if left > 0 && rank >= binomial(cell, left) {
                rank -= binomial(cell, left);
                walls |= 1 << (8 * (cell / self.size) + cell % self.size);
            }
        }
        walls
    }
}
