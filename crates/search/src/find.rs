//! A path in one call, from closures alone.
//!
//! Each function takes a start, a closure that lists successors, and a closure that recognises a
//! goal. It gives the states from the start to the goal, with their cost if steps have costs, or
//! else a [`NoPath`] that says why. The arguments are in the same order as in the `pathfinding`
//! crate.
//!
//! ```
//! // From 1 to 100, where adding one costs 1 and doubling costs 4.
//! let (path, cost) = search::find::dijkstra(&1, |&n| [(n + 1, 1), (n * 2, 4)], |&n| n == 100)?;
//! assert_eq!((path, cost), (vec![1, 2, 3, 4, 5, 6, 12, 24, 25, 50, 100], 22));
//! # Ok::<(), search::NoPath>(())
//! ```
//!
//! For limits, statistics or more than one path, give the same closures to
//! [`from_states`] or [`from_pairs`], and search the problem that they make.

use std::hash::Hash;

use crate::{Cost, Error, NoPath, Report, Solution, from_pairs, from_states, try_from_pairs};

/// A path with the fewest steps, by breadth-first search.
///
/// ```
/// let knight = |&(x, y): &(i32, i32)| {
///     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
///         .map(|(dx, dy)| (x + dx, y + dy))
/// };
/// assert_eq!(search::find::bfs(&(0, 0), knight, |&square| square == (7, 7))?.len(), 7);
/// # Ok::<(), search::NoPath>(())
/// ```
///
/// # Errors
/// If no goal can be reached.
pub fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Vec<S>, NoPath> {
    Ok(crate::bfs(&from_states(successors, is_goal), start.clone())?.into_solution()?.states)
}

/// Some path, by depth-first search. Among endless states it may walk past every goal.
///
/// # Errors
/// If no goal can be reached.
pub fn dfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Vec<S>, NoPath> {
    Ok(crate::dfs(&from_states(successors, is_goal), start.clone())?.into_solution()?.states)
}

/// A cheapest path and its cost, by Dijkstra's algorithm.
///
/// # Errors
/// If no goal can be reached at a cost that fits its type, or the search meets a step that is
/// negative or NaN.
pub fn dijkstra<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<(Vec<S>, C), NoPath> {
    astar(start, successors, |_| C::ZERO, is_goal)
}

/// A cheapest path and its cost, by A*. The heuristic must never estimate too much.
///
/// ```
/// let steps = |&(x, y): &(i32, i32)| [((x + 1, y), 1.0), ((x + 1, y + 1), 1.5), ((x, y + 1), 1.0)];
/// let estimate = |&(x, y): &(i32, i32)| f64::from((4 - x).max(2 - y).max(0));
/// let (path, cost) = search::find::astar(&(0, 0), steps, estimate, |&at| at == (4, 2))?;
/// assert_eq!((path.len(), cost), (5, 5.0));
/// # Ok::<(), search::NoPath>(())
/// ```
///
/// # Errors
/// As for [`dijkstra`], and if an estimate is negative or NaN.
pub fn astar<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<(Vec<S>, C), NoPath> {
    path(crate::astar(&from_pairs(successors, is_goal), start.clone(), heuristic), None)
}

/// As [`astar`], by [IDA*](crate::ida_star), which needs memory only for the path.
///
/// # Errors
/// As for [`astar`].
pub fn ida_star<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<(Vec<S>, C), NoPath> {
    path(crate::ida_star(&from_pairs(successors, is_goal), start.clone(), heuristic), None)
}

/// [`bfs`] with closures that can fail.
///
/// # Errors
/// [`NoPath::Failed`] with the first error of a closure, and as for [`bfs`].
pub fn try_bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>, E>(
    start: &S,
    mut successors: impl FnMut(&S) -> Result<I, E>,
    is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<Vec<S>, NoPath<E>> {
    let pairs = |state: &S| Ok(successors(state)?.into_iter().map(|next| (next, 0_u8)));
    let problem = try_from_pairs(pairs, is_goal);
    let result = crate::bfs(&problem, start.clone());
    path(result, problem.take_error()).map(|(states, _)| states)
}

/// [`dijkstra`] with closures that can fail.
///
/// ```
/// use search::{NoPath, find};
///
/// let roads = |&town: &u32| if town < 3 { Ok([(town + 1, 10)]) } else { Err("off the map") };
/// assert_eq!(find::try_dijkstra(&0, roads, |&town| Ok(town == 2)), Ok((vec![0, 1, 2], 20)));
/// assert_eq!(find::try_dijkstra(&0, roads, |_| Ok(false)), Err(NoPath::Failed("off the map")));
/// ```
///
/// # Errors
/// [`NoPath::Failed`] with the first error of a closure, and as for [`dijkstra`].
pub fn try_dijkstra<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>, E>(
    start: &S,
    successors: impl FnMut(&S) -> Result<I, E>,
    is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<(Vec<S>, C), NoPath<E>> {
    try_astar(start, successors, |_| Ok(C::ZERO), is_goal)
}

/// [`astar`] with closures that can fail.
///
/// # Errors
/// [`NoPath::Failed`] with the first error of a closure, and as for [`astar`].
pub fn try_astar<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>, E>(
    start: &S,
    successors: impl FnMut(&S) -> Result<I, E>,
    heuristic: impl FnMut(&S) -> Result<C, E>,
    is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<(Vec<S>, C), NoPath<E>> {
    let problem = try_from_pairs(successors, is_goal);
    let result = crate::astar(&problem, start.clone(), problem.heuristic(heuristic));
    path(result, problem.take_error())
}

fn path<S, C, B, E>(
    result: Result<Report<Solution<S, (), C>, B>, Error>,
    failure: Option<E>,
) -> Result<(Vec<S>, C), NoPath<E>> {
    if let Some(error) = failure {
        return Err(NoPath::Failed(error));
    }
    result?.into_solution_or().map(|solution| (solution.states, solution.cost))
}
