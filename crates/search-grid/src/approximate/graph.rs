//! The portals and the ends of links as nodes, with the costs between those of each chunk.
//!
//! Unlike the paper's, neighbouring chunks share the cells of their border. So every step lies within some
//! chunk, whatever the kind of move, and a crossing is one node and not two.

use search::StopReason;

use super::crossings::{self, NO_WAY};
use super::portals;
use crate::frontier::NONE;
use crate::grid::{Layout, Travel};
use crate::length::Cost;
use crate::{Cell, Grid, fallible};

/// The steps from one border to the next.
pub(super) const SIDE: i32 = 16;
/// In place of a chunk, for an edge that is a link.
pub(super) const BY_LINK: u32 = NONE - 1;

pub(super) struct Graph {
    map: Layout,
    /// The number of chunks across and down.
    counts: [i32; 2],
    chunks: Vec<Chunk>,
    /// Where each node is.
    pub(super) cells: Vec<Cell>,
    /// The numbers that no node has now.
    unused: Vec<u32>,
}

#[derive(Clone, Default)]
struct Chunk {
    nodes: Vec<u32>,
    /// A row for each node, with its cost to each.
    costs: Vec<u32>,
}

impl Graph {
    pub(super) fn new(map: Layout) -> Result<Self, StopReason> {
        let counts = [map.width, map.height].map(|cells| (cells - 2) / SIDE + 1);
        let chunks = fallible::filled((counts[0] * counts[1]) as usize, Chunk::default())?;
        Ok(Self { map, counts, chunks, cells: Vec::new(), unused: Vec::new() })
    }

    pub(super) fn chunk_count(&self) -> u32 {
        self.chunks.len() as u32
    }

    /// One chunk, or two on a border, or four at a corner.
    #[inline]
    pub(super) fn chunks_of(&self, cell: Cell) -> impl Iterator<Item = u32> + use<> {
        let [across, down] = self.counts;
        let (x, y) = self.map.offset(cell);
        let span = |at: i32, count: i32| (at - 1) / SIDE..(at / SIDE + 1).min(count);
        span(y, down)
            .flat_map(move |row| span(x, across).map(move |column| (row * across + column) as u32))
    }

    pub(super) fn area(&self, chunk: u32) -> Layout {
        let x = self.map.origin.0 + chunk as i32 % self.counts[0] * SIDE;
        let y = self.map.origin.1 + chunk as i32 / self.counts[0] * SIDE;
        Layout::between((x, y), self.map.clamp((x + SIDE, y + SIDE)))
    }

    pub(super) fn nodes_of(&self, chunk: u32) -> &[u32] {
        &self.chunks[chunk as usize].nodes
    }

    fn node_at(&self, cell: Cell) -> Option<u32> {
        let mut nodes = self.chunks_of(cell).flat_map(|chunk| self.nodes_of(chunk));
        nodes.find(|&&it| self.cells[it as usize] == cell).copied()
    }

    /// Gives `visit` the far end, the cost and the chunk of each edge from a node, or to it. The costs of a
    /// chunk are already the cheapest, so a search need not go on in the one that it came `through`.
    #[inline(always)]
    pub(super) fn for_each_edge(
        &self,
        grid: &Grid,
        node: u32,
        through: u32,
        travel: Travel,
        mut visit: impl FnMut(u32, Cost, u32) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        let cell = self.cells[node as usize];
        for chunk in self.chunks_of(cell).filter(|&it| it != through) {
            let Chunk { nodes, costs } = &self.chunks[chunk as usize];
            let Some(own) = nodes.iter().position(|&it| it == node) else { continue };
            let (first, stride) =
                if travel == Travel::Forward { (own * nodes.len(), 1) } else { (own, nodes.len()) };
            for (place, &next) in nodes.iter().enumerate() {
                let cost = costs[first + place * stride];
                if cost != NO_WAY && next != node {
                    visit(next, cost.into(), chunk)?;
                }
            }
        }
        for (end, cost) in grid.open_links(grid.layout.index(cell), travel) {
            self.node_at(grid.layout.cell(end))
                .map_or(Ok(()), |next| visit(next, cost, BY_LINK))?;
        }
        Ok(())
    }

    /// Finds a chunk's nodes and costs afresh. A node that stays keeps its number, and `added` is told of
    /// each other.
    pub(super) fn rebuild(
        &mut self,
        grid: &Grid,
        chunk: u32,
        mut added: impl FnMut(u32) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        let area = self.area(chunk);
        let cells = node_cells(grid, area)?;
        let mut nodes = fallible::filled(cells.len(), NONE)?;
        for (node, &cell) in nodes.iter_mut().zip(&cells) {
            *node = match self.node_at(cell) {
                Some(known) => known,
                None => self.new_node(cell).and_then(|new| added(new).map(|()| new))?,
            };
        }
        let costs = crossings::between(&cells, grid, area)?;
        let old = std::mem::replace(&mut self.chunks[chunk as usize], Chunk { nodes, costs });
        for node in old.nodes {
            if self.node_at(self.cells[node as usize]).is_none() {
                fallible::push(&mut self.unused, node)?;
            }
        }
        Ok(())
    }

    fn new_node(&mut self, cell: Cell) -> Result<u32, StopReason> {
        let Some(node) = self.unused.pop() else {
            fallible::push(&mut self.cells, cell)?;
            return Ok(self.cells.len() as u32 - 1);
        };
        self.cells[node as usize] = cell;
        Ok(node)
    }
}

/// The portals on the borders that a chunk shares, and the ends of links in it.
fn node_cells(grid: &Grid, area: Layout) -> Result<Vec<Cell>, StopReason> {
    let map = &grid.layout;
    let (left, top) = area.origin;
    let (right, bottom) = area.last();
    let borders = [
        (top != map.origin.1, (left, top), 0, area.width),
        (bottom != map.last().1, (left, bottom), 0, area.width),
        (left != map.origin.0, (left, top), 1, area.height),
        (right != map.last().0, (right, top), 1, area.height),
    ];
    let mut cells = Vec::new();
    for (_, first, direction, len) in borders.into_iter().filter(|&(is_shared, ..)| is_shared) {
        portals::along(grid, first, direction, len)
            .try_for_each(|it| fallible::push(&mut cells, it))?;
    }
    for y in area.rows().filter(|_| !grid.links.is_empty()) {
        let row = map.index((left, y))..map.index((right, y)) + 1;
        let links =
            [Travel::Forward, Travel::Backward].map(|travel| grid.links.at(row.clone(), travel));
        let ends = links.into_iter().flatten().map(|link| map.cell(link.near));
        ends.filter(|&it| grid.is_open(it)).try_for_each(|it| fallible::push(&mut cells, it))?;
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}
