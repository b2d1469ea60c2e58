//! A* as courses teach it: every legal move is generated, the goal test comes when a node leaves the
//! queue, and ties go first in, first out.

use std::cmp::Ordering;
use std::fmt;
use std::ops::ControlFlow;

use hashbrown::HashMap;
use search::StopReason;
use search::textbook::{Algorithm, Fate, Preset, Step, Textbook};

use super::estimate::Unpacking;
use super::{Estimator, Study};
use crate::diagram::one_line;
use crate::solver::lanes::LaneProblem;
use crate::solver::{moves, stopped_empty};
use crate::{Answer, Move, Puzzle};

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
    mut watcher: Watcher<'_>,
) -> Answer {
    let Study { puzzle, board, limits } = study;
    let mut search = Textbook::new(Algorithm::AStar, Preset::RussellNorvig);
    search.limits = limits.clone();
    // The number of each node's expansion, by the node's index.
    let mut numbers = HashMap::new();
    let watch = |step: &Step<'_, LaneProblem<'_, W>>| {
        if let Some(watcher) = watcher.as_mut().filter(|_| step.fate == Fate::Expanded) {
            let node = &step.nodes()[step.node];
            let number = numbers.len() as u64 + 1;
            numbers.insert(step.node, number);
            let parent = node.parent().zip(node.action);
            let parent =
                parent.map(|(at, slide)| (numbers[&at], moves(puzzle, board, &[slide])[0]));
            let position = study.position(&node.state);
            watcher(&Expansion { number, parent, position, g: node.g, h: node.h });
        }
        ControlFlow::Continue(())
    };
    let heuristic = Unpacking::new(study, heuristic);
    let report = search.solve(
        &LaneProblem { board },
        board.start(),
        heuristic,
        |_, _| Ordering::Equal,
        watch,
    );
    let report = match report {
        Ok(report) => report.map(|solution| moves(puzzle, board, &solution.actions), |bound| bound),
        // Every move costs one, so `search` can fail only by having too many nodes to number.
        Err(_) => stopped_empty(StopReason::Memory),
    };
    Answer::new((*puzzle).clone(), board.metric, report)
}
