//! Korf and Felner's additive pattern databases for the 15-puzzle: groups of six, six and three
//! tiles, looked up for a board and for its mirror image. A pattern also says in which region of the
//! other squares the blank is (Clausecker and Reinefeld, 2019).

use search::{Abstraction, Error, PatternDatabase};

use crate::tiles::Board;

/// Four bits for each tile, from the low end: the square that it is on.
type Squares = u64;
/// A bit for each square.
type Area = u16;

/// Four bits for the square of each of a group's tiles, from the low end, and then four for a square
/// that the blank can reach without moving them.
type Pattern = u32;

#[inline(always)]
fn square(pattern: Pattern, place: usize) -> u32 {
    (pattern >> (4 * place)) & 15
}

fn neighbours(area: Area) -> Area {
    (area << 4) | (area >> 4) | ((area & 0x7777) << 1) | ((area & 0xeeee) >> 1)
}

/// The squares that the blank can reach without moving a tile that is on `taken`.
fn region(blank: u32, taken: Area) -> Area {
    let mut region = 0;
    let mut grown = 1 << blank;
    while grown != region {
        region = grown;
        grown = grown | (neighbours(grown) & !taken);
    }
    region
}

/// Some tiles. Only their own moves cost anything, so the groups' distances can be added.
#[derive(Debug)]
pub struct Group<const N: usize> {
    tiles: [u8; N],
    /// For each area that the tiles can take up, and each square of the blank, a number that changes
    /// only with the area and the blank's region.
    layouts: Vec<[u16; 16]>,
    layout_count: u16,
}

impl<const N: usize> Group<N> {
    fn new(tiles: [u8; N]) -> Self {
        let mut layouts = vec![[0; 16]; 1 << 16];
        let mut layout_count = 0;
        for taken in (0..=Area::MAX).filter(|taken| taken.count_ones() as usize == N) {
            let numbers = &mut layouts[usize::from(taken)];
            for blank in (0..16).filter(|blank| taken & (1 << blank) == 0) {
                let first = region(blank, taken).trailing_zeros() as usize;
                if first == blank as usize {
                    numbers[first] = layout_count;
                    layout_count += 1;
                }
                numbers[blank as usize] = numbers[first];
            }
        }
        Self { tiles, layouts, layout_count }
    }

    #[inline(always)]
    fn taken(pattern: Pattern) -> Area {
        (0..N).fold(0, |area, place| area | (1 << square(pattern, place)))
    }
}

impl<const N: usize> Abstraction for Group<N> {
    type State = Squares;
    type Pattern = Pattern;

    fn name(&self) -> String {
        format!("15-puzzle, tiles {:?}", self.tiles)
    }

    #[inline(always)]
    fn pattern(&self, squares: &Squares) -> Pattern {
        let square = |tile: u8| (squares >> (4 * tile)) as Pattern & 15;
        self.tiles.iter().rev().fold(square(0), |pattern, &tile| (pattern << 4) | square(tile))
    }

    fn pattern_count(&self) -> usize {
        usize::from(self.layout_count) * (1..=N).product::<usize>()
    }

    /// The order of the tiles, by its Lehmer code, and then the layout. Most moves keep the order,
    /// and so stay in the same part of the table.
    #[inline(always)]
    fn index(&self, &pattern: &Pattern) -> usize {
        let squares: [u32; N] = std::array::from_fn(|place| square(pattern, place));
        let order = (0..N).fold(0, |order, place| {
            let inversions = squares[place + 1..].iter().filter(|&&later| later < squares[place]);
            order * (N - place) + inversions.count()
        });
        let layout = self.layouts[usize::from(Self::taken(pattern))][square(pattern, N) as usize];
        order * usize::from(self.layout_count) + usize::from(layout)
    }

    fn goals(&self, mut emit: impl FnMut(Pattern)) {
        emit(self.pattern(&0xfedc_ba98_7654_3210));
    }

    #[inline]
    fn predecessors(&self, &pattern: &Pattern, mut emit: impl FnMut(Pattern, u8)) {
        let blank = square(pattern, N);
        let region = region(blank, Self::taken(pattern));
        for place in 0..N {
            let from = square(pattern, place);
            let vacated = pattern ^ ((blank ^ from) << (4 * N));
            let mut onto = region & neighbours(1 << from);
            while onto != 0 {
                emit(vacated ^ ((from ^ onto.trailing_zeros()) << (4 * place)), 1);
                onto &= onto - 1;
            }
        }
    }
}

/// The three databases.
#[derive(Debug)]
pub struct Databases(
    PatternDatabase<Group<6>>,
    PatternDatabase<Group<6>>,
    PatternDatabase<Group<3>>,
);

impl Databases {
    /// Builds them.
    ///
    /// # Errors
    /// If the system runs out of memory.
    pub fn build() -> Result<Self, Error> {
        Ok(Self(
            PatternDatabase::build(Group::new([4, 5, 8, 9, 12, 13]))?,
            PatternDatabase::build(Group::new([6, 7, 10, 11, 14, 15]))?,
            PatternDatabase::build(Group::new([1, 2, 3]))?,
        ))
    }

    #[inline(always)]
    fn sum(&self, squares: Squares) -> u8 {
        [self.0.distance(&squares), self.1.distance(&squares), self.2.distance(&squares)]
            .into_iter()
            .flatten()
            .sum()
    }

    /// The larger of the sums for a board and for its mirror image in the main diagonal, which is
    /// just as far from the goal.
    pub fn heuristic(&self) -> impl Fn(&Board) -> u8 + Copy {
        |&board| {
            let mirrored = |square: u64| square % 4 * 4 + square / 4;
            let mut squares = 0;
            let mut mirror = 0;
            for square in 0..16 {
                let tile = (board >> (4 * square)) & 15;
                squares |= square << (4 * tile);
                mirror |= mirrored(square) << (4 * mirrored(tile));
            }
            self.sum(squares).max(self.sum(mirror))
        }
    }
}
