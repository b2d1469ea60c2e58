//! The blocking and the advanced heuristic.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use search::{Context, Estimate, Expansion, Heuristic, Listed};

use super::board::{Board, Key};
use super::layout::{Advance, Layout};
use super::occupancy::Occupancy;
use super::relaxation::{Interrupt, Plan, Planner, Tally};
use super::stubborn::Stubborn;
use super::traffic::{Slide, Traffic};
use crate::Metric;

/// The target's own move, and one for each car between it and the outlet.
pub(super) struct Blocking;

impl<const W: usize> Heuristic<Traffic<'_, W>> for Blocking {
    fn estimate(
        &mut self,
        traffic: &Traffic<'_, W>,
        key: &Key<W>,
        _: &Context<'_, Traffic<'_, W>>,
    ) -> Estimate<u32> {
        let board = traffic.board;
        let target = &board.pieces[board.target];
        let position = target.position(key);
        // The board is not sealed, so each cell taken is another car that crosses the lane.
        let blockers = Occupancy::new(board, key).ahead(target, position).count_ones();
        let distance = (board.goal - position) as u32;
        Estimate::AtLeast(
            blockers + if board.metric == Metric::Steps { distance } else { distance.min(1) },
        )
    }
}

/// The cost of the cheapest [relaxed plan](super::relaxation). It also leaves out moves that need
/// not come first.
pub(super) struct Advanced<const W: usize> {
    layout: Layout<W>,
    plan: Plan,
    stubborn: Stubborn,
    /// For each piece, a bit for each position worth moving it to.
    wanted: Vec<u32>,
}

impl<const W: usize> Advanced<W> {
    pub(super) fn new(board: &Board) -> Self {
        let wanted = vec![0; board.pieces.len()];
        Self { layout: Layout::new(board), plan: Plan::new(), stubborn: Stubborn::new(), wanted }
    }

    /// With no move to spare, a solution makes just the moves of a plan. This keeps those in
    /// `wanted`, and gives `false` if some plan does leave a move to spare.
    fn want_only_planned(&mut self, board: &Board, moves_left: u32) -> bool {
        let Self { layout, plan, wanted, .. } = self;
        wanted.fill(0);
        let collect = |plan: &Plan, tally: Tally| {
            for Advance { way, distance } in plan.advances() {
                let from = layout.position(way.piece());
                let at_least = if board.metric == Metric::Steps { 1 } else { distance };
                wanted[way.piece()] |=
                    if tally.moves_twice(way.piece()) && !plan.uses(way.reverse()) {
                        u32::MAX
                    } else if way.is_forward() {
                        u32::MAX << (from + at_least)
                    } else {
                        u32::MAX >> (31 - (from - at_least))
                    };
            }
            if tally.cost < moves_left { Break(()) } else { Continue(moves_left) }
        };
        Planner::new(board, layout, plan, collect).walk(moves_left).is_continue()
    }
}

impl<const W: usize> Heuristic<Traffic<'_, W>> for Advanced<W> {
    fn estimate(
        &mut self,
        traffic: &Traffic<'_, W>,
        key: &Key<W>,
        context: &Context<'_, Traffic<'_, W>>,
    ) -> Estimate<u32> {
        if traffic.board.is_solved(key) {
            return Estimate::AtLeast(0);
        }
        self.layout.load(key);
        // One move brings the goal at most one nearer, so a plan that cheap ends the walk.
        let proven = Cell::new(context.parent().map_or(1, |parent| (parent.estimate - 1).max(1)));
        let cheapest = Cell::new(None);
        let keep = |_: &Plan, Tally { cost, .. }: Tally| {
            cheapest.set(Some(cost));
            if cost <= proven.get() { Break(()) } else { Continue(cost - 1) }
        };
        let mut planner = Planner::new(traffic.board, &self.layout, &mut self.plan, keep);
        let cutoff = context.cutoff().unwrap_or(u32::MAX);
        while proven.get() < cutoff {
            match (planner.walk((proven.get() + 2).min(cutoff - 1)), cheapest.get()) {
                (Break(Interrupt::Satisfied | Interrupt::OutOfBranches), _) => break,
                (Continue(_), Some(cost)) => return Estimate::AtLeast(cost),
                (Continue(Some(next)), None) => proven.set(next),
                (Continue(None), None) => return Estimate::DeadEnd,
            }
        }
        Estimate::AtLeast(proven.get())
    }

    fn successors(
        &mut self,
        traffic: &Traffic<'_, W>,
        key: &Key<W>,
        expansion: &Expansion<'_, Traffic<'_, W>>,
        mut emit: impl FnMut(Slide, Key<W>, u32),
    ) -> Listed {
        self.layout.load(key);
        self.stubborn.build(traffic.board, &self.layout);
        let is_tight = expansion.cutoff == Some(expansion.estimate + 1)
            && self.want_only_planned(traffic.board, expansion.estimate);
        let taken = Occupancy::new(traffic.board, key);
        for &piece in self.stubborn.pieces() {
            let wanted = if is_tight { self.wanted[piece] } else { u32::MAX };
            traffic.emit_moves(key, &taken, (piece, wanted), expansion.last, &mut emit);
        }
        if is_tight { Listed::BelowCutoff } else { Listed::Enough }
    }
}
