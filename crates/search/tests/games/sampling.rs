//! Monte Carlo search's options, and the arena.

use std::time::Duration;

use search::game::{
    Arena, Deepening, Game, Keyed, MaxN, MonteCarlo, Player, Solver, Strategy, monte_carlo,
};
use search::{Error, Limits};

use crate::graph::{ForThree, Graph, Path, Shape, assert_close, graphs, then};
use crate::random_game::Uniform;

const DICE: Shape = Shape { chance: true, cycles: false };

/// At the start Max may win at once, by its last move. Every other move leads into an endless ring.
pub(crate) struct Ring;

impl Game for Ring {
    type State = u8;
    type Move = u8;
    type Score = i8;

    fn to_move(&self, at: &u8) -> Player {
        if at % 2 == 0 { Player::Max } else { Player::Min }
    }

    fn moves(&self, &at: &u8, emit: impl FnMut(u8)) {
        (1..=if at == 0 { 4 } else { 3 }).for_each(emit);
    }

    fn play(&self, _: &u8, &to: &u8) -> u8 {
        to
    }

    fn outcome(&self, &at: &u8) -> Option<i8> {
        (at == 4).then_some(1)
    }
}

impl Keyed for Ring {
    type Key = u8;

    fn key(&self, &at: &u8) -> u8 {
        at
    }
}

#[test]
fn a_win_in_one_is_taken_in_a_game_with_cycles() {
    let search = || MonteCarlo::new(f64::from);
    assert_eq!(monte_carlo(&Ring, 0, 10, f64::from).unwrap().best().unwrap().best_move(), Some(&4));
    for mut search in [
        search().limits(Limits::none().nodes(100)),
        search().playouts(500).rollout_length(20, |_, _| 0),
        search().prove(true),
        search().prove(true).threads(2).rollout_length(20, |_, _| 0),
    ] {
        assert_eq!(search.choose(&Ring, &0), Ok(Some(4)));
    }
}

#[test]
fn it_converges_to_the_move_of_expectimax() {
    let mut choices = 0;
    for game in graphs(DICE, 200).filter(|it| it.size() <= 10 && !it.is_chance(&vec![0])) {
        let start = vec![0];
        let threads = 1 + game.seed as usize % 2;
        let most = (0..game.size()).map(|at| game.estimate(&vec![at]).abs()).fold(1.0, f64::max);
        let mut search = MonteCarlo::new(|score| score / most).playouts(20_000).threads(threads);
        let mv = search.choose(&game, &start).unwrap().unwrap();
        let loss = game.minimax(&start, 99) - game.minimax(&then(&start, &mv), 99);
        assert!(loss.abs() / most < 0.03, "game {} loses {loss}", game.seed);
        choices += 1;
    }
    assert!(choices > 40);
}

#[test]
fn a_proof_has_the_exact_value() {
    let games = [Shape::default(), DICE].into_iter().flat_map(|shape| graphs(shape, 300));
    for game in games.filter(|it| it.size() <= 12) {
        let most = (0..game.size()).map(|at| game.estimate(&vec![at]).abs()).fold(1.0, f64::max);
        let search =
            MonteCarlo::new(|score| score / most).exploration(20.0).prove(true).playouts(500_000);
        let mut search = search.threads(1 + game.seed as usize % 2);
        let poll = search.solve(&game, vec![0]).unwrap().solution().unwrap();
        for tally in poll.tallies.iter().filter(|tally| tally.is_proven) {
            assert_close(tally.mean * most, game.minimax(&vec![tally.mv.0], 99), &game);
        }
        if !game.is_chance(&vec![0]) {
            assert!(poll.tallies[0].is_proven, "game {}", game.seed);
            assert_close(poll.tallies[0].mean * most, game.minimax(&vec![0], 99), &game);
        }
    }
}

#[test]
fn a_rollout_follows_its_policy_and_ends_at_its_length() {
    let ones = (0..4).fold((0, 0), |state, _| Uniform::HUGE.play(&state, &1));
    let search = MonteCarlo::new(|score| score).playouts(1);
    let search = search.rollout_policy(|_, _, &mv| f64::from(mv == 1));
    let mut search = search
        .rollout_length(3, |_, &(turns, hash): &(u32, u64)| f64::from(turns) + (hash >> 40) as f64);
    let poll = search.solve(&Uniform::HUGE, (0, 0)).unwrap().solution().unwrap();
    assert_eq!(poll.tallies[0].mean, 4.0 + (ones.1 >> 40) as f64);
    let mut search = search.rollout_policy(|_, _, _| 0.0);
    assert_eq!(search.solve(&Uniform::HUGE, (0, 0)), Err(Error::InvalidProbability));
}

