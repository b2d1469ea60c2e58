//! A request for one path, and the choice of the method that answers it.

use search::{Limits, Outcome, Report, StopReason, Stopped};

use crate::engines::{astar, jump_points, theta_star};
use crate::length::to_float;
use crate::line::distance;
use crate::path::PathBuilder;
use crate::pool::Buffers;
use crate::run::Run;
use crate::{Cell, Error, Grid, Path, Prepared, picture};

/// How a [`Query`] searches. Every method works with all moves and all costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The cheapest path, by the method that suits the map.
    #[default]
    Auto,
    /// The cheapest path, by A* from cell to cell. It suits cluttered maps and costs that vary.
    AStar,
    /// The cheapest path, by jump point search. It suits maps with open ground of one cost.
    JumpPoints,
    /// Straight lines at any angle: see [`Grid::any_angle_path`].
    AnyAngle,
}

/// A request for a path, with options. [`Grid::query`] and [`Prepared::query`] make one.
///
/// ```
/// use search_grid::{Grid, Limits, Outcome};
///
/// let grid = Grid::from_fn(100, 100, |x, y| x % 10 != 5 || y == x)?;
/// let report = grid.query((0, 99), (99, 0)).limits(Limits::none().nodes(3)).run()?;
/// assert!(matches!(report.outcome, Outcome::Stopped(_)));
/// assert_eq!(report.stats.expanded, 3);
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct Query<'a> {
    grid: &'a Grid,
    prepared: Option<&'a Prepared>,
    from: Cell,
    to: Cell,
    method: Method,
    limits: Limits,
}

impl Grid {
    /// The cheapest path between two cells, or `None`, without a search, if there is no path.
    ///
    /// # Errors
    ///
    /// If either cell is a wall or off the map, or if memory runs out.
    pub fn path(&self, from: Cell, to: Cell) -> Result<Option<Path>, Error> {
        path_of(self.query(from, to).run()?)
    }

    /// A path of straight lines at any angle between the centres of cells, or `None` if there is
    /// no path.
    ///
    /// No line crosses a wall, and a line passes through a wall's corner only where a diagonal
    /// step may. Up to rounding, the path costs no more than that of [`Grid::path`], but it is not
    /// always the cheapest of its kind.
    ///
    /// ```
    /// let grid = search_grid::Grid::from_fn(5, 4, |_, _| true)?;
    /// let path = grid.any_angle_path((0, 0), (4, 3))?.expect("there are no walls");
    /// assert_eq!((path.waypoints(), path.cost()), (&[(0, 0), (4, 3)][..], 5.0));
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either cell is a wall or off the map, or if memory runs out.
    pub fn any_angle_path(&self, from: Cell, to: Cell) -> Result<Option<Path>, Error> {
        path_of(self.query(from, to).method(Method::AnyAngle).run()?)
    }

    /// A request for a path that can take limits and a method, and give statistics or a picture.
    pub fn query(&self, from: Cell, to: Cell) -> Query<'_> {
        let limits = Limits::none();
        Query { grid: self, prepared: None, from, to, method: Method::Auto, limits }
    }
}

impl Prepared {
    /// The cheapest path between two cells, or `None` if there is no path.
    ///
    /// # Errors
    ///
    /// If either cell is a wall or off the map, or if memory runs out.
    pub fn path(&self, from: Cell, to: Cell) -> Result<Option<Path>, Error> {
        path_of(self.query(from, to).run()?)
    }

    /// A request for a path that can take limits, and give statistics or a picture.
    pub fn query(&self, from: Cell, to: Cell) -> Query<'_> {
        Query { prepared: Some(self), ..self.grid().query(from, to) }
    }
}

/// The answer of a search that had no limits.
pub(crate) fn path_of(report: Report<Path, f64>) -> Result<Option<Path>, Error> {
    match report.outcome {
        Outcome::Solved(path) => Ok(Some(path)),
        Outcome::Unsolvable => Ok(None),
        Outcome::Stopped(stopped) => Err(Error::Stopped(stopped.reason)),
    }
}

