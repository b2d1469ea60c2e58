//! The quickest way for one unit among the ways of all others, by safe interval path planning (Phillips and
//! Likhachev, 2011). It is A* whose states are the gaps between the stays on a cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search::StopReason;

use super::slope::Slope;
use super::timetable::{FOR_EVER, Timetable, Way};
use crate::Grid;
use crate::grid::Index;
use crate::run::Run;

/// Where one unit is going.
#[derive(Clone, Copy)]
pub(super) struct Journey<'a> {
    pub(super) start: Index,
    pub(super) distance: u32,
    pub(super) slope: &'a Slope,
}

#[derive(Clone, Copy)]
struct Node {
    cell: Index,
    /// The gap before the stay that has this number.
    gap: u32,
    arrival: u32,
    distance: u32,
    parent: u32,
}

/// The buffers of the search.
pub(super) struct Sipp {
    nodes: Vec<Node>,
    /// The estimate, then the distance, then the node.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// Where each cell's gaps begin in `earliest`, or 0 if it has not been reached.
    first_gap: Vec<u32>,
    earliest: Vec<u32>,
}

impl Sipp {
    pub(super) fn new(grid: &Grid) -> Self {
        Self {
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            first_gap: vec![0; grid.layout.len()],
            earliest: Vec::new(),
        }
    }

    /// A way that ends no later than `latest`, if there is one.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        timetable: &Timetable,
        Journey { start, distance, slope }: Journey<'_>,
        latest: u32,
        run: &mut Run,
    ) -> Result<Option<Way>, StopReason> {
        self.nodes.drain(..).for_each(|it| self.first_gap[it.cell as usize] = 0);
        self.queue.clear();
        self.earliest.clear();
        self.earliest.push(0);
        // A unit cannot settle until the last other has left its goal.
        let settles = timetable.on(slope.goal).last().map_or(0, |it| it.until + 1);
        if settles.max(distance) > latest {
            return Ok(None);
        }
        self.open(
            Node { cell: start, gap: 0, arrival: 0, distance, parent: 0 },
            settles,
            timetable,
        );
        while let Some(Reverse((_, parent))) = self.queue.pop() {
            let node = self.nodes[parent as usize];
            if node.arrival
                > self.earliest[(self.first_gap[node.cell as usize] + node.gap) as usize]
            {
                continue;
            }
            run.expand(node.cell)?;
            let comer = timetable.on(node.cell).get(node.gap as usize);
            if node.distance == 0 && comer.is_none() {
                return Ok(Some(self.way_to(parent)));
            }
            for cell in grid.sides(node.cell) {
                let distance = if slope.descends(node.cell, cell) {
                    node.distance - 1
                } else {
                    node.distance + 1
                };
                let last =
                    comer.map_or(FOR_EVER, |it| it.from).min(latest.saturating_sub(distance));
                let stays = timetable.on(cell);
                for gap in stays.partition_point(|it| it.from <= node.arrival + 1)..=stays.len() {
                    let leaver = stays[..gap].last();
                    let arrival = leaver.map_or(0, |it| it.until + 1).max(node.arrival + 1);
                    if arrival > last {
                        break;
                    }
                    let is_swap = leaver.zip(comer).is_some_and(|(it, comer)| {
                        it.unit == comer.unit && it.until + 1 == arrival && comer.from == arrival
                    });
                    if !is_swap && stays.get(gap).is_none_or(|it| arrival < it.from) {
                        self.open(
                            Node { cell, gap: gap as u32, arrival, distance, parent },
                            settles,
                            timetable,
                        );
                    }
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn open(&mut self, node: Node, settles: u32, timetable: &Timetable) {
        let first = &mut self.first_gap[node.cell as usize];
        if *first == 0 {
            *first = self.earliest.len() as u32;
            self.earliest.resize(self.earliest.len() + timetable.on(node.cell).len() + 1, FOR_EVER);
        }
        let earliest = &mut self.earliest[(*first + node.gap) as usize];
        if node.arrival < *earliest {
            *earliest = node.arrival;
            let estimate = settles.max(node.arrival + node.distance);
            self.queue.push(Reverse((
                (u64::from(estimate) << 32) | u64::from(node.distance),
                self.nodes.len() as u32,
            )));
            self.nodes.push(node);
        }
    }

    fn way_to(&self, last: u32) -> Way {
        let mut node = self.nodes[last as usize];
        let mut way = vec![node.cell; node.arrival as usize + 1];
        while node.arrival > 0 {
            let parent = self.nodes[node.parent as usize];
            way[parent.arrival as usize..node.arrival as usize].fill(parent.cell);
            node = parent;
        }
        way.into()
    }
}
