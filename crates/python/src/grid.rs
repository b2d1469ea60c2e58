//! Tile maps. Python names a cell by its row and then its column, as NumPy does.
//!
//! PyO3's own conversions of lists and strings cannot report a lack of memory, so none is used for
//! anything that grows with the map.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use search_grid::{
    Cell, Error, Grid, Method, Moves, Outcome, Path, Query, StopReason, Unit, UnitKind,
};

use crate::convert::{Found, choose, found, value_error};
use crate::limits::Limits;

/// A search of a map this small ends too soon to be worth a thread that lets Ctrl-C in.
const SMALL_MAP_CELLS: i32 = 1 << 20;

/// The start, the goal, the method, and the size of the unit.
type Request = (Cell, Cell, String, i32);

/// An edit copies the map only while a search is still using it, so neither waits for the other.
#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeGrid(Mutex<Shared>);

struct Shared {
    grid: Arc<Grid>,
    /// By size. Each is added when it is first asked for.
    units: HashMap<i32, UnitKind>,
}

pub(crate) fn swap((first, second): Cell) -> Cell {
    (second, first)
}

pub(crate) fn exception(error: Error) -> PyErr {
    match error {
        Error::Outside(cell) => PyIndexError::new_err(format!("{:?} is off the map", swap(cell))),
        Error::UnitOutside(cell) => {
            PyIndexError::new_err(Error::UnitOutside(swap(cell)).to_string())
        }
        Error::Wall(cell) => {
            value_error(format_args!("{:?} is a wall, or the unit covers one there", swap(cell)))
        }
        Error::Taken(cell) => value_error(Error::Taken(swap(cell))),
        Error::Unreachable(from, to) => value_error(Error::Unreachable(swap(from), swap(to))),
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
            ("hex", Moves::Hex),
        ];
        let moves = choose(moves, &named)?;
        let grid = py.detach(|| Grid::from_rows(costs.chunks(width.max(1)), |&cost| cost));
        let grid = Arc::new(grid.map_err(exception)?.with_moves(moves));
        Ok(Self(Mutex::new(Shared { grid, units: HashMap::new() })))
    }

    /// Each edit is a row, a column and a cost.
    fn set(&self, edits: Bound<'_, PyAny>) -> PyResult<()> {
        for edit in edits.try_iter()? {
            let (row, column, cost): (i32, i32, u8) = edit?.extract()?;
            Arc::make_mut(&mut self.shared().grid).set((column, row), cost).map_err(exception)?;
        }
        Ok(())
    }

    /// The path is [packed](pack), and comes with its cost.
    fn path<'py>(
        &self,
        py: Python<'py>,
        request: Request,
        limits: &Limits,
    ) -> PyResult<Found<(Bound<'py, PyBytes>, f64)>> {
        let report = self.ask(py, &request, limits, |query| query.run())?;
        if matches!(&report.outcome, Outcome::Stopped(it) if it.reason == StopReason::Memory)
            && limits.native().max_memory().is_none()
        {
            return Err(out_of_memory());
        }
        let packed = |path: &Path| match request.2.eq_ignore_ascii_case("any-angle") {
            true => pack(py, || path.waypoints().iter().copied()),
            false => pack(py, || path.iter()),
        };
        let (path, lower_bound, reason, counts) =
            found(report, |path| packed(&path).map(|cells| (cells, path.cost())));
        Ok((path.transpose()?, lower_bound, reason, counts))
    }

    fn svg<'py>(
        &self,
        py: Python<'py>,
        request: Request,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyString>> {
        let svg = self.ask(py, &request, limits, |query| query.to_svg())?;
        PyString::from_bytes(py, svg.as_bytes())
    }

    /// Row by row, each cell's distance as a float, and if asked its [packed](pack) next cell.
    fn field<'py>(
        &self,
        py: Python<'py>,
        goals: Bound<'py, PyList>,
        wanted: (f64, i32, bool),
        limits: &Limits,
    ) -> PyResult<(Bound<'py, PyBytes>, Bound<'py, PyBytes>)> {
        let (within, size, has_steps) = wanted;
        let mut sources = Vec::new();
        sources.try_reserve_exact(goals.len()).map_err(|_| out_of_memory())?;
        for goal in goals {
            sources.push(swap(goal.extract()?));
        }
        let spread =
            |limits| self.for_size(size, |grid| grid.field_within(sources, within, limits));
        let field = limits.run(py, spread)?.map_err(exception)?;
        let grid = self.current();
        let cells = || (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
        let distances = PyBytes::new_with(py, cells().count() * size_of::<f64>(), |bytes| {
            for (slot, cell) in bytes.chunks_mut(size_of::<f64>()).zip(cells()) {
                slot.copy_from_slice(&field.distance(cell).unwrap_or(f64::INFINITY).to_ne_bytes());
            }
            Ok(())
        })?;
        let next = |cell| field.next(cell).unwrap_or((-1, -1));
        Ok((distances, pack(py, || cells().take_while(|_| has_steps).map(next))?))
    }
}

impl NativeGrid {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn current(&self) -> Arc<Grid> {
        self.shared().grid.clone()
    }

    /// Works on the map as a unit of this size finds it.
    fn for_size<T>(
        &self,
        size: i32,
        work: impl FnOnce(&Grid) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if size == 1 {
            return work(&self.current());
        }
        let mut shared = self.shared();
        let kind = match shared.units.get(&size) {
            Some(&kind) => kind,
            None => Arc::make_mut(&mut shared.grid).add_unit(Unit::new().size(size))?,
        };
        shared.units.insert(size, kind);
        let grid = shared.grid.clone();
        drop(shared);
        work(grid.for_unit(kind)?)
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        (start, goal, method, size): &Request,
        limits: &Limits,
        ask: fn(Query<'_>) -> Result<T, Error>,
    ) -> PyResult<T> {
        let named = [
            ("auto", Method::Auto),
            ("astar", Method::AStar),
            ("jump-points", Method::JumpPoints),
            ("any-angle", Method::AnyAngle),
            ("fewest-turns", Method::FewestTurns),
            ("approximate", Method::Approximate),
        ];
        let method = choose(method, &named)?;
        let work = |limits| {
            let query = |grid: &Grid| {
                ask(grid.query(swap(*start), swap(*goal)).method(method).limits(limits))
            };
            self.for_size(*size, query)
        };
        let is_small = self.current().width() * self.current().height() <= SMALL_MAP_CELLS;
        limits.run_unless(py, is_small, work)?.map_err(exception)
    }
}
