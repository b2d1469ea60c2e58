//! Crowds on a tile map.

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use search_grid::{Cell, Crowd, CrowdPlanner, Member, Plan};

use crate::convert::{Found, found};
use crate::grid::{NativeGrid, exception, swap};
use crate::limits::Limits;

/// Python knows a unit by a number, which no later unit gets.
#[pyclass(module = "search_kit._native")]
pub(crate) struct NativeCrowd {
    crowd: Crowd,
    /// In order of age, which is also their own order.
    members: Vec<Member>,
}

#[pymethods]
impl NativeCrowd {
    #[new]
    fn new(grid: &NativeGrid) -> PyResult<Self> {
        Ok(Self { crowd: Crowd::new(&grid.current()).map_err(exception)?, members: Vec::new() })
    }

    fn add(&mut self, grid: &NativeGrid, place: Cell, goal: Option<Cell>) -> PyResult<usize> {
        let member = self.crowd.add(&grid.current(), swap(place), goal.map(swap));
        self.members.push(member.map_err(exception)?);
        Ok(self.members.len() - 1)
    }

    fn remove(&mut self, unit: usize) -> PyResult<()> {
        self.crowd.remove(self.member(unit)?);
        Ok(())
    }

    fn set_goal(&mut self, unit: usize, goal: Option<Cell>) -> PyResult<()> {
        self.crowd.set_goal(self.member(unit)?, goal.map(swap)).map_err(exception)
    }

    fn tick(&mut self, py: Python<'_>, grid: &NativeGrid) -> PyResult<()> {
        py.detach(|| self.crowd.tick(&grid.current())).map_err(exception)
    }

    fn places(&self) -> Vec<(usize, Cell)> {
        self.crowd.places().map(|(member, cell)| (self.number(member), swap(cell))).collect()
    }

    fn arrived(&self) -> Vec<usize> {
        self.crowd.arrived().map(|member| self.number(member)).collect()
    }
}

impl NativeCrowd {
    fn member(&self, unit: usize) -> PyResult<Member> {
        let member = self.members.get(unit).filter(|&&it| self.crowd.place(it).is_some());
        member.copied().ok_or_else(|| PyKeyError::new_err(unit))
    }

    fn number(&self, member: Member) -> usize {
        self.members.partition_point(|&it| it < member)
    }
}

fn swapped(paths: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    paths.iter().map(|path| path.iter().copied().map(swap).collect()).collect()
}

/// The paths, and their cost.
type Planned = (Vec<Vec<Cell>>, u64);

/// Also gives the lower bound. It improves the plan on `jobs` threads, and with none not at all.
#[pyfunction]
pub(crate) fn plan_crowd(
    py: Python<'_>,
    grid: &NativeGrid,
    units: Vec<(Cell, Cell)>,
    jobs: usize,
    limits: &Limits,
) -> PyResult<(Found<Planned>, u64)> {
    let units = Vec::from_iter(units.into_iter().map(|(start, goal)| (swap(start), swap(goal))));
    let planned = limits.run(py, |limits| {
        let grid = grid.current();
        let mut planner = CrowdPlanner::new(&grid, &units)?.threads(jobs);
        let report = if jobs == 0 { planner.first_plan(limits) } else { planner.solve(limits) };
        let report = report.map(|it| it, |bound| bound as f64);
        Ok((found(report, |plan| (swapped(plan.paths()), plan.cost())), planner.lower_bound()))
    })?;
    planned.map_err(exception)
}

#[pyfunction]
pub(crate) fn draw_plan(grid: &NativeGrid, paths: Vec<Vec<Cell>>) -> PyResult<String> {
    Plan::new(swapped(&paths)).to_svg(&grid.current()).map_err(exception)
}
