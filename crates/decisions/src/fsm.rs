//! Finite state machines: one action to a state, and transitions between the states. See Millington
//! and Funge, *Artificial Intelligence for Games*.
//!
//! The machine is in one state at a time. The usual machine takes at most one transition a tick,
//! but this one follows a chain of them before it acts. A decision's
//! [events](crate::Decision::events) take the place of entry and exit actions.
//!
//! ```
//! use decisions::fsm::StateMachine;
//! use decisions::{Action, Decide, Memory};
//!
//! let thermostat = StateMachine::new()
//!     .state(Action::new("rest", "Leave the heater off.", false))
//!     .state(Action::new("heat", "Keep the heater on.", true))
//!     .transition("rest", "heat", "under 18", |&degrees: &i32| degrees < 18)
//!     .transition("heat", "rest", "over 21", |&degrees| degrees > 21);
//! let mut memory = Memory::new();
//! let whys = [20, 17, 20, 22].map(|degrees| thermostat.decide(&mut memory, &degrees).to_string());
//! assert_eq!(whys, ["rest", "heat: under 18", "heat", "rest: over 21"]);
//! ```

use crate::decision::Detail;
use crate::memory::Step;
use crate::parts::{Parts, Query};
use crate::{Action, Decide, Decision, Design, Memory, NodeKind, Technique};

/// States that each do an action `A`, and transitions that look at a world `W`.
///
/// Each tick it follows transitions until none fires or the next would revisit a state, and only
/// then acts, so it never spends a tick in a state that it should have left. Of a state's
/// transitions, the first added has priority. One that names no state never fires, and
/// [`Design::check`] reports it.
///
/// A transition from a state to itself enters the state again: its action is halted and started,
/// and its timeouts count from zero. The later transitions are still tried on that tick. It is
/// passed over in a state that has only just been entered, so it fires at most once a tick.
///
/// A decision's path is the state. Its design also marks the transitions just taken.
#[derive(Debug)]
#[must_use]
pub struct StateMachine<W, A> {
    states: Parts<A>,
    first: Option<usize>,
    transitions: Vec<Transition<W>>,
}

#[derive(Debug)]
struct Transition<W> {
    from: usize,
    to: usize,
    label: String,
    trigger: Trigger<W>,
}

#[derive(Debug)]
enum Trigger<W> {
    When(Query<W, bool>),
    After(u32),
}

impl<W, A> Default for StateMachine<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W, A> StateMachine<W, A> {
    /// A machine with no states yet.
    pub fn new() -> Self {
        Self { states: Parts::new(), first: None, transitions: Vec::new() }
    }

    /// Adds a state, named after its action. The machine starts in the first.
    pub fn state(mut self, action: Action<A>) -> Self {
        let state = self.states.define(action.into_part(NodeKind::State));
        Self { first: self.first.or(state), ..self }
    }

    /// Adds a transition that fires when `fires` says so.
    pub fn transition(
        self,
        from: &str,
        to: &str,
        label: impl Into<String>,
        fires: impl Fn(&W) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.join(from, to, label.into(), Trigger::When(Query::new(fires)))
    }

    /// Adds a transition that fires this many ticks after `from` was last entered.
    pub fn timeout(self, from: &str, to: &str, ticks: u32) -> Self {
        self.join(from, to, format!("after {ticks} turns"), Trigger::After(ticks))
    }

    fn join(mut self, from: &str, to: &str, label: String, trigger: Trigger<W>) -> Self {
        let (from, to) = (self.states.mention(from), self.states.mention(to));
        self.transitions.push(Transition { from, to, label, trigger });
        self
    }

    /// The index of the first transition, of those from `first` on, that fires in the state `now`.
    fn firing(&self, now: Step, first: usize, world: &W) -> Option<usize> {
        let fires = |transition: &Transition<W>| {
            transition.from == now.index()
                && (transition.to != transition.from || now.count > 0)
                && self.states.is_defined(transition.to)
                && match &transition.trigger {
                    Trigger::When(holds) => holds.ask(world),
                    Trigger::After(due) => now.count >= *due,
                }
        };
        Some(first + self.transitions[first..].iter().position(fires)?)
    }
}

impl<W, A> Decide<W> for StateMachine<W, A> {
    type Action = A;

    fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, A> {
        let last = memory.path().last().filter(|step| self.states.is_defined(step.index()));
        let mut now = last.copied().or(self.first.map(|first| Step::new(first, 0)));
        let taken = &mut memory.counters;
        taken.clear();
        let mut untried = 0;
        while let Some(index) = now.and_then(|now| self.firing(now, untried, world)) {
            let Transition { from, to, .. } = self.transitions[index];
            if taken.iter().any(|step| self.transitions[step.index()].from == to) {
                break;
            }
            taken.push(Step::new(index, 0));
            now = Some(Step::new(to, 0));
            // A guard may roll dice, so those that have said no are not asked twice.
            untried = if to == from { index + 1 } else { 0 };
        }
        let cause = taken.last().map(|step| self.transitions[step.index()].label.as_str());
        match cause {
            Some(_) => memory.begin(now.map(Step::index)),
            None => memory.follow(now.map(Step::index)),
        }
        let mut decision = Decision::new(&self.states, memory);
        decision.detail = cause.map_or(Detail::None, Detail::Transition);
        decision
    }

    fn explain(&self, memory: &Memory) -> Design {
        let edges = self.transitions.iter().map(|it| (it.from, it.to, it.label.clone()));
        let mut design = Design::of_parts(Technique::StateMachine, &self.states, edges, memory);
        for (index, edge) in design.edges.iter_mut().enumerate() {
            edge.taken = memory.counters.iter().any(|step| step.index() == index);
        }
        Design { repeated: self.states.repeated.clone(), ..design }
    }
}
