//! Hierarchical task network (HTN) planning by total-order forward decomposition, as in SHOP (Nau
//! et al., 1999): a depth-first search that breaks a task down, method by method, into primitive
//! steps.
//!
//! Steps are planned in the order in which they will run, so each condition is tested on the state
//! that the earlier steps leave. Unlike in SHOP, tasks have no parameters. The state `S` is a type
//! of your own, sensed from the world, and conditions and effects are closures over it.
//!
//! ```
//! use decisions::Action;
//! use decisions::htn::{Method, Primitive, TaskNetwork};
//!
//! let pay = Primitive::new(Action::new("pay", "Pay the fare.", 'p'));
//! let traveller = TaskNetwork::new(|&cash: &u32| cash)
//!     .task("get home", "Travel home.", [
//!         Method::new("by taxi", "Ride, then pay.", ["ride", "pay"]),
//!         Method::new("on foot", "Walk all the way.", ["walk"]),
//!     ])
//!     .primitive(Primitive::new(Action::new("ride", "Sit in the taxi.", 'r')))
//!     .primitive(pay.when(|&cash| cash >= 20).effect(|cash| *cash -= 20))
//!     .primitive(Primitive::new(Action::new("walk", "Walk.", 'w')));
//! assert_eq!(traveller.plan(&50)?, Some(vec!['r', 'p']));
//! assert_eq!(traveller.plan(&5)?, Some(vec!['w']));
//! # Ok::<(), decisions::GaveUp>(())
//! ```

use std::iter;
use std::sync::Arc;
use std::time::Duration;

use crate::decision::{Detail, Remarks};
use crate::outline::Outline;
use crate::parts::{Closure, Part, Parts, Query};
use crate::{
    Action, Decide, Decision, Design, GaveUp, Memory, NodeKind, Owned, StopReason, Technique, World,
};

/// The most tasks that are looked at for one plan, unless [`TaskNetwork::max_tasks`] says otherwise.
pub const DEFAULT_MAX_TASKS: usize = 10_000;

/// Tasks, their methods, and primitives that do actions `A`, planned on a state `S` that is sensed
/// from a world `W`.
///
/// Methods are tried in order, and when any later step fails it goes back to the latest choice.
/// Each tick it plans afresh from the first task, so a better plan always replaces the one in hand.
///
/// A decision's path is the tasks and methods down to the first primitive.
pub type TaskNetwork<W, S, A> = TaskNetworkFor<Owned<W>, S, A>;

/// A [`TaskNetwork`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct TaskNetworkFor<W: World, S, A> {
    sense: Query<W, S>,
    parts: Parts<A>,
    /// What each part that is a task or a primitive does, at the part's index.
    tasks: Vec<Option<Task<S>>>,
    root: Option<usize>,
    max_tasks: usize,
}

/// One way to do a task: other tasks and primitives, in order.
#[derive(Debug)]
#[must_use]
pub struct Method<S> {
    id: String,
    description: String,
    applies: Query<Owned<S>, bool>,
    steps: Vec<String>,
}

/// An action, when it can be done, and what it is expected to do to the state.
#[derive(Debug)]
#[must_use]
pub struct Primitive<S, A> {
    action: Action<A>,
    possible: Query<Owned<S>, bool>,
    effect: Effect<S>,
}

type Effect<S> = Closure<dyn Fn(&mut S) + Send + Sync>;

#[derive(Debug)]
enum Task<S> {
    Compound(Vec<Expansion<S>>),
    Primitive(Query<Owned<S>, bool>, Effect<S>),
}

/// A [`Method`] with indices in place of names.
#[derive(Debug)]
struct Expansion<S> {
    method: usize,
    applies: Query<Owned<S>, bool>,
    steps: Vec<usize>,
}

