//! Every way in which cars can stand in one row or column, and the slides between those ways.

use std::array::from_fn;

use hashbrown::HashMap;

/// The longest side. Its lanes have at most this many placings of the same cars, too.
pub(super) const MAX_SIZE: usize = 6;

/// A byte for each lane, with a bit for each of its cells.
pub(super) type Cells = u64;

/// A placing for each lane of one direction, in three bits each.
pub(super) type Arrangement = u32;
pub(super) const ARRANGEMENTS: usize = 1 << (3 * MAX_SIZE);

pub(super) fn placing_in(arrangement: Arrangement, lane: usize) -> usize {
    (arrangement >> (3 * lane) & 7) as usize
}

pub(super) fn lane_of(cells: Cells, lane: usize) -> usize {
    (cells >> (8 * lane)) as usize % (1 << MAX_SIZE)
}

/// The places of the bits that are set, lowest first.
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The cars of one lane, in their order.
pub(super) struct Content {
    pub(super) lengths: Vec<usize>,
    /// For each placing, the cars' positions.
    pub(super) positions: Vec<Vec<usize>>,
    /// For each placing, its cells as the crossing lanes see them if it is in lane 0.
    pub(super) crossing: [Cells; 8],
    /// By the cells that walls and crossing cars block.
    pub(super) fits: [Fit; 1 << MAX_SIZE],
}

/// The placings that avoid some blocked cells, as a graph of slides.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub(super) count: u8,
    /// A number that only equal graphs share. It is 0 where there is no choice.
    pub(super) graph: u8,
    pub(super) placings: [u8; MAX_SIZE],
    /// How far each is past the first.
    pub(super) changes: [u8; 8],
    /// For each of those, a bit for each that is one slide away.
    pub(super) neighbours: [u8; MAX_SIZE],
    pub(super) component: [u8; MAX_SIZE],
    pub(super) components: u8,
}

/// Every list of cars of 2 or 3 cells that leaves a cell of the lane free.
pub(super) fn contents(size: usize) -> Vec<Content> {
    let lists: [&[usize]; 6] = [&[], &[2], &[3], &[2, 2], &[2, 3], &[3, 2]];
    let fitting = lists.into_iter().filter(|lengths| lengths.iter().sum::<usize>() < size);
    let mut contents = Vec::from_iter(fitting.map(|lengths| Content::new(lengths, size)));
    let mut graphs = HashMap::new();
    for fit in contents.iter_mut().flat_map(|it| &mut it.fits).filter(|fit| fit.count > 1) {
        let unused = graphs.len() as u8 + 1;
        fit.graph = *graphs.entry((fit.count, fit.neighbours)).or_insert(unused);
    }
    contents
}

/// The indices of the content that is no car, and that is one car of two cells.
pub(super) const EMPTY: usize = 0;
pub(super) const TARGET_CONTENT: usize = 1;

impl Content {
    fn new(lengths: &[usize], size: usize) -> Self {
        let mut lists = vec![(Vec::new(), 0)];
        for &length in lengths {
            let extend = |(positions, end): (Vec<usize>, usize)| {
                (end..=size - length).map(move |at| ([&positions[..], &[at]].concat(), at + length))
            };
            lists = lists.into_iter().flat_map(extend).collect();
        }
        let positions = Vec::from_iter(lists.into_iter().map(|(positions, _)| positions));
        let cells =
            |placing| positions.get(placing).map_or(0, |it: &Vec<_>| swept(lengths, it, it));
        let crossing = from_fn(|it| bits(cells(it) as u64).map(|cell| 1 << (8 * cell)).sum());
        let fits = from_fn(|blocked| Fit::new(lengths, &positions, blocked));
        Self { lengths: lengths.into(), positions, crossing, fits }
    }
}

/// The cells that cars cover on their way from some positions to others.
fn swept(lengths: &[usize], from: &[usize], to: &[usize]) -> usize {
    let span =
        |car: usize| (1 << (from[car].max(to[car]) + lengths[car])) - (1 << from[car].min(to[car]));
    (0..lengths.len()).map(span).fold(0, |cells, span| cells | span)
}

impl Fit {
    pub(super) const NONE: Self = Self {
        count: 0,
        graph: 0,
        placings: [0; MAX_SIZE],
        changes: [0; 8],
        neighbours: [0; MAX_SIZE],
        component: [0; MAX_SIZE],
        components: 0,
    };

    fn new(lengths: &[usize], placings: &[Vec<usize>], blocked: usize) -> Self {
        let is_clear = |from: &[usize], to: &[usize]| swept(lengths, from, to) & blocked == 0;
        let fitting =
            Vec::from_iter(placings.iter().enumerate().filter(|(_, it)| is_clear(it, it)));
        let mut fit = Self { count: fitting.len() as u8, ..Self::NONE };
        for (at, &(index, from)) in fitting.iter().enumerate() {
            fit.placings[at] = index as u8;
            fit.changes[at] = fit.placings[at] - fit.placings[0];
            for (other, (_, to)) in fitting.iter().enumerate() {
                let moved = from.iter().zip(*to).filter(|(a, b)| a != b);
                fit.neighbours[at] |= u8::from(moved.count() == 1 && is_clear(from, to)) << other;
            }
            // Each placing but the first of its component has an earlier one a slide away.
            let earlier = bits(fit.neighbours[at].into()).next().filter(|&other| other < at);
            fit.component[at] = earlier.map_or(fit.components, |other| fit.component[other]);
            fit.components += u8::from(earlier.is_none());
        }
        fit
    }
}
