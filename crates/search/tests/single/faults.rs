//! Problems, heuristics and options that break their contract.

use search::{
    AStar, BreadthFirst, Cost, Dense, Error, IdaStar, Limits, Outcome, Problem, Reversible, Zero,
};

use crate::graph::Graph;
use crate::searches::{self, Promise};

/// Three steps of one cost.
struct Line<C>(C);

impl<C: Cost> Problem for Line<C> {
    type State = u8;
    type Action = ();
    type Cost = C;

    fn successors(&self, &at: &u8, mut emit: impl FnMut((), u8, C)) {
        if at < 3 {
            emit((), at + 1, self.0);
        }
    }

    fn is_goal(&self, &at: &u8) -> bool {
        at == 3
    }
}

impl<C: Cost> Reversible for Line<C> {
    fn goals(&self, mut emit: impl FnMut(u8)) {
        emit(3);
    }

    fn predecessors(&self, at: &u8, emit: impl FnMut(u8)) {
        at.checked_sub(1).into_iter().for_each(emit);
    }
}

fn informed_errors<C: Cost>(step: C, estimate: C) -> [Option<Error>; 4] {
    let line = &Line(step);
    let heuristic = |_: &u8| estimate;
    [
        search::astar(line, 0, heuristic).err(),
        search::weighted_astar(line, 0, heuristic, 2.0).err(),
        search::greedy(line, 0, heuristic).err(),
        search::ida_star(line, 0, heuristic).err(),
    ]
}

fn all_fail<C: Cost>(step: C, error: Error) {
    let line = &Line(step);
    let blind = [search::bfs, search::dfs, search::iterative_deepening, search::bidirectional_bfs];
    assert_eq!(blind.map(|search| search(line, 0).err()), [Some(error); 4]);
    assert_eq!(informed_errors(step, C::ZERO), [Some(error); 4]);
    assert_eq!(search::check_heuristic(line, 0, |_| C::ZERO).err(), Some(error));
}

#[test]
fn a_negative_or_nan_step_is_an_error() {
    all_fail(-1_i8, Error::InvalidStep);
    all_fail(-0.5_f32, Error::InvalidStep);
    all_fail(f32::NAN, Error::InvalidStep);
}

#[test]
fn overflow_is_an_error_where_no_path_fits() {
    assert_eq!(informed_errors(50_i8, 0), [Some(Error::Overflow); 4]);
    assert_eq!(informed_errors(f32::MAX, 0.0), [Some(Error::Overflow); 4]);
    assert_eq!(informed_errors(f32::INFINITY, 0.0), [Some(Error::Overflow); 4]);
    assert_eq!(informed_errors(1_i8, 126), [Some(Error::Overflow); 4]);
    assert_eq!(informed_errors(40_i8, 7), [None; 4]);
}

#[test]
fn a_negative_or_nan_estimate_is_an_error() {
    assert_eq!(informed_errors(1_i8, -1), [Some(Error::InvalidEstimate); 4]);
    assert_eq!(informed_errors(1.0, f32::NAN), [Some(Error::InvalidEstimate); 4]);
}

#[test]
fn an_infinite_estimate_is_a_dead_end_and_negative_zero_is_zero() {
    let report = search::astar(&Line(1.0), 0, |_| f32::INFINITY).unwrap();
    assert_eq!(report.outcome, Outcome::Unsolvable);
    assert_eq!(informed_errors(-0.0_f32, -0.0), [None; 4]);
}

#[test]
fn a_bad_weight_or_cutoff_is_an_error() {
    let line = &Line(1.0_f32);
    for weight in [0.5, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(AStar::new(Zero).weight(weight).solve(line, 0), Err(Error::InvalidWeight));
    }
    for cutoff in [-1.0, f32::NAN] {
        assert_eq!(AStar::new(Zero).cutoff(cutoff).solve(line, 0), Err(Error::InvalidCutoff));
        assert_eq!(IdaStar::new(Zero).cutoff(cutoff).solve(line, 0), Err(Error::InvalidCutoff));
    }
}

#[test]
fn an_error_lasts_until_the_next_start() {
    let (fine, overflowing) = [1, u64::MAX]
        .map(|cost| Graph::<u64>::new(vec![vec![(1, cost)], vec![(2, cost)], vec![]], vec![2]))
        .into();
    for mut search in
        searches::all(None).into_iter().filter(|it| matches!(it.promise, Promise::Cost(_)))
    {
        search.start(&overflowing, Limits::none());
        for _ in 0..2 {
            assert_eq!(search.try_resume(&overflowing, Limits::none()), Err(Error::Overflow));
        }
        assert_eq!(search.solve(&fine, Limits::none()).solution().unwrap().cost, 2);
    }
}

#[test]
fn an_index_out_of_range_is_an_error_even_after_a_larger_problem() {
    let [large, small] = [8, 2].map(|nodes| Graph::<u64>::new(vec![vec![(5, 1)]; nodes], vec![]));
    let mut breadth = BreadthFirst::new().storage(Dense);
    let mut best = AStar::new(Zero).storage(Dense);
    assert!(breadth.solve(&large, 0).is_ok() && best.solve(&large, 0).is_ok());
    assert_eq!(breadth.solve(&small, 0), Err(Error::IndexOutOfRange));
    assert_eq!(best.solve(&small, 0), Err(Error::IndexOutOfRange));
}

#[test]
fn a_predecessor_that_does_not_lead_on_is_an_error() {
    let problem = search::from_states(|&n: &u32| [n + 1, n + 2], |&n| n == 100);
    let problem = search::with_predecessors(problem, [100], |_| [1]);
    assert_eq!(search::bidirectional_bfs(&problem, 0), Err(Error::SuccessorsChanged));
}
