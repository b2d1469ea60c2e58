//! Connected components, which tell at once that a goal cannot be reached.
//!
//! They are labelled by union-find on two levels. Each square chunk of the map numbers its own
//! *regions*, and the regions are then joined across the chunks' edges. An edit only forgets what it
//! outdates, and the next question labels that chunk again and joins the regions again. So closing
//! the one door between two halves of a map does not visit their cells.

use std::ops::Range;
use std::sync::OnceLock;

use search::StopReason;

use super::{Grid, Layout};
use crate::{Cell, Error, Moves, fallible};

const CHUNK_SIDE: i32 = 64;

#[derive(Clone, Debug)]
pub(super) struct Components {
    columns: i32,
    chunks: Vec<Chunk>,
    joined: OnceLock<Joined>,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    regions: OnceLock<Regions>,
    /// The steps that leave the chunk, as pairs of regions.
    links: OnceLock<Vec<[Region; 2]>>,
}

#[derive(Clone, Debug)]
struct Regions {
    count: u32,
    /// The region of each cell of the chunk. With one region, as is usual, it is left empty.
    labels: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Region {
    chunk: u16,
    label: u16,
}

#[derive(Clone, Debug)]
struct Joined {
    /// Where each chunk's regions begin in `components`, and then where they all end.
    starts: Vec<u32>,
    components: Vec<u32>,
}

impl Components {
    pub(super) fn new(layout: &Layout) -> Result<Self, StopReason> {
        let [columns, rows] = [layout.width, layout.height].map(|side| (side - 1) / CHUNK_SIDE + 1);
        let chunks = fallible::filled((columns * rows) as usize, Chunk::default())?;
        Ok(Self { columns, chunks, joined: OnceLock::new() })
    }

    fn chunk_of(&self, (x, y): Cell) -> usize {
        (y / CHUNK_SIDE * self.columns + x / CHUNK_SIDE) as usize
    }

    /// Forgets what depended on whether `cell` is a wall.
    pub(super) fn forget(&mut self, layout: &Layout, cell: Cell) {
        let chunk = self.chunk_of(cell);
        self.joined.take();
        if self.chunks[chunk].regions.take().is_none() {
            return;
        }
        for dy in [-CHUNK_SIDE, 0, CHUNK_SIDE] {
            for dx in [-CHUNK_SIDE, 0, CHUNK_SIDE] {
                let x = (cell.0 + dx).clamp(0, layout.width - 1);
                let near = self.chunk_of((x, (cell.1 + dy).clamp(0, layout.height - 1)));
                self.chunks[near].links.take();
            }
        }
    }

    pub(super) fn forget_all(&mut self) {
        self.joined.take();
        self.chunks.fill(Chunk::default());
    }

    pub(super) fn memory(&self) -> usize {
        let of_chunk = |chunk: &Chunk| {
            size_of::<Chunk>()
                + chunk.regions.get().map_or(0, |regions| size_of_val(&*regions.labels))
                + chunk.links.get().map_or(0, |links| size_of_val(&**links))
        };
        let joined = self.joined.get().map_or(0, |it| it.starts.len() + it.components.len());
        self.chunks.iter().map(of_chunk).sum::<usize>() + joined * size_of::<u32>()
    }
}

impl Grid {
    /// Whether some path joins two cells. It is `false` if either is a wall or off the map.
    pub fn is_reachable(&self, from: Cell, to: Cell) -> bool {
        let without_memory = |_| self.reaches_by_following_walls(from, to);
        self.is_open(from)
            && self.is_open(to)
            && self.are_connected(from, to).unwrap_or_else(without_memory)
    }

