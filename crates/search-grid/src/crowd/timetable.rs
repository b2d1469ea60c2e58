//! Who is on each cell, and when.

use std::sync::Arc;

use crate::Grid;
use crate::grid::Index;

/// A unit's cell at each tick, up to the one from which it stays on its goal.
pub(super) type Way = Arc<[Index]>;

pub(super) const FOR_EVER: u32 = u32::MAX - 1;

/// A unit is on a cell from one tick up to and with another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stay {
    pub(super) from: u32,
    pub(super) until: u32,
    pub(super) unit: u32,
}

/// The stays on each cell, in order of time.
#[derive(Clone, Debug)]
pub(super) struct Timetable(Vec<Vec<Stay>>);

impl Timetable {
    pub(super) fn new(grid: &Grid, ways: &[Way]) -> Self {
        let mut cells = vec![Vec::new(); grid.layout.len()];
        for (unit, way) in (0..).zip(ways) {
            stays(unit, way).for_each(|(cell, stay)| cells[cell as usize].push(stay));
        }
        cells.iter_mut().for_each(|stays| stays.sort_unstable_by_key(|it: &Stay| it.from));
        Self(cells)
    }

    #[inline]
    pub(super) fn on(&self, cell: Index) -> &[Stay] {
        &self.0[cell as usize]
    }

    pub(super) fn occupant(&self, cell: Index, tick: u32) -> Option<u32> {
        let stays = self.on(cell);
        stays
            .get(stays.partition_point(|it| it.until < tick))
            .filter(|it| it.from <= tick)
            .map(|it| it.unit)
    }

    pub(super) fn insert(&mut self, unit: u32, way: &[Index]) {
        for (cell, stay) in stays(unit, way) {
            let stays = &mut self.0[cell as usize];
            stays.insert(stays.partition_point(|it| it.from < stay.from), stay);
        }
    }

    pub(super) fn remove(&mut self, unit: u32, way: &[Index]) {
        for (cell, stay) in stays(unit, way) {
            let stays = &mut self.0[cell as usize];
            stays.remove(stays.partition_point(|it| it.from < stay.from));
        }
    }

    /// Whether a way meets nobody, and swaps with nobody.
    pub(super) fn admits(&self, way: &[Index]) -> bool {
        stays(0, way).all(|(cell, own)| {
            let others = self.on(cell);
            let later = others.partition_point(|it| it.until < own.from);
            let leaver = others[..later].last().filter(|it| it.until + 1 == own.from);
            let is_swap = leaver
                .is_some_and(|it| self.occupant(way[it.until as usize], own.from) == Some(it.unit));
            !is_swap && others.get(later).is_none_or(|it| it.from > own.until)
        })
    }
}

fn stays(unit: u32, way: &[Index]) -> impl Iterator<Item = (Index, Stay)> {
    way.chunk_by(Index::eq).scan(0, move |tick, run| {
        let from = std::mem::replace(tick, *tick + run.len() as u32);
        let until = if *tick == way.len() as u32 { FOR_EVER } else { *tick - 1 };
        Some((run[0], Stay { from, until, unit }))
    })
}
