//! Games that break their contract.

use search::Error;
use search::game::{AlphaBeta, Deepening, MonteCarlo, alpha_beta, monte_carlo, solve};

use crate::random_game::Uniform;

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
