//! Large neighbourhood search (Li and others, 2021). It takes a few units out of the plan, puts them back one
//! by one on their quickest ways, and keeps the result unless it costs more.
//!
//! The units are a late one and some that are in its way. Each thread has its own copy of the plan. It offers
//! a change to the shared one, which takes it if it still fits.

use std::sync::{Arc, Mutex, PoisonError};

use search::StopReason;

use super::dice::Dice;
use super::sipp::{Journey, Sipp};
use super::timetable::{Timetable, Way};
use crate::Grid;
use crate::run::Run;

/// The numbers of units that are tried together.
const SIZES: [usize; 5] = [1, 2, 4, 8, 16];
/// Without a limit, it ends after this many tries in a row, for each unit, have gained nothing.
const PATIENCE: usize = 20;

/// The best plan so far.
pub(super) struct Best {
    pub(super) ways: Vec<Way>,
    /// What it costs over the lower bound.
    pub(super) delay: u64,
    pub(super) changes: u64,
}

/// What one thread keeps from call to call.
pub(super) struct Improver {
    ways: Vec<Way>,
    /// The changes to the best plan that this copy has.
    changes: u64,
    timetable: Timetable,
    sipp: Sipp,
    dice: Dice,
    /// For each size, what it has gained lately and the work that this took.
    yields: [(f64, f64); SIZES.len()],
}

type Change = Vec<(u32, Way)>;

impl Improver {
    pub(super) fn new(grid: &Grid, best: &Best, seed: u64) -> Self {
        let timetable = Timetable::new(grid, &best.ways);
        let yields = [(1.0, 1.0); SIZES.len()];
        Self {
            ways: best.ways.clone(),
            changes: best.changes,
            timetable,
            sipp: Sipp::new(grid),
            dice: Dice(seed),
            yields,
        }
    }

    /// About what one needs for a plan of this cost.
    pub(super) fn memory(grid: &Grid, cost: u64) -> usize {
        28 * grid.layout.len() + 24 * cost as usize
    }

