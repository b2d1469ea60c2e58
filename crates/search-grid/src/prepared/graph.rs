//! Stores the [subgoal graph](crate::subgoals) of a map.

use search::StopReason;

use crate::frontier::NONE;
use crate::length::Cost;
use crate::run::Run;
use crate::{Cell, Grid};

/// One direction of a link or a shortcut: its end and its cost, in one word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge(u64);

impl Edge {
    const NODE_BITS: u32 = 2 * Grid::MAX_SIDE.ilog2();
    /// It is above the cost of any link.
    pub(super) const MAX_COST: Cost = Cost::MAX >> Self::NODE_BITS;

    pub(super) fn new(to: u32, cost: Cost) -> Self {
        Self((cost << Self::NODE_BITS) | u64::from(to))
    }

    #[inline]
    pub(super) fn to(self) -> u32 {
        self.0 as u32 % (1 << Self::NODE_BITS)
    }

    #[inline]
    pub(super) fn cost(self) -> Cost {
        self.0 >> Self::NODE_BITS
    }
}

/// An edge, with the number of the shortcut that it is, or [`NONE`] for a link.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(super) struct Labelled {
    pub(super) edge: Edge,
    pub(super) shortcut: u32,
}

/// The edges of each node. Every edge is there in both directions.
pub(super) type Graph = Vec<Vec<Labelled>>;

const BLOCK_SIDE: i32 = u32::BITS as i32;

/// Numbers the subgoals, block by square block, so that neighbours are near each other in memory.
#[derive(Clone, Debug)]
pub(super) struct Subgoals {
    blocks_across: i32,
    /// For each row of each block, a bit for each subgoal, and the number of earlier subgoals.
    rows: Vec<(u32, u32)>,
}

impl Subgoals {
    /// The numbering, and the cell of each number.
    pub(super) fn find(grid: &Grid, run: &mut Run) -> Result<(Self, Vec<Cell>), StopReason> {
        let [across, down] = [grid.width(), grid.height()].map(|side| (side - 1) / BLOCK_SIDE + 1);
        let mut rows = run.filled((across * down * BLOCK_SIDE) as usize, (0, 0))?;
        let mut cells = Vec::new();
        for (row, (bits, earlier)) in (0..).zip(&mut rows) {
            run.budget.idle()?;
            *earlier = cells.len() as u32;
            let block = row / BLOCK_SIDE;
            let y = block / across * BLOCK_SIDE + row % BLOCK_SIDE;
            for bit in 0..BLOCK_SIDE {
                let cell =
                    (grid.origin().0 + block % across * BLOCK_SIDE + bit, grid.origin().1 + y);
                if grid.layout.contains(cell) && grid.is_subgoal(grid.layout.index(cell)) {
                    *bits |= 1 << bit;
                    run.meter.push(&mut cells, cell)?;
                }
            }
        }
        Ok((Self { blocks_across: across, rows }, cells))
    }

    /// The number of a subgoal, by its offset from the origin.
    #[inline]
    pub(super) fn number(&self, (x, y): Cell) -> u32 {
        let block = y / BLOCK_SIDE * self.blocks_across + x / BLOCK_SIDE;
        let (bits, earlier) = self.rows[(block * BLOCK_SIDE + y % BLOCK_SIDE) as usize];
        earlier + (bits & ((1 << (x % BLOCK_SIDE)) - 1)).count_ones()
    }

    pub(super) fn link(
        &self,
        grid: &Grid,
        cells: &[Cell],
        run: &mut Run,
    ) -> Result<Graph, StopReason> {
        let mut graph = Graph::new();
        let mut found = Vec::new();
        run.meter.reserve(&mut graph, cells.len())?;
        for (node, &cell) in (0..).zip(cells) {
            run.expand(node)?;
            grid.for_each_link(grid.layout.index(cell), |index, cost| {
                let edge =
                    Edge::new(self.number(grid.layout.offset(grid.layout.cell(index))), cost);
                run.meter.push(&mut found, Labelled { edge, shortcut: NONE })
            })?;
            graph.push(run.copy(&found)?);
            found.clear();
        }
        Ok(graph)
    }
}
