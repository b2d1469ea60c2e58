//! The result of one tick.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::memory::Step;
use crate::outline::Outline;
use crate::parts::Parts;
use crate::{DesignError, GaveUp, Memory};

/// What an agent does on one tick, and why.
///
/// It prints as its path with any detail after it, such as `get warm > chop: cost 9, then light`.
#[derive(Debug)]
pub struct Decision<'a, A> {
    parts: &'a Parts<A>,
    memory: &'a Memory,
    detail: Detail<'a>,
    remarks: Option<Box<Remarks>>,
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
    Cost {
        cost: u64,
        is_proven: bool,
    },
}

/// What most decisions do not have. It is boxed so that those are quick to make.
#[derive(Debug, Default)]
pub(crate) struct Remarks {
    /// The parts of a plan's later steps.
    pub(crate) later: Vec<usize>,
    pub(crate) gave_up: Vec<GaveUp>,
    /// The goals whose search goes on in the next tick.
    pub(crate) planning: Vec<usize>,
    pub(crate) removed: Vec<String>,
}

/// What happens to an action on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event<A> {
    /// It was running, and has lost its place. A behaviour tree's action that reports its own
    /// success or failure has ended, and is not halted: it is [finished](Decision::finished).
    Halt(A),
    /// It begins.
    Start(A),
    /// It ran on the last tick too.
    Continue(A),
}

impl<'a, A> Decision<'a, A> {
    /// One tick of any technique. `choose` gets a memory that fits the definition, and is not called
    /// if the definition has a fault.
    #[inline]
    pub(crate) fn make(
        parts: &'a Parts<A>,
        outline: &Arc<Outline>,
        memory: &'a mut Memory,
        elapsed: Option<Duration>,
        choose: impl FnOnce(&mut Memory) -> (Detail<'a>, Option<Box<Remarks>>),
    ) -> Self {
        let lost = (!memory.fits(outline)).then(|| memory.fit(outline));
        let lacks_time = outline.is_timed && elapsed.is_none();
        let (detail, mut remarks) = if outline.fault.is_none() && !lacks_time {
            choose(memory)
        } else {
            (Detail::None, Some(refuse(parts, outline, memory)))
        };
        if let Some(lost) = lost {
            halt_lost(lost, parts, memory, &mut remarks);
        }
        Self { parts, memory, detail, remarks }
    }

    fn remarks(&self) -> &Remarks {
        static NONE: Remarks = Remarks {
            later: Vec::new(),
            gave_up: Vec::new(),
            planning: Vec::new(),
            removed: Vec::new(),
        };
        self.remarks.as_deref().unwrap_or(&NONE)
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
        self.memory.path().iter().filter_map(move |step| parts[step.index()].action.as_ref())
    }

    /// The changes since the last tick, for a game whose actions must be begun and cleaned up.
    /// Every halt comes before every start.
    pub fn events(&self) -> impl Iterator<Item = Event<&'a A>> + use<'a, A> {
        let parts = self.parts;
        let ended = self.memory.ended;
        self.memory.steps.iter().enumerate().filter_map(move |(at, step)| {
            let action = parts.action(step.index())?;
            match step.count {
                Step::FINISHED => None,
                _ if at < ended => Some(Event::Halt(action)),
                1 => Some(Event::Start(action)),
                _ => Some(Event::Continue(action)),
            }
        })
    }

    /// The actions of a behaviour tree that were running, and have now succeeded or failed. They end
    /// before any of the [events](Self::events), where one of them may start again.
    pub fn finished(&self) -> impl Iterator<Item = &'a A> + use<'a, A> {
        let parts = self.parts;
        let ended = self.memory.steps[..self.memory.ended].iter();
        ended.filter(|step| step.count == Step::FINISHED).filter_map(|it| parts.action(it.index()))
    }

    /// The ids of actions that were running, and are nowhere in a changed definition. They are
    /// halted, but there is no value to make an [`Event::Halt`] of. A definition that is read from
    /// [data](crate::data) has every action of its registry, so this is empty there.
    pub fn removed(&self) -> &[String] {
        &self.remarks().removed
    }

    /// The ids of the nodes that led to this decision, outermost first. The branches of a parallel
    /// node come one after another.
    pub fn path(&self) -> impl Iterator<Item = &'a str> + use<'a, A> {
        let parts = self.parts;
        self.memory.path().iter().map(move |step| parts[step.index()].id.as_str())
    }

    /// Whether there is no action because the work is done: a behaviour tree's root has succeeded,
    /// GOAP's goals are all met or not relevant, or a task network's task needs no more steps.
    pub fn succeeded(&self) -> bool {
        matches!(self.detail, Detail::Succeeded)
    }

    /// The actions that a planner means to do after this one.
    pub fn later(&self) -> impl Iterator<Item = &'a A> {
        let parts = self.parts;
        self.remarks().later.iter().filter_map(move |&index| parts[index].action.as_ref())
    }