impl<S> Method<S> {
    /// A method that always applies. With no steps, it says that the task is already done.
    pub fn new<'a>(
        id: impl Into<String>,
        description: impl Into<String>,
        steps: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let steps = steps.into_iter().map(String::from).collect();
        let applies = Query::new(|_| true);
        Self { id: id.into(), description: description.into(), applies, steps }
    }

    /// Makes it apply only when `applies` says so.
    pub fn when(self, applies: impl Fn(&S) -> bool + Send + Sync + 'static) -> Self {
        Self { applies: Query::<Owned<S>, _>::new(applies), ..self }
    }
}

impl<S, A> Primitive<S, A> {
    /// A primitive that is always possible, and changes nothing.
    pub fn new(action: Action<A>) -> Self {
        Self { action, possible: Query::new(|_| true), effect: Closure(Arc::new(|_| ())) }
    }

    /// Makes it possible only when `possible` says so.
    pub fn when(self, possible: impl Fn(&S) -> bool + Send + Sync + 'static) -> Self {
        Self { possible: Query::<Owned<S>, _>::new(possible), ..self }
    }

    /// Says how it changes the state.
    pub fn effect(self, effect: impl Fn(&mut S) + Send + Sync + 'static) -> Self {
        Self { effect: Closure(Arc::new(effect)), ..self }
    }
}

/// A step that is waiting to be planned. Steps are kept in one list, and point into it.
#[derive(Clone, Copy)]
struct Step {
    task: usize,
    /// The step that it was decomposed from, and the method used.
    parent: Option<(usize, usize)>,
    next: Option<usize>,
}

/// The primitives of a plan, and the tasks and methods down to the first of them.
struct Decomposition {
    primitives: Vec<usize>,
    path: Vec<usize>,
}

