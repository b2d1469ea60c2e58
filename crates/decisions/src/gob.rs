//! Goal-oriented behaviour: choose the action with the best overall effect on a set of goals. See
//! Millington and Funge, *Artificial Intelligence for Games*.
//!
//! Each goal has an *insistence*, which says how urgent it is, and *discontent* is the sum of their
//! squares. The action chosen is always a possible one that leaves the least discontent. It looks
//! one action ahead, and does not model how long an action takes.
//!
//! ```
//! use decisions::gob::{Activity, Goals};
//! use decisions::{Action, Decide, Memory};
//!
//! let sim = Goals::new()
//!     .goal("eat", "Do not go hungry.", |&(hunger, _): &(f64, f64)| hunger)
//!     .goal("rest", "Do not get tired.", |&(_, fatigue)| fatigue)
//!     .activity(Activity::new(Action::new("cook", "Make dinner.", 'c'))
//!         .changes("eat", |_| -4.0)
//!         .changes("rest", |_| 2.0))
//!     .activity(Activity::new(Action::new("snack", "Open a tin.", 's')).changes("eat", |_| -2.0));
//! let mut memory = Memory::new();
//! let why = sim.decide(&mut memory, &(5.0, 0.0)).to_string();
//! assert_eq!(why, "eat > cook: discontent 25.0 to 5.0");
//! assert_eq!(sim.decide(&mut memory, &(5.0, 4.0)).action(), Some(&'s'));
//! ```

use crate::decision::Detail;
use crate::parts::{Part, Parts, Query};
use crate::{Action, Decide, Decision, Design, Memory, NodeKind, Technique};

/// Goals, each as insistent as a world `W` makes it, and the actions `A` that affect them.
///
/// An insistence below 0, or NaN, counts as 0. Of equally good activities, it chooses the first
/// added. A decision's path is the goal that gains most, if any does, and then the activity.
#[derive(Debug)]
#[must_use]
pub struct Goals<W, A> {
    parts: Parts<A>,
    goals: Vec<(usize, Query<W, f64>)>,
    activities: Vec<Alternative<W>>,
}

/// An action, when it is possible, and what it is expected to do to the goals.
#[derive(Debug)]
#[must_use]
pub struct Activity<W, A> {
    action: Action<A>,
    possible: Query<W, bool>,
    changes: Vec<(String, Query<W, f64>)>,
}

/// An [`Activity`] with indices in place of its action and its goals' names.
#[derive(Debug)]
struct Alternative<W> {
    action: usize,
    possible: Query<W, bool>,
    changes: Vec<(usize, Query<W, f64>)>,
}

impl<W, A> Activity<W, A> {
    /// An activity that is always possible, and changes nothing yet.
    pub fn new(action: Action<A>) -> Self {
        Self { action, possible: Query::new(|_| true), changes: Vec::new() }
    }

    /// Makes it possible only when `possible` says so.
    pub fn when(self, possible: impl Fn(&W) -> bool + Send + Sync + 'static) -> Self {
        Self { possible: Query::new(possible), ..self }
    }

    /// Adds `change` to a goal's insistence: less than 0 satisfies the goal. [`Design::check`]
    /// reports a name that no goal has.
    pub fn changes(
        mut self,
        goal: &str,
        change: impl Fn(&W) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.changes.push((goal.into(), Query::new(change)));
        self
    }
}

impl<W> Alternative<W> {
    fn change(&self, goal: usize, world: &W) -> f64 {
        let changes = self.changes.iter().filter(|(changed, _)| *changed == goal);
        changes.map(|(_, change)| change.ask(world)).sum()
    }
}

impl<W, A> Default for Goals<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W, A> Goals<W, A> {
    /// No goals or activities yet.
    pub fn new() -> Self {
        Self { parts: Parts::new(), goals: Vec::new(), activities: Vec::new() }
    }

    /// Adds a goal. Its insistence is 0 when it is met, and grows as it presses.
    pub fn goal(
        mut self,
        id: impl Into<String>,
        description: impl Into<String>,
        insistence: impl Fn(&W) -> f64 + Send + Sync + 'static,
    ) -> Self {
        let goal = Part::new(id, NodeKind::Goal, description);
        self.goals.push((self.parts.mention(&goal.id), Query::new(insistence)));
        self.parts.define(goal);
        self
    }

    /// Adds an activity.
    pub fn activity(mut self, Activity { action, possible, changes }: Activity<W, A>) -> Self {
        let changes = changes.into_iter().map(|(goal, by)| (self.parts.mention(&goal), by));
        let changes = changes.collect();
        let action = self.parts.add(action.into_part(NodeKind::Action));
        self.activities.push(Alternative { action, possible, changes });
        self
    }
}

fn discontent(insistence: f64) -> f64 {
    let insistence = insistence.max(0.0);
    insistence * insistence
}

impl<W, A> Decide<W> for Goals<W, A> {
    type Action = A;

    fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, A> {
        let now: Vec<_> = self.goals.iter().map(|(goal, it)| (*goal, it.ask(world))).collect();
        let outcome = |activity: &Alternative<W>| {
            let mut total = 0.0;
            let mut served = None;
            let mut best_change = 0.0;
            for &(goal, insistence) in &now {
                let after = discontent(insistence + activity.change(goal, world));
                total += after;
                if after - discontent(insistence) < best_change {
                    served = Some(goal);
                    best_change = after - discontent(insistence);
                }
            }
            (total, [served, Some(activity.action)])
        };
        let possible = self.activities.iter().filter(|activity| activity.possible.ask(world));
        let best = possible.map(outcome).min_by(|a, b| f64::total_cmp(&a.0, &b.0));

        memory.follow(best.into_iter().flat_map(|(_, path)| path).flatten());
        let mut decision = Decision::new(&self.parts, memory);
        if let Some((after, _)) = best {
            let before = now.iter().fold(0.0, |sum, &(_, insistence)| sum + discontent(insistence));
            decision.detail = Detail::Discontent { before, after };
        }
        decision
    }

    fn explain(&self, memory: &Memory) -> Design {
        let edges = self.activities.iter().flat_map(|activity| {
            activity.changes.iter().map(|(goal, _)| (*goal, activity.action, String::new()))
        });
        let design = Design::of_parts(Technique::Goals, &self.parts, edges, memory);
        Design { repeated: self.parts.repeated.clone(), ..design }
    }
}
