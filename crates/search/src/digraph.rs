//! A directed graph on numbered vertices, and its strongly connected components by Tarjan's
//! algorithm (1972).
//!
//! A component is complete when the depth-first search leaves its first vertex, so components come
//! out after all that they lead to. Unlike the textbook's recursion it keeps its own stack.

use std::ops::Range;

/// The edges of each vertex lie together, in the order of the vertices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digraph {
    /// Where each vertex's edges end.
    pub(crate) ends: Vec<usize>,
    pub(crate) targets: Vec<u32>,
}

/// The discovery number of a vertex that has not been visited, and of one that is in a component.
const UNVISITED: u32 = 0;
const ASSIGNED: u32 = u32::MAX;

/// A vertex on the path of the depth-first search.
struct Frame<I> {
    vertex: u32,
    successors: I,
    /// The least discovery number that it is known to lead to, among unassigned vertices.
    low_link: u32,
    /// Its place on the stack of unassigned vertices.
    place: usize,
}

/// Calls `emit` with each strongly connected component of a graph, after all that it leads to.
///
/// `roots` lists the vertices, which are numbered from 0, in the order in which to search from them.
/// For any other states, see [`state_graph`](crate::state_graph).
pub fn strong_components<I: Iterator<Item = u32>>(
    mut roots: impl ExactSizeIterator<Item = u32>,
    successors: impl Fn(u32) -> I,
    mut emit: impl FnMut(&[u32]),
) {
    let mut discovery = vec![UNVISITED; roots.len()];
    let mut discovered = 0;
    let mut path = Vec::<Frame<I>>::new();
    let mut unassigned = Vec::new();
    loop {
        let next = match path.last_mut() {
            Some(frame) => frame.successors.next(),
            None => roots.next(),
        };
        let low_link = match next {
            Some(vertex) if discovery[vertex as usize] == UNVISITED => {
                discovered += 1;
                discovery[vertex as usize] = discovered;
                let successors = successors(vertex);
                let place = unassigned.len();
                path.push(Frame { vertex, successors, low_link: discovered, place });
                unassigned.push(vertex);
                continue;
            }
            Some(vertex) => discovery[vertex as usize],
            None => {
                let Some(Frame { vertex, low_link, place, .. }) = path.pop() else { return };
                if low_link == discovery[vertex as usize] {
                    emit(&unassigned[place..]);
                    unassigned.drain(place..).for_each(|it| discovery[it as usize] = ASSIGNED);
                }
                low_link
            }
        };
        if let Some(frame) = path.last_mut() {
            frame.low_link = frame.low_link.min(low_link);
        }
    }
}

impl Digraph {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The positions of a vertex's edges.
    #[inline]
    pub(crate) fn edges(&self, vertex: u32) -> Range<usize> {
        let vertex = vertex as usize;
        vertex.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[vertex]
    }

    #[inline]
    pub(crate) fn successors(&self, vertex: u32) -> &[u32] {
        &self.targets[self.edges(vertex)]
    }

    /// Vertices and edges are taken last first, so that the reverse order is close to their own.
    pub(crate) fn strong_components(&self, emit: impl FnMut(&[u32])) {
        let roots = (0..self.len() as u32).rev();
        strong_components(roots, |vertex| self.successors(vertex).iter().rev().copied(), emit);
    }

    /// The vertices, each before its successors, or else a cycle.
    pub(crate) fn topological_order(&self) -> Result<Vec<u32>, Vec<u32>> {
        let mut order = Vec::with_capacity(self.len());
        let mut cyclic = None;
        self.strong_components(|component| match *component {
            [vertex] if !self.successors(vertex).contains(&vertex) => order.push(vertex),
            _ => cyclic = Some(component.to_vec()),
        });
        order.reverse();
        cyclic.map_or(Ok(order), |component| Err(self.cycle_in(&component)))
    }

    /// Every vertex of a strongly connected component has a successor in it, so a walk that stays
    /// inside must come back to a vertex that it has passed.
    fn cycle_in(&self, component: &[u32]) -> Vec<u32> {
        let mut is_inside = vec![false; self.len()];
        let mut places = vec![None; self.len()];
        component.iter().for_each(|&vertex| is_inside[vertex as usize] = true);
        let mut walk = Vec::new();
        let mut next = component.iter().min().copied();
        while let Some(vertex) = next {
            if let Some(place) = places[vertex as usize].replace(walk.len() as u32) {
                return walk.split_off(place as usize);
            }
            walk.push(vertex);
            next = self.successors(vertex).iter().copied().find(|&to| is_inside[to as usize]);
        }
        walk
    }
}
