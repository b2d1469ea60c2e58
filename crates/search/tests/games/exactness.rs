//! Every exact search, with every option, against plain recursion.

use search::Limits;
use search::game::{
    AlphaBeta, Cutoff, DecisionOf, Deepening, Game, MaxN, Paranoid, Solver, alpha_beta, max_n,
    solve,
};

use crate::graph::{ForThree, Graph, SHAPES, Shape, assert_close, graphs, then};
use crate::random_game::Uniform;

const TO_THE_END: usize = 1000;

/// The decision has the value of minimax, and so has its first move.
#[track_caller]
fn check(decision: &DecisionOf<Graph>, game: &Graph, start: usize, depth: usize, noisy: usize) {
    assert_close(decision.value, game.minimax(&vec![start], depth, noisy), game);
    let has_move = game.outcome(&vec![start]).is_none() && !game.is_chance(&vec![start]);
    if has_move && depth > 0 {
        let next = then(&vec![start], &decision.line[0]);
        assert_close(decision.value, game.minimax(&next, depth - 1, noisy), game);
    }
}

#[test]
fn alpha_beta_is_expectiminimax_under_every_rule() {
    for game in SHAPES.into_iter().flat_map(|shape| graphs(shape, 200)) {
        for cutoff in [Cutoff::OnTie, Cutoff::Strict, Cutoff::Never] {
            let depth = game.seed as usize % 7;
            let mut search = AlphaBeta::new().cutoff(cutoff).depth(depth, |at| game.estimate(at));
            check(&search.solve(&game, vec![0]).unwrap().solution().unwrap(), &game, 0, depth, 0);
        }
    }
}

#[test]
fn bounds_prune_chance_nodes() {
    let work = |bounded: u64| -> u64 {
        let games = graphs(Shape { chance: true, cycles: false }, 100);
        let expanded = |mut game: Graph| {
            game.seed = 1 - bounded;
            alpha_beta(&game, vec![0]).unwrap().stats.expanded
        };
        games.map(expanded).sum()
    };
    assert!(work(1) < work(0), "{} against {}", work(1), work(0));
}

#[test]
fn deepening_is_minimax_with_any_options() {
    for mut game in SHAPES.into_iter().flat_map(|shape| graphs(shape, 512)) {
        let option = |bit: u64| (game.seed >> bit) as usize & 1;
        let (depth, noisy) = (1 + game.seed as usize % 7, 2 * option(3));
        let (stride, bytes, keep) = (1 + option(4), [1 << 20, 4096][option(5)], option(6) == 1);
        let margin = [f64::INFINITY, 0.5, 0.0, 3.0][2 * option(7) + option(8)];
        game.repetition = [None, Some(0.0), Some(1.0)][game.seed as usize % 3];
        let search = Deepening::new(|at| game.estimate(at)).depth(depth).stride(stride);
        let mut search = search.table_size(bytes).keep_table(keep).aspiration(margin);
        if noisy > 0 {
            search = search.quiescence(noisy, Graph::is_noisy);
        }
        for start in (0..game.size()).step_by(6) {
            let decision = search.solve(&game, vec![start]).unwrap().solution().unwrap();
            check(&decision, &game, start, depth, noisy);
        }
    }
}

#[test]
fn threads_find_the_value_that_one_finds() {
    for (shape, seed) in SHAPES.into_iter().cycle().zip(0..48) {
        let mut game = Graph::new(shape, 300, seed);
        game.repetition = (seed % 3 == 0).then_some(0.0);
        let mut search =
            Deepening::new(|at| game.estimate(at)).depth(9).threads(2 + seed as usize % 3);
        check(&search.solve(&game, vec![0]).unwrap().solution().unwrap(), &game, 0, 9, 0);
    }
    // This is long enough for the threads to get in each other's way.
    let (game, evaluate) = (Uniform::HUGE, |&(_, hash): &(u32, u64)| (hash >> 54) as f64);
    for start in (0..4).map(|hash| (0, hash)) {
        let expected =
            AlphaBeta::new().depth(8, evaluate).solve(&game, start).unwrap().best().unwrap();
        let mut search =
            Deepening::new(evaluate).depth(8).threads(3).limits(Limits::none().nodes(20_000));
        search.start(start);
        let found =
            std::iter::repeat_with(|| search.resume(&game).unwrap().solution()).flatten().next();
        assert_eq!(found.unwrap().value, expected.value);
    }
}

#[test]
fn a_search_that_need_not_be_exact_is_right_once_it_sees_the_end() {
    for game in graphs(Shape::default(), 300) {
        let mut search = Deepening::new(|at| game.estimate(at)).exact(false).keep_table(true);
        for start in [game.size() / 2, 0] {
            let decision = search.solve(&game, vec![start]).unwrap().solution().unwrap();
            check(&decision, &game, start, TO_THE_END, 0);
        }
    }
}

#[test]
fn the_solver_ends_a_line_at_its_first_repetition() {
    for mut game in graphs(Shape { chance: false, cycles: true }, 600) {
        game.repetition = Some((game.seed % 3) as f64 - 1.0);
        let values = game.values_with_cycles();
        if game.size() <= 12 {
            assert_eq!(values[0], game.minimax(&vec![0], TO_THE_END, 0));
        }
        for bytes in [256, 1 << 20] {
            let mut solver = Solver::new().table_size(bytes).keep_table(game.seed % 5 < 3);
            for start in 0..game.size() {
                let proof = solver.solve(&game, vec![start]).unwrap().solution().unwrap();
                assert_eq!(proof.value(), Some(values[start]), "game {}", game.seed);
                assert!(proof.best_move.is_none_or(|mv| values[mv.0] == values[start]));
            }
        }
    }
}

#[test]
fn the_solver_does_not_try_every_way_through_the_cycles() {
    for seed in 0..40 {
        let mut game = Graph::new(Shape { chance: false, cycles: true }, 400, seed);
        game.repetition = Some(0.0);
        let mut solver = Solver::new().limits(Limits::none().nodes(400 * 400));
        let proof = solver.solve(&game, vec![0]).unwrap().solution().unwrap();
        assert_eq!(proof.value(), Some(game.values_with_cycles()[0]));
    }
}

#[test]
fn max_n_is_the_plain_recursion() {
    for shape in SHAPES {
        for game in graphs(shape, 200).map(ForThree) {
            let (depth, bytes) =
                (game.0.seed as usize % 7, [0, 512, 1 << 20][game.0.seed as usize % 3]);
            let mut search = MaxN::new().depth(depth, |at| game.0.estimates(at)).table_size(bytes);
            let mut found = vec![(search.solve(&game, vec![0]), depth)];
            found.extend((!shape.cycles).then(|| (max_n(&game, vec![0]), TO_THE_END)));
            for (report, depth) in found {
                let decision = report.unwrap().solution().unwrap();
                assert_eq!(
                    (decision.value, decision.best_move().copied()),
                    game.0.max_n(&vec![0], depth)
                );
            }
        }
    }
}

#[test]
fn paranoid_search_is_minimax_against_all_the_others() {
    for shape in [SHAPES[0], SHAPES[1]] {
        for game in graphs(shape, 200).map(ForThree) {
            let (fears, expected) =
                (Paranoid::new(&game, 0), game.0.minimax(&vec![0], TO_THE_END, 0));
            let decision = Deepening::new(|_| 0.0).solve(&fears, vec![0]).unwrap().best().unwrap();
            assert_close(decision.value, expected, &game.0);
            if !shape.chance {
                assert_eq!(solve(&fears, vec![0]).unwrap().best().unwrap().value(), Some(expected));
            }
        }
    }
}
