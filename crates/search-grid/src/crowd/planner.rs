//! A whole plan for a crowd: the first at once, and better ones for as long as the limits allow.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};
use std::{fmt, thread};

use hashbrown::HashSet;
use search::budget::Meter;
use search::{Limits, Outcome, Report, Stats, StopReason, Stopped};

use super::Plan;
use super::lacam::Lacam;
use super::lns::{Best, Improver};
use super::pibt::Pibt;
use super::sipp::Journey;
use super::slope::Slope;
use crate::grid::Index;
use crate::run::Run;
use crate::{Cell, Error, Grid};

/// Plans every step of every unit, from its start to its goal, with no collision or swap.
///
/// A step goes to one of the four neighbours, and takes one tick on any ground.
///
/// ```
/// use search_grid::{CrowdPlanner, Grid, Limits};
///
/// let grid = Grid::from_text(".....\n##.##")?;
/// let mut planner = CrowdPlanner::new(&grid, &[((0, 0), (4, 0)), ((4, 0), (0, 0))])?;
/// let plan = planner.solve(Limits::none()).solution().expect("one can step aside");
/// assert_eq!(planner.lower_bound(), 8);
/// assert!(plan.places(plan.makespan()).eq([(4, 0), (0, 0)]));
/// # Ok::<(), search_grid::Error>(())
/// ```
pub struct CrowdPlanner<'a> {
    grid: &'a Grid,
    starts: Vec<Index>,
    slopes: Vec<Slope>,
    /// Each unit's distance, as far as they have been measured.
    distances: Vec<u32>,
    stage: Stage,
    threads: usize,
    meter: Meter,
    stats: Stats,
}

enum Stage {
    Measuring,
    Searching(Box<Lacam>),
    Improving(Mutex<Best>, Vec<Improver>),
    Impossible,
}

impl<'a> CrowdPlanner<'a> {
    /// A planner for units that each have a start and a goal.
    ///
    /// # Errors
    ///
    /// If a cell is a wall or off the map, if two units have one start or one goal, or if a goal cannot be
    /// reached. Or if the map is for wide units, or has hexagons, squeezing, thin walls, one-way steps or links.
    pub fn new(grid: &'a Grid, units: &[(Cell, Cell)]) -> Result<Self, Error> {
        grid.check_for_crowds()?;
        let mut seen = [HashSet::new(), HashSet::new()];
        for &(start, goal) in units {
            for (seen, cell) in seen.iter_mut().zip([start, goal]) {
                if !seen.insert(grid.locate(cell)?) {
                    return Err(Error::Taken(cell));
                }
            }
            if !grid.leads_to(start, goal)? {
                return Err(Error::Unreachable(start, goal));
            }
        }
        Ok(Self {
            grid,
            starts: units.iter().map(|it| grid.layout.index(it.0)).collect(),
            slopes: units.iter().map(|it| Slope::new(grid, grid.layout.index(it.1))).collect(),
            distances: Vec::new(),
            stage: Stage::Measuring,
            threads: 1,
            meter: Meter::new(&Limits::none()),
            stats: Stats::default(),
        })
    }

    /// Improves the plan on this many threads. With one, and no limit on time, the plan is always the same.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// No plan costs less. Once there is a plan, this is the sum of the units' distances.
    pub fn lower_bound(&self) -> u64 {
        self.distances.iter().copied().map(u64::from).sum()
    }

    /// Finds a plan, and does not improve it. Later calls go on from here.
    pub fn first_plan(&mut self, limits: Limits) -> Report<Plan, u64> {
        self.work(&limits, |_, _| {})
    }

    /// Finds a plan, and improves it until a limit is reached. Later calls go on from here.
    ///
    /// The outcome is solved if there is a plan by then, which need not be the cheapest. With no limit on time
    /// or nodes, it ends when the plan has stopped improving. On a small map, it may prove that there is none.
    pub fn solve(&mut self, limits: Limits) -> Report<Plan, u64> {
        self.work(&limits, |planner, run| {
            // Whatever limit ends this, the plan stands.
            let _ = planner.improve(&limits, run);
        })
    }