#[test]
fn a_kept_tree_holds_the_old_playouts_of_the_new_start() {
    let game = Uniform { width: 3, ..Uniform::HUGE };
    for threads in [1, 2] {
        let mut search = MonteCarlo::new(|score| score / 64.0 - 1.0)
            .playouts(600)
            .keep_tree(true)
            .threads(threads);
        let first = search.solve(&game, (0, 0)).unwrap().solution().unwrap().tallies.remove(0);
        let mut total = |start| -> u64 {
            let poll = search.solve(&game, start).unwrap().solution().unwrap();
            poll.tallies.iter().map(|tally| tally.playouts).sum()
        };
        // In each tree, the first playout through a node goes to none of its children.
        let next = game.play(&(0, 0), &first.mv);
        assert_eq!(total(next), 600 + first.playouts - threads as u64);
        assert!(total(game.play(&game.play(&next, &1), &2)) > 600);
        assert_eq!(total((7, 7)), 600);
    }
}

#[test]
fn threads_give_the_same_poll_however_they_are_stopped() {
    let search = || MonteCarlo::new(|score| score / 64.0 - 1.0).playouts(1000).threads(3);
    let whole = search().solve(&Uniform::HUGE, (0, 0)).unwrap().solution().unwrap();
    assert_eq!(whole.tallies.iter().map(|tally| tally.playouts).sum::<u64>(), 1000);
    let mut search = search().limits(Limits::none().nodes(3000));
    search.start((0, 0));
    let mut polls =
        std::iter::repeat_with(|| search.resume(&Uniform::HUGE).unwrap().solution()).flatten();
    assert_eq!(polls.next(), Some(whole));
}

#[test]
fn no_time_at_all_still_gives_a_legal_move() {
    let clock = || Limits::none().time(Duration::ZERO);
    assert_eq!(Deepening::new(|_| 0).limits(clock()).choose(&Ring, &0), Ok(Some(1)));
    assert_eq!(MonteCarlo::new(f64::from).limits(clock()).choose(&Ring, &0), Ok(Some(1)));
    let game = ForThree(Graph::new(Shape::default(), 9, 0));
    let report = MaxN::new().depth(5, |_| [0.0; 3]).limits(clock()).solve(&game, vec![0]);
    game.0.play(&vec![0], report.unwrap().best().unwrap().best_move().unwrap());
}

fn first_move(game: &Graph) -> impl FnMut(&Path) -> (usize, u8) {
    |path| {
        let mut first = None;
        game.moves(path, |mv| first = first.or(Some(mv)));
        first.unwrap()
    }
}

#[test]
fn equal_strategies_score_a_half_whatever_the_openings_and_dice() {
    for game in graphs(Shape { chance: true, cycles: true }, 50) {
        let arena = Arena::new(0.0).pairs(10).max_moves(50).seed(game.seed);
        let result =
            arena.play(&game, vec![0], &mut first_move(&game), &mut first_move(&game)).unwrap();
        assert_eq!((result.wins + result.draws + result.losses, result.score()), (20, 0.5));
        // Ten level pairs, and the two lost and two won that are added.
        assert_close(result.interval().1 - 0.5, 1.96 / 14.0, &game);
    }
}

#[test]
fn perfect_play_loses_no_pair_and_an_illegal_move_is_an_error() {
    let arena = Arena::new(0.0).pairs(5).opening_moves(1);
    let mut total = 0.0;
    for game in graphs(Shape::default(), 100) {
        let result =
            arena.play(&game, vec![0], &mut Solver::new(), &mut first_move(&game)).unwrap();
        assert!(result.score() >= 0.5);
        total += result.score();
        let cheated = arena.play(&game, vec![0], &mut |_: &Path| (99, 0), &mut Solver::new());
        assert_eq!(cheated, Err(Error::IllegalMove));
    }
    assert!(total > 55.0);
}
