//! A* graph search (Hart, Nilsson and Raphael, 1968) as courses teach it: every legal move is
//! generated, the goal test comes when a node leaves the queue, and ties go first in, first out.
//!
//! `search::AStar` breaks ties as suits its queue, so the order is written into the costs instead.
//!
//! Invariant: the cost of a node is its number of moves in the high bits, and its serial number in
//! the low bits. So no two nodes tie, and a later path to a state wins only if it has fewer moves.

use std::cell::Cell;
use std::fmt;

use hashbrown::HashMap;
use search::{AStar, Observer, Problem, StopReason, Visit};

use super::estimate::Unpacking;
use super::{Estimator, Study};
use crate::diagram::one_line;
use crate::solver::board::Key;
use crate::solver::lanes::{LaneProblem, Slide};
use crate::solver::{moves, stopped_empty};
use crate::{Answer, Move, Puzzle};

/// Enough for more nodes than a day's search generates.
const SERIAL_BITS: u32 = 42;
const ONE_MOVE: u64 = 1 << SERIAL_BITS;
/// A larger estimate counts as this, which leaves half of the high bits' range for the moves made.
const MAX_ESTIMATE: u32 = 1 << (63 - SERIAL_BITS);

pub(super) type Watcher<'a> = Option<&'a mut dyn FnMut(&Expansion)>;

/// A node that is being expanded. See [`Study::trace`].
///
/// Its `Display` is a row of a table under [`HEADER`](Self::HEADER).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// Its place among the expansions, counted from 1.
    pub number: u64,
    /// The `number` of the expansion that generated it, and the move. The start has none.
    pub parent: Option<(u64, Move)>,
    /// Where the cars stand.
    pub position: Puzzle,
    /// The moves made.
    pub g: u32,
    /// The estimate of the moves that remain.
    pub h: u32,
}

impl Expansion {
    /// The titles of the columns that `Display` writes.
    pub const HEADER: &str = " node    g    h    f parent  move      position";

    /// The sum of `g` and `h`.
    pub fn f(&self) -> u32 {
        self.g.saturating_add(self.h)
    }
}

impl fmt::Display for Expansion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, position, g, h, .. } = self;
        let (parent, mv) = match self.parent {
            Some((parent, mv)) => (parent.to_string(), position.spell(mv).to_string()),
            None => ("-".into(), "start".into()),
        };
        let total = self.f();
        let cells = one_line(position);
        write!(f, "{number:5} {g:4} {h:4} {total:4} {parent:>6}  {mv:8}  {cells}")
    }
}

pub(super) fn run<const W: usize>(
    study: &Study<'_>,
    heuristic: Estimator<'_>,
    watcher: Watcher<'_>,
) -> Answer {
    let Study { puzzle, board, limits } = study;
    let lanes = LaneProblem::<W> { board };
    let problem = Numbered { lanes, expanding: Cell::new(0), generated: Cell::new(0) };
    let heuristic =
        Unpacking::new(study, heuristic, |moves| u64::from(moves.min(MAX_ESTIMATE)) * ONE_MOVE);
    let observer =
        Tracer { study, problem: &problem, watcher, number: 0, best_paths: HashMap::new() };
    let mut search = AStar::new(heuristic).limits(limits.clone()).observer(observer);
    let report = match search.solve(&problem, board.start()) {
        Ok(report) => report.map(|solution| moves(puzzle, board, &solution.actions), whole_moves),
        // The costs are valid, so `search` can fail only by having too many nodes to number.
        Err(_) => stopped_empty(StopReason::Memory),
    };
    Answer::new((*puzzle).clone(), board.metric, report)
}

fn whole_moves(cost: u64) -> u32 {
    (cost / ONE_MOVE) as u32
}

/// Every legal move, at the cost that keeps the invariant.
struct Numbered<'a, const W: usize> {
    lanes: LaneProblem<'a, W>,
    /// The serial numbers of the node being expanded, and of the last one generated.
    expanding: Cell<u64>,
    generated: Cell<u64>,
}

impl<const W: usize> Problem for Numbered<'_, W> {
    type State = Key<W>;
    type Action = Slide;
    type Cost = u64;

    fn successors(&self, key: &Key<W>, mut emit: impl FnMut(Slide, Key<W>, u64)) {
        self.lanes.successors(key, |slide, next, _| {
            self.generated.set(self.generated.get() + 1);
            emit(slide, next, ONE_MOVE + self.generated.get() - self.expanding.get());
        });
    }

    fn is_goal(&self, key: &Key<W>) -> bool {
        self.lanes.is_goal(key)
    }
}

/// Tells the problem which node is being expanded, and tells the watcher too if there is one.
struct Tracer<'a, 'w, const W: usize> {
    study: &'a Study<'a>,
    problem: &'a Numbered<'a, W>,
    watcher: Watcher<'w>,
    /// Of the current expansion.
    number: u64,
    /// The moves to each state, and the expansion and slide that gave so few. Kept for a watcher.
    best_paths: HashMap<Key<W>, (u32, u64, Slide)>,
}

impl<'a, const W: usize> Observer<Numbered<'a, W>> for Tracer<'_, '_, W> {
    fn expanding(&mut self, visit: &Visit<'_, Numbered<'a, W>>) {
        let cost = visit.cost.unwrap_or(0);
        self.problem.expanding.set(cost % ONE_MOVE);
        let Some(watcher) = &mut self.watcher else { return };
        let Study { puzzle, board, .. } = self.study;
        self.number += 1;
        let g = whole_moves(cost);
        let h = whole_moves(visit.estimate.unwrap_or(0));
        let path = self.best_paths.get(visit.state).filter(|_| g > 0);
        let parent = path.map(|&(_, parent, slide)| (parent, moves(puzzle, board, &[slide])[0]));
        let position = self.study.position(visit.state);
        watcher(&Expansion { number: self.number, parent, position, g, h });
        self.problem.lanes.successors(visit.state, |slide, next, _| {
            let path = (g + 1, self.number, slide);
            let best = self.best_paths.entry(next).or_insert(path);
            if path.0 < best.0 {
                *best = path;
            }
        });
    }
}
