//! `Study` beside the plain searches that a student would write, on the plain rules.

#![expect(clippy::print_stderr, reason = "a skipped check must say so")]

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use rushhour_model::{
    Algorithm, Answer, Cell, Limits, Metric, Outcome, Puzzle, Reader, StopReason, Study,
};

use crate::samples::example;

/// The depth of the solution, and the nodes expanded and generated.
type Counts = (Option<u32>, u64, u64);

fn counts(answer: &Answer) -> Counts {
    (answer.cost(), answer.stats().expanded, answer.stats().generated)
}

fn successors(puzzle: &Puzzle) -> Vec<Puzzle> {
    let after = |mv| {
        let mut next = puzzle.clone();
        next.apply(mv).unwrap();
        next
    };
    puzzle.legal_moves().into_iter().map(after).collect()
}

fn naive_bfs(start: &Puzzle) -> Counts {
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    let mut seen = HashSet::from([start.cars().to_vec()]);
    let mut expanded = 0;
    let mut generated = 0;
    while let Some((puzzle, depth)) = queue.pop_front() {
        if puzzle.is_solved() {
            return (Some(depth), expanded, generated);
        }
        expanded += 1;
        for next in successors(&puzzle) {
            generated += 1;
            if seen.insert(next.cars().to_vec()) {
                queue.push_back((next, depth + 1));
            }
        }
    }
    (None, expanded, generated)
}

fn naive_astar(start: &Puzzle, heuristic: impl Fn(&Puzzle) -> u32) -> Counts {
    let mut queue = BTreeMap::new();
    let mut best = HashMap::new();
    let mut expanded = 0;
    let mut generated = 0;
    let mut arrivals = vec![(start.clone(), 0)];
    loop {
        for (order, (puzzle, g)) in arrivals.drain(..).enumerate() {
            if best.get(puzzle.cars()).is_none_or(|&known| g < known) {
                best.insert(puzzle.cars().to_vec(), g);
                if let Some(h) = Some(heuristic(&puzzle)).filter(|&h| h != u32::MAX) {
                    queue.insert((g + h, expanded, order), (puzzle, g));
                }
            }
        }
        let Some((_, (puzzle, g))) = queue.pop_first() else { return (None, expanded, generated) };
        if puzzle.is_solved() {
            return (Some(g), expanded, generated);
        } else if best[puzzle.cars()] == g {
            arrivals.extend(successors(&puzzle).into_iter().map(|next| (next, g + 1)));
            expanded += 1;
            generated += arrivals.len() as u64;
        }
    }
}

/// For an exit on the right.
fn blocking(puzzle: &Puzzle) -> u32 {
    let target = puzzle.cars()[puzzle.target()];
    let ahead = target.position() + target.length()..puzzle.width();
    let cars: HashSet<_> =
        ahead.filter_map(|x| puzzle.car_at(Cell::new(x, target.lane()))).collect();
    u32::from(!puzzle.is_solved()) + cars.len() as u32
}

fn puzzles(text: &str) -> Vec<Puzzle> {
    Reader::default().split(text).map(|record| record.puzzle().unwrap()).collect()
}

fn samples() -> Vec<Puzzle> {
    let grids = "BBoCDDoEECoFGAAHIFGoJHIoooJKKoooJooo\nAABCooBCoooooooo\nAAoBoooBoooBoooo";
    puzzles(grids).into_iter().chain([example()]).collect()
}

fn assert_textbook_counts(puzzle: &Puzzle) {
    let [none, by_blocking, advanced] = Study::new(puzzle).compare().map(|it| counts(&it.answer));
    assert_eq!(none, naive_bfs(puzzle));
    assert_eq!(by_blocking, naive_astar(puzzle, blocking));
    let estimate = |position: &Puzzle| Algorithm::Advanced.estimate(position, Metric::Slides);
    assert_eq!(advanced, naive_astar(puzzle, estimate));
}

#[test]
fn the_counts_are_those_of_naive_searches() {
    samples().iter().for_each(assert_textbook_counts);
    // An inconsistent heuristic makes A* expand some positions again.
    let patchy = |it: &Puzzle| if it.cars()[1].position() % 2 == 0 { blocking(it) } else { 0 };
    for puzzle in &samples() {
        assert_eq!(counts(&Study::new(puzzle).solve(patchy)), naive_astar(puzzle, patchy));
    }
}

