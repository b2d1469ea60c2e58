//! D* Lite (Koenig and Likhachev, 2002).
//!
//! It searches from the goal, and keeps for each cell a distance `g` and a look-ahead `rhs`, the
//! best that the neighbours' distances offer. Every cell where the two differ is in the queue.
//!
//! Unlike the paper, it breaks ties towards the start once all outdated distances among them are
//! withdrawn, which spares it most of the equally cheap paths of a grid. Entries are not removed
//! from the queue, but skipped when they come up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use search::budget::Meter;
use search::{Limits, Outcome, Report, StopReason, Stopped};

use crate::frontier::{Pages, push_on_heap};
use crate::grid::{Index, Travel, Version};
use crate::length::{Cost, INFINITE, Metric, to_float};
use crate::moves::NOWHERE;
use crate::path::PathBuilder;
use crate::query::path_of;
use crate::run::Run;
use crate::{Cell, Error, Grid, Path};

/// Finds the cheapest path to one goal again and again, as the start moves and the map is edited.
/// Each call repairs only the part of the last search that the edits have outdated.
///
/// It learns of edits from the grid itself, and any number of replanners can follow one grid. Given
/// another grid, or one with more than 4,096 new edits, it starts afresh.
///
/// ```
/// use search_grid::{Grid, Replanner, Tile};
///
/// let mut grid = Grid::from_fn(9, 3, |_, _| true)?;
/// let mut replanner = Replanner::new((8, 1));
/// assert_eq!(replanner.path(&grid, (0, 1))?.map(|path| path.cost()), Some(8.0));
///
/// grid.set((4, 1), Tile::WALL)?;
/// let detour = replanner.path(&grid, (1, 1))?.expect("there is a way round");
/// assert!(!detour.cells().contains(&(4, 1)));
/// # Ok::<(), search_grid::Error>(())
/// ```
pub struct Replanner {
    goal: Cell,
    /// The last search, with the meter that counts its buffers.
    kept: Option<(Search, Meter)>,
}

impl Replanner {
    /// A replanner that has not searched yet.
    pub fn new(goal: Cell) -> Self {
        Self { goal, kept: None }
    }

    /// The cell that its paths lead to.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The cheapest path from `from` to the goal on `grid` as it is now, or `None` if there is none.
    ///
    /// # Errors
    ///
    /// If `from` or the goal is a wall or off the map, or if memory runs out.
    pub fn path(&mut self, grid: &Grid, from: Cell) -> Result<Option<Path>, Error> {
        path_of(self.path_within(grid, from, Limits::none())?)
    }

    /// Like [`Replanner::path`], with limits, and with the statistics of this call.
    ///
    /// After it stops for nodes, time or a cancel, the next call carries on, so a long search can
    /// be spread over frames. After it stops for memory, the next call starts afresh.
    ///
    /// # Errors
    ///
    /// If `from` or the goal is a wall or off the map.
    pub fn path_within(
        &mut self,
        grid: &Grid,
        from: Cell,
        limits: Limits,
    ) -> Result<Report<Path, f64>, Error> {
        grid.locate(from)?;
        grid.locate(self.goal)?;
        let estimate = to_float(grid.metric().between(from, self.goal));
        let stopped = |reason| Outcome::Stopped(Stopped::new(reason, estimate, None));
        match grid.leads_to(from, self.goal) {
            Ok(true) => {}
            Ok(false) => return Ok(Report::new(Outcome::Unsolvable, Default::default())),
            Err(reason) => return Ok(Report::new(stopped(reason), Default::default())),
        }
        let fits = |meter: &Meter| limits.max_memory().is_none_or(|limit| meter.held() <= limit);
        let kept =
            self.kept.take().filter(|(search, meter)| search.can_follow(grid) && fits(meter));
        let (mut search, meter) =
            kept.unwrap_or_else(|| (Search::new(grid, from, self.goal), Meter::new(&limits)));
        let mut run = Run::resumed(&limits, meter, Default::default());
        let path = search
            .catch_up(grid, from, &mut run)
            .and_then(|()| search.repair(grid, &mut run))
            .and_then(|()| search.path(grid));
        run.stats.stored = search.stored;
        let stats = run.final_stats();
        // A lack of memory can strike in the middle of an update, and leave the search unsound.
        if path != Err(StopReason::Memory) {
            self.kept = Some((search, run.meter));
        }
        Ok(Report::new(path.map_or_else(stopped, Outcome::Solved), stats))
    }
}

impl fmt::Debug for Replanner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replanner").field("goal", &self.goal).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
struct Node {
    g: Cost,
    rhs: Cost,
}

/// The estimated cost of a path through a cell, and then a rank among ties that is zero if the
/// cell's distance is too low.
type Key = (Cost, Cost);

struct Search {
    nodes: Pages<Node>,
    queue: BinaryHeap<Reverse<(Key, Index)>>,
    /// The number of cells whose look-ahead is finite.
    stored: u64,
    start: Cell,
    goal: Index,
    /// The estimates between each start and the next, summed: the paper's `km`.
    travelled: Cost,
    metric: Metric,
    cheapest: u8,
    version: Version,
}

impl Search {
    fn new(grid: &Grid, start: Cell, goal: Cell) -> Self {
        Self {
            nodes: Pages::new(Node { g: INFINITE, rhs: INFINITE }),
            queue: BinaryHeap::new(),
            stored: 0,
            start,
            goal: grid.layout.index(goal),
            travelled: 0,
            metric: grid.metric(),
            cheapest: grid.least_cost(),
            version: grid.journal.version(),
        }
    }

