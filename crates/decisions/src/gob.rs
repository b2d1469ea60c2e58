//! Goal-oriented behaviour: choose the action with the best overall effect on a set of goals. See
//! Millington and Funge, *Artificial Intelligence for Games*.
//!
//! Each goal has an *insistence*, which says how urgent it is, and *discontent* is the sum of their
//! squares. The action chosen is a possible one that leaves the least discontent, unless the agent is
//! [committed](ActivityFor::commitment) to another. It looks one action ahead, and does not model how
//! long an action takes.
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

use std::sync::Arc;
use std::time::Duration;

use crate::decision::Detail;
use crate::outline::Outline;
use crate::parts::{Part, Parts, Query};
use crate::{Action, Decide, Decision, Design, Memory, NodeKind, Owned, Technique, World};

/// Goals, each as insistent as a world `W` makes it, and the actions `A` that affect them.
///
/// An insistence below 0, or NaN, counts as 0. Of equally good activities, it chooses the first
/// added. A decision's path is the goal that gains most, if any does, and then the activity.
pub type Goals<W, A> = GoalsFor<Owned<W>, A>;

/// [`Goals`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct GoalsFor<W: World, A> {
    parts: Parts<A>,
    goals: Vec<(usize, Query<W, f64>)>,
    activities: Vec<Alternative<W>>,
}

/// An action, when it is possible, and what it is expected to do to the goals.
pub type Activity<W, A> = ActivityFor<Owned<W>, A>;

/// An [`Activity`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct ActivityFor<W: World, A> {
    action: Action<A>,
    possible: Query<W, bool>,
    commitment: f64,
    changes: Vec<(String, Query<W, f64>)>,
}

/// An [`Activity`] with indices in place of its action and its goals' names.
#[derive(Debug)]
struct Alternative<W: World> {
    action: usize,
    possible: Query<W, bool>,
    commitment: f64,
    changes: Vec<(usize, Query<W, f64>)>,
}

impl<W: World, A> ActivityFor<W, A> {
    /// An activity that is always possible, and changes nothing yet.
    pub fn new(action: Action<A>) -> Self {
        Self { action, possible: Query::new(|_| true), commitment: 0.0, changes: Vec::new() }
    }

    /// Makes it possible only when `possible` says so.
    pub fn when(self, possible: impl Fn(&W::View<'_>) -> bool + Send + Sync + 'static) -> Self {
        Self { possible: Query::new(possible), ..self }
    }

    /// Stays with it once it has begun, for as long as it is possible and lessens discontent, unless
    /// another activity would leave less discontent by more than `margin`. With `f64::INFINITY`
    /// nothing interrupts it.
    pub fn commitment(self, margin: f64) -> Self {
        Self { commitment: margin, ..self }
    }

    /// Adds `change` to a goal's insistence: less than 0 satisfies the goal.
    pub fn changes(
        mut self,
        goal: &str,
        change: impl Fn(&W::View<'_>) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.changes.push((goal.into(), Query::new(change)));
        self
    }
}

impl<W: World> Alternative<W> {
    fn change(&self, goal: usize, world: &W::View<'_>) -> f64 {
        let changes = self.changes.iter().filter(|(changed, _)| *changed == goal);
        changes.map(|(_, change)| change.ask(world)).sum()
    }
}

impl<W: World, A> Default for GoalsFor<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: World, A> GoalsFor<W, A> {
    /// No goals or activities yet.
    pub fn new() -> Self {
        Self { parts: Parts::new(), goals: Vec::new(), activities: Vec::new() }
    }

    /// Adds a goal. Its insistence is 0 when it is met, and grows as it presses.
    pub fn goal(
        mut self,
        id: impl Into<String>,
        description: impl Into<String>,
        insistence: impl Fn(&W::View<'_>) -> f64 + Send + Sync + 'static,
    ) -> Self {
        let goal = Part::new(id, NodeKind::Goal, description);
        self.goals.push((self.parts.mention(&goal.id), Query::new(insistence)));
        self.parts.define(goal);
        self
    }

    /// Adds an activity.
    pub fn activity(mut self, activity: ActivityFor<W, A>) -> Self {
        let ActivityFor { action, possible, commitment, changes } = activity;
        let changes = changes.into_iter().map(|(goal, by)| (self.parts.mention(&goal), by));
        let changes = changes.collect();
        let action = self.parts.add(action.into_part(NodeKind::Action));
        self.activities.push(Alternative { action, possible, commitment, changes });
        self
    }

    fn outline(&self) -> &Arc<Outline> {
        self.parts.outline(|| self.parts.flat_outline(Technique::Goals))
    }

    fn choose(&self, memory: &mut Memory, world: &W::View<'_>) -> Detail<'static> {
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
            Outlook { discontent: total, served, action: activity.action }
        };
        let before = now.iter().fold(0.0, |sum, &(_, insistence)| sum + discontent(insistence));
        let current = memory.path().last().map(|step| step.index());
        let mut committed = None;
        let possible = self.activities.iter().filter(|activity| activity.possible.ask(world));
        let outlooks = possible.map(|activity| {
            let outlook = outcome(activity);
            if current == Some(activity.action) && outlook.discontent < before {
                committed = Some((outlook, activity.commitment));
            }
            outlook
        });
        let best = outlooks.min_by(|a, b| a.discontent.total_cmp(&b.discontent));
        let chosen = best.map(|best| match committed {
            Some((own, margin)) if margin > 0.0 && own.discontent - best.discontent <= margin => {
                own
            }
            _ => best,
        });

        memory.follow(chosen.into_iter().flat_map(|it| it.served.into_iter().chain([it.action])));
        chosen.map_or(Detail::None, |it| Detail::Discontent { before, after: it.discontent })
    }
}

/// What an activity would lead to.
#[derive(Clone, Copy)]
struct Outlook {
    discontent: f64,
    /// The goal that gains most.
    served: Option<usize>,
    action: usize,
}

fn discontent(insistence: f64) -> f64 {
    let insistence = insistence.max(0.0);
    insistence * insistence
}

impl<'w, W: World, A> Decide<W::View<'w>> for GoalsFor<W, A> {
    type Action = A;

    fn tick<'a>(
        &'a self,
        memory: &'a mut Memory,
        world: &W::View<'w>,
        elapsed: Option<Duration>,
    ) -> Decision<'a, A> {
        let choose = |memory: &mut Memory| (self.choose(memory, world), None);
        Decision::make(&self.parts, self.outline(), memory, elapsed, choose)
    }

    fn explain(&self, memory: &Memory) -> Design {
        let edges = self.activities.iter().flat_map(|activity| {
            activity.changes.iter().map(|(goal, _)| (*goal, activity.action, String::new()))
        });
        Design::of_parts(self.outline(), &self.parts, edges, &memory.seen_in(self.outline()))
    }
}
