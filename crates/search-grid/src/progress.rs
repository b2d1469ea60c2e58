//! Answering a query, at once or a slice at a time.

use std::fmt;

use search::budget::Meter;
use search::{Outcome, Report, Stats, StopReason, Stopped};

use crate::engines::{Engine, Found, Task};
use crate::estimate::Estimate;
use crate::grid::Version;
use crate::path::PathBuilder;
use crate::pool::Buffers;
use crate::query::Request;
use crate::run::Run;
use crate::{Error, Method, Path, Query};

/// How far a search had come when it stopped. [`Query::resume`] goes on from there.
#[derive(Default)]
pub struct Progress {
    paused: Option<(Request, Paused)>,
    /// Whether the search goes on after edits. Its path is then checked, and may not be the cheapest.
    pub(crate) outlasts_edits: bool,
    /// The expanded nodes, if a picture needs them.
    pub(crate) trail: Option<Vec<u32>>,
    /// The engine whose nodes those are.
    pub(crate) engine: Option<Engine>,
}

struct Paused {
    /// That of the map when the search began.
    version: Version,
    buffers: Buffers,
    meter: Meter,
    stats: Stats,
}

impl Progress {
    /// That of a search which has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it holds a search that can serve this query.
    fn serves(&self, query: &Query<'_>, engine: Engine) -> bool {
        let journal = &query.grid.journal;
        self.paused.as_ref().is_some_and(|(request, Paused { version, .. })| {
            let follows = self.outlasts_edits && journal.since(*version).is_some();
            *request == query.request
                && self.engine == Some(engine)
                && (*version == journal.version() || follows)
        })
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}

impl Query<'_> {
    /// With `pauses`, a search that stops is left in `progress`.
    pub(crate) fn answer(
        &self,
        progress: &mut Progress,
        pauses: bool,
    ) -> Result<Report<Path, f64>, Error> {
        let outcome = match self.task() {
            Ok(Some(task)) => match self.direct_path(&task) {
                Ok(None) => return Ok(self.search(&task, progress, pauses)),
                found => outcome_of(found, || 0.0),
            },
            Ok(None) => Outcome::Unsolvable,
            Err(Error::Stopped(reason)) => outcome_of(Err(reason), || 0.0),
            Err(error) => return Err(error),
        };
        progress.paused = None;
        Ok(Report::new(outcome, Stats::default()))
    }

    pub(crate) fn path_so_far(&self, progress: &Progress) -> Result<Option<Path>, Error> {
        let (Some(task), Some((_, paused))) = (self.task()?, &progress.paused) else {
            return Ok(None);
        };
        let engine = Engine::choose(self.request.method, &task);
        if !progress.serves(self, engine) {
            return Ok(None);
        }
        Ok(engine
            .partial_path(&task, &paused.buffers)?
            .filter(|path| self.grid.cost_of(path).is_some()))
    }

    /// It is `None` if no goal can be reached.
    fn task(&self) -> Result<Option<Task<'_>>, Error> {
        let Self { grid, prepared, .. } = *self;
        let Request { from, ref goal, steps_out, .. } = self.request;
        match grid.locate(from) {
            Err(Error::Wall(_)) if steps_out => {}
            start => drop(start?),
        }
        let mut goals = goal.cells(grid)?;
        let reach = grid.reach(from)?;
        goals.retain(|&it| grid.is_within(&reach, grid.layout.cell(it)) == Ok(true));
        let Some(to) = goals.first().map(|&it| grid.layout.cell(it)) else { return Ok(None) };
        let mut estimate = Estimate::new(grid, goals.iter().map(|&it| grid.layout.cell(it)));
        estimate.sharpen(grid, from);
        Ok(Some(Task { grid, prepared, from, goals, to, estimate }))
    }

    /// The path, if nothing is in its way.
    fn direct_path(&self, task: &Task<'_>) -> Found {
        let Task { grid, from, to, .. } = *task;
        let is_free = matches!(self.request.method, Method::Auto | Method::Approximate);
        if !is_free
            || grid.cost_via(from, grid.moves().bend(from, to), to, task.least_cost()).is_none()
        {
            return Ok(None);
        }
        let mut path = PathBuilder::new(grid, from)?;
        path.steps_to(to)?;
        path.finish().map(Some)
    }

    fn search(&self, task: &Task<'_>, progress: &mut Progress, pauses: bool) -> Report<Path, f64> {
        let Self { grid, limits, .. } = self;
        let engine = Engine::choose(self.request.method, task);
        let now = grid.journal.version();
        let serves = progress.serves(self, engine);
        let paused = progress.paused.take().map(|(_, paused)| paused);
        let Paused { mut version, mut buffers, meter, stats } = paused.unwrap_or_else(|| {
            let (buffers, meter) = grid.pool.take(limits);
            Paused { version: now, buffers, meter, stats: Stats::default() }
        });
        let mut run = Run::resumed(limits, meter, if serves { stats } else { Stats::default() });
        run.trail = progress.trail.take();

        let mut found = if serves { engine.search(task, &mut buffers, &mut run) } else { Ok(None) };
        let is_sound = |path: &Path| {
            let has_goal = task.goals.binary_search(&grid.layout.index(path.end())).is_ok();
            version == now || (has_goal && grid.cost_of(path).is_some())
        };
        if found.as_ref().is_ok_and(|path| !path.as_ref().is_some_and(is_sound)) {
            version = now;
            buffers.reset();
            found = engine.search(task, &mut buffers, &mut run);
        }

        progress.trail = run.trail.take();
        progress.engine = Some(engine);
        let stats = run.final_stats();
        let stop = found.as_ref().err().copied();
        let outcome = outcome_of(found, || engine.lower_bound(task, &buffers, &run));
        match stop {
            // Buffers that have taken the last of the memory would leave the program none to go on with.
            Some(StopReason::Memory) => {}
            Some(_) if pauses => {
                let paused = Paused { version, buffers, meter: run.meter, stats };
                progress.paused = Some((self.request.clone(), paused));
            }
            _ => grid.pool.give_back(buffers, run.meter),
        }
        Report::new(outcome, stats)
    }
}

fn outcome_of(found: Found, lower_bound: impl FnOnce() -> f64) -> Outcome<Path, f64> {
    match found {
        Ok(path) => path.map_or(Outcome::Unsolvable, Outcome::Solved),
        Err(reason) => Outcome::Stopped(Stopped::new(reason, lower_bound(), None)),
    }
}