impl Query<'_> {
    /// Gives up at these limits. Memory counts the search's buffers, and not the map.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Searches by this method. Only [`Method::Auto`] can make use of a [`Prepared`] map.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Searches, and reports the path, or that there is none, or that it gave up.
    ///
    /// # Errors
    ///
    /// If the start or the goal is a wall or off the map.
    pub fn run(&self) -> Result<Report<Path, f64>, Error> {
        self.run_with_trail(&mut None)
    }

    /// Searches, and draws the map, the expanded cells and any path as an SVG document.
    ///
    /// # Errors
    ///
    /// If the start or the goal is a wall or off the map, or if memory runs out. A search that
    /// stops at a limit of its own is drawn as far as it got.
    pub fn to_svg(&self) -> Result<String, Error> {
        let mut trail = Some(Vec::new());
        let has_no_limit = self.limits.max_memory().is_none();
        let path = match path_of(self.run_with_trail(&mut trail)?) {
            Err(error @ Error::Stopped(StopReason::Memory)) if has_no_limit => return Err(error),
            path => path.unwrap_or(None),
        };
        let expanded = trail.into_iter().flatten().map(|node| match self.prepared_to_use() {
            Some(prepared) => prepared.cell_of(node),
            None => self.grid.layout.cell(node),
        });
        Ok(picture::svg(self.grid, [self.from, self.to], expanded, path.as_ref())?)
    }

    fn prepared_to_use(&self) -> Option<&Prepared> {
        self.prepared.filter(|_| self.method == Method::Auto && !is_nearly_empty(self.grid))
    }

    fn run_with_trail(&self, trail: &mut Option<Vec<u32>>) -> Result<Report<Path, f64>, Error> {
        let Self { grid, from, to, .. } = *self;
        grid.locate(from)?;
        grid.locate(to)?;
        let outcome = match self.answer_without_search() {
            Ok(None) => return Ok(self.search_in_pool(trail)),
            Ok(Some(outcome)) => outcome,
            Err(reason) => Outcome::Stopped(Stopped::new(reason, self.estimate(), None)),
        };
        Ok(Report::new(outcome, Default::default()))
    }

    /// The outcome, if the goal is cut off or nothing is in the way.
    fn answer_without_search(&self) -> Result<Option<Outcome<Path, f64>>, StopReason> {
        let Self { grid, from, to, .. } = *self;
        if !grid.are_connected(from, to)? {
            return Ok(Some(Outcome::Unsolvable));
        }
        let estimate = grid.metric().between(from, to);
        if self.method != Method::Auto || grid.direct_cost(from, to) != Some(estimate) {
            return Ok(None);
        }
        let mut path = PathBuilder::new(grid, from)?;
        path.steps_to(to)?;
        Ok(Some(Outcome::Solved(path.finish()?)))
    }

    /// The least that the path can cost.
    fn estimate(&self) -> f64 {
        let Self { grid, from, to, .. } = *self;
        match self.method {
            Method::AnyAngle => distance(from, to) * f64::from(grid.census.cheapest()),
            _ => to_float(grid.metric().between(from, to)),
        }
    }

    fn search_in_pool(&self, trail: &mut Option<Vec<u32>>) -> Report<Path, f64> {
        self.grid.pool.lend(&self.limits, |buffers, run| {
            run.trail = trail.take();
            let outcome = match self.search(buffers, run) {
                Ok(path) => Outcome::Solved(path),
                Err(reason) => {
                    let lower_bound = match self.method {
                        Method::AnyAngle => self.estimate(),
                        // Before the first expansion, the frontier is still that of the last search.
                        _ if run.stats.expanded == 0 => self.estimate(),
                        _ => to_float(buffers.forward.lower_bound()),
                    };
                    Outcome::Stopped(Stopped::new(reason, lower_bound, None))
                }
            };
            *trail = run.trail.take();
            Report::new(outcome, run.final_stats())
        })
    }

    fn search(&self, buffers: &mut Buffers, run: &mut Run) -> Result<Path, StopReason> {
        let Self { grid, from, to, .. } = *self;
        if let Some(prepared) = self.prepared_to_use() {
            return prepared.search(from, to, buffers, run);
        }
        let jumps = match self.method {
            Method::AnyAngle => return theta_star::search(grid, from, to, buffers, run),
            Method::Auto => suits_jumps(grid),
            Method::AStar => false,
            Method::JumpPoints => true,
        };
        let search = if jumps { jump_points::search } else { astar::search };
        search(grid, from, to, &mut buffers.forward, run)
    }
}

/// Whether jump points are likely to beat A*. The thresholds are where the two drew level on
/// generated maps.
///
/// Jumps lose where they find a jump point at almost every step, as they do among scattered
/// obstacles and along the edges of terrain. A maze has as many corners as a scatter, but it has
/// more walls for each corner, and there jumps win.
fn suits_jumps(grid: &Grid) -> bool {
    let census = &grid.census;
    let cells = grid.width() * grid.height();
    let has_terrain = census.mixed > census.open / 100;
    let has_many_corners = census.subgoals > census.open / 5;
    let is_scattered = 2 * census.subgoals > 3 * (cells - census.open);
    !(has_terrain || (has_many_corners && is_scattered))
}

/// Whether a few jumps beat a prepared query, which scans all the open ground round both its ends.
fn is_nearly_empty(grid: &Grid) -> bool {
    i64::from(grid.census.subgoals).pow(2) < i64::from(grid.census.open / 4096)
}