    /// The cell that is nearest to `target` in a straight line, of those that `from` can reach.
    ///
    /// The target may be a wall or off the map. Of equally near cells, the nearest to `from` wins.
    ///
    /// ```
    /// let grid = search_grid::Grid::from_text("...#.")?;
    /// let goal = grid.nearest_reachable((0, 0), (4, 0))?;
    /// assert_eq!(goal, (2, 0));
    /// assert!(grid.path((0, 0), goal)?.is_some());
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `from` is a wall or off the map, or if memory runs out.
    pub fn nearest_reachable(&self, from: Cell, target: Cell) -> Result<Cell, Error> {
        self.locate(from)?;
        if self.is_open(target) && self.are_connected(from, target)? {
            return Ok(target);
        }
        let squared = |a: Cell, b: Cell| {
            u64::from(a.0.abs_diff(b.0)).pow(2) + u64::from(a.1.abs_diff(b.1)).pow(2)
        };
        let Joined { starts, components } = self.joined()?;
        let component = self.component(from)?;
        let has_component = |&chunk: &usize| {
            components[starts[chunk] as usize..starts[chunk + 1] as usize].contains(&component)
        };
        let with_bound = |chunk| {
            let (xs, ys) = self.chunk_bounds(chunk);
            let x = target.0.clamp(xs.start, xs.end - 1);
            (squared((x, target.1.clamp(ys.start, ys.end - 1)), target), chunk)
        };
        let mut chunks = Vec::new();
        for chunk in (0..starts.len() - 1).filter(has_component) {
            fallible::push(&mut chunks, with_bound(chunk))?;
        }
        chunks.sort_unstable();

        let mut best = (squared(from, target), 0, from);
        for (bound, chunk) in chunks {
            if bound > best.0 {
                break;
            }
            let (xs, ys) = self.chunk_bounds(chunk);
            for cell in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
                let candidate = (squared(cell, target), squared(cell, from), cell);
                if candidate < best && self.is_open(cell) && self.component(cell)? == component {
                    best = candidate;
                }
            }
        }
        Ok(best.2)
    }

    /// Whether some path joins two open cells.
    pub(crate) fn are_connected(&self, a: Cell, b: Cell) -> Result<bool, StopReason> {
        Ok(self.component(a)? == self.component(b)?)
    }

    /// A number that two open cells share if and only if a path joins them.
    pub(crate) fn component(&self, cell: Cell) -> Result<u32, StopReason> {
        let joined = self.joined()?;
        let Region { chunk, label } = self.region(cell);
        Ok(joined.components[joined.starts[chunk as usize] as usize + label as usize])
    }

    /// Does now the labelling that the next question would have to do.
    pub(super) fn label_components(&self) -> Result<(), StopReason> {
        self.joined().map(drop)
    }

    fn joined(&self) -> Result<&Joined, StopReason> {
        get_or_try_init(&self.components.joined, || self.join_regions())
    }

    #[cold]
    fn join_regions(&self) -> Result<Joined, StopReason> {
        let chunks = &self.components.chunks;
        let mut starts = fallible::filled(chunks.len() + 1, 0)?;
        for (number, chunk) in chunks.iter().enumerate() {
            let regions = get_or_try_init(&chunk.regions, || self.find_regions(number))?;
            starts[number + 1] = starts[number] + regions.count;
        }
        let mut sets = DisjointSets(fallible::collect(0..starts[chunks.len()])?);
        for (number, chunk) in chunks.iter().enumerate() {
            for link in get_or_try_init(&chunk.links, || self.find_links(number))? {
                let [a, b] = link.map(|end| starts[end.chunk as usize] + u32::from(end.label));
                sets.join(a, b);
            }
        }
        Ok(Joined { starts, components: sets.into_labels().0 })
    }

    /// The region of a cell whose chunk has been labelled.
    fn region(&self, cell: Cell) -> Region {
        let chunk = self.components.chunk_of(cell);
        let regions = self.components.chunks[chunk].regions.get();
        let label = regions.and_then(|it| it.labels.get(place_in_chunk(cell)));
        Region { chunk: chunk as u16, label: label.copied().unwrap_or(0) }
    }

    fn chunk_bounds(&self, chunk: usize) -> (Range<i32>, Range<i32>) {
        let columns = self.components.columns;
        let x = chunk as i32 % columns * CHUNK_SIDE;
        let y = chunk as i32 / columns * CHUNK_SIDE;
        (x..self.width().min(x + CHUNK_SIDE), y..self.height().min(y + CHUNK_SIDE))
    }