    /// Goes on until a limit stops it, or no unit is late, or with `gives_up` until it stops gaining.
    pub(super) fn improve(
        &mut self,
        grid: &Grid,
        journeys: &[Journey<'_>],
        best: &Mutex<Best>,
        gives_up: bool,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        let mut change = Change::new();
        let mut in_vain = 0;
        loop {
            let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
            let gain = self.offer(change, &mut best);
            in_vain = if gain == 0 { in_vain + 1 } else { 0 };
            if best.delay == 0 || (gives_up && in_vain > PATIENCE * journeys.len()) {
                return Ok(());
            }
            drop(best);

            let size = self.choose_size();
            let before = run.stats.expanded;
            let units = self.neighbourhood(grid, journeys, SIZES[size]);
            change = self.replan(grid, journeys, &units, run)?;
            let work =
                run.stats.expanded - before + units.iter().map(|&it| self.cost(it)).sum::<u64>();
            let (gained, worked) = self.yields[size];
            self.yields[size] = (
                0.99 * gained + self.gain(&change).unwrap_or(0) as f64,
                0.99 * worked + work as f64,
            );
            run.budget.poll()?;
        }
    }

    /// Catches up with the best plan, makes the change in both if it still fits, and gives its gain.
    fn offer(&mut self, change: Change, best: &mut Best) -> u64 {
        if self.changes != best.changes {
            let differs = |&(unit, way): &(u32, &Way)| !Arc::ptr_eq(way, &self.ways[unit as usize]);
            let news = Change::from_iter(
                (0..).zip(&best.ways).filter(differs).map(|(unit, way)| (unit, way.clone())),
            );
            self.apply(&news);
            self.changes = best.changes;
        }
        let Some(gain) = self.gain(&change).filter(|_| !change.is_empty() && self.apply(&change))
        else {
            return 0;
        };
        change.into_iter().for_each(|(unit, way)| best.ways[unit as usize] = way);
        best.delay -= gain;
        best.changes += 1;
        self.changes = best.changes;
        gain
    }

    /// Makes a change, unless it does not fit.
    fn apply(&mut self, change: &Change) -> bool {
        let Self { ways, timetable, .. } = self;
        change.iter().for_each(|&(unit, _)| timetable.remove(unit, &ways[unit as usize]));
        let fits = change.iter().all(|(_, way)| timetable.admits(way));
        for (unit, way) in change {
            if fits {
                ways[*unit as usize] = way.clone();
            }
            timetable.insert(*unit, &ways[*unit as usize]);
        }
        fits
    }

    /// New ways for the units, in this order, that together cost no more. It is empty if none were found.
    fn replan(
        &mut self,
        grid: &Grid,
        journeys: &[Journey<'_>],
        units: &[u32],
        run: &mut Run,
    ) -> Result<Change, StopReason> {
        let mut spare: u32 = units.iter().map(|&it| self.delay(it, journeys)).sum();
        let Self { ways, timetable, sipp, .. } = self;
        units.iter().for_each(|&unit| timetable.remove(unit, &ways[unit as usize]));
        let mut change = Change::new();
        let mut stop = Ok(());
        for &unit in units {
            let journey = journeys[unit as usize];
            let found = sipp.search(grid, timetable, journey, journey.distance + spare, run);
            let Ok(Some(way)) = found else {
                stop = found.map(drop);
                break;
            };
            spare -= way.len() as u32 - 1 - journey.distance;
            timetable.insert(unit, &way);
            change.push((unit, way));
        }
        change.iter().for_each(|(unit, way)| timetable.remove(*unit, way));
        units.iter().for_each(|&unit| timetable.insert(unit, &ways[unit as usize]));
        stop.map(|()| if change.len() == units.len() { change } else { Change::new() })
    }

    /// A late unit, and units that it would meet if it went straight on from some tick, and so on.
    fn neighbourhood(&mut self, grid: &Grid, journeys: &[Journey<'_>], size: usize) -> Vec<u32> {
        let drawn = [(); 3].map(|()| self.dice.below(journeys.len()) as u32);
        let mut units =
            Vec::from_iter(drawn.into_iter().max_by_key(|&it| self.delay(it, journeys)));
        for _ in 0..2 * size {
            if units.len() >= size {
                break;
            }
            let unit = units[self.dice.below(units.len())];
            let way = &self.ways[unit as usize];
            let slope = journeys[unit as usize].slope;
            let mut tick = self.dice.below(way.len()) as u32;
            let mut cell = way[tick as usize];
            let mut met = Vec::new();
            loop {
                let downhill = || grid.sides(cell).filter(|&it| slope.descends(cell, it));
                let Some(next) = downhill().nth(self.dice.below(downhill().count())) else { break };
                met.extend(
                    [tick, tick + 1]
                        .map(|it| self.timetable.occupant(next, it))
                        .into_iter()
                        .flatten(),
                );
                (cell, tick) = (next, tick + 1);
            }
            // Those that cross its goal last keep it from settling.
            let crossers = self
                .timetable
                .on(cell)
                .iter()
                .rev()
                .take_while(|it| it.until >= tick)
                .map(|it| it.unit);
            let first = if self.dice.below(2) == 0 { 0 } else { met.len() };
            met.splice(first..first, crossers);
            for other in met {
                if units.len() < size && !units.contains(&other) {
                    units.push(other);
                }
            }
        }
        self.dice.shuffle(&mut units);
        units
    }

    /// Mostly the one that has gained most for its work.
    fn choose_size(&mut self) -> usize {
        let rate = |size: &usize| self.yields[*size].0 / self.yields[*size].1;
        let best = (0..SIZES.len()).max_by(|a, b| rate(a).total_cmp(&rate(b))).unwrap_or(0);
        if self.dice.below(5) == 0 { self.dice.below(SIZES.len()) } else { best }
    }

    fn gain(&self, change: &Change) -> Option<u64> {
        let old: u64 = change.iter().map(|&(unit, _)| self.cost(unit)).sum();
        old.checked_sub(change.iter().map(|(_, way)| way.len() as u64 - 1).sum())
    }

    fn cost(&self, unit: u32) -> u64 {
        self.ways[unit as usize].len() as u64 - 1
    }

    fn delay(&self, unit: u32, journeys: &[Journey<'_>]) -> u32 {
        self.cost(unit) as u32 - journeys[unit as usize].distance
    }
}
