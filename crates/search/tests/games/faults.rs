//! Games that break their contract.

use std::cell::Cell;

use search::Error;
use search::game::{
    AlphaBeta, Deepening, Game, Keyed, MonteCarlo, Player, Score, alpha_beta, monte_carlo, solve,
};

use crate::random_game::Uniform;
use crate::sampling::Ring;

fn errors(game: &Uniform) -> [Option<Error>; 4] {
    [
        alpha_beta(game, (0, 0)).err(),
        Deepening::new(|_| 0.0).solve(game, (0, 0)).err(),
        solve(game, (0, 0)).err(),
        monte_carlo(game, (0, 0), 10, |score| score).err(),
    ]
}

#[test]
fn nan_is_an_error() {
    let game = Uniform { length: 3, width: 2, score: |_| Some(f64::NAN) };
    assert_eq!(errors(&game), [Some(Error::InvalidScore); 4]);
}

#[test]
fn a_dead_end_is_an_error() {
    let game = Uniform { length: 3, width: 2, score: |_| None };
    assert_eq!(errors(&game), [Some(Error::NoMoves); 4]);
}

#[test]
fn an_error_lasts_until_the_next_start() {
    let mut search = AlphaBeta::new().depth(2, |_| f64::NAN);
    assert_eq!(search.solve(&Uniform::HUGE, (0, 0)), Err(Error::InvalidScore));
    assert_eq!(search.resume(&Uniform::HUGE), Err(Error::InvalidScore));
    assert!(search.solve(&Uniform::HUGE, (59, 0)).is_ok());
}

#[test]
fn exploration_must_be_a_number() {
    for exploration in [-1.0, f64::NAN, f64::INFINITY] {
        let mut search = MonteCarlo::new(|score| score).exploration(exploration);
        assert_eq!(search.solve(&Uniform::HUGE, (0, 0)), Err(Error::InvalidExploration));
    }
}

/// One move, which ends the game with a score that `play` makes up. Or else one move of chance.
struct Toss<S> {
    tosses: Cell<u8>,
    probability: Option<f64>,
    score: fn(u8) -> S,
}

impl<S: Score> Game for Toss<S> {
    type State = u8;
    type Move = ();
    type Score = S;

    fn to_move(&self, _: &u8) -> Player {
        Player::Max
    }

    fn moves(&self, _: &u8, mut emit: impl FnMut(())) {
        emit(());
    }

    fn play(&self, _: &u8, (): &()) -> u8 {
        self.tosses.set(self.tosses.get() + u8::from(self.probability.is_none()));
        1 + self.tosses.get() % 2
    }

    fn outcome(&self, &state: &u8) -> Option<S> {
        (state > 0).then(|| (self.score)(state))
    }

    fn is_chance(&self, _: &u8) -> bool {
        self.probability.is_some()
    }

    fn probability(&self, _: &u8, (): &()) -> f64 {
        self.probability.unwrap()
    }
}

impl<S: Score> Keyed for Toss<S> {
    type Key = u8;

    fn key(&self, &state: &u8) -> u8 {
        state
    }
}

#[test]
fn dice_that_are_rolled_in_play_are_an_error() {
    let game = Toss { tosses: Cell::new(0), probability: None, score: f64::from };
    assert_eq!(monte_carlo(&game, 0, 10, |score| score).err(), Some(Error::PlayVaries));
    assert_eq!(Deepening::new(|_| 0.0).solve(&game, 0).err(), Some(Error::PlayVaries));
    assert_eq!(solve(&game, 0).err(), Some(Error::PlayVaries));
}

#[test]
fn chance_needs_floats_and_sound_probabilities() {
    let integers = Toss { tosses: Cell::new(0), probability: Some(1.0), score: i32::from };
    assert_eq!(alpha_beta(&integers, 0).err(), Some(Error::Chance));
    assert_eq!(solve(&integers, 0).err(), Some(Error::Chance));
    assert!(monte_carlo(&integers, 0, 10, f64::from).is_ok());
    for probability in [0.0, -1.0, f64::NAN, f64::INFINITY].map(Some) {
        let game = Toss { tosses: Cell::new(0), probability, score: f32::from };
        assert_eq!(alpha_beta(&game, 0).err(), Some(Error::InvalidProbability));
        assert_eq!(monte_carlo(&game, 0, 10, f64::from).err(), Some(Error::InvalidProbability));
    }
}

#[test]
fn a_cycle_with_no_rule_is_an_error() {
    assert_eq!(solve(&Ring, 1).err(), Some(Error::Repetition));
}