    /// How far sideways a step to the next row can go and join cells that straight steps do not.
    fn diagonal_reach(&self) -> i32 {
        (self.moves() == Moves::EightSqueezing).into()
    }

    /// Joins each run of open cells in a row to the runs that it touches in the row above.
    fn find_regions(&self, chunk: usize) -> Result<Regions, StopReason> {
        let (xs, ys) = self.chunk_bounds(chunk);
        let reach = self.diagonal_reach();
        let mut runs: Vec<(i32, Range<i32>)> = Vec::new();
        let mut sets = DisjointSets(Vec::new());
        let mut first_above = 0;
        for y in ys {
            let row = &self.row(y)[xs.start as usize..][..xs.len()];
            let mut open = row.iter().rev().fold(0, |bits, &it| (bits << 1) | u64::from(it != 0));
            while open != 0 {
                let skipped = open.trailing_zeros();
                let start = xs.start + skipped as i32;
                let end = start + (open >> skipped).trailing_ones() as i32;
                open &= open.wrapping_add(1 << skipped);

                let run = runs.len() as u32;
                fallible::push(&mut runs, (y, start..end))?;
                fallible::push(&mut sets.0, run)?;
                while (runs[first_above].0, runs[first_above].1.end + reach) <= (y - 1, start) {
                    first_above += 1;
                }
                let touches = |&it: &usize| (runs[it].0, runs[it].1.start) < (y - 1, end + reach);
                (first_above..).take_while(touches).for_each(|above| sets.join(above as u32, run));
            }
        }
        let (run_labels, count) = sets.into_labels();
        let mut labels = Vec::new();
        if count > 1 {
            labels = fallible::filled((CHUNK_SIDE * CHUNK_SIDE) as usize, 0)?;
            for ((y, run), label) in runs.into_iter().zip(run_labels) {
                labels[place_in_chunk((run.start, y))..][..run.len()].fill(label as u16);
            }
        }
        Ok(Regions { count, labels })
    }

    /// The links across a chunk's last row and last column. Its neighbours find the others.
    fn find_links(&self, chunk: usize) -> Result<Vec<[Region; 2]>, StopReason> {
        let (xs, ys) = self.chunk_bounds(chunk);
        let mut links = Vec::new();
        for side in -self.diagonal_reach()..=self.diagonal_reach() {
            let down = xs.clone().map(|x| [(x, ys.end - 1), (x + side, ys.end)]);
            let right = ys.clone().map(|y| [(xs.end - 1, y), (xs.end, y + side)]);
            let steps = down.chain(right).filter(|&[a, b]| self.is_open(a) && self.is_open(b));
            fallible::reserve(&mut links, xs.len() + ys.len())?;
            links.extend(steps.map(|step| step.map(|cell| self.region(cell))));
        }
        links.sort_unstable();
        links.dedup();
        fallible::copy(&links)
    }
}

/// Threads that come at the same time each do the work, and get the same result.
#[inline]
fn get_or_try_init<T>(
    cell: &OnceLock<T>,
    work: impl FnOnce() -> Result<T, StopReason>,
) -> Result<&T, StopReason> {
    match cell.get() {
        Some(value) => Ok(value),
        None => work().map(|value| cell.get_or_init(|| value)),
    }
}

fn place_in_chunk((x, y): Cell) -> usize {
    (y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE) as usize
}

/// Union-find, as each member's parent. No parent is above its child.
struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    fn join(&mut self, a: u32, b: u32) {
        let a = self.root(a);
        let b = self.root(b);
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Each member's set, numbered from zero, and the number of sets.
    fn into_labels(self) -> (Vec<u32>, u32) {
        let mut labels = self.0;
        let mut count = 0;
        for member in 0..labels.len() {
            let parent = labels[member] as usize;
            labels[member] = if parent == member { count } else { labels[parent] };
            count += u32::from(parent == member);
        }
        (labels, count)
    }
}
