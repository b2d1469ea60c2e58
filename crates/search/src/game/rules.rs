//! The traits that describe a game.

use std::fmt;
use std::hash::Hash;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Player {
    /// Wants the highest score.
    Max,
    /// Wants the lowest score.
    Min,
}

impl Player {
    /// The other side.
    #[must_use]
    #[inline]
    pub fn opponent(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }

    /// Whether this side likes `score` strictly better than `other`.
    #[inline]
    pub fn prefers<S: PartialOrd>(self, score: S, other: S) -> bool {
        match self {
            Self::Max => score > other,
            Self::Min => score < other,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
        })
    }
}

/// What a position is worth to [`Player::Max`].
///
/// Scores need only be compared, so an enum will do. Every integer and
/// float type is a score. A value with no order, such as NaN, ends a search with an error.
pub trait Score: Copy + PartialOrd {
    /// No score is lower. For floats it is negative infinity.
    const MIN: Self;
    /// No score is higher. For floats it is infinity.
    const MAX: Self;

    /// A score about halfway from this one to `other`.
    ///
    /// It lets [`Solver`](super::Solver) skip over scores, and only its speed depends on the
    /// answer. Without it the solver tries the scores of a game one at a time.
    #[must_use]
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn halfway(self, other: Self) -> Self {
        self
    }

    /// The scores that are `margin` below and above this one, for
    /// [`aspiration`](super::Deepening::aspiration) and [`futility`](super::Deepening::futility).
    /// Without it, those options do nothing.
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn around(self, margin: Self) -> (Self, Self) {
        (Self::MIN, Self::MAX)
    }

    /// Who has won a game that ends with this score, so that a search that
    /// [plays](super::Strategy::choose) can take a win quickly without hurrying to a loss.
    ///
    /// For numbers it is Max above 0, and Min below. For any type, Max wins with [`MAX`](Self::MAX)
    /// and Min with [`MIN`](Self::MIN).
    fn winner(self) -> Option<Player> {
        let float = self.as_float().unwrap_or(0.0);
        if float > 0.0 || self == Self::MAX {
            Some(Player::Max)
        } else {
            (float < 0.0 || self == Self::MIN).then_some(Player::Min)
        }
    }

    /// The score as a float, for the average at a [chance node](Game::is_chance). It is `None` for
    /// a type that cannot hold an average, such as an integer.
    fn as_float(self) -> Option<f64> {
        None
    }

    /// The score nearest to a float. Write it together with [`as_float`](Self::as_float).
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn from_float(float: f64) -> Option<Self> {
        None
    }
}

macro_rules! integer_scores {
    ($($type:ty)*) => {$(
        impl Score for $type {
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;

            fn halfway(self, other: Self) -> Self {
                let half = (self.abs_diff(other) / 2) as Self;
                if self < other { self + half } else { self - half }
            }

            fn around(self, margin: Self) -> (Self, Self) {
                (self.saturating_sub(margin), self.saturating_add(margin))
            }

            fn winner(self) -> Option<Player> {
                if self > 0 {
                    Some(Player::Max)
                } else {
                    (self != 0 || self == Self::MIN).then_some(Player::Min)
                }
            }
        }
    )*};
}
integer_scores!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! float_scores {
    ($($type:ty)*) => {$(
        impl Score for $type {
            const MIN: Self = Self::NEG_INFINITY;
            const MAX: Self = Self::INFINITY;

            fn halfway(self, other: Self) -> Self {
                self.midpoint(other)
            }

            fn around(self, margin: Self) -> (Self, Self) {
                (self - margin, self + margin)
            }

            #[inline]
            fn as_float(self) -> Option<f64> {
                Some(self.into())
            }

            #[inline]
            fn from_float(float: f64) -> Option<Self> {
                Some(float as Self)
            }
        }
    )*};
}
float_scores!(f32 f64);

/// The rules of a zero-sum game for two, with nothing hidden.
///
/// The first four methods are all that most games need. The [module's front page](super) has an
/// example.
pub trait Game {
    /// A position, including whose turn it is.
    type State: Clone;
    /// A choice that the side to move can make.
    type Move: Clone;
    /// The result of a game, always from [`Player::Max`]'s side.
    type Score: Score;

