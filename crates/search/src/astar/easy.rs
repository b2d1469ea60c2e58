//! Each best-first search as one call.

use crate::{AStar, Problem, SearchResult, Zero};

/// Finds a cheapest solution, guided by a heuristic that never estimates too much.
///
/// The heuristic need not be consistent. [`AStar`] adds limits, reuse and stepping.
///
/// ```
/// let wall = |(x, y): (i32, i32)| x == 2 && y < 3 && y > -5;
/// let walk = |&(x, y): &(i32, i32)| {
///     let steps = [('E', (x + 1, y)), ('W', (x - 1, y)), ('N', (x, y + 1)), ('S', (x, y - 1))];
///     steps.into_iter().filter(|&(_, to)| !wall(to)).map(|(way, to)| (way, to, 1))
/// };
/// let problem = search::from_fn(walk, |&square| square == (4, 0));
/// let report = search::astar(&problem, (0, 0), |&(x, y)| (x - 4).abs() + y.abs())?;
/// assert_eq!(report.solution().unwrap().cost, 10);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem or the heuristic breaks its contract: see [`Error`](crate::Error).
pub fn astar<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> SearchResult<P> {
    AStar::new(heuristic).solve(problem, start)
}

/// Finds a cheapest solution with no heuristic: Dijkstra's algorithm.
///
/// For the cost to every state, use [`AStar::explore`].
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [("walk", n + 1, 2.0), ("ride", n + 5, 7.5)], |&n| n == 6);
/// assert_eq!(search::uniform_cost(&problem, 0)?.solution().unwrap().cost, 9.5);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem breaks its contract: see [`Error`](crate::Error).
pub fn uniform_cost<P: Problem>(problem: &P, start: P::State) -> SearchResult<P> {
    AStar::new(Zero).solve(problem, start)
}

/// Finds a solution that costs at most `weight` times the least, usually much sooner than A*.
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1), ((), n + 4, 5)], |&n| n == 12);
/// let report = search::weighted_astar(&problem, 0, |&n| n.abs_diff(12), 1.5)?;
/// assert!((12..=18).contains(&report.solution().unwrap().cost));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If `weight` is below 1, or the problem or the heuristic breaks its contract: see
/// [`Error`](crate::Error).
pub fn weighted_astar<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
    weight: f64,
) -> SearchResult<P> {
    AStar::new(heuristic).weight(weight).solve(problem, start)
}

/// Finds some solution by always going on from the state that seems nearest to a goal.
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1), ((), n + 4, 9)], |&n| n == 8);
/// let solution = search::greedy(&problem, 0, |&n| n.abs_diff(8))?.solution().unwrap();
/// assert_eq!((solution.states, solution.cost), (vec![0, 4, 8], 18));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem or the heuristic breaks its contract: see [`Error`](crate::Error).
pub fn greedy<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> SearchResult<P> {
    AStar::new(heuristic).greedy().solve(problem, start)
}
