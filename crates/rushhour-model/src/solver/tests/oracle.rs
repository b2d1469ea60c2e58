//! The true distances, by plain breadth-first search over the plain rules.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::{Metric, Move, Puzzle};

/// Every state of a puzzle, with its distance from a goal and its moves.
pub(super) struct Oracle {
    pub(super) states: Vec<Puzzle>,
    pub(super) distances: Vec<Option<u32>>,
    pub(super) edges: Vec<Vec<(Move, usize)>>,
}

impl Oracle {
    pub(super) fn new(puzzle: &Puzzle, metric: Metric) -> Self {
        let mut states = vec![puzzle.clone()];
        let mut edges = Vec::new();
        let mut ids = HashMap::<_, _>::from_iter([(puzzle.cars().to_vec(), 0)]);
        while let Some(state) = states.get(edges.len()).cloned() {
            let moves = state.legal_moves().into_iter().filter(|&mv| metric.cost(&[mv]) == 1);
            let follow = |mv| {
                let mut next = state.clone();
                next.apply(mv).unwrap();
                let id = *ids.entry(next.cars().to_vec()).or_insert(states.len());
                states.extend((id == states.len()).then_some(next));
                (mv, id)
            };
            edges.push(moves.map(follow).collect::<Vec<_>>());
        }
        // Every move can be undone, so searching outward from the goals gives each distance.
        let mut distances: Vec<_> =
            states.iter().map(|state| state.is_solved().then_some(0)).collect();
        let mut queue: VecDeque<_> =
            (0..states.len()).filter(|&id| distances[id].is_some()).collect();
        while let Some(id) = queue.pop_front() {
            for &(_, next) in &edges[id] {
                if distances[next].is_none() {
                    distances[next] = distances[id].map(|distance| distance + 1);
                    queue.push_back(next);
                }
            }
        }
        Self { states, distances, edges }
    }

    pub(super) fn first_shortest(&self, mut id: usize) -> Option<Vec<Move>> {
        let length = self.distances[id]?;
        let step = |distance| {
            let mut edges = self.edges[id].iter();
            let &(mv, next) = edges.find(|edge| self.distances[edge.1] == Some(distance)).unwrap();
            id = next;
            mv
        };
        Some((0..length).rev().map(step).collect())
    }

    /// The state as drawn, the hardest, and a spread of others.
    pub(super) fn samples(&self) -> impl Iterator<Item = usize> {
        let hardest = (0..self.states.len()).max_by_key(|&id| self.distances[id]);
        (0..self.states.len()).step_by(self.states.len() / 4 + 1).chain(hardest)
    }
}
