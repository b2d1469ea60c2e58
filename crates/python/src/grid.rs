//! Tile maps. Python names a cell by its row and then its column, as NumPy does.
//!
//! PyO3's own conversions of lists and strings cannot report a lack of memory, so none is used for
//! anything that grows with the map.

use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use search_grid::{Cell, Error, Grid, Method, Moves, Outcome, Path, Query, StopReason};

use crate::convert::{Counts, choose, counts, reason_word, value_error};
use crate::limits::Limits;

/// A search of a map this small ends too soon to be worth a thread that lets Ctrl-C in.
const SMALL_MAP_CELLS: i32 = 1 << 20;

/// As `Found` in `paths`, but the path is [packed](pack).
type Found<'py> = (Option<Bound<'py, PyBytes>>, Option<f64>, Option<f64>, Option<String>, Counts);

#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeGrid(Grid);

fn swap((first, second): Cell) -> Cell {
    (second, first)
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::Outside(cell) => PyIndexError::new_err(format!("{:?} is off the map", swap(cell))),
        Error::Wall(cell) => value_error(format_args!("{:?} is a wall, as it holds 0", swap(cell))),
        Error::Stopped(StopReason::Memory) => out_of_memory(),
        _ => value_error(error),
    }
}

fn out_of_memory() -> PyErr {
    PyMemoryError::new_err(())
}

/// The row and the column of each cell, as C's `int`s.
fn pack<I: Iterator<Item = Cell>>(
    py: Python<'_>,
    cells: impl Fn() -> I,
) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, cells().count() * size_of::<Cell>(), |bytes| {
        let numbers = cells().flat_map(|(x, y)| [y, x]);
        for (slot, number) in bytes.chunks_mut(size_of::<i32>()).zip(numbers) {
            slot.copy_from_slice(&number.to_ne_bytes());
        }
        Ok(())
    })
}

#[pymethods]
impl NativeGrid {
    #[new]
    fn new(py: Python<'_>, costs: &[u8], width: usize, moves: &str) -> PyResult<Self> {
        let named = [
            ("four", Moves::Four),
            ("eight", Moves::Eight),
            ("eight-cutting", Moves::EightCutting),
            ("eight-squeezing", Moves::EightSqueezing),
        ];
        let moves = choose(moves, &named)?;
        let grid = py.detach(|| Grid::from_rows(costs.chunks(width.max(1)), |&cost| cost));
        Ok(Self(grid.map_err(exception)?.with_moves(moves)))
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Cell,
        goal: Cell,
        method: &str,
        limits: &Limits,
    ) -> PyResult<Found<'py>> {
        let report = self.ask(py, (start, goal, method), limits, |query| query.run())?;
        let (path, lower_bound, reason) = match report.outcome {
            Outcome::Solved(path) => (Some(path), None, None),
            Outcome::Unsolvable => (None, None, None),
            Outcome::Stopped(it)
                if it.reason == StopReason::Memory && limits.native().max_memory().is_none() =>
            {
                return Err(out_of_memory());
            }
            Outcome::Stopped(it) => (it.best, Some(it.lower_bound), Some(reason_word(it.reason))),
        };
        let packed = |path: &Path| match method.eq_ignore_ascii_case("any-angle") {
            true => pack(py, || path.waypoints().iter().copied()),
            false => pack(py, || path.iter()),
        };
        let cells = path.as_ref().map(packed).transpose()?;
        let cost = path.as_ref().map(Path::cost);
        Ok((cells, cost, lower_bound, reason, counts(report.stats)))
    }

    fn svg<'py>(
        &self,
        py: Python<'py>,
        start: Cell,
        goal: Cell,
        method: &str,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyString>> {
        let svg = self.ask(py, (start, goal, method), limits, |query| query.to_svg())?;
        PyString::from_bytes(py, svg.as_bytes())
    }

    /// Each cell's distance as a float, row by row.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        goals: Bound<'py, PyList>,
        within: f64,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mut sources = Vec::new();
        sources.try_reserve_exact(goals.len()).map_err(|_| out_of_memory())?;
        for goal in goals {
            sources.push(swap(goal.extract()?));
        }
        let field = limits
            .run(py, |limits| self.0.field_within(sources, within, limits))?
            .map_err(exception)?;
        let (width, height) = (self.0.width(), self.0.height());
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        PyBytes::new_with(py, width as usize * height as usize * size_of::<f64>(), |bytes| {
            for (slot, cell) in bytes.chunks_mut(size_of::<f64>()).zip(cells) {
                slot.copy_from_slice(&field.distance(cell).unwrap_or(f64::INFINITY).to_ne_bytes());
            }
            Ok(())
        })
    }
}

impl NativeGrid {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        (start, goal, method): (Cell, Cell, &str),
        limits: &Limits,
        ask: fn(Query<'_>) -> Result<T, Error>,
    ) -> PyResult<T> {
        let named = [
            ("auto", Method::Auto),
            ("astar", Method::AStar),
            ("jump-points", Method::JumpPoints),
            ("any-angle", Method::AnyAngle),
        ];
        let method = choose(method, &named)?;
        let work =
            |limits| ask(self.0.query(swap(start), swap(goal)).method(method).limits(limits));
        let is_small = self.0.width() * self.0.height() <= SMALL_MAP_CELLS;
        if is_small { py.detach(|| work(limits.native())) } else { limits.run(py, work)? }
            .map_err(exception)
    }
}
