//! Pictures of a puzzle and its solution: for a terminal, as SVG, and as a page that plays.
//! A [`pack()`] is a page of many puzzles, to print.
//!
//! ```
//! use rushhour_model::{Direction, Move, Puzzle, draw::Drawing};
//!
//! let puzzle: Puzzle = "AAoBoooBoooooooo".parse()?;
//! let moves = [Move::new(1, Direction::Down, 2), Move::new(0, Direction::Right, 2)];
//! let drawing = Drawing::new(&puzzle).title("Two moves").moves(&moves)?;
//! assert!(drawing.svg().contains("B D 2"));
//! assert!(drawing.html().contains("<title>Two moves</title>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod html;
mod pack;
mod picture;
mod terminal;

use std::fmt;

use text_support::printable;

pub use self::pack::pack;
use crate::{Flaw, FlawKind, IllegalMove, Move, Puzzle, Verdict};

/// A puzzle to draw, with or without moves. Its `Display` is the board as text, move by move.
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing<'a> {
    puzzle: &'a Puzzle,
    /// These moves have been checked to be legal.
    moves: &'a [Move],
    /// What is wrong after the moves.
    flaw: Option<&'a Flaw>,
    title: String,
    colour: bool,
}

impl<'a> Drawing<'a> {
    /// The board alone.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, moves: &[], flaw: None, title: String::new(), colour: false }
    }

    /// Also shows these moves, which need not solve the puzzle.
    ///
    /// # Errors
    /// If one of them is not legal.
    pub fn moves(self, moves: &'a [Move]) -> Result<Self, IllegalMove> {
        let mut board = self.puzzle.clone();
        moves.iter().try_for_each(|&mv| board.apply(mv))?;
        Ok(Self { moves, flaw: None, ..self })
    }

    /// Shows someone's solution: its legal moves, and then any flaw. A picture marks the car that could
    /// not move.
    ///
    /// # Errors
    /// If the verdict is from another puzzle, and one of its moves is not legal in this one.
    pub fn solution(self, verdict: &'a Verdict) -> Result<Self, IllegalMove> {
        Ok(Self { flaw: verdict.flaw.as_ref(), ..self.moves(&verdict.moves)? })
    }

    /// Names the puzzle.
    pub fn title(self, title: &str) -> Self {
        Self { title: printable(title), ..self }
    }

    /// Colours the text form with ANSI escapes.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// An SVG picture of the start, and of the board after each move. Of more than 200 moves it
    /// shows the first 199 and the last.
    pub fn svg(&self) -> String {
        picture::sheet(self).to_string() + "\n"
    }

    /// One HTML page, which needs nothing else, that plays the moves and steps through them.
    pub fn html(&self) -> String {
        html::page(self)
    }

    /// The car of the move that is not legal.
    fn stuck_car(&self) -> Option<usize> {
        if let FlawKind::Illegal { car, .. } = self.flaw?.kind { car } else { None }
    }

    /// The start, then the board after each move.
    fn frames(&self) -> impl Iterator<Item = Frame> {
        let start = Frame { number: 0, last: None, board: self.puzzle.clone() };
        std::iter::successors(Some(start), |frame| {
            let mv = *self.moves.get(frame.number)?;
            let mut board = frame.board.clone();
            board.apply(mv).ok()?;
            Some(Frame { number: frame.number + 1, last: Some(mv), board })
        })
    }
}

struct Frame {
    number: usize,
    last: Option<Move>,
    board: Puzzle,
}

/// The frame's caption.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            Some(mv) => write!(f, "Move {}: {}", self.number, self.board.spell(mv)),
            None => f.write_str("Start"),
        }
    }
}

/// A car's colour in a picture, and the nearest of a terminal's 256.
#[derive(Clone, Copy)]
struct Paint {
    fill: &'static str,
    ansi: u8,
}

impl Paint {
    /// Only the target is dark and red, so it stands out without colour vision too.
    const TARGET: Self = Self { fill: "#c81e2b", ansi: 160 };
    const OTHERS: [Self; 8] = [
        Self { fill: "#8fc1ee", ansi: 117 },
        Self { fill: "#f5d372", ansi: 222 },
        Self { fill: "#9bd6a0", ansi: 151 },
        Self { fill: "#c5b0ea", ansi: 183 },
        Self { fill: "#f6b888", ansi: 216 },
        Self { fill: "#86d5d2", ansi: 116 },
        Self { fill: "#cfd98a", ansi: 186 },
        Self { fill: "#b3bfd1", ansi: 146 },
    ];

    fn of(puzzle: &Puzzle, car: usize) -> Self {
        if car == puzzle.target() { Self::TARGET } else { Self::OTHERS[car % Self::OTHERS.len()] }
    }
}
