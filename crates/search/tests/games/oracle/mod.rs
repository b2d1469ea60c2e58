//! Every search for two players against plain recursion, with all features and options drawn at once.
//!
//! Each seed gives a small game whose scores often tie, and one search that plays several turns of it.
//! `ORACLE_GAMES=1000000 cargo test --release -p search-kit --test games oracle` runs more seeds.

mod referee;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::Limits;
use search::game::{
    AlphaBeta, Cutoff, Deepening, Game, GameResult, MonteCarlo, Outcome, Solver, Strategy,
};

use self::referee::{Referee, TO_THE_END};
use crate::graph::{Graph, Move, Quiescence, Shape, assert_close};

const QUICK_SHARE: u64 = 20_000;
const TURNS: usize = 4;
/// No table, two that must forget nearly everything, and one with room.
const TABLE_SIZES: [usize; 4] = [0, 256, 4096, 1 << 20];

#[test]
fn every_search_agrees_with_plain_recursion_in_value_and_move() {
    for mut draw in draws() {
        match draw.seed % 16 {
            0 | 1 => alpha_beta(&mut draw),
            2 | 3 => monte_carlo(&mut draw),
            4..=6 => solver(&mut draw),
            7 => inexact_deepening(&mut draw),
            _ => deepening(&mut draw),
        }
    }
}

/// A wrong bound under a chance node reaches the root only in a deep game whose averages tie too.
#[test]
fn deepening_agrees_in_longer_games_of_coin_tosses() {
    const DEPTH: usize = 10;
    for mut draw in draws().step_by(4) {
        let mut game = Graph::new(Shape { chance: true, cycles: false }, 60, draw.seed);
        game.make_binary();
        game.flatten(&mut draw.rng);
        game.bounds = vec![(-1.0, 1.0); game.size()];
        let mut search = with_options(&mut draw, &game, Quiescence::default()).depth(DEPTH);
        let decision = search.solve(&game, vec![0]).unwrap().solution().unwrap();
        let referee = Referee::new(&game, 0, DEPTH, Quiescence::default());
        referee.check_line(decision.value, &decision.line);
    }
}

fn draws() -> impl Iterator<Item = Draw> {
    let games = std::env::var("ORACLE_GAMES").map_or(QUICK_SHARE, |games| games.parse().unwrap());
    (0..games).map(|seed| Draw { rng: ChaCha8Rng::seed_from_u64(!seed), seed })
}

struct Draw {
    rng: ChaCha8Rng,
    seed: u64,
}

impl Draw {
    fn flag(&mut self) -> bool {
        self.rng.random()
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        *options.choose(&mut self.rng).unwrap()
    }

    fn shape(&mut self) -> Shape {
        Shape { chance: self.flag(), cycles: self.flag() }
    }

    fn repetition(&mut self) -> f64 {
        self.one_of(&[0.0, 0.0, -1.0, 1.0])
    }

    fn game(&mut self, shape: Shape, repetition: Option<f64>) -> Graph {
        let mut game = Graph::new(shape, self.rng.random_range(2..=12), self.rng.random());
        game.seed = self.seed * 8 + game.seed % 8;
        game.repetition = repetition;
        if self.flag() {
            game.flatten(&mut self.rng);
        }
        if let Some(slack) = self.one_of(&[None, Some(0.0), Some(0.0), Some(1.0), Some(3.0)]) {
            game.bound(slack);
        }
        game
    }

    fn threads(&mut self) -> usize {
        self.one_of(&[1, 1, 1, 1, 1, 1, 2, 3])
    }

    /// Limits under which a search either runs through, or must be resumed again and again.
    fn pace(&mut self) -> Limits {
        match self.one_of(&[None, None, Some(1), Some(7)]) {
            Some(nodes) => Limits::none().nodes(nodes),
            None => Limits::none(),
        }
    }

    fn quiescence(&mut self) -> Quiescence {
        Quiescence { moves: self.one_of(&[0, 0, 1, 3]), evades: self.flag() }
    }

    /// The starts of several turns. Each usually follows the last, as in a real game.
    fn turns(&mut self, game: &Graph) -> Vec<usize> {
        let mut starts = vec![self.rng.random_range(0..game.size().div_ceil(2))];
        for turn in 1..TURNS {
            let next = game.moves_at(starts[turn - 1]).choose(&mut self.rng).map(|mv| mv.0);
            let anywhere = self.rng.random_range(0..game.size());
            starts.push(next.filter(|_| self.rng.random_ratio(3, 4)).unwrap_or(anywhere));
        }
        starts
    }
}

/// The answer, after resuming as often as it takes.
fn finish<T>(mut resume: impl FnMut() -> GameResult<T>) -> T {
    loop {
        if let Outcome::Solved(answer) = resume().unwrap().outcome {
            return answer;
        }
    }
}

fn choose(search: &mut impl Strategy<Graph>, game: &Graph, start: usize) -> Option<Move> {
    search.choose(game, &vec![start]).unwrap()
}

fn alpha_beta(draw: &mut Draw) {
    let shape = draw.shape();
    let game = &draw.game(shape, None);
    let depth = if !shape.cycles && draw.flag() { TO_THE_END } else { draw.rng.random_range(0..7) };
    let cutoff = draw.one_of(&[Cutoff::OnTie, Cutoff::OnTie, Cutoff::Strict, Cutoff::Never]);
    let mut search = AlphaBeta::new().cutoff(cutoff).depth(depth, |at| game.estimate(at));
    for start in draw.turns(game) {
        let referee = Referee::new(game, start, depth, Quiescence::default());
        *search.limits_mut() = draw.pace();
        search.start(vec![start]);
        let decision = finish(|| search.resume(game));
        referee.check_line(decision.value, &decision.line);
        referee.check_is_leftmost(decision.best_move());
        *search.limits_mut() = Limits::none();
        referee.check_play(choose(&mut search, game, start));
    }
}

