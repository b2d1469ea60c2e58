//! Connected components, which tell at once that a goal cannot be reached.
//!
//! They are labelled by union-find on two levels. Each square chunk of the map numbers its own
//! *regions*, and the regions are then joined across the chunks' edges. An edit only forgets what it
//! outdates, and the next question labels that chunk again and joins the regions again. So closing
//! the one door between two halves of a map does not visit their cells.
//!
//! Only steps that lead both ways join anything. The others are left as *arcs* between components.

use std::ops::Range;
use std::sync::OnceLock;

use search::StopReason;

use super::{Grid, Layout};
use crate::moves::{advance, directions, opposite};
use crate::{Cell, Moves, fallible};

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
    /// The one-way steps between them.
    arcs: Vec<[u16; 2]>,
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
    count: u32,
    arcs: Vec<[u32; 2]>,
}

impl Components {
    pub(super) fn new(layout: &Layout) -> Result<Self, StopReason> {
        let [columns, rows] = [layout.width, layout.height].map(|side| (side - 1) / CHUNK_SIDE + 1);
        let chunks = fallible::filled((columns * rows) as usize, Chunk::default())?;
        Ok(Self { columns, chunks, joined: OnceLock::new() })
    }

    /// It takes a cell's offset from the origin.
    fn chunk_of(&self, (x, y): Cell) -> usize {
        (y / CHUNK_SIDE * self.columns + x / CHUNK_SIDE) as usize
    }

    /// Forgets what depended on whether `cell` is a wall, or on its edges.
    pub(super) fn forget(&mut self, layout: &Layout, cell: Cell) {
        let cell = layout.offset(cell);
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

    /// Forgets what depended on the map's links.
    pub(super) fn forget_joins(&mut self) {
        self.joined.take();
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
    /// Follows a cell's change to or from a wall. If its open neighbours lie in one unbroken arc within its
    /// chunk, they are joined with or without it, and nothing is outdated.
    pub(super) fn update_components(&mut self, cell: Cell) {
        let ring = [0, 4, 1, 5, 2, 6, 3, 7].map(|direction| advance(cell, direction, 1));
        let breaks =
            (0..8).filter(|&it| self.is_open(ring[it]) != self.is_open(ring[(it + 1) % 8]));
        let beside = ring.into_iter().step_by(2).find(|&it| self.is_open(it));
        let offset = self.layout.offset(cell);
        let is_inside =
            [offset.0, offset.1].iter().all(|at| (1..CHUNK_SIDE - 1).contains(&(at % CHUNK_SIDE)));
        let is_harmless =
            is_inside && self.has_plain_steps() && self.links.is_empty() && breaks.count() <= 2;
        let Some(Region { chunk, label }) =
            beside.filter(|_| is_harmless).map(|it| self.region(it))
        else {
            return self.components.forget(&self.layout, cell);
        };
        let regions = self.components.chunks[chunk as usize].regions.get_mut();
        if let Some(own) = regions.and_then(|it| it.labels.get_mut(place_in_chunk(offset))) {
            *own = label;
        }
    }

    /// The number of components, and in order each pair of them that steps or links join only one way.
    pub(super) fn one_way_arcs(&self) -> Result<(u32, &[[u32; 2]]), StopReason> {
        self.joined().map(|it| (it.count, &it.arcs[..]))
    }

    /// Each chunk, with the components of its regions.
    pub(super) fn chunks(&self) -> Result<impl Iterator<Item = (Layout, &[u32])>, StopReason> {
        let Joined { starts, components, .. } = self.joined()?;
        let regions = starts.windows(2).map(|it| &components[it[0] as usize..it[1] as usize]);
        Ok(regions.enumerate().map(|(chunk, regions)| (self.chunk_area(chunk), regions)))
    }

    /// A number that two open cells share only if paths join them both ways. On a plain map it is
    /// also true the other way round.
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
        let number_of = |region: Region| starts[region.chunk as usize] + u32::from(region.label);
        let mut arcs = Vec::new();
        for (number, chunk) in chunks.iter().enumerate() {
            for arc in chunk.regions.get().into_iter().flat_map(|it| &it.arcs) {
                fallible::push(&mut arcs, arc.map(|label| starts[number] + u32::from(label)))?;
            }
            for link in get_or_try_init(&chunk.links, || self.find_links(number))? {
                match link.map(number_of) {
                    [a, b] if self.has_plain_steps() => sets.join(a, b),
                    arc => fallible::push(&mut arcs, arc)?,
                }
            }
        }
        for link in self.links.all().iter().filter(|it| self.is_usable(it)) {
            let ends = [link.near, link.far].map(|it| self.region(self.layout.cell(it)));
            fallible::push(&mut arcs, ends.map(number_of))?;
        }
        arcs.sort_unstable();
        for &[a, b] in arcs.iter().filter(|&&[a, b]| arcs.binary_search(&[b, a]).is_ok()) {
            sets.join(a, b);
        }
        let (components, count) = sets.into_labels();
        arcs.iter_mut().flatten().for_each(|it| *it = components[*it as usize]);
        arcs.retain(|[a, b]| a != b);
        arcs.sort_unstable();
        arcs.dedup();
        Ok(Joined { starts, components, count, arcs })
    }

    /// The region of a cell whose chunk has been labelled.
    fn region(&self, cell: Cell) -> Region {
        let cell = self.layout.offset(cell);
        let chunk = self.components.chunk_of(cell);
        let regions = self.components.chunks[chunk].regions.get();
        let label = regions.and_then(|it| it.labels.get(place_in_chunk(cell)));
        Region { chunk: chunk as u16, label: label.copied().unwrap_or(0) }
    }

    fn chunk_area(&self, chunk: usize) -> Layout {
        let columns = self.components.columns;
        let x = self.layout.origin.0 + chunk as i32 % columns * CHUNK_SIDE;
        let y = self.layout.origin.1 + chunk as i32 / columns * CHUNK_SIDE;
        Layout::between((x, y), self.layout.clamp((x + CHUNK_SIDE - 1, y + CHUNK_SIDE - 1)))
    }

    /// How far sideways a step to the next row can go and join cells that straight steps do not.
    fn diagonal_reach(&self) -> i32 {
        (self.moves() == Moves::EightSqueezing).into()
    }

    /// Joins each run of open cells in a row to the runs that it touches in the row above.
    fn find_regions(&self, chunk: usize) -> Result<Regions, StopReason> {
        let area = self.chunk_area(chunk);
        if !self.has_plain_steps() {
            return self.find_regions_by_steps(area);
        }
        let (xs, ys) = (area.columns(), area.rows());
        let reach = self.diagonal_reach();
        let mut runs: Vec<(i32, Range<i32>)> = Vec::new();
        let mut sets = DisjointSets(Vec::new());
        let mut first_above = 0;
        for y in ys {
            let row = &self.row(y)[self.layout.offset(area.origin).0 as usize..][..xs.len()];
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
                labels[place_in_chunk(area.offset((run.start, y)))..][..run.len()]
                    .fill(label as u16);
            }
        }
        Ok(Regions { count, labels, arcs: Vec::new() })
    }

