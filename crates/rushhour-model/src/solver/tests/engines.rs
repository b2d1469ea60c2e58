//! Each engine alone, beside breadth-first search, on seeded boards of 7x7 to 9x9.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::Limits;

use super::super::deepening::Deepening;
use super::super::engine::{Engine, MILLISECOND, Work};
use super::super::novelty::Novelty;
#[cfg(feature = "sat")]
use super::super::sat;
use super::super::shared::{Shared, UNSOLVABLE};
use super::super::slices::Slices;
use super::super::subproblem::{self, Subproblems};
use super::{WORDS, assert_shortest, searchable_board};
use crate::{Axis, Car, Cell, Direction, Metric, Puzzle, Solver, Study};

const MAX_STATES: u64 = 3000;
/// An engine that suits some other kind of board is stopped after this much.
const PATIENCE: Work = 100 * MILLISECOND;

/// A crowded board with up to two walls, and its exit on any side.
fn crowded(random: &mut ChaCha8Rng) -> Option<Puzzle> {
    let size = random.random_range(7..=9);
    let is_forward = random.random_bool(0.5);
    let cell = |random: &mut ChaCha8Rng| {
        Cell::new(random.random_range(0..size), random.random_range(0..size))
    };
    let walls: Vec<_> = (0..random.random_range(0..=2)).map(|_| cell(random)).collect();
    let mut taken = walls.clone();
    let mut cars = Vec::<Car>::new();
    for _ in 0..4 * size * size {
        let axis = [Axis::Horizontal, Axis::Vertical][random.random_range(0..2)];
        let Cell { x, y } = cell(random);
        let car = Car::new(axis, [2, 2, 2, 3][random.random_range(0..4)], x, y);
        let is_in_lane =
            cars.first().is_some_and(|it| (it.axis(), it.lane()) == (axis, car.lane()));
        if !is_in_lane && car.end() <= size && car.cells().all(|cell| !taken.contains(&cell)) {
            taken.extend(car.cells());
            cars.push(car);
        }
    }
    let exit = Direction::along(cars.first()?.axis(), is_forward);
    Puzzle::rectangle(size, size).cars(cars).walls(walls).target(0).exit(exit).build().ok()
}

/// Boards with their distances, by turns solvable and not. Most random boards are trivial, so a
/// solvable one is replaced by the hardest position that it can reach.
fn cases(count: usize) -> impl Iterator<Item = (Puzzle, Metric, u32)> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    (0..count).map(move |case| {
        let is_solvable = case % 3 != 0;
        let metric = Metric::ALL[case % 2];
        let attempt = || {
            let puzzle = crowded(&mut random)?;
            searchable_board(&puzzle, metric)?;
            let study = Study::new(&puzzle).metric(metric).limits(Limits::none().nodes(MAX_STATES));
            match study.analyse().ok()?.hardest {
                Some(it) => (is_solvable && it.cost > 3).then_some((it.position, metric, it.cost)),
                None => (!is_solvable).then_some((puzzle, metric, UNSOLVABLE)),
            }
        };
        std::iter::repeat_with(attempt).flatten().next().unwrap()
    })
}

/// Runs an engine until it has no more to give, and gives its bound and its solution's length.
fn run_alone(mut engine: impl Engine, shared: &Shared<'_>, distance: u32) -> (u32, u32) {
    while !shared.is_over() && engine.spent().work < PATIENCE {
        let step = engine.step();
        assert!(step.lower_bound <= distance, "{} for {:?}", step.lower_bound, shared.board);
        shared.raise(step.lower_bound);
        if step.retires {
            break;
        }
    }
    let progress = shared.progress();
    assert!(progress.best.is_none_or(|best| best >= distance));
    (progress.lower_bound, progress.best.unwrap_or(UNSOLVABLE))
}

/// It has a first solution to shorten, if there is one.
#[cfg(feature = "sat")]
fn seeded_neighbourhoods<'a>(shared: &'a Shared<'a>, distance: u32) -> impl Engine {
    let mut first = sat::Parallel::new(shared, None);
    while distance != UNSOLVABLE
        && shared.progress().best.is_none()
        && first.spent().work < PATIENCE
    {
        first.step();
    }
    sat::Neighbourhoods::new(shared, None)
}

/// No engine may ever be wrong, and each must give what it is for on most of the boards.
fn check_engines(count: usize) {
    let mut tally = std::collections::BTreeMap::new();
    for (puzzle, metric, distance) in cases(count) {
        let board = &searchable_board(&puzzle, metric).unwrap();
        let limits = &Limits::none();
        let is_solvable = distance != UNSOLVABLE;
        let boards = subproblem::boards(board);
        macro_rules! engine {
            ($name:literal if $applies:expr, |$shared:ident| $engine:expr, $succeeds:pat $(if $guard:expr)?) => {
                let $shared = &Shared::new(&puzzle, board, limits);
                let found = run_alone($engine, $shared, distance);
                let (successes, tries) = tally.entry($name).or_insert((0, 0));
                *tries += u32::from($applies);
                *successes += u32::from($applies && matches!(found, $succeeds $(if $guard)?));
            };
        }
        engine!("deepening" if true, |it| Deepening::<WORDS>::new(Slices::new(it, None)), ends if ends == (distance, distance));
        engine!("novelty" if is_solvable, |it| Novelty::<WORDS>::new(Slices::new(it, None)), (_, best) if best != UNSOLVABLE);
        engine!("subproblems" if !is_solvable, |it| Subproblems::<WORDS>::new(Slices::new(it, None), &boards), (UNSOLVABLE, _));
        #[cfg(feature = "sat")]
        {
            engine!("optimal" if is_solvable, |it| sat::Optimal::new(it, None), ends if ends == (distance, distance));
            if metric == Metric::Steps {
                engine!("landmarks" if is_solvable, |it| sat::Optimal::with_landmarks(it, None), ends if ends == (distance, distance));
                engine!("neighbourhoods" if is_solvable, |it| seeded_neighbourhoods(it, distance), (_, best) if best == distance);
            }
            engine!("parallel" if is_solvable, |it| sat::Parallel::new(it, None), (_, best) if best != UNSOLVABLE);
            engine!("pdr" if !is_solvable, |it| sat::Pdr::new(it, None), (UNSOLVABLE, _));
        }
        let outcome = Solver::new().metric(metric).jobs(2).solve(&puzzle).outcome;
        assert_shortest(&puzzle, metric, outcome, Some(distance).filter(|_| is_solvable));
    }
    assert!(tally.values().all(|&(successes, tries)| 10 * successes > 9 * tries), "{tally:?}");
}

#[test]
fn each_engine_alone_agrees_with_breadth_first_search() {
    check_engines(60);
}

#[test]
#[ignore = "it takes minutes"]
fn each_engine_alone_agrees_with_breadth_first_search_on_thousands_of_boards() {
    check_engines(3000);
}
