//! Stopping and resuming on random games. `contract.rs` has what holds for every algorithm.

use search::game::{AlphaBeta, Deepening, MonteCarlo, Outcome, Report, Solver};
use search::{Limits, Search, StopReason};

use crate::random_game::{RandomGame, Uniform, games};

fn reason<T>(report: &Report<T>) -> Option<StopReason> {
    match &report.outcome {
        Outcome::Solved(_) => None,
        Outcome::Stopped(stopped) => Some(stopped.reason),
    }
}

/// `gist` is the part of an answer that cannot depend on how much a table had room for.
fn stops_and_resumes<S, T>(new: impl Fn() -> S, gist: fn(T) -> String)
where
    S: Search<RandomGame, State = usize, Starts = usize, Report = Report<T>>,
    T: std::fmt::Debug + PartialEq,
{
    for game in games() {
        let whole = new().solve(&game, 0).unwrap();
        let mut search = new();
        search.start(0);
        let mut steps = std::iter::repeat_with(|| search.step(&game).unwrap());
        assert_eq!(steps.find(|report| reason(report).is_none()).unwrap(), whole);
        assert_eq!(search.resume(&game).unwrap(), whole);

        let mut search = new();
        search.start(0);
        let answer = (0..).step_by(8).find_map(|bytes| {
            *search.limits_mut() = Limits::none().memory(bytes);
            search.resume(&game).unwrap().solution()
        });
        assert_eq!(answer.map(gist), whole.solution().map(gist));
    }
}

#[test]
fn each_search_steps_as_it_runs_and_resumes_wherever_memory_ran_out() {
    stops_and_resumes(AlphaBeta::new, |decision| decision.value.to_string());
    stops_and_resumes(|| Deepening::new(|_| 0), |decision| decision.value.to_string());
    stops_and_resumes(Solver::new, |proof| format!("{:?}", proof.value()));
    stops_and_resumes(|| MonteCarlo::new(f64::from).playouts(30), |poll| format!("{poll:?}"));
}

#[test]
fn a_table_gives_way_to_the_memory_limit() {
    let limits = || Limits::none().memory(100_000).nodes(50_000);
    let solver = Solver::new().limits(limits()).solve(&Uniform::HUGE, (0, 0)).unwrap();
    let deepening = Deepening::new(|_| 0.0).limits(limits()).solve(&Uniform::HUGE, (0, 0)).unwrap();
    for (reason, stats) in [(reason(&solver), solver.stats), (reason(&deepening), deepening.stats)]
    {
        assert_eq!(reason, Some(StopReason::Nodes));
        assert!((20_000..=100_000).contains(&stats.memory));
    }
}

#[test]
fn a_table_that_is_over_a_lowered_memory_limit_is_freed() {
    let limits = |bytes| Limits::none().memory(bytes).nodes(50_000);
    let mut solver = Solver::new();
    let mut deepening = Deepening::new(|_| 0.0);
    for bytes in [100_000, 15_000] {
        *solver.limits_mut() = limits(bytes);
        *deepening.limits_mut() = limits(bytes);
        let solver = solver.solve(&Uniform::HUGE, (0, 0)).unwrap().stats;
        let deepening = deepening.solve(&Uniform::HUGE, (0, 0)).unwrap().stats;
        assert!([solver, deepening].iter().all(|it| (bytes / 5..=bytes).contains(&it.memory)));
    }
}

#[test]
fn what_a_stopped_search_offers_is_true() {
    let mut offers = 0;
    for (game, nodes) in games().zip((1..25).cycle()) {
        let limits = || Limits::none().nodes(nodes);
        let report = AlphaBeta::new().limits(limits()).solve(&game, 0).unwrap();
        if let Outcome::Stopped(search::game::Stopped { best: Some(best), .. }) = report.outcome {
            assert_eq!(game.value(best.line[0]), best.value);
            offers += 1;
        }
        let mut deepening = Deepening::new(|&at| game.scores[at]).limits(limits());
        let best = deepening.solve(&game, 0).unwrap().best().unwrap();
        assert_eq!(game.minimax(0, best.horizon.unwrap_or(usize::MAX)).0, best.value);
        let proof = Solver::new().limits(limits()).solve(&game, 0).unwrap().best().unwrap();
        assert!((proof.lower..=proof.upper).contains(&game.value(0)));
    }
    assert!(offers > 10);
}
