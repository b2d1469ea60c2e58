//! Finds optimal relaxed plans by depth-first branch and bound. The relaxation resembles the delete
//! relaxation of classical planning: a cell stays free once it has been vacated.
//!
//! A *plan* says how far each piece moves in each direction so that the target can reach the
//! outlet. The search works backwards from the target, and branches on the direction in which each
//! obstacle leaves.
//!
//! Invariant: every real solution contains a plan that costs no more than the solution does, so the
//! least cost is admissible. `docs/rushhour.md` has the proof.
//!
//! Unlike the plain delete relaxation, it charges a second slide to a piece that must move both
//! before and after another, and does not let two pieces that slide once end on the same cell.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::Board;
use super::layout::{Advance, Heading, Layout};
use crate::Metric;

/// The most branches that one [`PlanSearch`] may take. This keeps a single node from outlasting a
/// time limit, and bounds the depth of the recursion.
const MAX_BRANCHES: u64 = 4096;

/// The advances of the plan being built.
pub(super) struct Plan {
    /// The cells moved so far, for each heading.
    travelled: [u8; Heading::COUNT],
    /// The headings whose next step is waiting for an obstacle to clear.
    waiting: [bool; Heading::COUNT],
    /// Every heading in the plan.
    headings: Vec<Heading>,
    /// The branches of all searches so far.
    pub(super) branches: u64,
}

impl Plan {
    pub(super) fn new() -> Self {
        Self {
            travelled: [0; Heading::COUNT],
            waiting: [false; Heading::COUNT],
            headings: Vec::new(),
            branches: 0,
        }
    }

    pub(super) fn advances(&self) -> impl Iterator<Item = Advance> {
        self.headings
            .iter()
            .map(|&heading| Advance { heading, distance: self.travelled[heading.index()] })
    }

    #[inline]
    pub(super) fn uses(&self, heading: Heading) -> bool {
        self.travelled[heading.index()] > 0 || self.waiting[heading.index()]
    }
}

/// The moves that a plan is known to need, with a bit for each piece that moves at least once and
/// for each that moves twice. Pieces 64 apart share a bit, which can only lower the count.
#[derive(Clone, Copy)]
pub(super) struct MoveCount {
    once: u64,
    twice: u64,
    pub(super) cost: u32,
}

impl MoveCount {
    #[inline]
    pub(super) fn moves_twice(self, piece: usize) -> bool {
        self.twice >> (piece % 64) & 1 == 1
    }

    #[inline]
    fn with_one_move(self, piece: usize) -> Self {
        let once = self.once | 1 << (piece % 64);
        Self { once, cost: self.cost + u32::from(once != self.once), ..self }
    }

    #[inline]
    fn with_two_moves(self, piece: usize) -> Self {
        let twice = self.twice | 1 << (piece % 64);
        Self { twice, cost: self.cost + u32::from(twice != self.twice), ..self }
    }
}

/// An advance under way, and the one that waits for it.
struct Task<'a> {
    advance: Advance,
    waiter: Option<&'a Task<'a>>,
}

/// Why a search for plans ended early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Interrupt {
    ByCaller,
    OutOfBranches,
}

/// The branch-and-bound search over the plans of one state.
pub(super) struct PlanSearch<'a, const W: usize, F> {
    layout: &'a Layout<W>,
    plan: &'a mut Plan,
    metric: Metric,
    target_advance: Advance,
    last_branch: u64,
    bound: u32,
    /// The least cost at which a branch went over the bound.
    least_over: Option<u32>,
    found: F,
}

