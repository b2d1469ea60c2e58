//! The result of one tick.

use std::fmt;

use crate::memory::Step;
use crate::parts::Part;
use crate::{GaveUp, Memory, StopReason};

/// What an agent does on one tick, and why.
///
/// It prints as its path with any detail after it, such as `get warm > chop: cost 9, then light`.
#[derive(Debug)]
pub struct Decision<'a, A> {
    parts: &'a [Part<A>],
    memory: &'a Memory,
    pub(crate) detail: Detail<'a>,
    /// The parts of a plan's later steps.
    pub(crate) later: Vec<usize>,
    pub(crate) gave_up: Vec<GaveUp>,
}

/// What a technique has to say besides the path.
#[derive(Debug)]
pub(crate) enum Detail<'a> {
    None,
    Succeeded,
    /// The label of the transition that led into the state.
    Transition(&'a str),
    Discontent {
        before: f64,
        after: f64,
    },
    Cost(u64),
}

/// What happens to an action on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event<A> {
    /// It was running, and has lost its place. A behaviour tree's action that reports its own
    /// success or failure has ended, and is not halted.
    Halt(A),
    /// It begins.
    Start(A),
    /// It ran on the last tick too.
    Continue(A),
}

impl<'a, A> Decision<'a, A> {
    #[inline]
    pub(crate) fn new(parts: &'a [Part<A>], memory: &'a Memory) -> Self {
        Self { parts, memory, detail: Detail::None, later: Vec::new(), gave_up: Vec::new() }
    }

    /// The decision of a tree that is too deep, and so has only its root.
    #[cold]
    pub(crate) fn too_deep(parts: &'a [Part<A>], memory: &'a mut Memory) -> Self {
        *memory = Memory::new();
        let gave_up = GaveUp { goal: parts[0].id.clone(), reason: StopReason::Cutoff };
        Self { gave_up: vec![gave_up], ..Self::new(parts, memory) }
    }

    /// What to do now, or `None` if nothing applies. Of several actions, it is the first.
    #[inline]
    pub fn action(&self) -> Option<&'a A> {
        self.actions().next()
    }

    /// Everything to do now. Only a behaviour tree's parallel node makes that more than one action.
    #[inline]
    pub fn actions(&self) -> impl Iterator<Item = &'a A> + use<'a, A> {
        let parts = self.parts;
        self.memory.path().iter().filter_map(move |step| step.action(parts))
    }

    /// The changes since the last tick, for a game whose actions must be begun and cleaned up.
    /// Every halt comes before every start.
    pub fn events(&self) -> impl Iterator<Item = Event<&'a A>> + use<'a, A> {
        let parts = self.parts;
        let halted = self.memory.halted;
        self.memory.steps.iter().enumerate().filter_map(move |(at, step)| {
            let action = step.action(parts)?;
            Some(match step.count {
                _ if at < halted => Event::Halt(action),
                1 => Event::Start(action),
                _ => Event::Continue(action),
            })
        })
    }

    /// The ids of the nodes that led to this decision, outermost first. The branches of a parallel
    /// node come one after another.
    pub fn path(&self) -> impl Iterator<Item = &'a str> + use<'a, A> {
        let parts = self.parts;
        self.memory.path().iter().map(move |step| parts[step.index()].id.as_str())
    }

    /// Whether there is no action because the work is done: a behaviour tree's root has succeeded,
    /// or a task network's task needs no more steps.
    pub fn succeeded(&self) -> bool {
        matches!(self.detail, Detail::Succeeded)
    }

    /// The actions that a planner means to do after this one.
    pub fn later(&self) -> impl Iterator<Item = &'a A> {
        let parts = self.parts;
        self.later.iter().filter_map(move |&index| parts[index].action.as_ref())
    }

    /// The cost of the whole plan, if GOAP made one.
    pub fn cost(&self) -> Option<u64> {
        if let Detail::Cost(cost) = self.detail { Some(cost) } else { None }
    }

    /// The goals or tasks for which a planner reached a limit. It went on as if they had no plan.
    /// A tree that is [too deep](crate::DesignError::TooDeep) gives its root.
    pub fn gave_up(&self) -> &[GaveUp] {
        &self.gave_up
    }
}

impl<A> fmt::Display for Decision<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.memory.path();
        let is_action = |step: &Step| step.action(self.parts).is_some();
        let first_branch = path.iter().position(is_action).map_or(path.len(), |at| at + 1);
        if path.is_empty() {
            f.write_str(if self.succeeded() { "done" } else { "nothing applies" })?;
        }
        for (at, id) in self.path().take(first_branch).enumerate() {
            write!(f, "{}{id}", if at == 0 { "" } else { " > " })?;
        }

        let mut joint = ":";
        let mut remark =
            |text: fmt::Arguments<'_>| write!(f, "{} {text}", std::mem::replace(&mut joint, ","));
        match self.detail {
            Detail::None | Detail::Succeeded => {}
            Detail::Transition(label) => remark(format_args!("{label}"))?,
            Detail::Discontent { before, after } => {
                remark(format_args!("discontent {before:.1} to {after:.1}"))?;
            }
            Detail::Cost(cost) => remark(format_args!("cost {cost}"))?,
        }
        for step in path[first_branch..].iter().filter(|step| is_action(step)) {
            remark(format_args!("with {}", self.parts[step.index()].id))?;
        }
        for run in self.later.chunk_by(|a, b| a == b) {
            match (&self.parts[run[0]].id, run.len()) {
                (id, 1) => remark(format_args!("then {id}"))?,
                (id, times) => remark(format_args!("then {id} x{times}"))?,
            }
        }
        self.gave_up.iter().try_for_each(|it| remark(format_args!("gave up on {}", it.goal)))
    }
}
