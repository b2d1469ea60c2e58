//! Exact searches on games that are too large for `oracle.rs`, or have three players.

use search::Limits;
use search::game::{AlphaBeta, Deepening, MaxN, Paranoid, Solver, alpha_beta, max_n, solve};

use crate::graph::{ForThree, Graph, SHAPES, Shape, assert_close, graphs};
use crate::random_game::Uniform;

const TO_THE_END: usize = 1000;

#[test]
fn bounds_prune_chance_nodes() {
    let work = |is_bounded: bool| -> u64 {
        let games = graphs(Shape { chance: true, cycles: false }, 100);
        let expanded = |mut game: Graph| {
            if is_bounded {
                game.bound(0.0);
            }
            alpha_beta(&game, vec![0]).unwrap().stats.expanded
        };
        games.map(expanded).sum()
    };
    assert!(work(true) < work(false), "{} against {}", work(true), work(false));
}

#[test]
fn threads_find_the_value_that_one_finds() {
    for (shape, seed) in SHAPES.into_iter().cycle().zip(0..48) {
        let mut game = Graph::new(shape, 300, seed);
        game.repetition = (seed % 3 == 0).then_some(0.0);
        if seed % 5 < 3 {
            game.bound(0.0);
        }
        let mut search =
            Deepening::new(|at| game.estimate(at)).depth(9).threads(2 + seed as usize % 3);
        let decision = search.solve(&game, vec![0]).unwrap().solution().unwrap();
        assert_close(decision.value, game.minimax(&vec![0], 9), &game);
        if let Some(mv) = decision.best_move() {
            assert_close(decision.value, game.minimax(&vec![0, mv.0], 8), &game);
        }
    }
    // This is long enough for the threads to get in each other's way.
    let game = Uniform::HUGE;
    let evaluate = |&(_, hash): &(u32, u64)| (hash >> 54) as f64;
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
fn the_solver_ends_a_line_at_its_first_repetition() {
    for mut game in graphs(Shape { chance: false, cycles: true }, 600) {
        game.repetition = Some((game.seed % 3) as f64 - 1.0);
        let values = game.values_with_cycles();
        if game.size() <= 12 {
            assert_eq!(values[0], game.minimax(&vec![0], TO_THE_END));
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
            let depth = game.0.seed as usize % 7;
            let bytes = [0, 512, 1 << 20][game.0.seed as usize % 3];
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
            let fears = Paranoid::new(&game, 0);
            let expected = game.0.minimax(&vec![0], TO_THE_END);
            let decision = Deepening::new(|_| 0.0).solve(&fears, vec![0]).unwrap().best().unwrap();
            assert_close(decision.value, expected, &game.0);
            if !shape.chance {
                assert_eq!(solve(&fears, vec![0]).unwrap().best().unwrap().value(), Some(expected));
            }
        }
    }
}
