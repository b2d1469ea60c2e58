//! The state graph of the game against a deterministic ghost, and its strongly connected components.
//! The graph is built breadth-first, and each edge is a move of Pac-Man with the ghost's reply.
//!
//! Invariant: components are numbered in reverse topological order, so no edge leads to a later
//! one.

use crate::{Game, GhostKind, Position, Square};

/// These limits keep a graph within about 300 MB and a second or two.
const MAX_POSITIONS: usize = 4 << 20;
const MAX_INDEX_CELLS: usize = 24 << 20;

/// A sparse map from positions to numbers. Positions that differ only in the ghost's square share a
/// row, which is allocated on first use.
pub(super) struct Index {
    side: usize,
    /// Where each row starts in `cells`. Missing rows share the empty one at 0.
    rows: Vec<u32>,
    cells: Vec<u32>,
}

impl Index {
    const EMPTY: u32 = u32::MAX;

    fn new(side: usize) -> Self {
        Self { side, rows: Vec::new(), cells: vec![Self::EMPTY; side] }
    }

    #[inline]
    fn row(&self, position: Position) -> usize {
        let layer = if position.pill { 0 } else { usize::from(position.power) + 1 };
        layer * self.side + position.pacman.index()
    }

    #[inline]
    pub(super) fn get(&self, position: Position) -> Option<u32> {
        let start = *self.rows.get(self.row(position))? as usize;
        Some(self.cells[start + position.ghost.index()]).filter(|&number| number != Self::EMPTY)
    }

    /// Gives `None` if the index is full.
    fn insert(&mut self, position: Position, number: u32) -> Option<()> {
        let row = self.row(position);
        if row.max(self.cells.len()) > MAX_INDEX_CELLS {
            return None;
        }
        self.rows.resize(self.rows.len().max(row + 1), 0);
        if self.rows[row] == 0 {
            self.rows[row] = self.cells.len() as u32;
            self.cells.resize(self.cells.len() + self.side, Self::EMPTY);
        }
        self.cells[self.rows[row] as usize + position.ghost.index()] = number;
        Some(())
    }

    pub(super) fn renumber(&mut self, numbers: &[u32]) {
        for cell in self.cells.iter_mut().filter(|cell| **cell != Self::EMPTY) {
            *cell = numbers[*cell as usize];
        }
    }
}

/// One turn: the node that it leads to, and whether the ghost is eaten on the way.
#[derive(Clone, Copy)]
pub(super) struct Edge(u32);

impl Edge {
    pub(super) fn to(self) -> usize {
        self.0 as usize >> 1
    }

    pub(super) fn meal(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Every position that can arise, with the start as node 0. A capture has no edges.
pub(super) struct Graph {
    pub(super) positions: Vec<Position>,
    pub(super) index: Index,
    first_edge: Vec<u32>,
    edges: Vec<Edge>,
}

impl Graph {
    /// Gives `None` for a ghost that uses chance, or a graph that is too large.
    pub(super) fn new(game: &Game, ghost: GhostKind) -> Option<Self> {
        let start = game.start().position();
        let side = game.map().square_count();
        if side * side > MAX_POSITIONS {
            return None;
        }
        let mut graph = Self {
            positions: vec![start],
            index: Index::new(side),
            first_edge: vec![0],
            edges: Vec::new(),
        };
        graph.index.insert(start, 0)?;
        // A reply depends only on the two squares, and on whether Pac-Man has power.
        let mut replies: Vec<Option<Square>> = vec![None; 2 * side * side];
        while let Some(&from) = graph.positions.get(graph.first_edge.len() - 1) {
            let exits = if from.pacman == from.ghost { &[] } else { game.exits(from.pacman) };
            for &(_, square) in exits {
                let (mut to, collision) = game.after_pacman(from, square);
                let mut meal = collision.meal;
                if !collision.capture {
                    let row = usize::from(to.power > 0) * side + to.ghost.index();
                    let reply = match &mut replies[row * side + square.index()] {
                        Some(reply) => *reply,
                        unknown => *unknown.insert(ghost.predict(game, to)?.1),
                    };
                    let collision;
                    (to, collision) = game.after_ghost(to, reply);
                    meal |= collision.meal;
                }
                let node = graph.node(to)?;
                graph.edges.push(Edge(node << 1 | u32::from(meal)));
            }
            graph.first_edge.push(graph.edges.len() as u32);
        }
        Some(graph)
    }

    fn node(&mut self, position: Position) -> Option<u32> {
        self.index.get(position).or_else(|| {
            let node = self.positions.len();
            self.positions.push(position);
            self.index.insert(position, node as u32)?;
            (node < MAX_POSITIONS).then_some(node as u32)
        })
    }

    pub(super) fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.first_edge[node] as usize..self.first_edge[node + 1] as usize]
    }
}

/// The strongly connected components, numbered so that no edge leads to a later one.
pub(super) struct Components {
    /// The component of each node.
    pub(super) of: Vec<u32>,
    members: Vec<u32>,
    first_member: Vec<u32>,
}

impl Components {
    pub(super) fn new(graph: &Graph) -> Self {
        let count = graph.positions.len();
        let mut found = Self { of: vec![0; count], members: Vec::new(), first_member: vec![0] };
        let successors = |node: u32| graph.edges(node as usize).iter().map(|edge| edge.to() as u32);
        search::strong_components(0..count as u32, successors, |members| {
            for &member in members {
                found.of[member as usize] = found.first_member.len() as u32 - 1;
            }
            found.members.extend(members);
            found.first_member.push(found.members.len() as u32);
        });
        found
    }

    /// The nodes of each component, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        let members = |ends: &[u32]| &self.members[ends[0] as usize..ends[1] as usize];
        self.first_member.windows(2).map(move |ends| members(ends).iter().map(|&n| n as usize))
    }
}
