//! An algorithm portfolio (Gomes and Selman, 2001): several [engines](Engine) take turns on one
//! puzzle, on one thread or on many, until their [findings](Shared) settle it.
//!
//! Turns are given by stride scheduling (Waldspurger and Weihl, 1995). Each engine has a *pass*,
//! which is the work that it has done divided by its share, and a free thread takes the waiting
//! engine with the lowest pass.
//!
//! Invariant: until it retires, an engine is either waiting or in a turn on one thread.
//!
//! Unlike in the paper, shares are not fixed: the engine that last raised the lower bound is the
//! likeliest to finish the proof, so it has a larger one.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use search::Stats;

use super::Observer;
use super::engine::{Engine, MILLISECOND, Work};
use super::shared::{Shared, lock};

/// A turn ends with the step that brings it to this much work.
const TURN: Work = 4 * MILLISECOND;
/// The share of the engine that last raised the lower bound, unless its own is larger.
const LEADER_SHARE: u64 = 12;
/// How long the calling thread sleeps when other threads hold every engine.
const NAP: Duration = Duration::from_millis(1);

/// An engine's place in a portfolio.
#[derive(Clone, Copy)]
pub(super) struct Role {
    /// Its share of the time, relative to the others.
    pub(super) share: u64,
    /// Whether it would settle any puzzle by itself. The others may never end, so they run only
    /// as long as one such engine does.
    pub(super) is_complete: bool,
}

struct Account<'a> {
    /// `None` during a turn, and once it has retired.
    waiting: Option<Box<dyn Engine + 'a>>,
    has_retired: bool,
    role: Role,
    pass: Work,
    stats: Stats,
}

#[derive(Default)]
struct State<'a> {
    accounts: Vec<Account<'a>>,
    leader: Option<usize>,
    work_left: Work,
    /// The most nodes and memory that the engines have held together.
    peak: Stats,
}

impl State<'_> {
    fn active(&self) -> impl Iterator<Item = &Account<'_>> {
        self.accounts.iter().filter(|account| !account.has_retired)
    }

    fn goes_on(&self) -> bool {
        self.work_left > 0 && self.active().any(|account| account.role.is_complete)
    }

    fn charge(&mut self, index: usize, work: Work, stats: Stats) {
        let account = &mut self.accounts[index];
        let least = if self.leader == Some(index) { LEADER_SHARE } else { 0 };
        account.pass += work.div_ceil(account.role.share.max(least));
        account.stats = stats;
        self.work_left = self.work_left.saturating_sub(work);
        let mut held = Stats::default();
        held.stored = self.active().map(|account| account.stats.stored).sum();
        held.memory = self.active().map(|account| account.stats.memory).sum();
        self.peak = self.peak.then(held);
    }
}

pub(super) struct Portfolio<'a> {
    shared: &'a Shared<'a>,
    state: Mutex<State<'a>>,
}

impl<'a> Portfolio<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        Self { shared, state: Mutex::default() }
    }

    pub(super) fn add(&mut self, engine: impl Engine + 'a, role: Role) {
        let waiting = Some(Box::new(engine) as _);
        let stats = Stats::default();
        let account = Account { waiting, has_retired: false, role, pass: 0, stats };
        lock(&self.state).accounts.push(account);
    }

    /// Retires every engine, which frees its memory.
    pub(super) fn dismiss(&mut self) {
        for account in &mut lock(&self.state).accounts {
            account.waiting = None;
            account.has_retired = true;
        }
    }

    /// Gives turns on up to `jobs` threads, until the solve is over, about `work` has been done, or
    /// no complete engine is left. It says whether the solve is over.
    ///
    /// The calling thread is one of the jobs, and calls `observer` after each of its steps.
    pub(super) fn run(&mut self, work: Work, jobs: usize, observer: Observer<'_>) -> bool {
        let mut state = lock(&self.state);
        state.work_left = work;
        state.accounts.iter_mut().for_each(|account| account.pass = 0);
        let threads = jobs.min(state.active().count());
        drop(state);

        let this = &*self;
        let mut lead = || {
            let _guard = this.shared.end_on_panic();
            let mut report = || {
                if !this.shared.is_settled() {
                    observer(&this.shared.progress());
                }
            };
            while this.goes_on() {
                if !this.give_turn(&mut report) {
                    thread::sleep(NAP);
                    report();
                }
            }
        };
        // Engines only ever retire, so a thread that finds none waiting is no longer needed.
        let assist = || {
            let _guard = this.shared.end_on_panic();
            while this.goes_on() && this.give_turn(&mut || {}) {}
        };
        if threads > 1 {
            thread::scope(|scope| {
                for _ in 1..threads {
                    // If the system refuses a thread, the others take its turns.
                    drop(thread::Builder::new().spawn_scoped(scope, assist));
                }
                lead();
            });
        } else {
            lead();
        }
        self.shared.is_over()
    }

    fn goes_on(&self) -> bool {
        !self.shared.is_over() && lock(&self.state).goes_on()
    }

    /// Gives a turn to the waiting engine with the lowest pass, and says whether there was one.
    fn give_turn(&self, after_step: &mut dyn FnMut()) -> bool {
        let next = (lock(&self.state).accounts.iter_mut().enumerate())
            .filter(|(_, account)| account.waiting.is_some())
            .min_by_key(|(_, account)| account.pass)
            .and_then(|(index, account)| Some((index, account.waiting.take()?)));
        let Some((index, mut engine)) = next else { return false };

        let began = engine.spent().work;
        let mut leads = false;
        let mut retires = false;
        while !retires && engine.spent().work - began < TURN && !self.shared.is_over() {
            let step = engine.step();
            leads |= self.shared.raise(step.lower_bound);
            retires = step.retires;
            after_step();
        }
        let spent = engine.spent();
        let engine = (!retires).then_some(engine);

        let mut state = lock(&self.state);
        state.leader = if leads { Some(index) } else { state.leader };
        state.charge(index, spent.work - began, spent.stats);
        state.accounts[index].waiting = engine;
        state.accounts[index].has_retired = retires;
        true
    }

    pub(super) fn stats(&self) -> Stats {
        let state = lock(&self.state);
        let mut total = state.peak;
        total.expanded = self.shared.progress().expanded;
        total.generated = state.accounts.iter().map(|account| account.stats.generated).sum();
        total
    }
}