    /// Whose turn it is. Turns need not alternate. Once the game is over, either answer will do.
    fn to_move(&self, state: &Self::State) -> Player;

    /// Calls `emit` with each move, at least once. It is not called once the game is over.
    ///
    /// Moves are tried in this order, so searches are fastest when the likely best comes first.
    /// Pushing moves, in place of returning them, lets a search keep them all on one stack.
    fn moves(&self, state: &Self::State, emit: impl FnMut(Self::Move));

    /// The position after a move that [`moves`](Self::moves) gave.
    ///
    /// It must give the same position every time, so it may not roll dice. Make the roll a
    /// [chance node](Self::is_chance).
    fn play(&self, state: &Self::State, mv: &Self::Move) -> Self::State;

    /// The final score if the game is over.
    fn outcome(&self, state: &Self::State) -> Option<Self::Score>;

    /// Whether chance, and not a player, picks the move in an unfinished game.
    ///
    /// [`moves`](Self::moves) then lists what can happen, such as the faces of a die, and the
    /// position is worth their average. That needs scores that are floats, except in Monte Carlo
    /// search. Either answer of [`to_move`](Self::to_move) will do.
    #[inline]
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn is_chance(&self, state: &Self::State) -> bool {
        false
    }

    /// How likely a move of a chance node is. By default all are equally likely.
    ///
    /// The numbers are weights, so they need not add up to 1.
    #[inline]
    #[expect(unused_variables, reason = "the names document the arguments")]
    fn probability(&self, state: &Self::State, mv: &Self::Move) -> f64 {
        1.0
    }

    /// Plays a move in place and returns `true`, for a state that is slow to copy.
    ///
    /// Write [`unmake`](Self::unmake) with it. If it returns `false`, as it does by default, it
    /// must leave the state alone, and [`play`](Self::play) is used. [`Solver`](super::Solver)
    /// always uses `play`.
    #[inline]
    #[expect(unused_variables, reason = "the names document the arguments")]
    fn make(&self, state: &mut Self::State, mv: &Self::Move) -> bool {
        false
    }

    /// Takes back the last move that [`make`](Self::make) played. Keep whatever that needs, such
    /// as a captured piece, in the move or in the state.
    #[inline]
    #[expect(unused_variables, reason = "the names document the arguments")]
    fn unmake(&self, state: &mut Self::State, mv: &Self::Move) {}

    /// The lowest and the highest value that an unfinished game can have under best play.
    ///
    /// [`Solver`](super::Solver) asks at every position. If scores reward quick wins, the bounds
    /// tighten with every move and spare it most of its work.
    ///
    /// Alpha-beta asks at chance nodes, which it can prune only if the bounds are finite. There
    /// they must hold for every score and estimate that can follow, and for that of a repetition.
    /// Wrong bounds give wrong answers.
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn score_bounds(&self, state: &Self::State) -> (Self::Score, Self::Score) {
        (Self::Score::MIN, Self::Score::MAX)
    }

    /// As [`Problem::has_failed`](crate::Problem::has_failed).
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

/// A game whose positions can be recognised, which a transposition table needs.
pub trait Keyed: Game {
    /// A small stand-in for a position. It may be the position itself.
    type Key: Copy + Eq + Hash;

    /// Positions with equal keys are taken to be the same, so the key must cover whose turn it is.
    ///
    /// Tables compare whole keys. Results are exact unless the key is itself a lossy hash.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// The score of a game in which a position comes round again, usually that of a draw.
    ///
    /// With it, [`Solver`](super::Solver) and [`Deepening`](super::Deepening) end a line of play
    /// at its first repeated position, counting from the start of the search. `Solver` needs it
    /// for any game with cycles.
    #[inline]
    fn repetition_score(&self) -> Option<Self::Score> {
        None
    }

    /// A small number that a move has in every position, such as its square.
    ///
    /// With it, [`Deepening`](super::Deepening) and [`Solver`](super::Solver) learn which moves tend
    /// to be good and try them first (the history heuristic). No value depends on it, though the
    /// choice among equally good moves may. Numbers under 4,096 are told apart.
    #[inline]
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn move_index(&self, mv: &Self::Move) -> Option<usize> {
        None
    }
}
