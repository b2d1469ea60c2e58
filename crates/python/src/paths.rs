//! Single-agent searches over Python callables.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use search::{
    AStar, BreadthFirst, DepthFirst, HeuristicCheck, IdaStar, IterativeDeepening, KShortest,
    Outcome, Problem, Report, SolutionOf, Zero,
};

use crate::callbacks::{Failure, unwrap};
use crate::convert::{Found, found, reason_word, value_error};
use crate::limits::Limits;
use crate::space::{Callbacks, Space};

/// The states, their cost, and the actions if each step has one.
type Path = (Vec<Py<PyAny>>, Py<PyAny>, Option<Vec<Py<PyAny>>>);

fn path<'a>(py: Python<'_>, problem: &Callbacks<'a>, solution: SolutionOf<Callbacks<'a>>) -> Path {
    let actions = solution.actions.into_iter().map(|it| it.map(Bound::unbind)).collect();
    (unwrap(solution.states), problem.cost(py, solution.cost), actions)
}

#[pyfunction]
pub(crate) fn find_path(
    py: Python<'_>,
    algorithm: &str,
    space: Space<'_>,
    weight: f64,
    limits: &Limits,
) -> PyResult<Found<Path>> {
    let failure = Failure::default();
    let limits = limits.native();
    let (problem, start) = Callbacks::new(&space, &failure)?;
    let estimate = |state: &_| problem.estimate(state);
    let by_actions = |report: Report<_, usize>| report.map(|it| it, |actions| actions as f64);
    let report = match algorithm {
        "bfs" => BreadthFirst::new().limits(limits).solve(&problem, start).map(by_actions),
        "dfs" => DepthFirst::new().limits(limits).solve(&problem, start).map(by_actions),
        "iterative_deepening" => {
            IterativeDeepening::new().limits(limits).solve(&problem, start).map(by_actions)
        }
        "astar" | "dijkstra" => {
            AStar::new(estimate).weight(weight).limits(limits).solve(&problem, start)
        }
        "greedy" => AStar::new(estimate).greedy().limits(limits).solve(&problem, start),
        "ida_star" => IdaStar::new(estimate).limits(limits).solve(&problem, start),
        _ => return Err(value_error(format_args!("no search is named {algorithm}"))),
    };
    Ok(found(failure.settle(py, report)?, |it| path(py, &problem, it)))
}

/// A report for each of up to `count` paths. The last has no path if a limit stopped the search.
pub(crate) fn cheapest_paths<P: Problem<Cost = f64>>(
    problem: &P,
    start: P::State,
    estimate: impl FnMut(&P::State) -> f64,
    count: usize,
    limits: search::Limits,
) -> Result<Vec<Report<SolutionOf<P>, f64>>, search::Error> {
    let mut search = KShortest::new(estimate).limits(limits);
    search.start([start]);
    let mut reports = Vec::new();
    while reports.len() < count {
        let report = search.next_path(problem)?;
        let is_last = !matches!(report.outcome, Outcome::Solved(_));
        if !matches!(report.outcome, Outcome::Unsolvable) {
            reports.push(report);
        }
        if is_last {
            break;
        }
    }
    Ok(reports)
}

#[pyfunction]
pub(crate) fn k_shortest(
    py: Python<'_>,
    space: Space<'_>,
    count: usize,
    limits: &Limits,
) -> PyResult<Vec<Found<Path>>> {
    let failure = Failure::default();
    let (problem, start) = Callbacks::new(&space, &failure)?;
    let reports =
        cheapest_paths(&problem, start, |it| problem.estimate(it), count, limits.native());
    let reports = failure.settle(py, reports)?.into_iter();
    Ok(reports.map(|report| found(report, |it| path(py, &problem, it))).collect())
}

#[pyfunction]
pub(crate) fn distances<'py>(
    py: Python<'py>,
    space: Space<'py>,
    within: f64,
) -> PyResult<Bound<'py, PyDict>> {
    let failure = Failure::default();
    let (problem, start) = Callbacks::new(&space, &failure)?;
    let mut search = AStar::new(Zero);
    failure.settle(py, search.explore_within(&problem, [start], within))?;
    let table = PyDict::new(py);
    for (state, cost) in search.reached(&problem) {
        table.set_item(state.value.unbind(), problem.cost(py, cost))?;
    }
    Ok(table)
}

/// The fields of the Python classes `Overestimate` and `Inconsistency`.
type Overestimate = (Py<PyAny>, f64, f64);
type Inconsistency = (Py<PyAny>, Py<PyAny>, f64, (f64, f64));

/// Also gives the limit that left states unchecked.
#[pyfunction]
pub(crate) fn check_heuristic(
    py: Python<'_>,
    space: Space<'_>,
    limits: &Limits,
) -> PyResult<(Vec<Overestimate>, Vec<Inconsistency>, Option<String>)> {
    let failure = Failure::default();
    let (problem, start) = Callbacks::new(&space, &failure)?;
    let mut check = HeuristicCheck::new(|it: &_| problem.estimate(it)).limits(limits.native());
    let findings = failure.settle(py, check.run(&problem, [start]))?;
    let overestimates = (findings.inadmissible.into_iter())
        .map(|it| (it.state.value.unbind(), it.estimate.unwrap_or(f64::INFINITY), it.cost));
    let inconsistencies = findings.inconsistent.into_iter().map(|it| {
        let [before, after] = it.states.map(|state| state.value.unbind());
        (before, after, it.step, it.estimates.into())
    });
    Ok((overestimates.collect(), inconsistencies.collect(), findings.stopped.map(reason_word)))
}
