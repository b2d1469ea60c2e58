//! Every fast path and pruning rule, against plain breadth-first search over the plain rules.

mod corpus;
mod engines;
mod oracle;

use std::collections::BTreeMap;

use search::{AStar, Context, Estimate, Heuristic, Outcome, Problem};

use self::corpus::corpus;
use super::heuristics::{Advanced, Blocking};
use super::lanes::{InOrder, LaneProblem};
use super::*;
use crate::Axis;

/// Enough for a 12x12 board full of one-cell cars.
const WORDS: usize = 9;

#[track_caller]
fn assert_shortest(
    puzzle: &Puzzle,
    metric: Metric,
    outcome: Outcome<Vec<Move>, u32>,
    distance: Option<u32>,
) {
    match outcome {
        Outcome::Solved(moves) => {
            assert_eq!(Some(metric.cost(&moves)), distance, "{metric} {puzzle:?}");
            let mut state = puzzle.clone();
            moves.iter().for_each(|&mv| state.apply(mv).unwrap());
            assert!(state.is_solved());
        }
        Outcome::Unsolvable => assert_eq!(None, distance, "{metric} {puzzle:?}"),
        Outcome::Stopped(stopped) => panic!("{stopped:?}"),
    }
}

#[test]
fn every_algorithm_is_optimal_and_breadth_first_gives_the_first_solution() {
    let mut solvers = Vec::from_iter(Algorithm::ALL.iter().map(|&it| Solver::new().algorithm(it)));
    let mut seen = BTreeMap::new();
    for &(ref oracle, metric) in corpus() {
        for id in oracle.samples() {
            let puzzle = &oracle.states[id];
            let distance = oracle.distances[id];
            for solver in &mut solvers {
                solver.options.metric = metric;
                let report = solver.solve(puzzle);
                if (solver.options.algorithm, metric) == (Algorithm::BreadthFirst, Metric::Slides) {
                    assert_eq!(report.clone().solution(), oracle.first_shortest(id), "{puzzle:?}");
                }
                assert_shortest(puzzle, metric, report.outcome, distance);
            }
            let is_sealed = Board::new(puzzle, metric).is_outlet_unreachable();
            let has_length = |length| puzzle.cars().iter().any(|car| car.length() == length);
            for (kind, applies) in [
                ("vertical target", puzzle.cars()[puzzle.target()].axis() == Axis::Vertical),
                ("solved", distance == Some(0)),
                ("unsolvable", distance.is_none() && !is_sealed),
                ("sealed", is_sealed),
                ("long solution", distance > Some(12)),
                ("length 1", has_length(1)),
                ("length N", has_length(puzzle.size())),
                ("over 26 cars", puzzle.cars().len() > 26),
                ("size 2", puzzle.size() == 2),
                ("exit left", puzzle.exit() == Direction::Left),
                ("exit up", puzzle.exit() == Direction::Up),
                ("wide", puzzle.width() > puzzle.height()),
                ("tall", puzzle.width() < puzzle.height()),
                ("walls", !puzzle.walls().is_empty()),
            ] {
                *seen.entry(kind).or_insert(0) += u32::from(applies);
            }
        }
    }
    assert!(seen.values().all(|&count| count >= 10), "{seen:?}");
}

/// The board of a puzzle, unless its outlet is unreachable: the heuristics are never asked about
/// such a board.
fn searchable_board(puzzle: &Puzzle, metric: Metric) -> Option<Board> {
    Some(Board::new(puzzle, metric)).filter(|board| !board.is_outlet_unreachable())
}

#[test]
fn neither_heuristic_ever_exceeds_the_true_distance() {
    let mut blocking_sum = 0;
    let mut advanced_sum = 0;
    for &(ref oracle, metric) in corpus() {
        let Some(board) = &searchable_board(&oracle.states[0], metric) else { continue };
        let problem = LaneProblem::<WORDS> { board };
        let mut advanced = Advanced::new(board);
        for (state, distance) in oracle.states.iter().zip(&oracle.distances) {
            let (key, Some(distance)) = (board.key(state), distance) else { continue };
            let blocking = Blocking.estimate(&problem, &key, &Context::none());
            let advanced = advanced.estimate(&problem, &key, &Context::none());
            let (Estimate::AtLeast(blocking), Estimate::AtLeast(advanced)) = (blocking, advanced)
            else {
                panic!("a dead end that can be solved: {state:?}");
            };
            assert!(blocking <= advanced && advanced <= *distance, "{advanced} {metric} {state:?}");
            blocking_sum += blocking;
            advanced_sum += advanced;
        }
    }
    assert!(advanced_sum > blocking_sum);
}

#[test]
fn fast_moves_are_the_legal_moves() {
    for &(ref oracle, metric) in corpus() {
        let Some(board) = &searchable_board(&oracle.states[0], metric) else { continue };
        let problem = LaneProblem::<WORDS> { board };
        for (state, edges) in oracle.states.iter().zip(&oracle.edges) {
            let mut fast = Vec::new();
            problem.successors(&board.key(state), |slide, next, _| {
                fast.push((moves(state, board, &[slide])[0], next));
            });
            let plain = edges.iter().map(|&(mv, id)| (mv, board.key(&oracle.states[id])));
            assert_eq!(fast, plain.collect::<Vec<_>>());
        }
    }
}

#[test]
fn slots_give_the_same_moves_as_lanes() {
    fn moves_after<P: Problem>(
        problem: &P,
        key: &P::State,
        last: Option<&P::Action>,
    ) -> Vec<(P::Action, P::State)> {
        let mut found = Vec::new();
        let emit = |slide, next, _| found.push((slide, next));
        match last {
            Some(last) => problem.successors_after(key, last, emit),
            None => problem.successors(key, emit),
        }
        found
    }
    let mut compared = 0;
    for &(ref oracle, metric) in corpus() {
        let board = &Board::new(&oracle.states[0], metric);
        let Some(slots) = SlotProblem::new(board) else { continue };
        let lanes = InOrder(LaneProblem::<1> { board });
        for key in oracle.states.iter().map(|state| board.key(state)) {
            let first = moves_after(&lanes, &key, None);
            assert_eq!(moves_after(&slots, &key, None), first);
            assert_eq!(slots.is_goal(&key), lanes.is_goal(&key));
            for (last, next) in first {
                let by_lanes = moves_after(&lanes, &next, Some(&last));
                assert_eq!(moves_after(&slots, &next, Some(&last)), by_lanes);
                compared += 1;
            }
        }
    }
    assert!(compared > 10_000);
}

/// A cut-off just above the distance leaves no slack, so it prunes the most.
#[test]
fn pruning_keeps_a_shortest_solution_from_every_state() {
    for &(ref oracle, metric) in corpus() {
        let Some(board) = &searchable_board(&oracle.states[0], metric) else { continue };
        let problem = LaneProblem::<WORDS> { board };
        let mut search = AStar::new(Advanced::new(board));
        for (state, &distance) in oracle.states.iter().zip(&oracle.distances).step_by(3) {
            let Some(distance) = distance else { continue };
            search = search.cutoff(distance + 1);
            let report = search.solve(&problem, board.key(state)).unwrap();
            let cost = report.solution().map(|found| found.cost);
            assert_eq!(cost, Some(distance), "{metric} {state:?}");
        }
    }
}
