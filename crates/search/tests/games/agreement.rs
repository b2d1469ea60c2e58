//! Answers.

use search::game::{
    AlphaBeta, Cutoff, DecisionOf, Deepening, Game, MonteCarlo, Observer, Proof, Score, Solver,
    alpha_beta, minimax, monte_carlo, solve,
};

use crate::random_game::{RandomGame, Uniform, games, reward};

/// No table, two that must forget nearly everything, and one with room.
const TABLE_SIZES: [usize; 4] = [0, 128, 4096, 1 << 20];

#[test]
fn minimax_and_alpha_beta_find_the_first_best_line() {
    for game in games() {
        for report in [minimax(&game, 0), alpha_beta(&game, 0)] {
            let decision = report.unwrap().solution().unwrap();
            assert_eq!((decision.value, decision.line), game.minimax(0, usize::MAX));
            assert_eq!(decision.horizon, None);
        }
    }
}

#[test]
fn alpha_beta_agrees_at_every_depth_under_every_rule() {
    for (game, depth) in games().flat_map(|game| (0..6).map(move |depth| (game.clone(), depth))) {
        for cutoff in [Cutoff::OnTie, Cutoff::Strict, Cutoff::Never] {
            let mut search = AlphaBeta::new().cutoff(cutoff).depth(depth, |&at| game.scores[at]);
            let decision = search.solve(&game, 0).unwrap().solution().unwrap();
            assert!(decision.horizon == Some(depth) || decision.value == game.value(0));
            assert_eq!((decision.value, decision.line), game.minimax(0, depth));
        }
    }
}

/// Checks each pass of iterative deepening, and each step of the solver.
struct Referee<'a> {
    game: &'a RandomGame,
    start: usize,
    calls: usize,
}

impl Observer<RandomGame> for Referee<'_> {
    fn deepened(&mut self, decision: &DecisionOf<RandomGame>) {
        self.calls += 1;
        assert!(decision.horizon.is_none_or(|depth| depth == self.calls));
        let mut at = self.start;
        assert_eq!(self.game.minimax(at, self.calls).0, decision.value);
        for (mv, played) in decision.line.iter().zip(1..) {
            at = self.game.play(&at, mv);
            assert_eq!(self.game.minimax(at, self.calls - played).0, decision.value);
        }
        let is_whole = self.game.outcome(&at).is_some() || decision.line.len() == self.calls;
        assert!(is_whole || (at != self.start && [i8::MIN, i8::MAX].contains(&decision.value)));
    }

    fn narrowed(&mut self, proof: &Proof<usize, i8>) {
        self.calls += 1;
        assert!((proof.lower..=proof.upper).contains(&self.game.value(self.start)));
        if let Some(mv) = proof.best_move {
            assert!((proof.lower..=proof.upper).contains(&self.game.value(mv)));
        }
    }
}

#[test]
fn every_pass_of_deepening_is_minimax_to_its_depth() {
    for (game, keep) in games().zip([true, false].into_iter().cycle()) {
        for bytes in TABLE_SIZES {
            let search = Deepening::new(|&at| game.scores[at]).table_size(bytes).keep_table(keep);
            let mut search = search.observer(Referee { game: &game, start: 0, calls: 0 });
            for start in (0..game.scores.len()).step_by(5) {
                *search.observer_mut() = Referee { game: &game, start, calls: 0 };
                let decision = search.solve(&game, start).unwrap().solution().unwrap();
                assert_eq!((decision.value, decision.horizon), (game.value(start), None));
                assert!(search.observer_mut().calls > 0);
            }
        }
    }
}

#[test]
fn deepening_ends_at_its_depth() {
    for (game, depth) in games().zip((0..5).cycle()) {
        let mut search = Deepening::new(|&at| game.scores[at]).depth(depth);
        let decision = search.solve(&game, 0).unwrap().solution().unwrap();
        assert_eq!(decision.value, game.minimax(0, depth).0);
    }
}

