//! The 15-puzzle, from a first `Problem` to a choice of algorithms.
//!
//! `cargo run --release -p search-kit --example sliding_tiles`

use std::error::Error;
use std::io::{self, Write};

use search::{AStar, Duplicates, Limits, Outcome, Problem, Report, SolutionOf};

// Step 1: a state and an action. A search stores millions of both, so keep them small.

/// The tiles in reading order. The blank is 0.
type Board = [u8; 16];

const GOAL: Board = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// Half of all boards have no solution, and a search of one would not end. This has one.
const START: Board = [4, 3, 6, 11, 8, 2, 15, 1, 13, 0, 7, 14, 9, 12, 10, 5];

/// Which way the blank moves.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Slide {
    Up,
    Down,
    Left,
    Right,
}

impl Slide {
    /// Where the blank goes, unless that is off the board.
    fn target(self, blank: usize) -> Option<usize> {
        match self {
            Self::Up => blank.checked_sub(4),
            Self::Down => (blank < 12).then(|| blank + 4),
            Self::Left => (blank % 4 > 0).then(|| blank - 1),
            Self::Right => (blank % 4 < 3).then(|| blank + 1),
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

// Step 2: the rules.

struct Puzzle;

impl Problem for Puzzle {
    type State = Board;
    type Action = Slide;
    // No board takes more than 80 moves. A type that is too small gives an error, never a wrong
    // answer.
    type Cost = u8;

    fn successors(&self, board: &Board, mut emit: impl FnMut(Slide, Board, u8)) {
        let Some(blank) = board.iter().position(|&tile| tile == 0) else { return };
        for slide in [Slide::Up, Slide::Down, Slide::Left, Slide::Right] {
            if let Some(target) = slide.target(blank) {
                let mut next = *board;
                next.swap(blank, target);
                emit(slide, next, 1);
            }
        }
    }

    // Optional: undoing the last move is never useful, and a third of all moves do it.
    fn successors_after(
        &self,
        board: &Board,
        last: &Slide,
        mut emit: impl FnMut(Slide, Board, u8),
    ) {
        self.successors(board, |slide, next, cost| {
            if slide != last.opposite() {
                emit(slide, next, cost);
            }
        });
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == GOAL
    }
}

// Step 3: a heuristic. A move takes one tile one square, so the tiles' distances from home add up
// to no more than the moves that remain.

fn manhattan(board: &Board) -> u8 {
    let tiles = (0..).zip(*board).filter(|&(_, tile)| tile != 0);
    tiles.map(|(square, tile)| distance(square, tile)).sum()
}

/// A tempting mistake: it counts the blank too.
fn manhattan_with_blank(board: &Board) -> u8 {
    (0..).zip(*board).map(|(square, tile)| distance(square, tile)).sum()
}

fn distance(a: u8, b: u8) -> u8 {
    (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();

    // Step 4: check the heuristic around the goal, where true distances can be worked out.
    let findings = search::check_heuristic(&Puzzle, GOAL, manhattan)?;
    writeln!(out, "manhattan: {} overestimates", findings.inadmissible.len())?;
    let findings = search::check_heuristic(&Puzzle, GOAL, manhattan_with_blank)?;
    if let Some(flaw) = findings.inadmissible.first() {
        writeln!(out, "with the blank: {flaw:?}\n")?;
    }

    // Step 5: search. A* and IDA* find the fewest moves. A weight gives that up for speed.
    let shortest = search::astar(&Puzzle, START, manhattan)?;
    writeln!(out, "A*        {}", summary(&shortest))?;
    writeln!(out, "IDA*      {}", summary(&search::ida_star(&Puzzle, START, manhattan)?))?;
    let weighted = search::weighted_astar(&Puzzle, START, manhattan, 2.0)?;
    writeln!(out, "weighted  {}", summary(&weighted))?;

    // Step 6: options and limits belong to the `AStar` value. An anytime search that is stopped
    // has a solution, and knows how far from the best it can be.
    let mut search = AStar::new(manhattan)
        .weight(2.0)
        .anytime()
        .duplicates(Duplicates::WhenExpanded)
        .limits(Limits::none().nodes(20_000).memory(64 << 20));
    writeln!(out, "anytime   {}", summary(&search.solve(&Puzzle, START)?))?;
    *search.limits_mut() = Limits::none();
    writeln!(out, "resumed   {}", summary(&search.resume(&Puzzle)?))?;

    if let Some(solution) = shortest.solution() {
        writeln!(out, "\n{:?}", solution.actions)?;
    }
    Ok(())
}

fn summary(report: &Report<SolutionOf<Puzzle>, u8>) -> String {
    let answer = match &report.outcome {
        Outcome::Solved(solution) => format!("{} moves", solution.cost),
        Outcome::Unsolvable => "no solution".into(),
        Outcome::Stopped(stopped) => match &stopped.best {
            Some(best) => format!("{} to {} moves", stopped.lower_bound, best.cost),
            None => format!("{} moves or more", stopped.lower_bound),
        },
    };
    let stats = report.stats;
    format!("{answer:<16} {:>7} expanded {:>9} bytes", stats.expanded, stats.memory)
}
