//! An easier game, in which a cell stays free once it has been vacated.
//!
//! A *plan* says how far each piece goes each way so that the target can reach the outlet. Every
//! real solution contains a plan that costs no more than it does. `docs/rushhour.md` has the
//! argument. Plans are found by branch and bound over which way each obstacle gets out.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::Board;
use super::layout::{Advance, Layout, Way};
use crate::Metric;

/// The branches that one question may take. It keeps a single node from outlasting a time limit,
/// and bounds the depth of the recursion.
const MAX_BRANCHES: u32 = 4096;

/// The advances of the plan being built.
pub(super) struct Plan {
    /// How far each way has gone.
    gone: [u8; Way::COUNT],
    /// The ways whose next step is waiting for something else.
    waiting: [bool; Way::COUNT],
    /// Every way in the plan.
    ways: Vec<Way>,
}

impl Plan {
    pub(super) fn new() -> Self {
        Self { gone: [0; Way::COUNT], waiting: [false; Way::COUNT], ways: Vec::new() }
    }

    pub(super) fn advances(&self) -> impl Iterator<Item = Advance> {
        self.ways.iter().map(|&way| Advance { way, distance: self.gone[way.index()] })
    }

    #[inline]
    pub(super) fn uses(&self, way: Way) -> bool {
        self.gone[way.index()] > 0 || self.waiting[way.index()]
    }
}

/// The moves that a plan is known to need. Pieces 64 apart share a bit, which only ever lowers
/// the count.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    once: u64,
    twice: u64,
    pub(super) cost: u32,
}

impl Tally {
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

/// Why a walk through the plans ended early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Interrupt {
    Satisfied,
    OutOfBranches,
}

/// Walks through the plans of one state.
pub(super) struct Planner<'a, const W: usize, F> {
    layout: &'a Layout<W>,
    plan: &'a mut Plan,
    metric: Metric,
    escape: Advance,
    branches: u32,
    bound: u32,
    /// The least cost at which a branch went over the bound.
    least_over: Option<u32>,
    found: F,
}