impl<W: World, S: Clone, A> TaskNetworkFor<W, S, A> {
    /// A network that plans on what `sense` makes of the world, with no tasks yet.
    pub fn new(sense: impl Fn(&W::View<'_>) -> S + Send + Sync + 'static) -> Self {
        let sense = Query::new(sense);
        let parts = Parts::new();
        Self { sense, parts, tasks: Vec::new(), root: None, max_tasks: DEFAULT_MAX_TASKS }
    }

    /// Adds a task, with its methods from best to worst. The first task is the one to plan for.
    pub fn task(
        mut self,
        id: impl Into<String>,
        description: impl Into<String>,
        methods: impl IntoIterator<Item = Method<S>>,
    ) -> Self {
        let task = self.parts.define(Part::new(id, NodeKind::Task, description));
        self.root = self.root.or(task);
        let expansion = |Method { id, description, applies, steps }| Expansion {
            method: self.parts.add(Part::new(id, NodeKind::Method, description)),
            applies,
            steps: steps.iter().map(|step| self.parts.mention(step)).collect(),
        };
        let methods = methods.into_iter().map(expansion).collect();
        self.with(task, Task::Compound(methods))
    }

    /// Adds a primitive.
    pub fn primitive(mut self, Primitive { action, possible, effect }: Primitive<S, A>) -> Self {
        let primitive = self.parts.define(action.into_part(NodeKind::Action));
        self.with(primitive, Task::Primitive(possible, effect))
    }

    fn with(mut self, index: Option<usize>, task: Task<S>) -> Self {
        self.tasks.resize_with(self.parts.len(), || None);
        if let Some(index) = index {
            self.tasks[index] = Some(task);
        }
        self
    }

    /// Gives up on a plan after looking at this many tasks, as it must where recursion is endless.
    pub fn max_tasks(self, max_tasks: usize) -> Self {
        Self { max_tasks, ..self }
    }

    /// The actions that do the first task by the best methods that work, or `None` if none do.
    ///
    /// # Errors
    /// If it looks at [too many tasks](Self::max_tasks) first, or the network has a fault.
    pub fn plan(&self, world: &W::View<'_>) -> Result<Option<Vec<A>>, GaveUp>
    where
        A: Clone,
    {
        if let Some(fault) = &self.outline().fault {
            return Err(self.parts.refusal(fault.clone()));
        }
        let action = |&index: &usize| self.parts[index].action.clone();
        Ok(self.decompose(world)?.map(|found| found.primitives.iter().filter_map(action).collect()))
    }

    fn outline(&self) -> &Arc<Outline> {
        self.parts.outline(|| self.parts.flat_outline(Technique::TaskNetwork))
    }

    fn decompose(&self, world: &W::View<'_>) -> Result<Option<Decomposition>, GaveUp> {
        let Some(root) = self.root else { return Ok(None) };
        let mut steps = vec![Step { task: root, parent: None, next: None }];
        let mut plan = Vec::new();
        let mut allowance = 0..self.max_tasks;
        // The backtracking stack, with the preferred alternative on top. Each entry is a state, the
        // next step, and the length of `plan` at that point.
        let mut alternatives = vec![(self.sense.ask(world), Some(0), 0)];
        while let Some((mut state, next, planned)) = alternatives.pop() {
            plan.truncate(planned);
            let Some(at) = next else {
                let path = plan.first().map_or(Vec::new(), |&first| path_to(&steps, first));
                let primitives = plan.iter().map(|&at| steps[at].task).collect();
                return Ok(Some(Decomposition { primitives, path }));
            };
            if allowance.next().is_none() {
                return Err(GaveUp::at_limit(&self.parts[root].id, StopReason::Nodes));
            }
            let Step { task, next, .. } = steps[at];
            match &self.tasks[task] {
                Some(Task::Compound(methods)) => {
                    for method in methods.iter().rev().filter(|it| it.applies.ask(&state)) {
                        let parent = Some((at, method.method));
                        let first = method.steps.iter().rfold(next, |next, &task| {
                            steps.push(Step { task, parent, next });
                            Some(steps.len() - 1)
                        });
                        alternatives.push((state.clone(), first, planned));
                    }
                }
                Some(Task::Primitive(possible, effect)) if possible.ask(&state) => {
                    effect.0(&mut state);
                    plan.push(at);
                    alternatives.push((state, next, planned + 1));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

fn path_to(steps: &[Step], at: usize) -> Vec<usize> {
    let parents = iter::successors(steps[at].parent, |&(parent, _)| steps[parent].parent);
    let mut path = vec![steps[at].task];
    path.extend(parents.flat_map(|(parent, method)| [method, steps[parent].task]));
    path.reverse();
    path
}

impl<'w, W: World, S: Clone, A> Decide<W::View<'w>> for TaskNetworkFor<W, S, A> {
    type Action = A;

    fn tick<'a>(
        &'a self,
        memory: &'a mut Memory,
        world: &W::View<'w>,
        elapsed: Option<Duration>,
    ) -> Decision<'a, A> {
        Decision::make(&self.parts, self.outline(), memory, elapsed, |memory| {
            let found = self.decompose(world);
            memory.follow(found.iter().flatten().flat_map(|found| &found.path).copied());
            let mut remarks = Remarks::default();
            match found {
                Ok(Some(found)) if found.path.is_empty() => return (Detail::Succeeded, None),
                Ok(Some(found)) => remarks.later = found.primitives[1..].to_vec(),
                Ok(None) => {}
                Err(gave_up) => remarks.gave_up.push(gave_up),
            }
            (Detail::None, Some(Box::new(remarks)))
        })
    }

    fn explain(&self, memory: &Memory) -> Design {
        let mut edges = Vec::new();
        for (index, task) in self.tasks.iter().enumerate() {
            let Some(Task::Compound(methods)) = task else { continue };
            for Expansion { method, steps, .. } in methods {
                edges.push((index, *method, String::new()));
                for (number, &step) in iter::zip(1.., steps) {
                    let order = if steps.len() > 1 { format!("{number}") } else { String::new() };
                    edges.push((*method, step, order));
                }
            }
        }
        Design::of_parts(self.outline(), &self.parts, edges, &memory.seen_in(self.outline()))
    }
}
