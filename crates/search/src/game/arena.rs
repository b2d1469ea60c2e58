//! A match between two strategies, as chess programs are tested.
//!
//! Games come in pairs, with the same random opening and the same dice, and the sides swapped. Luck
//! in the opening then cancels out, so the pair and not the game is the unit of the statistics.

use std::cmp::Ordering;
use std::fmt;

use super::checked::{draw, list_moves, valid};
use super::{Game, Player, Strategy};
use crate::Error;
use crate::random::Random;

/// An opening that ends the game is drawn again up to this many times, and then left out.
const OPENING_ATTEMPTS: usize = 100;

/// The terms of a match between two [strategies](Strategy).
///
/// ```
#[doc = include_str!("coins.doctest")]
/// use search::game::{Arena, Solver};
///
/// let mut takes_one = |_: &(u8, Player)| 1;
/// let arena = Arena::new(0).pairs(20);
/// let result = arena.play(&Coins, (30, Player::Max), &mut Solver::new(), &mut takes_one)?;
/// assert_eq!((result.wins, result.draws, result.losses), (40, 0, 0));
/// assert!(result.interval().0 > 0.5);
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Arena<S> {
    draw: S,
    pairs: u32,
    opening_moves: usize,
    max_moves: usize,
    seed: u64,
}

impl<S: super::Score> Arena<S> {
    /// A match in which Max wins a game that scores above `draw`, and Min one that scores below.
    pub fn new(draw: S) -> Self {
        Self { draw, pairs: 50, opening_moves: 4, max_moves: 10_000, seed: 0 }
    }

    /// Plays this many pairs of games, in place of 50.
    pub fn pairs(self, pairs: u32) -> Self {
        Self { pairs, ..self }
    }

    /// Begins each pair with this many random moves, in place of 4.
    pub fn opening_moves(self, opening_moves: usize) -> Self {
        Self { opening_moves, ..self }
    }

    /// Calls a game a draw after this many moves, in place of 10,000.
    pub fn max_moves(self, max_moves: usize) -> Self {
        Self { max_moves, ..self }
    }

    /// Sets the seed of the openings and the dice, in place of 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays the match. The result is from the side of `first`.
    ///
    /// # Errors
    /// If a strategy fails, or chooses no legal move, or the game breaks its contract.
    pub fn play<G: Game<Score = S, Move: PartialEq>>(
        &self,
        game: &G,
        start: G::State,
        first: &mut impl Strategy<G>,
        second: &mut impl Strategy<G>,
    ) -> Result<MatchResult, Error> {
        let mut result = MatchResult::default();
        let mut random = Random(self.seed);
        for _ in 0..self.pairs {
            let opening = self.opening(game, &start, &mut random)?;
            let dice = random.next();
            let as_max = self.play_game(game, opening.clone(), [first, second], Random(dice))?;
            let as_min = self.play_game(game, opening, [second, first], Random(dice))?.reverse();
            for end in [as_max, as_min] {
                *match end {
                    Ordering::Greater => &mut result.wins,
                    Ordering::Equal => &mut result.draws,
                    Ordering::Less => &mut result.losses,
                } += 1;
            }
            result.pairs[(2 + as_max as i8 + as_min as i8) as usize] += 1;
        }
        Ok(result)
    }

    fn opening<G: Game>(
        &self,
        game: &G,
        start: &G::State,
        random: &mut Random,
    ) -> Result<G::State, Error> {
        for _ in 0..OPENING_ATTEMPTS {
            let mut state = start.clone();
            for _ in 0..self.opening_moves {
                if game.outcome(&state).is_some() {
                    break;
                }
                state = game.play(&state, &random_move(game, &state, random)?);
            }
            if game.outcome(&state).is_none() {
                return Ok(state);
            }
        }
        Ok(start.clone())
    }

    /// How the game's score compares with a draw.
    fn play_game<G: Game<Score = S, Move: PartialEq>>(
        &self,
        game: &G,
        mut state: G::State,
        [max, min]: [&mut dyn Strategy<G>; 2],
        mut dice: Random,
    ) -> Result<Ordering, Error> {
        for _ in 0..self.max_moves {
            if game.outcome(&state).is_some() {
                break;
            }
            let mv = if game.is_chance(&state) {
                random_move(game, &state, &mut dice)?
            } else {
                let legal = list_moves(game, &state)?;
                let chosen = match game.to_move(&state) {
                    Player::Max => max.choose(game, &state)?,
                    Player::Min => min.choose(game, &state)?,
                };
                chosen.filter(|mv| legal.contains(mv)).ok_or(Error::IllegalMove)?
            };
            state = game.play(&state, &mv);
        }
        let score = valid(game.outcome(&state).unwrap_or(self.draw))?;
        score.partial_cmp(&self.draw).ok_or(Error::InvalidScore)
    }
}

fn random_move<G: Game>(game: &G, state: &G::State, random: &mut Random) -> Result<G::Move, Error> {
    let mut moves = list_moves(game, state)?;
    let is_chance = game.is_chance(state);
    let index =
        draw(&moves, |mv| if is_chance { game.probability(state, mv) } else { 1.0 }, random)?;
    Ok(moves.swap_remove(index))
}

/// How the first strategy of a match fared. It prints as one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchResult {
    /// The games that it won.
    pub wins: u64,
    /// The games that were drawn.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
    /// How many pairs brought it 0, ½, 1, 1½ and 2 points.
    pairs: [u32; 5],
}

impl MatchResult {
    /// Its share of the points, from 0 to 1, where a draw is half a point. With no games it is ½.
    pub fn score(&self) -> f64 {
        match self.wins + self.draws + self.losses {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// A 95% confidence interval for the score. If it lies above ½, the first strategy is stronger.
    ///
    /// Two lost and two won pairs are added first, after Agresti and Coull (1998), so that a short
    /// or one-sided match does not seem certain.
    pub fn interval(&self) -> (f64, f64) {
        let mut counts = self.pairs.map(f64::from);
        (counts[0], counts[4]) = (counts[0] + 2.0, counts[4] + 2.0);
        let pairs: f64 = counts.iter().sum();
        let moment = |power| {
            let terms = counts.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0_f64]);
            terms.map(|(count, score)| count * score.powi(power)).sum::<f64>() / pairs
        };
        let mean = moment(1);
        let margin = 1.96 * ((moment(2) - moment(1).powi(2)) / pairs).sqrt();
        ((mean - margin).clamp(0.0, self.score()), (mean + margin).clamp(self.score(), 1.0))
    }
}

impl fmt::Display for MatchResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses, .. } = self;
        let score = self.score();
        let (low, high) = self.interval();
        write!(
            f,
            "won {wins}, drew {draws}, lost {losses}: score {score:.3} ({low:.3} to {high:.3})"
        )
    }
}