impl<'a, const W: usize, F> PlanSearch<'a, W, F>
where
    F: FnMut(&Plan, MoveCount) -> ControlFlow<(), u32>,
{
    /// `found` is called with each plan within the bound, and either returns the new bound or ends
    /// the search. The state must not be solved.
    pub(super) fn new(board: &Board, layout: &'a Layout<W>, plan: &'a mut Plan, found: F) -> Self {
        let target_advance = layout.to_outlet(board);
        Self {
            last_branch: plan.branches + MAX_BRANCHES,
            layout,
            plan,
            metric: board.metric,
            target_advance,
            bound: 0,
            least_over: None,
            found,
        }
    }

    /// Visits every plan that costs at most `bound`. It returns a lower bound on the cost of the
    /// remaining plans, or `None` if there are none.
    pub(super) fn visit(&mut self, bound: u32) -> ControlFlow<Interrupt, Option<u32>> {
        self.bound = bound;
        self.least_over = None;
        let moves = MoveCount { once: 0, twice: 0, cost: 0 }
            .with_one_move(self.target_advance.heading.piece());
        self.begin(self.target_advance, None, moves)?;
        Continue(self.least_over)
    }

    #[inline]
    fn is_within_bound(&mut self, moves: MoveCount) -> bool {
        if moves.cost > self.bound {
            self.least_over =
                Some(self.least_over.map_or(moves.cost, |least| least.min(moves.cost)));
        }
        moves.cost <= self.bound
    }

    #[inline]
    fn branch(&mut self) -> ControlFlow<Interrupt> {
        self.plan.branches += 1;
        if self.plan.branches > self.last_branch {
            Break(Interrupt::OutOfBranches)
        } else {
            Continue(())
        }
    }

    /// Adds an advance to the plan, unless it is impossible or waits for itself.
    #[inline(always)]
    fn begin(
        &mut self,
        advance: Advance,
        waiter: Option<&Task<'_>>,
        moves: MoveCount,
    ) -> ControlFlow<Interrupt> {
        let Advance { heading, distance } = advance;
        if distance > self.layout.room(heading) || self.plan.waiting[heading.index()] {
            return Continue(());
        }
        let moves = self.charge(advance, moves);
        if !self.is_within_bound(moves) {
            return Continue(());
        }
        self.branch()?;
        let planned = self.plan.headings.len();
        if self.plan.travelled[heading.index()] == 0 {
            self.plan.headings.push(heading);
        }
        self.plan.waiting[heading.index()] = true;
        let flow = self.resume(&Task { advance, waiter }, moves);
        self.plan.waiting[heading.index()] = false;
        self.plan.headings.truncate(planned);
        flow
    }

    /// Counts an advance, whose piece has been charged one move already, and charges one to each
    /// piece in its path. Charging those early cuts branches sooner.
    #[inline(always)]
    fn charge(&self, Advance { heading, distance }: Advance, mut moves: MoveCount) -> MoveCount {
        let travelled = self.plan.travelled[heading.index()];
        let turns_back = self.plan.uses(heading.reverse());
        match self.metric {
            Metric::Slides if turns_back => moves = moves.with_two_moves(heading.piece()),
            Metric::Slides => {}
            Metric::Steps => {
                moves.cost +=
                    u32::from(distance - travelled) - u32::from(travelled == 0 && !turns_back);
            }
        }
        let lane = self.layout.piece(heading.piece()).lane.into();
        for step in travelled + 1..distance + 1 {
            let other = self.layout.piece_at(lane, self.layout.entered(heading, step));
            moves = moves.with_one_move(other.unwrap_or(heading.piece()));
        }
        moves
    }

    /// Takes a task's steps up to its next obstacle, and tries each way of clearing that.
    fn resume(&mut self, task: &Task<'_>, mut moves: MoveCount) -> ControlFlow<Interrupt> {
        let Advance { heading, distance } = task.advance;
        let before = self.plan.travelled[heading.index()];
        let mut travelled = before;
        let flow = loop {
            self.plan.travelled[heading.index()] = travelled;
            if travelled == distance {
                self.plan.waiting[heading.index()] = false;
                let flow = match task.waiter {
                    Some(waiter) => self.resume(waiter, moves),
                    None => self.resolve_collisions(moves),
                };
                self.plan.waiting[heading.index()] = true;
                break flow;
            }
            travelled += 1;
            let Some(obstacle) = self.layout.obstacle(heading, travelled) else { continue };
            let clearances = obstacle.clearances();
            if clearances.iter().all(|clearance| {
                self.plan.travelled[clearance.heading.index()] < clearance.distance
            }) {
                break clearances
                    .iter()
                    .try_for_each(|&clearance| self.begin(clearance, Some(task), moves));
            }
            // A piece that has made room for this step, and is still waiting for it, moves both
            // before it and after it.
            let other = clearances[0].heading;
            let waits =
                self.plan.waiting[other.index()] || self.plan.waiting[other.reverse().index()];
            if waits && self.metric == Metric::Slides {
                moves = moves.with_two_moves(other.piece());
                if !self.is_within_bound(moves) {
                    break Continue(());
                }
            }
        };
        self.plan.travelled[heading.index()] = before;
        flow
    }

    /// Reports a finished plan, unless two of its pieces end on one cell. Then it branches: one of
    /// the two goes further, or moves a second time.
    fn resolve_collisions(&mut self, moves: MoveCount) -> ControlFlow<Interrupt> {
        if !self.is_within_bound(moves) {
            return Continue(());
        }
        let Some(further) = self.collision(moves) else {
            self.bound = (self.found)(self.plan, moves).map_break(|()| Interrupt::ByCaller)?;
            return Continue(());
        };
        self.branch()?;
        further.iter().try_for_each(|&advance| self.begin(advance, None, moves))?;
        further.iter().try_for_each(|advance| {
            self.resolve_collisions(moves.with_two_moves(advance.heading.piece()))
        })
    }

    /// Two pieces that slide once and end on the same cell, each with the advance that passes it.
    fn collision(&self, moves: MoveCount) -> Option<[Advance; 2]> {
        if self.metric == Metric::Steps {
            return None;
        }
        let span = |advance: Advance| {
            let index = advance.heading.piece();
            let distance = advance.distance;
            let position = self.layout.position(index);
            let end = if advance.heading.is_forward() {
                position + distance
            } else {
                position - distance
            };
            usize::from(end)..usize::from(end + self.layout.piece(index).length)
        };
        let single =
            || self.plan.advances().filter(|advance| !moves.moves_twice(advance.heading.piece()));
        let piece = |advance: Advance| self.layout.piece(advance.heading.piece());
        let mut rows = [0_u32; 32];
        for horizontal in single().filter(|&advance| !piece(advance).is_vertical()) {
            rows[piece(horizontal).across()] |=
                ((1_u64 << span(horizontal).end) - (1 << span(horizontal).start)) as u32;
        }
        single().filter(|&advance| piece(advance).is_vertical()).find_map(|vertical| {
            let x = piece(vertical).across();
            let y = span(vertical).find(|&y| rows[y % 32] >> x & 1 == 1)?;
            let horizontal = single().find(|&horizontal| {
                usize::from(piece(horizontal).lane) == y && span(horizontal).contains(&x)
            })?;
            Some([
                self.layout.past(horizontal.heading, x as u8),
                self.layout.past(vertical.heading, y as u8),
            ])
        })
    }
}
