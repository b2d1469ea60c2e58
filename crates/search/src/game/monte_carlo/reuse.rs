//! Keeping the part of a tree that lies under the next search's start.

use std::collections::BinaryHeap;

use super::tree::Tree;
use crate::StopReason;
use crate::game::Game;
use crate::run::Meter;

/// The start is looked for among this many of the most played nodes. Any other has too few playouts
/// to be worth the time.
const CANDIDATES: usize = 1024;

/// Whether two positions are the same.
pub(super) type IsSame<G> = fn(&G, &<G as Game>::State, &<G as Game>::State) -> bool;

impl<G: Game> Tree<G> {
    /// Makes `start` the root. Without the old root, or without memory, the tree is emptied.
    pub(super) fn move_root(
        &mut self,
        (game, start): (&G, &G::State),
        old: Option<(&G::State, IsSame<G>)>,
        meter: &mut Meter,
    ) {
        let found = old
            .filter(|_| !self.nodes.is_empty())
            .and_then(|(root, is_same)| self.find(game, root, |state| is_same(game, state, start)));
        let mut kept = Self::default();
        match found.map(|node| node == 0 || self.copy_subtree(node, &mut kept, meter).is_ok()) {
            Some(true) if kept.nodes.is_empty() => {}
            Some(true) => {
                std::mem::swap(&mut self.nodes, &mut kept.nodes);
                std::mem::swap(&mut self.moves, &mut kept.moves);
            }
            _ => {
                self.nodes.clear();
                self.moves.clear();
            }
        }
        meter.free(&mut kept.nodes);
        meter.free(&mut kept.moves);
    }

    /// The most played node that has children and passes `test`.
    fn find(&self, game: &G, root: &G::State, test: impl Fn(&G::State) -> bool) -> Option<usize> {
        let mut states = Vec::new();
        let mut open = BinaryHeap::from([(0, 0, 0)]);
        while let Some((_, node, parent)) = open.pop().filter(|_| states.len() < CANDIDATES) {
            let state = match node {
                0 => root.clone(),
                _ => game.play(&states[parent], &self.moves[node - 1]),
            };
            if test(&state) {
                return Some(node);
            }
            let inner =
                self.nodes[node].children().filter(|&child| !self.nodes[child].children.is_empty());
            open.extend(inner.map(|child| (self.nodes[child].playouts, child, states.len())));
            states.push(state);
        }
        None
    }

    fn copy_subtree(
        &self,
        root: usize,
        copy: &mut Self,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        meter.push(&mut copy.nodes, self.nodes[root].clone())?;
        let mut next = 0;
        while let Some(children) = copy.nodes.get(next).map(|node| node.children()) {
            let first = copy.nodes.len() as u32;
            for child in children {
                meter.push(&mut copy.nodes, self.nodes[child].clone())?;
                meter.push(&mut copy.moves, self.moves[child - 1].clone())?;
            }
            copy.nodes[next].children = first..copy.nodes.len() as u32;
            next += 1;
        }
        Ok(())
    }
}