#[test]
fn the_solver_finds_the_value_and_a_move_that_keeps_it() {
    let games = games().zip(0..).flat_map(|(game, seed)| [game.clone().bounded(seed), game]);
    for (game, keep) in games.zip([true, true, false].into_iter().cycle()) {
        for bytes in TABLE_SIZES {
            let solver = Solver::new().table_size(bytes).keep_table(keep);
            let mut solver = solver.observer(Referee { game: &game, start: 0, calls: 0 });
            for start in (0..game.scores.len()).step_by(5).chain([0]) {
                solver.observer_mut().start = start;
                let proof = solver.solve(&game, start).unwrap().solution().unwrap();
                assert_eq!(proof.value(), Some(game.value(start)));
                assert_eq!(
                    proof.best_move.map(|mv| game.value(mv)).or(game.outcome(&start)),
                    proof.value()
                );
            }
        }
    }
}

#[test]
fn tables_agree_with_alpha_beta_while_they_grow() {
    let game = Uniform { length: 9, width: 4, ..Uniform::HUGE };
    let value = alpha_beta(&game, (0, 0)).unwrap().solution().unwrap().value;
    assert_eq!(solve(&game, (0, 0)).unwrap().solution().unwrap().value(), Some(value));
    assert_eq!(Deepening::new(|_| 0.0).solve(&game, (0, 0)).unwrap().best().unwrap().value, value);
}

#[test]
fn a_table_saves_work_and_a_kept_one_saves_more() {
    let game = RandomGame::new(5, 60);
    let work = |solver: &mut Solver<RandomGame>| solver.solve(&game, 0).unwrap().stats.expanded;
    let mut keeping = Solver::new().keep_table(true);
    let none = work(&mut Solver::new().table_size(0));
    let first = work(&mut keeping);
    let second = work(&mut keeping);
    assert!(none > first && first > second, "{none} {first} {second}");
}

#[test]
fn one_searcher_serves_many_games_as_a_new_one_would() {
    let mut plain = AlphaBeta::new();
    let mut solver = Solver::new();
    let mut deepening = Deepening::new(|_| 0);
    let mut sampler = MonteCarlo::new(reward).playouts(20);
    for game in games() {
        assert_eq!(plain.solve(&game, 0).unwrap().outcome, alpha_beta(&game, 0).unwrap().outcome);
        assert_eq!(solver.solve(&game, 0).unwrap().outcome, solve(&game, 0).unwrap().outcome);
        assert_eq!(deepening.solve(&game, 0).unwrap().solution().unwrap().value, game.value(0));
        let fresh = monte_carlo(&game, 0, 20, reward).unwrap();
        assert_eq!(sampler.solve(&game, 0).unwrap().outcome, fresh.outcome);
    }
}

#[test]
fn monte_carlo_converges_on_a_move_that_keeps_the_result() {
    for game in games().filter(|game| game.scores.len() <= 20) {
        let poll = monte_carlo(&game, 0, 20_000, reward).unwrap().solution().unwrap();
        let Some(&mv) = poll.best_move() else {
            assert!(game.outcome(&0).is_some());
            continue;
        };
        assert_eq!(game.value(mv).signum(), game.value(0).signum());
        assert_eq!(poll.tallies.iter().map(|tally| tally.playouts).sum::<u64>(), 20_000);
    }
}

#[test]
fn monte_carlo_depends_on_its_seed_alone() {
    let poll = |seed| {
        let mut search = MonteCarlo::new(|score| score / 64.0 - 1.0).playouts(300).seed(seed);
        search.solve(&Uniform::HUGE, (0, 0)).unwrap().solution().unwrap()
    };
    assert_eq!(poll(1), poll(1));
    assert_ne!(poll(1), poll(2));
}

#[test]
fn a_game_a_million_moves_long_overflows_no_stack() {
    let game = Uniform { length: 1_000_000, width: 1, score: |_| Some(1.0) };
    assert_eq!(alpha_beta(&game, (0, 0)).unwrap().solution().unwrap().line.len(), 1_000_000);
    assert_eq!(solve(&game, (0, 0)).unwrap().solution().unwrap().value(), Some(1.0));
    let poll = monte_carlo(&game, (0, 0), 2, |score| score).unwrap().solution().unwrap();
    assert_eq!(poll.tallies[0].mean, 1.0);
}

#[test]
fn halfway_stays_between_the_most_distant_scores() {
    assert_eq!([i8::MIN.halfway(i8::MAX), i8::MAX.halfway(i8::MIN), 3.halfway(4)], [-1, 0, 3]);
    assert_eq!([u64::MAX.halfway(0), 0.halfway(u64::MAX)], [1 << 63, (1 << 63) - 1]);
    assert_eq!(f64::MAX.halfway(f64::MAX), f64::MAX);
}