    fn work(
        &mut self,
        limits: &Limits,
        afterwards: impl FnOnce(&mut Self, &mut Run),
    ) -> Report<Plan, u64> {
        let mut run = Run::resumed(limits, self.meter.clone(), self.stats);
        let found = self.find(&mut run).map(|()| afterwards(self, &mut run));
        let outcome = match (found, &mut self.stage) {
            (Err(reason), _) => Outcome::Stopped(Stopped::new(reason, self.lower_bound(), None)),
            (_, Stage::Improving(best, _)) => {
                let ways = &best.get_mut().unwrap_or_else(PoisonError::into_inner).ways;
                let cells =
                    |way: &[Index]| way.iter().map(|&it| self.grid.layout.cell(it)).collect();
                Outcome::Solved(Plan::new(ways.iter().map(|way| cells(way)).collect()))
            }
            _ => Outcome::Unsolvable,
        };
        self.stats = run.final_stats();
        self.meter = run.meter;
        Report::new(outcome, self.stats)
    }

    /// Goes on until there is a plan, or is known to be none.
    fn find(&mut self, run: &mut Run) -> Result<(), StopReason> {
        let Self { grid, starts, slopes, distances, stage, .. } = self;
        if let Stage::Measuring = stage {
            for (slope, &start) in slopes.iter_mut().zip(&*starts).skip(distances.len()) {
                run.budget.poll()?;
                run.meter.claim(Slope::memory(grid))?;
                slope.covers(grid, start);
                distances.push(slope.distance(grid, start));
            }
            run.meter.claim(Pibt::memory(grid))?;
            let mut order = Vec::from_iter(0..starts.len() as u32);
            order.sort_by_key(|&it| Reverse(distances[it as usize]));
            *stage = Stage::Searching(Box::new(Lacam::new(grid, starts.clone(), order)));
        }
        if let Stage::Searching(lacam) = stage {
            *stage = lacam.search(grid, slopes, run)?.map_or(Stage::Impossible, |ways| {
                let delays = ways
                    .iter()
                    .zip(&*distances)
                    .map(|(way, &it)| way.len() as u64 - 1 - u64::from(it));
                Stage::Improving(
                    Mutex::new(Best { delay: delays.sum(), ways, changes: 0 }),
                    Vec::new(),
                )
            });
            run.meter.release(run.meter.held() - slopes.len() * Slope::memory(grid));
        }
        Ok(())
    }

    fn improve(&mut self, limits: &Limits, run: &mut Run) -> Result<(), StopReason> {
        let lower_bound = self.lower_bound();
        let Self {
            grid,
            starts,
            slopes,
            distances,
            stage: Stage::Improving(best, improvers),
            threads,
            ..
        } = self
        else {
            return Ok(());
        };
        let grid = *grid;
        for slope in &mut *slopes {
            run.budget.poll()?;
            slope.complete(grid);
        }
        let plan = best.get_mut().unwrap_or_else(PoisonError::into_inner);
        while improvers.len() < *threads
            && run.meter.claim(Improver::memory(grid, lower_bound + plan.delay)).is_ok()
        {
            improvers.push(Improver::new(grid, plan, improvers.len() as u64));
            run.budget.poll()?;
        }
        let journey = |unit: usize| Journey {
            start: starts[unit],
            distance: distances[unit],
            slope: &slopes[unit],
        };
        let journeys = Vec::from_iter((0..starts.len()).map(journey));
        let gives_up = limits.max_time().is_none() && limits.max_nodes().is_none();
        let improve = |improver: &mut Improver, run: &mut Run| {
            improver.improve(grid, &journeys, best, gives_up, run)
        };
        let Some((own, others)) = improvers.split_first_mut() else { return Ok(()) };
        thread::scope(|scope| {
            for other in others {
                let mut run = Run {
                    budget: run.budget.clone(),
                    meter: run.meter.clone(),
                    stats: run.stats,
                    trail: None,
                };
                // If the system has no thread to give, the others do without it.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || improve(other, &mut run));
            }
            improve(own, run)
        })
    }
}

impl fmt::Debug for CrowdPlanner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrowdPlanner").field("units", &self.starts.len()).finish_non_exhaustive()
    }
}