    /// The links across a chunk's last row and last column. Its neighbours find the others.
    fn find_links(&self, chunk: usize) -> Result<Vec<[Region; 2]>, StopReason> {
        let area = self.chunk_area(chunk);
        if !self.has_plain_steps() {
            return self.find_links_by_steps(area);
        }
        let (xs, ys) = (area.columns(), area.rows());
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

    fn find_regions_by_steps(&self, area: Layout) -> Result<Regions, StopReason> {
        let place = |cell| place_in_chunk(area.offset(cell));
        let mut labels = fallible::filled((CHUNK_SIDE * CHUNK_SIDE) as usize, u16::MAX)?;
        let mut count = 0;
        let mut one_way = Vec::new();
        let mut stack = Vec::new();
        for first in area.cells().filter(|&it| self.is_open(it)) {
            if labels[place(first)] != u16::MAX {
                continue;
            }
            labels[place(first)] = count;
            fallible::push(&mut stack, first)?;
            while let Some(cell) = stack.pop() {
                for direction in directions(self.exits(self.layout.index(cell))) {
                    let next = advance(cell, direction, 1);
                    if !area.contains(next) || labels[place(next)] == count {
                        continue;
                    }
                    if self.can_step(self.layout.index(next), opposite(direction)) {
                        labels[place(next)] = count;
                        fallible::push(&mut stack, next)?;
                    } else {
                        fallible::push(&mut one_way, [cell, next])?;
                    }
                }
            }
            count += 1;
        }
        let arcs = fallible::collect(one_way.iter().map(|step| step.map(|it| labels[place(it)])))?;
        Ok(Regions {
            count: count.into(),
            labels: if count > 1 { labels } else { Vec::new() },
            arcs,
        })
    }

    /// Every step that leaves a chunk, in its own direction.
    fn find_links_by_steps(&self, area: Layout) -> Result<Vec<[Region; 2]>, StopReason> {
        let [(left, top), (right, bottom)] = [area.origin, area.last()];
        let above_and_below = area.columns().flat_map(|x| [(x, top), (x, bottom)]);
        let rim = above_and_below.chain(area.rows().flat_map(|y| [(left, y), (right, y)]));
        let mut links = Vec::new();
        for cell in rim.filter(|&it| self.is_open(it)) {
            let ends =
                directions(self.exits(self.layout.index(cell))).map(|it| advance(cell, it, 1));
            for end in ends.filter(|&it| !area.contains(it)) {
                fallible::push(&mut links, [cell, end].map(|it| self.region(it)))?;
            }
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