fn deepening(draw: &mut Draw) {
    let shape = draw.shape();
    let repetition = draw.flag().then(|| draw.repetition());
    let game = &draw.game(shape, repetition);
    let depth = draw.rng.random_range(1..8);
    let quiescence = if depth < 6 { draw.quiescence() } else { Quiescence::default() };
    let mut search = with_options(draw, game, quiescence).depth(depth);
    for start in draw.turns(game) {
        let referee = Referee::new(game, start, depth, quiescence);
        if draw.flag() {
            *search.limits_mut() = Limits::none();
            referee.check_play(choose(&mut search, game, start));
        } else {
            *search.limits_mut() = draw.pace();
            search.start(vec![start]);
            let decision = finish(|| search.resume(game));
            referee.check_line(decision.value, &decision.line);
        }
    }
}

/// With no depth it ends only on a value that rests on no estimate, and that must be the true one.
fn inexact_deepening(draw: &mut Draw) {
    let mut shape = draw.shape();
    // An average over repetitions depends on the way to it, which only an exact search keeps apart.
    shape.chance &= !shape.cycles;
    let repetition = (shape.cycles || draw.flag()).then(|| draw.repetition());
    let game = &draw.game(shape, repetition);
    let quiescence = draw.quiescence();
    let mut search = with_options(draw, game, quiescence).exact(false);
    if draw.flag() {
        search = search.futility(draw.one_of(&[0.0, 0.5, 2.0]));
    }
    for start in draw.turns(game) {
        let referee = Referee::new(game, start, TO_THE_END, Quiescence::default());
        if draw.flag() {
            *search.limits_mut() = Limits::none();
            referee.check_play(choose(&mut search, game, start));
        } else {
            *search.limits_mut() = draw.pace();
            search.start(vec![start]);
            let decision = finish(|| search.resume(game));
            referee.check_move(decision.value, decision.best_move());
        }
    }
}

fn with_options<'a>(
    draw: &mut Draw,
    game: &'a Graph,
    quiescence: Quiescence,
) -> Deepening<Graph, impl FnMut(&Vec<usize>) -> f64 + use<'a>> {
    let mut search = Deepening::new(|at: &Vec<usize>| game.estimate(at))
        .stride(draw.one_of(&[1, 1, 2, 3]))
        .table_size(draw.one_of(&TABLE_SIZES) * 32)
        .keep_table(draw.flag())
        .threads(draw.threads());
    if let Some(margin) = draw.one_of(&[None, None, Some(0.0), Some(0.5), Some(1.0), Some(3.0)]) {
        search = search.aspiration(margin);
    }
    if quiescence.moves > 0 {
        search = search.quiescence(quiescence.moves, Graph::is_noisy);
    }
    if quiescence.evades { search.evasions(Graph::is_in_check) } else { search }
}

fn solver(draw: &mut Draw) {
    let shape = Shape { chance: false, cycles: draw.rng.random_ratio(3, 4) };
    let repetition = (shape.cycles || draw.flag()).then(|| draw.repetition());
    let mut game = draw.game(shape, repetition);
    if draw.rng.random_ratio(1, 4) {
        // The solver's bounds need hold only under best play.
        let values = (0..game.size()).map(|at| game.minimax(&vec![at], TO_THE_END));
        let mut slack = || draw.one_of(&[0.0, 0.0, 1.0]);
        game.bounds = values.map(|value| (value - slack(), value + slack())).collect();
    }
    let game = &game;
    let mut search = Solver::new().table_size(draw.one_of(&TABLE_SIZES)).keep_table(draw.flag());
    for start in draw.turns(game) {
        let referee = Referee::new(game, start, TO_THE_END, Quiescence::default()).unestimated();
        *search.limits_mut() = draw.pace();
        search.start(vec![start]);
        let proof = finish(|| search.resume(game));
        referee.check_move(proof.value().unwrap(), proof.best_move.as_ref());
        *search.limits_mut() = Limits::none();
        referee.check_play(choose(&mut search, game, start));
    }
}

fn monte_carlo(draw: &mut Draw) {
    let shape = draw.shape();
    let mut game = draw.game(shape, None);
    game.flatten(&mut draw.rng);
    let game = &game;
    let proves = draw.flag();
    let mut search = MonteCarlo::new(|score| score)
        .playouts(draw.one_of(&[20, 100]))
        .seed(draw.rng.random())
        .rollout_length(4, Graph::estimate)
        .prove(proves)
        .keep_tree(draw.flag())
        .threads(draw.threads());
    for start in draw.turns(game).into_iter().filter(|&at| !game.is_chance(&vec![at])) {
        *search.limits_mut() = draw.pace();
        search.start(vec![start]);
        let poll = finish(|| search.resume(game));
        let lengths = game.win_lengths(game.to_move(&vec![start]), sign(game, start));
        for tally in poll.tallies.iter().filter(|tally| tally.is_proven && !shape.cycles) {
            assert_close(tally.mean, game.minimax(&vec![tally.mv.0], TO_THE_END), game);
        }
        let Some(first) = poll.tallies.first() else { continue };
        let is_proven_win = first.is_proven && first.mean == sign(game, start);
        if is_proven_win || lengths[start] == Some(1) {
            let length = lengths[first.mv.0].map(|after| after + 1);
            assert!(length.is_some() && length == lengths[start], "game {}", game.seed);
        }
    }
}

fn sign(game: &Graph, at: usize) -> f64 {
    if game.to_move(&vec![at]).prefers(1, 0) { 1.0 } else { -1.0 }
}