    /// The cost of the whole plan, if GOAP made one.
    pub fn cost(&self) -> Option<u64> {
        if let Detail::Cost { cost, .. } = self.detail { Some(cost) } else { None }
    }

    /// Whether GOAP has a plan that works, but has not shown that none is cheaper.
    pub fn is_unproven(&self) -> bool {
        matches!(self.detail, Detail::Cost { is_proven: false, .. })
    }

    /// Whether GOAP has a search that goes on in the next tick.
    pub fn is_planning(&self) -> bool {
        !self.remarks().planning.is_empty()
    }

    /// The goals or tasks for which a planner reached a limit. It went on as if they had no plan.
    /// A definition with a [fault](Self::fault) gives its first node.
    pub fn gave_up(&self) -> &[GaveUp] {
        &self.remarks().gave_up
    }

    /// What is wrong with the definition, if it could not be run.
    pub fn fault(&self) -> Option<&DesignError> {
        self.gave_up().iter().find_map(|it| it.fault.as_ref())
    }
}

#[cold]
fn refuse<A>(parts: &Parts<A>, outline: &Outline, memory: &mut Memory) -> Box<Remarks> {
    memory.halt();
    let fault = outline.fault.clone().unwrap_or(DesignError::NeedsTime);
    Box::new(Remarks { gave_up: vec![parts.refusal(fault)], ..Remarks::default() })
}

/// Halts the actions that have lost their place in a changed definition.
#[cold]
fn halt_lost<A>(
    lost: Vec<String>,
    parts: &Parts<A>,
    memory: &mut Memory,
    remarks: &mut Option<Box<Remarks>>,
) {
    for id in lost {
        match parts.find_action(&id) {
            Some(index) => {
                memory.steps.insert(memory.ended, Step::new(index, 1));
                memory.ended += 1;
            }
            None => remarks.get_or_insert_default().removed.push(id),
        }
    }
}

impl<A> fmt::Display for Decision<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(fault) = self.fault() {
            return write!(f, "cannot be run: {fault}");
        }
        let path = self.memory.path();
        let is_action = |step: &Step| self.parts[step.index()].action.is_some();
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
            Detail::Cost { cost, is_proven: true } => remark(format_args!("cost {cost}"))?,
            Detail::Cost { cost, .. } => remark(format_args!("cost {cost} (unproven)"))?,
        }
        for step in path[first_branch..].iter().filter(|step| is_action(step)) {
            remark(format_args!("with {}", self.parts[step.index()].id))?;
        }
        for run in self.remarks().later.chunk_by(|a, b| a == b) {
            match (&self.parts[run[0]].id, run.len()) {
                (id, 1) => remark(format_args!("then {id}"))?,
                (id, times) => remark(format_args!("then {id} x{times}"))?,
            }
        }
        for &goal in &self.remarks().planning {
            remark(format_args!("still planning {}", self.parts[goal].id))?;
        }
        self.gave_up().iter().try_for_each(|it| remark(format_args!("gave up on {}", it.goal)))
    }
}
