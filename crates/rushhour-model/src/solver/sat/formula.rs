//! An incremental SAT solver whose calls can be paused, and whose work and memory are counted.
//!
//! The solver is `batsat`, a port of MiniSat. Besides clauses, a formula can say that some events
//! come before others, which [`Precedence`] keeps free of cycles.
//!
//! Invariant: a formula that has reached its memory limit stops growing and never answers again, so
//! no answer comes from a formula with clauses missing.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use search::Stats;

use super::precedence::{Event, Precedence};
use crate::solver::engine::{Spent, Work};
use crate::solver::shared::Shared;

/// The decisions between two looks at the limits, which may read the clock.
const POLL_INTERVAL: u32 = 256;
/// The learnt clauses that are always kept. The solver's own limit is a share of the formula, and
/// starts afresh with each call, so a small formula would forget nearly all that it learns.
const MIN_LEARNT_CLAUSES: i32 = 8000;

/// The solver does not report its memory, so it is estimated from these sizes. They allow for the
/// spare capacity of growing buffers.
const VARIABLE_BYTES: usize = 200;
const CLAUSE_BYTES: usize = 64;
const LITERAL_BYTES: usize = 8;

/// What it costs to propagate a literal, to visit an event in the search for a cycle, to add a
/// clause, and to make a call.
const PROPAGATION_WORK: Work = 90;
const VISIT_WORK: Work = 15;
const CLAUSE_WORK: Work = 150;
const CALL_WORK: Work = 2000;

pub(super) struct Formula<'a> {
    solver: Solver<Meter<'a>>,
    precedence: Precedence,
    /// A literal that is always true.
    truth: Lit,
    clause: Vec<Lit>,
    /// The work so far, apart from propagation.
    work: Work,
}

impl<'a> Formula<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, memory: Option<usize>) -> Self {
        let memory = Memory { limit: memory.unwrap_or(usize::MAX), ..Memory::default() };
        let meter = Meter { shared, polls: Cell::new(0), conflicts_left: 0, memory };
        let options = SolverOpts { min_learnts_lim: MIN_LEARNT_CLAUSES, ..SolverOpts::default() };
        let mut solver = Solver::new(options, meter);
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, precedence: Precedence::default(), truth, clause: Vec::new(), work: 0 }
    }

    pub(super) fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    /// A new variable, which the solver tries as false first, and later as it last was.
    pub(super) fn variable(&mut self) -> Lit {
        !self.new_literal(lbool::UNDEF)
    }

    /// A new variable, which the solver always tries as false first.
    pub(super) fn reluctant_variable(&mut self) -> Lit {
        self.new_literal(lbool::FALSE)
    }

    fn new_literal(&mut self, polarity: lbool) -> Lit {
        if !self.solver.cb_mut().memory.take(VARIABLE_BYTES) {
            return self.truth;
        }
        Lit::new(self.solver.new_var(polarity, true), true)
    }

    /// A new event, which comes after `previous`.
    pub(super) fn event(&mut self, previous: Option<Event>) -> Event {
        self.precedence.add_event(previous)
    }

    /// A new variable that, if true, puts one event before another.
    pub(super) fn precedes(&mut self, earlier: Event, later: Event) -> Lit {
        let literal = self.reluctant_variable();
        self.precedence.add_edge(literal, earlier, later);
        literal
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(clause);
        if !self.clause.contains(&self.truth)
            && self.solver.cb_mut().memory.take(clause_bytes(&self.clause))
        {
            self.work += CLAUSE_WORK;
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// Whether the formula can be satisfied with all `assumptions` true. It gives `None` if the
    /// solve is over, if memory is full, or after about `conflicts` conflicts. What it learnt is kept.
    pub(super) fn solve(&mut self, assumptions: &[Lit], conflicts: u64) -> Option<bool> {
        self.work += CALL_WORK;
        let meter = self.solver.cb_mut();
        let shared = meter.shared;
        let nodes = meter.shared.nodes_left().min(conflicts);
        if meter.memory.is_full || nodes == 0 {
            return None;
        }
        // The call counts as a node too, so that a limit on nodes ends a series of easy calls.
        meter.conflicts_left = nodes - 1;
        meter.polls.set(0);
        let answer = self.solver.solve_limited_th(&mut self.precedence, assumptions);
        shared.count_expanded(nodes - self.solver.cb().conflicts_left);
        (answer != lbool::UNDEF).then_some(answer == lbool::TRUE)
    }

    /// The value of a literal, after a call that was satisfiable.
    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// All events in an order that the model allows, after a call that was satisfiable.
    pub(super) fn events_in_order(&self) -> Vec<Event> {
        self.precedence.sorted(|literal| self.is_true(literal))
    }

    /// Whether an assumption is among those to blame, after a call that was unsatisfiable.
    pub(super) fn is_in_core(&self, assumption: Lit) -> bool {
        self.solver.unsat_core_contains_lit(!assumption)
    }

    pub(super) fn is_full(&self) -> bool {
        self.solver.cb().memory.is_full
    }

    pub(super) fn spent(&self) -> Spent {
        let mut stats = Stats::default();
        stats.memory = self.solver.cb().memory.peak;
        let propagation = self.solver.num_propagations() * PROPAGATION_WORK;
        Spent { work: self.work + propagation + self.precedence.visits * VISIT_WORK, stats }
    }
}

fn clause_bytes(clause: &[Lit]) -> usize {
    CLAUSE_BYTES + LITERAL_BYTES * clause.len()
}

#[derive(Default)]
struct Memory {
    held: usize,
    peak: usize,
    limit: usize,
    is_full: bool,
}

impl Memory {
    fn take(&mut self, bytes: usize) -> bool {
        self.is_full |= bytes > self.limit - self.held;
        if !self.is_full {
            self.held += bytes;
            self.peak = self.peak.max(self.held);
        }
        !self.is_full
    }
}

struct Meter<'a> {
    shared: &'a Shared<'a>,
    polls: Cell<u32>,
    conflicts_left: u64,
    memory: Memory,
}

impl Callbacks for Meter<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind != ClauseKind::Axiom {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.memory.take(clause_bytes(clause));
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.memory.held = self.memory.held.saturating_sub(clause_bytes(clause));
    }

    /// The solver asks twice before it stops, so the count stays put once the answer is yes.
    fn stop(&self) -> bool {
        let polls = self.polls.get();
        if self.conflicts_left == 0 || self.memory.is_full || (polls == 0 && self.shared.is_over())
        {
            return true;
        }
        self.polls.set((polls + 1) % POLL_INTERVAL);
        false
    }
}
