//! LaCAM (Okumura, 2023): a depth-first search over the places of all units, whose successors come lazily.
//!
//! A node's first successor is the step that [PIBT](super::pibt) takes. Each time the search comes back to the
//! node, it forces another choice of moves on its first units, and PIBT finishes the step. In the end every
//! joint move is tried, so the search is complete. The paper keeps a tree of those choices. Here they are the
//! digits of a counter.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use search::StopReason;

use super::pibt::{Pibt, Situation};
use super::slope::Slope;
use super::timetable::Way;
use crate::Grid;
use crate::grid::Index;
use crate::run::Run;

/// Once in so many returns to a known node, the search goes to the start instead.
const RESTART_ODDS: usize = 1000;

pub(super) struct Lacam {
    nodes: Vec<Node>,
    known: HashTable<u32>,
    hasher: DefaultHashBuilder,
    stack: Vec<u32>,
    pibt: Pibt,
}

struct Node {
    places: Vec<Index>,
    /// The units by priority.
    order: Vec<u32>,
    parent: u32,
    /// The next choice of moves to force. It is longer than `order` when all have been tried.
    choice: Vec<u8>,
}

impl Lacam {
    pub(super) fn new(grid: &Grid, places: Vec<Index>, order: Vec<u32>) -> Self {
        let hasher = DefaultHashBuilder::default();
        let mut known = HashTable::new();
        known.insert_unique(hasher.hash_one(&places), 0, |_| 0);
        let nodes = vec![Node { places, order, parent: 0, choice: Vec::new() }];
        Self { nodes, known, hasher, stack: vec![0], pibt: Pibt::new(grid) }
    }

    /// Each unit's way, or `None` if there is no plan. After a stop it goes on.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        slopes: &mut [Slope],
        run: &mut Run,
    ) -> Result<Option<Vec<Way>>, StopReason> {
        let slope_of = Vec::from_iter(0..slopes.len() as u32);
        while let Some(&top) = self.stack.last() {
            let node = &mut self.nodes[top as usize];
            if node.places.iter().zip(&*slopes).all(|(&place, slope)| place == slope.goal) {
                return Ok(Some(self.ways_to(top)));
            }
            if node.choice.len() > node.order.len() {
                self.stack.pop();
                run.budget.idle()?;
                continue;
            }
            let bytes = 2 * (size_of::<Node>() + size_of_val(&*node.places));
            run.meter.reserve(&mut self.stack, 1)?;
            run.meter.claim(bytes)?;
            run.meter.release(bytes);
            run.expand(top)?;
            let forced = node.next_choice(grid);
            let situation = Situation { grid, places: &node.places, slopes, slope_of: &slope_of };
            let Some(places) = self.pibt.step(situation, &node.order, &forced) else { continue };
            run.stats.generated += 1;
            let next = self.find(&places).unwrap_or_else(|| {
                run.meter.count(bytes);
                self.add(places, top, slopes)
            });
            if next != top {
                self.stack.push(next);
            }
        }
        Ok(None)
    }

    /// The node to go on from, if these places are known.
    fn find(&mut self, places: &Vec<Index>) -> Option<u32> {
        let is_same = |&it: &u32| self.nodes[it as usize].places == *places;
        let known = *self.known.find(self.hasher.hash_one(places), is_same)?;
        Some(if self.pibt.dice.below(RESTART_ODDS) == 0 { 0 } else { known })
    }

    fn add(&mut self, places: Vec<Index>, parent: u32, slopes: &[Slope]) -> u32 {
        // A unit keeps its priority until it is on its goal.
        let mut order = self.nodes[parent as usize].order.clone();
        order.sort_by_key(|&it| places[it as usize] == slopes[it as usize].goal);
        let number = self.nodes.len() as u32;
        self.nodes.push(Node { places, order, parent, choice: Vec::new() });
        let hash = |&it: &u32| self.hasher.hash_one(&self.nodes[it as usize].places);
        self.known.insert_unique(hash(&number), number, hash);
        number
    }

    fn ways_to(&self, last: u32) -> Vec<Way> {
        let parent = |&node: &u32| (node != 0).then(|| self.nodes[node as usize].parent);
        let steps = Vec::from_iter(
            std::iter::successors(Some(last), parent).map(|it| &self.nodes[it as usize].places),
        );
        let way = |unit: usize| {
            let rested = steps.iter().take_while(|places| places[unit] == steps[0][unit]).count();
            steps[rested - 1..].iter().rev().map(|places| places[unit]).collect()
        };
        (0..steps[0].len()).map(way).collect()
    }
}

impl Node {
    /// The cells to force on the first units this time.
    fn next_choice(&mut self, grid: &Grid) -> Vec<Index> {
        let options = |rank: usize| {
            let place = self.places[self.order[rank] as usize];
            grid.sides(place).chain([place])
        };
        let digits = self.choice.iter().enumerate();
        let forced = digits.filter_map(|(rank, &digit)| options(rank).nth(digit.into())).collect();
        let last_to_rise = (0..self.choice.len())
            .rfind(|&it| usize::from(self.choice[it]) + 1 < options(it).count());
        self.choice[last_to_rise.map_or(0, |it| it + 1)..].fill(0);
        match last_to_rise {
            Some(rank) => self.choice[rank] += 1,
            None => self.choice.push(0),
        }
        forced
    }
}