#[test]
fn the_counts_are_those_of_naive_searches_on_the_40_cards() {
    let Ok(folder) = std::env::var("PUBLIC_DATA") else {
        return eprintln!("skipped: PUBLIC_DATA is not set");
    };
    let cards = puzzles(&std::fs::read_to_string(folder + "/rushhour/public/jams.txt").unwrap());
    assert_eq!(cards.len(), 40);
    cards.iter().for_each(assert_textbook_counts);
}

#[test]
fn a_trace_has_each_expansion_and_the_move_that_led_to_it() {
    let puzzle = example();
    let mut trace = Vec::new();
    let answer = Study::new(&puzzle).trace(blocking, |expansion| trace.push(expansion.clone()));
    assert_eq!((trace.len() as u64, trace[0].parent), (answer.stats().expanded, None));
    for expansion in &trace[1..] {
        let (parent, mv) = expansion.parent.unwrap();
        let mut before = trace[parent as usize - 1].clone();
        before.position.apply(mv).unwrap();
        assert_eq!((&before.position, before.g + 1), (&expansion.position, expansion.g));
        assert_eq!(expansion.h, blocking(&expansion.position));
    }
}

#[test]
fn the_check_passes_our_heuristics_and_finds_planted_flaws() {
    for puzzle in &samples() {
        for metric in [Metric::Slides, Metric::Steps] {
            let study = Study::new(puzzle).metric(metric);
            let report = study.check(|it| Algorithm::Blocking.estimate(it, metric));
            assert_eq!((report.is_admissible(), report.is_consistent()), (Some(true), Some(true)));
            let report = study.check(|it| Algorithm::Advanced.estimate(it, metric));
            assert_eq!(report.is_admissible(), Some(true), "{report}");
        }
    }

    // It is too high in one position alone, which is not the start.
    let puzzle = example();
    let planted = successors(&puzzle).pop().unwrap();
    let distance = naive_bfs(&planted).0.unwrap();
    let report = Study::new(&puzzle).check(|it| if *it == planted { distance + 1 } else { 0 });
    let flaw = report.overestimate.as_ref().unwrap();
    assert_eq!((&flaw.position, flaw.distance), (&planted, distance));
    assert_eq!(report.inconsistency.unwrap().position, planted);

    let report = Study::new(&puzzle).check(|it| if *it == planted { distance } else { 0 });
    assert_eq!((report.is_admissible(), report.is_consistent()), (Some(true), Some(false)));
    let stopped = Study::new(&puzzle).limits(Limits::none().nodes(3)).check(blocking);
    assert_eq!((stopped.is_admissible(), stopped.stopped), (None, Some(StopReason::Nodes)));
}

#[test]
fn an_analysis_is_what_solving_every_position_gives() {
    for puzzle in &samples()[1..] {
        let mut seen = HashSet::from([puzzle.clone()]);
        let mut waiting = vec![puzzle.clone()];
        while let Some(position) = waiting.pop() {
            waiting.extend(successors(&position).into_iter().filter(|it| seen.insert(it.clone())));
        }
        let mut distances = BTreeMap::new();
        for distance in seen.iter().filter_map(|position| naive_bfs(position).0) {
            *distances.entry(distance).or_insert(0_u64) += 1;
        }
        let analysis = Study::new(puzzle).analyse().unwrap();
        assert_eq!((analysis.states, analysis.cost), (seen.len() as u64, naive_bfs(puzzle).0));
        assert!(analysis.distances.iter().eq(distances.values()));
        let hardest = analysis.hardest.and_then(|hardest| naive_bfs(&hardest.position).0);
        assert_eq!(hardest, distances.into_keys().next_back());
    }
}

#[test]
fn an_inadmissible_heuristic_proves_nothing() {
    let puzzle = example();
    let stop = |answer: &Answer| match answer.outcome() {
        Outcome::Stopped(it) => Some((it.reason, it.lower_bound)),
        _ => None,
    };
    let cells_to_go = |position: &Puzzle| 4 - position.cars()[position.target()].position() as u32;
    let misled = Study::new(&puzzle).solve(|position| 9 * cells_to_go(position));
    let hopeless = Study::new(&puzzle).solve(|_| u32::MAX);
    for answer in [&misled, &hopeless] {
        assert_eq!(stop(answer), Some((StopReason::Inadmissible, 5)));
    }
    assert!(misled.cost() > Some(5) && hopeless.cost().is_none());
    assert_eq!(Study::new(&puzzle).solve(|_| 99).lower_bound(), Some(5));
}
