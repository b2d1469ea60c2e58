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

mod tick;

use std::iter;
use std::sync::Arc;
use std::time::Duration;

use crate::decision::Detail;
use crate::depth::Depth;
use crate::outline::Outline;
use crate::parts::{Part, Parts, Query};
use crate::{
    Action, Decide, Decision, Design, DesignError, Memory, NodeKind, Owned, Span, Technique, World,
};

/// States that each do an action `A`, and transitions that look at a world `W`.
///
/// Each tick it follows transitions until none fires or the next would revisit a state, and only
/// then acts, so it never spends a tick in a state that it should have left. Of a state's
/// transitions, the first added has priority.
///
/// A transition from a state to itself enters the state again: its action is halted and started,
/// and its timeouts count from zero. The later transitions are still tried on that tick. It is
/// passed over in a state that has only just been entered, so it fires at most once a tick.
///
/// States nest in [groups](StateMachineFor::group).
///
/// A decision's path is the groups that it is in, and then the state. Its design also marks the transitions just taken.
pub type StateMachine<W, A> = StateMachineFor<Owned<W>, A>;

/// A [`StateMachine`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct StateMachineFor<W: World, A> {
    pub(crate) states: Parts<A>,
    /// For each state or group.
    links: Vec<Links>,
    first: Option<usize>,
    transitions: Vec<Transition<W>>,
}

#[derive(Debug, Default)]
struct Links {
    group: Option<usize>,
    first_member: Option<usize>,
    /// The transitions that leave it.
    exits: Vec<usize>,
}

#[derive(Debug)]
struct Transition<W: World> {
    from: usize,
    to: usize,
    label: String,
    trigger: Trigger<W>,
}

#[derive(Debug)]
enum Trigger<W: World> {
    When(Query<W, bool>),
    After(Span),
}

impl<W: World, A> Default for StateMachineFor<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: World, A> StateMachineFor<W, A> {
    /// A machine with no states yet.
    pub fn new() -> Self {
        Self { states: Parts::new(), links: Vec::new(), first: None, transitions: Vec::new() }
    }

    /// Adds a state, named after its action. The machine starts in the first.
    pub fn state(mut self, action: Action<A>) -> Self {
        let state = self.states.define(action.into_part(NodeKind::State));
        self.links.resize_with(self.states.len(), Links::default);
        Self { first: self.first.or(state), ..self }
    }

    /// Adds a group of states, or of other groups. Each may be in only one group.
    ///
    /// A transition to the group enters its first member. One from the group fires in any member, and
    /// has priority over the member's own. Its timeouts count from when the group was entered.
    ///
    /// A transition from a group to a state inside it is an interruption. It does not leave the group,
    /// and for as long as its guard holds, it keeps the machine in that state.
    pub fn group<'a>(
        mut self,
        id: impl Into<String>,
        description: impl Into<String>,
        members: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let part = Part::new(id, NodeKind::Group, description);
        let Some(group) = self.states.define(part) else { return self };
        let members: Vec<_> = members.into_iter().map(|id| self.states.mention(id)).collect();
        self.links.resize_with(self.states.len(), Links::default);
        self.links[group].first_member = members.first().copied();
        if members.is_empty() {
            self.states.reject(DesignError::Misgrouped(self.states[group].id.clone()));
        }
        for member in members {
            if self.links[member].group.replace(group).is_some() {
                self.states.reject(DesignError::Misgrouped(self.states[member].id.clone()));
            }
        }
        Self { first: self.first.or(Some(group)), ..self }
    }

    /// Adds a transition that fires when `fires` says so.
    pub fn transition(
        self,
        from: &str,
        to: &str,
        label: impl Into<String>,
        fires: impl Fn(&W::View<'_>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.join(from, to, label.into(), Trigger::When(Query::new(fires)))
    }

    /// Adds a transition that fires this many ticks, or this long, after `from` was last entered.
    pub fn timeout(self, from: &str, to: &str, span: impl Into<Span>) -> Self {
        let span = span.into();
        self.join(from, to, format!("after {span}"), Trigger::After(span))
    }

    fn join(mut self, from: &str, to: &str, label: String, trigger: Trigger<W>) -> Self {
        let (from, to) = (self.states.mention(from), self.states.mention(to));
        self.links.resize_with(self.states.len(), Links::default);
        self.links[from].exits.push(self.transitions.len());
        self.transitions.push(Transition { from, to, label, trigger });
        self
    }

    /// A state, and then the groups around it from the inside out.
    fn outwards(&self, state: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(state), |&state| self.links[state].group)
    }

    fn nesting_fault(&self) -> Option<DesignError> {
        let most = usize::from(Depth::MAX);
        let mut states = 0..self.links.len();
        let is_in_itself =
            |&state: &usize| self.outwards(state).skip(1).take(most).any(|it| it == state);
        match states.clone().find(is_in_itself) {
            Some(group) => Some(DesignError::Misgrouped(self.states[group].id.clone())),
            None => states
                .any(|it| self.outwards(it).nth(most).is_some())
                .then_some(DesignError::TooDeep),
        }
    }

    fn outline(&self) -> &Arc<Outline> {
        self.states.outline(|| {
            let mut outline = self.states.flat_outline(Technique::StateMachine);
            outline.fault = outline.fault.or_else(|| self.nesting_fault());
            let is_timed =
                |it: &Transition<W>| matches!(it.trigger, Trigger::After(span) if span.is_time());
            outline.is_timed = self.transitions.iter().any(is_timed);
            outline
        })
    }
}

impl<'w, W: World, A> Decide<W::View<'w>> for StateMachineFor<W, A> {
    type Action = A;

    fn tick<'a>(
        &'a self,
        memory: &'a mut Memory,
        world: &W::View<'w>,
        elapsed: Option<Duration>,
    ) -> Decision<'a, A> {
        Decision::make(&self.states, self.outline(), memory, elapsed, |memory| {
            let cause = self.advance(memory, world, elapsed.unwrap_or_default());
            (cause.map_or(Detail::None, |it| Detail::Transition(&it.label)), None)
        })
    }

    fn explain(&self, memory: &Memory) -> Design {
        let memory = memory.seen_in(self.outline());
        let transitions = self.transitions.iter().map(|it| (it.from, it.to, it.label.clone()));
        let members = self.links.iter().enumerate().filter_map(|(member, links)| {
            let is_first = self.links[links.group?].first_member == Some(member);
            Some((links.group?, member, if is_first { "begins in" } else { "has" }.into()))
        });
        let edges = transitions.chain(members);
        let mut design = Design::of_parts(self.outline(), &self.states, edges, &memory);
        for (index, edge) in design.edges[..self.transitions.len()].iter_mut().enumerate() {
            edge.taken = memory.notes().taken.contains(&index);
        }
        design
    }
}
