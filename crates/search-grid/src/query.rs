//! A request for one path.

use search::{Limits, Outcome, Report, StopReason};

use crate::prepared::Tables;
use crate::{Cell, Error, Goal, Grid, Path, Prepared, Progress, picture};

/// How a [`Query`] searches. Every method works on every map.
///
/// Jump points and any angles need squares with no thin wall, one-way step or link, a start on open ground
/// and a goal of one cell. Otherwise A* takes their place.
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
    /// Of the cheapest paths, one with the fewest turns. It takes longer than A*.
    FewestTurns,
    /// A path that may cost a little more than the cheapest: see [`Grid::approximate_path`].
    Approximate,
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
    pub(crate) grid: &'a Grid,
    pub(crate) prepared: Option<&'a Tables>,
    pub(crate) request: Request,
    pub(crate) limits: Limits,
}

/// What a query asks, of whichever map.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub(crate) from: Cell,
    pub(crate) goal: Goal,
    pub(crate) method: Method,
    pub(crate) steps_out: bool,
}

impl Grid {
    /// The cheapest path to a cell or another [`Goal`], or `None`, without a search, if there is no path.
    ///
    /// # Errors
    ///
    /// If either cell is a wall or off the map, or if memory runs out.
    pub fn path(&self, from: Cell, to: impl Into<Goal>) -> Result<Option<Path>, Error> {
        path_of(self.query(from, to).run()?)
    }

    /// A path that may cost a little more than the cheapest, or `None` if there is no path. On a large map
    /// with terrain, it is found many times as quickly.
    ///
    /// The first call builds a hierarchy of the map, and later ones repair just what edits have touched. The
    /// manual gives the usual excess. No path costs more than 20 times the cheapest.
    ///
    /// # Errors
    ///
    /// If either cell is a wall or off the map, or if memory runs out.
    pub fn approximate_path(&self, from: Cell, to: impl Into<Goal>) -> Result<Option<Path>, Error> {
        path_of(self.query(from, to).method(Method::Approximate).run()?)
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
    pub fn query(&self, from: Cell, to: impl Into<Goal>) -> Query<'_> {
        let request = Request { from, goal: to.into(), method: Method::Auto, steps_out: false };
        Query { grid: self, prepared: None, request, limits: Limits::none() }
    }
}

impl Prepared {
    /// The cheapest path between two cells, or `None` if there is no path.
    ///
    /// # Errors
    ///
    /// If either cell is a wall or off the map, or if memory runs out.
    pub fn path(&self, from: Cell, to: impl Into<Goal>) -> Result<Option<Path>, Error> {
        path_of(self.query(from, to).run()?)
    }

    /// A request for a path that can take limits, and give statistics or a picture.
    pub fn query(&self, from: Cell, to: impl Into<Goal>) -> Query<'_> {
        Query { prepared: self.tables(), ..self.grid().query(from, to) }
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
    pub fn method(mut self, method: Method) -> Self {
        self.request.method = method;
        self
    }

    /// Lets the start be a wall, from which the path takes one step to open ground.
    pub fn step_out(mut self) -> Self {
        self.request.steps_out = true;
        self
    }

    /// Searches, and reports the path, or that there is none, or that it gave up.
    ///
    /// # Errors
    ///
    /// If the start or the goal is a wall or off the map.
    pub fn run(&self) -> Result<Report<Path, f64>, Error> {
        self.answer(&mut Progress::new(), false)
    }

    /// Like [`Query::run`], but a search that stops is kept in `progress`, and the next call goes on with it.
    /// Each call has the limits afresh. After an edit, or for another query, it starts again.
    ///
    /// ```
    /// use search_grid::{Grid, Limits, Outcome, Progress};
    ///
    /// let grid = Grid::from_fn(100, 100, |x, y| x % 10 != 5 || y == x)?;
    /// let query = grid.query((0, 99), (99, 0)).limits(Limits::none().nodes(3));
    /// let mut progress = Progress::new();
    /// while let Outcome::Stopped(_) = query.resume(&mut progress)?.outcome {
    ///     assert!(query.partial_path(&progress).is_some());
    /// }
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the start or the goal is a wall or off the map.
    pub fn resume(&self, progress: &mut Progress) -> Result<Report<Path, f64>, Error> {
        self.answer(progress, true)
    }

    /// A legal path from the start to the cell that seems nearest to the goal, of those that a stopped search
    /// has reached. The whole path may go another way. There is none if the search has not got anywhere.
    pub fn partial_path(&self, progress: &Progress) -> Option<Path> {
        self.path_so_far(progress).unwrap_or(None)
    }

    /// Searches, and draws the map, the expanded cells and any path as an SVG document.
    ///
    /// # Errors
    ///
    /// If the start or the goal is a wall or off the map, or if memory runs out. A search that
    /// stops at a limit of its own is drawn as far as it got.
    pub fn to_svg(&self) -> Result<String, Error> {
        let Self { grid, prepared, .. } = *self;
        let mut progress = Progress::new();
        progress.trail = Some(Vec::new());
        let has_no_limit = self.limits.max_memory().is_none();
        let path = match path_of(self.answer(&mut progress, false)?) {
            Err(error @ Error::Stopped(StopReason::Memory)) if has_no_limit => return Err(error),
            path => path.unwrap_or(None),
        };
        let Progress { trail, engine, .. } = progress;
        let expanded =
            trail.into_iter().flatten().filter_map(|node| engine?.cell_of(grid, prepared, node));
        let Request { from, goal, .. } = &self.request;
        let to = path.as_ref().map(Path::end).or(goal.centre()).unwrap_or(*from);
        Ok(picture::svg(grid, [*from, to], expanded, path.as_ref())?)
    }
}
