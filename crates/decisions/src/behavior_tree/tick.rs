//! One tick of a behaviour tree.
//!
//! Invariant: only running nodes have state, and they are the agent's path, each with one counter.
//! So a node that ends or is interrupted needs no reset: it is simply left off the new path. Both
//! the path and the tick go in preorder, so one cursor finds each node's old counter.
//!
//! The new path is written behind the old one in the same buffer, so a tick does not allocate once
//! the buffer has grown.

use std::iter;

use super::{BehaviorTree, Kind, Status};
use crate::Memory;
use crate::memory::Step;

/// The count that marks an action of the old path as having ended by itself.
const ENDED: u32 = 0;

struct Tick<'a, W> {
    nodes: &'a [(Kind<W>, usize)],
    world: &'a W,
    /// The old path up to `old_end`, and then the new one.
    steps: &'a mut Vec<Step>,
    old_end: usize,
    /// The first step of the old path that the tick has not yet passed.
    cursor: usize,
    counters: &'a mut Vec<Step>,
}

pub(super) fn tick<W, A>(tree: &BehaviorTree<W, A>, memory: &mut Memory, world: &W) -> Status {
    let Memory { steps, halted, counters } = memory;
    counters.retain_mut(|counter| {
        let cools = matches!(tree.nodes.get(counter.index()), Some((Kind::Cooldown(_), _)));
        let is_over = cools && counter.count == 0;
        counter.count = counter.count.saturating_sub(cools.into());
        !is_over
    });
    let old_start = *halted;
    let old_end = steps.len();
    let mut tick = Tick { nodes: &tree.nodes, world, steps, old_end, cursor: old_start, counters };
    let status = tick.node(0);

    *halted = 0;
    for at in old_start..old_end {
        let old = steps[at];
        let goes_on = |new: &Step| new.index() == old.index() && new.count > 1;
        if old.count != ENDED
            && old.action(&tree.parts).is_some()
            && !steps[old_end..].iter().any(goes_on)
        {
            steps[*halted] = old;
            *halted += 1;
        }
    }
    steps.drain(*halted..old_end);
    status
}

impl<'a, W> Tick<'a, W> {
    /// Conditions are most of the nodes that a tick meets, and need none of the bookkeeping.
    #[inline]
    fn node(&mut self, at: usize) -> Status {
        match &self.nodes[at].0 {
            Kind::Condition(holds) if holds.ask(self.world) => Status::Success,
            Kind::Condition(_) => Status::Failure,
            kind => self.lasting_node(at, kind),
        }
    }

    /// Ticks a node that can be running, and leaves it on the new path if it is.
    fn lasting_node(&mut self, at: usize, kind: &Kind<W>) -> Status {
        let old = self.pass(at);
        let mut count = old.map_or(0, |old| self.steps[old].count);
        let place = self.steps.len();
        let child = at + 1;
        self.steps.push(Step::new(at, 0));
        let status = match *kind {
            Kind::Condition(_) => self.node(at),
            Kind::Action(ref status) => self.leaf(status.ask(self.world), old, &mut count),
            Kind::Timed(ticks) if count < ticks => self.leaf(Status::Running, old, &mut count),
            Kind::Timed(_) => self.leaf(Status::Success, old, &mut count),
            Kind::Composite { go_on, with_memory } => {
                let running = self.next_old().filter(|_| with_memory && old.is_some());
                let mut children = self.children(at, running.unwrap_or(child).max(child));
                children
                    .find_map(|it| Some(self.node(it)).filter(|&it| it != go_on))
                    .unwrap_or(go_on)
            }
            Kind::Parallel { needed } => self.parallel(at, needed, old.is_some(), &mut count),
            Kind::Replace(success, failure) => match self.node(child) {
                Status::Running => Status::Running,
                Status::Success => success,
                Status::Failure => failure,
            },
            Kind::Loop { go_on, times } => self.repeat(at, go_on, times, &mut count),
            Kind::Timeout(ticks) => spend(self.node(child), &mut count, ticks),
            Kind::Limit(ticks) => spend(self.node(child), self.counter(at), ticks),
            Kind::Cooldown(_) if self.counters.iter().any(|it| it.index() == at) => Status::Failure,
            Kind::Cooldown(ticks) => {
                let status = self.node(child);
                if status == Status::Success {
                    *self.counter(at) = ticks;
                }
                status
            }
        };
        if status == Status::Running {
            self.steps[place].count = count;
        } else {
            self.steps.truncate(place);
        }
        status
    }

    /// Counts a running action's tick, or notes that it has ended.
    fn leaf(&mut self, status: Status, old: Option<usize>, ticks: &mut u32) -> Status {
        if status == Status::Running {
            *ticks = ticks.saturating_add(1);
        } else if let Some(old) = old {
            self.steps[old].count = ENDED;
        }
        status
    }

    fn parallel(&mut self, at: usize, needed: usize, resumed: bool, successes: &mut u32) -> Status {
        let mut running = 0;
        for child in self.children(at, at + 1) {
            self.skip_to(child);
            if !resumed || self.next_old() == Some(child) {
                match self.node(child) {
                    Status::Running => running += 1,
                    Status::Success => *successes = successes.saturating_add(1),
                    Status::Failure => {}
                }
            }
        }
        match needed.saturating_sub(*successes as usize) {
            0 => Status::Success,
            lacking if lacking > running => Status::Failure,
            _ => Status::Running,
        }
    }

    /// A child that was running and ends now is started again at once. One that ends as soon as it
    /// starts would do the same again in an unchanged world, so it waits for the next tick.
    fn repeat(&mut self, at: usize, go_on: Status, times: u32, done: &mut u32) -> Status {
        let mut starts_afresh = self.next_old() != Some(at + 1);
        while *done < times {
            let status = self.node(at + 1);
            if status != go_on {
                return status;
            }
            *done += 1;
            if starts_afresh && *done < times {
                return Status::Running;
            }
            self.skip_to(at + self.nodes[at].1);
            starts_afresh = true;
        }
        go_on
    }

    /// The children of `parent`, from the child `first` on.
    fn children(&self, parent: usize, first: usize) -> impl Iterator<Item = usize> + use<'a, W> {
        let nodes = self.nodes;
        let end = parent + self.nodes[parent].1;
        let within = move |at| Some(at).filter(|&at| at < end);
        iter::successors(within(first), move |&at| within(at + nodes[at].1))
    }

    /// Moves the cursor past a node, and gives the node's place if it is on the old path.
    fn pass(&mut self, at: usize) -> Option<usize> {
        self.skip_to(at);
        let place = (self.next_old() == Some(at)).then_some(self.cursor)?;
        self.cursor += 1;
        Some(place)
    }

    fn skip_to(&mut self, at: usize) {
        while self.next_old().is_some_and(|old| old < at) {
            self.cursor += 1;
        }
    }

    /// The node at the cursor.
    fn next_old(&self) -> Option<usize> {
        (self.cursor < self.old_end).then(|| self.steps[self.cursor].index())
    }

    /// A node's counter that outlasts the path.
    fn counter(&mut self, at: usize) -> &mut u32 {
        let place = self.counters.iter().position(|it| it.index() == at).unwrap_or_else(|| {
            self.counters.push(Step::new(at, 0));
            self.counters.len() - 1
        });
        &mut self.counters[place].count
    }
}

/// Counts a running child's tick, or fails if it has had all of its ticks.
fn spend(child: Status, spent: &mut u32, ticks: u32) -> Status {
    match child {
        Status::Running if *spent >= ticks => return Status::Failure,
        Status::Running => *spent += 1,
        _ => {}
    }
    child
}