    /// Whether the edits are known, and the estimates are still low enough.
    fn can_follow(&self, grid: &Grid) -> bool {
        grid.journal.since(self.version).is_some() && self.cheapest <= grid.least_cost()
    }

    /// Moves the start, and brings the look-aheads round each edit up to date.
    fn catch_up(&mut self, grid: &Grid, start: Cell, run: &mut Run) -> Result<(), StopReason> {
        self.travelled += self.metric.between(self.start, start);
        self.start = start;
        self.nodes.cover(grid.layout.len(), &mut run.meter)?;
        self.look_ahead(grid, self.goal, run)?;
        for edited in grid.journal.since(self.version).into_iter().flatten() {
            for direction in 0..=NOWHERE {
                let steps = u32::from(direction != NOWHERE);
                self.look_ahead(grid, grid.layout.advance(edited, direction, steps), run)?;
            }
            for link in grid.links.at(edited..edited + 1, Travel::Backward) {
                self.look_ahead(grid, link.far, run)?;
            }
        }
        self.version = grid.journal.version();
        // Outdated entries with high keys never come up, and would pile up over a long game.
        if self.queue.len() as u64 > 4 * self.stored {
            let mut entries = std::mem::take(&mut self.queue).into_vec();
            entries.sort_unstable_by_key(|&Reverse((_, index))| index);
            entries.dedup_by_key(|&mut Reverse((_, index))| index);
            entries.retain_mut(|Reverse((key, index))| {
                self.key(grid, *index).map(|current| *key = current).is_some()
            });
            self.queue = entries.into();
        }
        Ok(())
    }

    /// Expands cells until none that is queued can change the start's look-ahead.
    fn repair(&mut self, grid: &Grid, run: &mut Run) -> Result<(), StopReason> {
        let start = grid.layout.index(self.start);
        while let Some(&Reverse((queued, index))) = self.queue.peek() {
            if queued > (self.nodes.get(start).rhs + self.travelled, 0) {
                break;
            }
            let key = self.key(grid, index);
            if key == Some(queued) {
                run.expand(index)?;
                self.queue.pop();
                self.expand(grid, index, run)?;
            } else {
                run.budget.idle()?;
                self.queue.pop();
                self.queue.extend(key.filter(|&key| key > queued).map(|key| Reverse((key, index))));
            }
        }
        Ok(())
    }

    fn expand(&mut self, grid: &Grid, index: Index, run: &mut Run) -> Result<(), StopReason> {
        let node = self.nodes.get_mut(index, &mut run.meter)?;
        let Node { g, rhs } = *node;
        node.g = if rhs < g { rhs } else { INFINITE };
        for (_, next, step) in grid.steps(index, Travel::Backward) {
            run.stats.generated += 1;
            let offered = self.nodes.get(next).rhs;
            if rhs < g && rhs + step < offered {
                self.set_rhs(grid, next, rhs + step, run)?;
            } else if rhs > g && offered == g + step {
                self.look_ahead(grid, next, run)?;
            }
        }
        self.enqueue(grid, index, run)
    }

    /// Works out a cell's look-ahead from its neighbours.
    fn look_ahead(&mut self, grid: &Grid, index: Index, run: &mut Run) -> Result<(), StopReason> {
        let steps = (grid.tile_cost(index) != 0).then(|| grid.steps(index, Travel::Forward));
        let offers =
            steps.into_iter().flatten().map(|(_, next, step)| self.nodes.get(next).g + step);
        let rhs = if index == self.goal { 0 } else { offers.fold(INFINITE, Cost::min) };
        if rhs == self.nodes.get(index).rhs { Ok(()) } else { self.set_rhs(grid, index, rhs, run) }
    }

    fn set_rhs(
        &mut self,
        grid: &Grid,
        index: Index,
        rhs: Cost,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        let old = std::mem::replace(&mut self.nodes.get_mut(index, &mut run.meter)?.rhs, rhs);
        self.stored = self.stored + u64::from(old == INFINITE) - u64::from(rhs == INFINITE);
        self.enqueue(grid, index, run)
    }

    fn enqueue(&mut self, grid: &Grid, index: Index, run: &mut Run) -> Result<(), StopReason> {
        match self.key(grid, index) {
            Some(key) => push_on_heap(&mut self.queue, Reverse((key, index)), &mut run.meter),
            None => Ok(()),
        }
    }

    /// The key of a cell, if it belongs in the queue.
    fn key(&self, grid: &Grid, index: Index) -> Option<Key> {
        let Node { g, rhs } = self.nodes.get(index);
        (g != rhs).then(|| {
            let estimate = self.metric.between(grid.layout.cell(index), self.start);
            (g.min(rhs) + estimate + self.travelled, if g < rhs { 0 } else { 1 + INFINITE - rhs })
        })
    }

    /// Follows the distances down from the start, and keeps straight on where that costs no more.
    fn path(&self, grid: &Grid) -> Result<Path, StopReason> {
        let mut path = PathBuilder::new(grid, self.start)?;
        let mut index = grid.layout.index(self.start);
        let mut heading = 0;
        let mut remaining = self.nodes.get(index).rhs;
        while index != self.goal {
            let descents = grid
                .steps(index, Travel::Forward)
                .filter(|&(_, next, step)| self.nodes.get(next).g + step == remaining);
            let Some((direction, next, step)) = descents.min_by_key(|it| it.0 != heading) else {
                break;
            };
            match direction {
                NOWHERE => path.link_to(grid.layout.cell(next))?,
                _ => path.line_to(grid.layout.cell(next))?,
            }
            heading = direction;
            index = next;
            remaining -= step;
        }
        path.finish()
    }
}