impl<'a, const W: usize, F> Planner<'a, W, F>
where
    F: FnMut(&Plan, Tally) -> ControlFlow<(), u32>,
{
    /// `found` sees each plan within the bound, and gives the bound from then on, or ends the walk.
    /// The state must not be solved.
    pub(super) fn new(board: &Board, layout: &'a Layout<W>, plan: &'a mut Plan, found: F) -> Self {
        let distance = board.goal as u8 - layout.position(board.target);
        let escape = Advance { way: Way::new(board.target, true), distance };
        Self {
            layout,
            plan,
            metric: board.metric,
            escape,
            branches: 0,
            bound: 0,
            least_over: None,
            found,
        }
    }

    /// Visits every plan that costs at most `bound`. It gives a cost that no other plan is below,
    /// or `None` if there are no others.
    pub(super) fn walk(&mut self, bound: u32) -> ControlFlow<Interrupt, Option<u32>> {
        (self.bound, self.least_over) = (bound, None);
        let tally = Tally { once: 0, twice: 0, cost: 0 }.with_one_move(self.escape.way.piece());
        self.begin(self.escape, None, tally)?;
        Continue(self.least_over)
    }

    #[inline]
    fn affords(&mut self, tally: Tally) -> bool {
        if tally.cost > self.bound {
            self.least_over =
                Some(self.least_over.map_or(tally.cost, |least| least.min(tally.cost)));
        }
        tally.cost <= self.bound
    }

    #[inline]
    fn branch(&mut self) -> ControlFlow<Interrupt> {
        self.branches += 1;
        if self.branches > MAX_BRANCHES { Break(Interrupt::OutOfBranches) } else { Continue(()) }
    }

    /// Adds an advance to the plan, unless it is impossible or waits for itself.
    #[inline(always)]
    fn begin(
        &mut self,
        advance: Advance,
        waiter: Option<&Task<'_>>,
        tally: Tally,
    ) -> ControlFlow<Interrupt> {
        let Advance { way, distance } = advance;
        if distance > self.layout.room(way) || self.plan.waiting[way.index()] {
            return Continue(());
        }
        let tally = self.charge(advance, tally);
        if !self.affords(tally) {
            return Continue(());
        }
        self.branch()?;
        let planned = self.plan.ways.len();
        if self.plan.gone[way.index()] == 0 {
            self.plan.ways.push(way);
        }
        self.plan.waiting[way.index()] = true;
        let flow = self.resume(&Task { advance, waiter }, tally);
        self.plan.waiting[way.index()] = false;
        self.plan.ways.truncate(planned);
        flow
    }

    /// Counts an advance, whose piece has been charged one move already, and charges one to each
    /// piece in its path. Charging those early cuts branches sooner.
    #[inline(always)]
    fn charge(&self, Advance { way, distance }: Advance, mut tally: Tally) -> Tally {
        let (gone, turns_back) = (self.plan.gone[way.index()], self.plan.uses(way.reverse()));
        match self.metric {
            Metric::Slides if turns_back => tally = tally.with_two_moves(way.piece()),
            Metric::Slides => {}
            Metric::Steps => {
                tally.cost += u32::from(distance - gone) - u32::from(gone == 0 && !turns_back);
            }
        }
        let lane = self.layout.piece(way.piece()).lane.into();
        for step in gone + 1..distance + 1 {
            let other = self.layout.piece_at(lane, self.layout.entered(way, step));
            tally = tally.with_one_move(other.unwrap_or(way.piece()));
        }
        tally
    }

    /// Takes a task's steps up to its next obstacle, and tries each way of clearing that.
    fn resume(&mut self, task: &Task<'_>, mut tally: Tally) -> ControlFlow<Interrupt> {
        let Advance { way, distance } = task.advance;
        let before = self.plan.gone[way.index()];
        let mut gone = before;
        let flow = loop {
            self.plan.gone[way.index()] = gone;
            if gone == distance {
                self.plan.waiting[way.index()] = false;
                let flow = match task.waiter {
                    Some(waiter) => self.resume(waiter, tally),
                    None => self.park(tally),
                };
                self.plan.waiting[way.index()] = true;
                break flow;
            }
            gone += 1;
            let Some(obstacle) = self.layout.obstacle(way, gone) else { continue };
            let ways_out = obstacle.ways_out();
            if ways_out.iter().all(|out| self.plan.gone[out.way.index()] < out.distance) {
                break ways_out.iter().try_for_each(|&out| self.begin(out, Some(task), tally));
            }
            // A piece that has made room for this step, and is still waiting for it, moves both
            // before it and after it.
            let other = ways_out[0].way;
            let waits =
                self.plan.waiting[other.index()] || self.plan.waiting[other.reverse().index()];
            if waits && self.metric == Metric::Slides {
                tally = tally.with_two_moves(other.piece());
                if !self.affords(tally) {
                    break Continue(());
                }
            }
        };
        self.plan.gone[way.index()] = before;
        flow
    }

    /// Two pieces cannot end on one cell: one of them goes further, or moves a second time.
    fn park(&mut self, tally: Tally) -> ControlFlow<Interrupt> {
        if !self.affords(tally) {
            return Continue(());
        }
        let Some(further) = self.collision(tally) else {
            self.bound = (self.found)(self.plan, tally).map_break(|()| Interrupt::Satisfied)?;
            return Continue(());
        };
        self.branch()?;
        further.iter().try_for_each(|&advance| self.begin(advance, None, tally))?;
        further.iter().try_for_each(|advance| self.park(tally.with_two_moves(advance.way.piece())))
    }

    /// Two pieces that slide once and end on the same cell, each with the advance that passes it.
    fn collision(&self, tally: Tally) -> Option<[Advance; 2]> {
        if self.metric == Metric::Steps {
            return None;
        }
        let span = |advance: Advance| {
            let (index, distance) = (advance.way.piece(), advance.distance);
            let position = self.layout.position(index);
            let end =
                if advance.way.is_forward() { position + distance } else { position - distance };
            usize::from(end)..usize::from(end + self.layout.piece(index).length)
        };
        let single =
            || self.plan.advances().filter(|advance| !tally.moves_twice(advance.way.piece()));
        let piece = |advance: Advance| self.layout.piece(advance.way.piece());
        let mut rows = [0_u32; 32];
        for flat in single().filter(|&advance| !piece(advance).is_vertical()) {
            rows[piece(flat).across()] |=
                ((1_u64 << span(flat).end) - (1 << span(flat).start)) as u32;
        }
        single().filter(|&advance| piece(advance).is_vertical()).find_map(|upright| {
            let x = piece(upright).across();
            let y = span(upright).find(|&y| rows[y % 32] >> x & 1 == 1)?;
            let flat = single()
                .find(|&flat| usize::from(piece(flat).lane) == y && span(flat).contains(&x))?;
            Some([self.layout.past(flat.way, x as u8), self.layout.past(upright.way, y as u8)])
        })
    }
}
