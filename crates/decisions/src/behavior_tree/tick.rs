//! One tick of a behaviour tree.
//!
//! Invariant: but for timers, only running nodes have state, and they are the agent's path, each with one counter.
//! So a node that ends or is interrupted needs no reset: it is simply left off the new path. Both
//! the path and the tick go in preorder, so one cursor finds each node's old counter.
//!
//! The new path is written behind the old one in the same buffer, so a tick does not allocate once
//! the buffer has grown.

use std::iter;
use std::time::Duration;

use super::{BehaviorTreeFor, Kind, Status};
use crate::dice::Dice;
use crate::memory::Step;
use crate::span::Timer;
use crate::{Memory, Span, World};

type Nodes<W> = [(Kind<W>, usize)];

struct Tick<'a, 'w, W: World> {
    nodes: &'a Nodes<W>,
    world: &'a W::View<'w>,
    /// The old path up to `old_end`, and then the new one.
    steps: &'a mut Vec<Step>,
    old_end: usize,
    /// The first step of the old path that the tick has not yet passed.
    cursor: usize,
    timers: &'a mut Vec<Timer>,
    dice: &'a mut Dice,
}

pub(super) fn tick<W: World, A>(
    tree: &BehaviorTreeFor<W, A>,
    memory: &mut Memory,
    world: &W::View<'_>,
    elapsed: Duration,
) -> Status {
    let nodes = &tree.nodes[..];
    if !memory.timers.is_empty() {
        advance_timers(nodes, memory, elapsed);
    }
    let Memory { steps, ended, timers, dice, .. } = memory;
    let old_start = *ended;
    let old_end = steps.len();
    let status = Tick { nodes, world, steps, old_end, cursor: old_start, timers, dice }.node(0);

    *ended = 0;
    for at in old_start..old_end {
        let old = steps[at];
        let goes_on = |new: &Step| new.index() == old.index() && new.count > 1;
        if tree.parts[old.index()].action.is_some() && !steps[old_end..].iter().any(goes_on) {
            steps[*ended] = old;
            *ended += 1;
        }
    }
    steps.drain(*ended..old_end);
    status
}

/// Counts the time since the last tick, and drops the timers that are of no more use.
fn advance_timers<W: World>(nodes: &Nodes<W>, memory: &mut Memory, elapsed: Duration) {
    let path = &memory.steps[memory.ended..];
    memory.timers.retain_mut(|timer| {
        let kind = &nodes[timer.node].0;
        let is_running = path.binary_search_by_key(&timer.node, |step| step.index()).is_ok();
        match kind {
            // A limit is charged for a tick as it gives it, and for the time once that is known.
            Kind::Limit(_) if is_running => timer.add_time(elapsed),
            Kind::Limit(_) => {}
            _ => timer.advance(elapsed),
        }
        match *kind {
            Kind::Cooldown(Span::Ticks(ticks)) => timer.ticks <= ticks,
            Kind::Cooldown(time) => !timer.has_reached(time),
            Kind::Limit(_) => true,
            _ => is_running,
        }
    });
}

/// The children of `parent`, from the child `first` on.
pub(super) fn children<W: World>(
    nodes: &Nodes<W>,
    parent: usize,
    first: usize,
) -> impl Iterator<Item = usize> + Clone {
    let end = parent + nodes[parent].1;
    let within = move |at| Some(at).filter(|&at| at < end);
    iter::successors(within(first), move |&at| within(at + nodes[at].1))
}

impl<W: World> Tick<'_, '_, W> {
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
            Kind::Action(ref status) => self.leaf(status.ask(self.world), old, &mut count),
            Kind::Composite { go_on, with_memory } => {
                let running = if with_memory { self.running_child(at) } else { None };
                children(self.nodes, at, running.unwrap_or(child))
                    .find_map(|it| Some(self.node(it)).filter(|&it| it != go_on))
                    .unwrap_or(go_on)
            }
            _ => self.rare_node(at, kind, old, &mut count),
        };
        if status == Status::Running {
            self.steps[place].count = count;
        } else {
            self.steps.truncate(place);
        }
        status
    }

    /// The other kinds are kept apart, so that the commonest need only a small stack frame.
    #[inline(never)]
    fn rare_node(
        &mut self,
        at: usize,
        kind: &Kind<W>,
        old: Option<usize>,
        count: &mut u32,
    ) -> Status {
        let child = at + 1;
        match *kind {
            Kind::Condition(_) | Kind::Action(_) | Kind::Composite { .. } => self.node(at),
            Kind::Timed(span) => {
                let is_over = self.timer(at, old.is_none()).has_reached(span);
                self.leaf(if is_over { Status::Success } else { Status::Running }, old, count)
            }
            Kind::Random(ref weights) => {
                if old.is_none() {
                    *count = self.dice.roll();
                }
                self.random(at, weights, *count)
            }
            Kind::Parallel { needed } => self.parallel(at, needed, old.is_some(), count),
            Kind::Replace(success, failure) => match self.node(child) {
                Status::Running => Status::Running,
                Status::Success => success,
                Status::Failure => failure,
            },
            Kind::Loop { go_on, times } => self.repeat(at, go_on, times, count),
            Kind::Timeout(span) => self.within(at, span, old.is_none()),
            Kind::Limit(span) => {
                let status = self.within(at, span, false);
                if status == Status::Running {
                    let timer = self.timer(at, false);
                    timer.ticks = timer.ticks.saturating_add(1);
                }
                status
            }
            Kind::Cooldown(_) if self.find_timer(at).is_ok() => Status::Failure,
            Kind::Cooldown(_) => {
                let status = self.node(child);
                if status == Status::Success {
                    self.timer(at, true);
                }
                status
            }
        }
    }

    /// Counts a running action's tick, or notes that it has ended.
    fn leaf(&mut self, status: Status, old: Option<usize>, ticks: &mut u32) -> Status {
        if status == Status::Running {
            *ticks = ticks.saturating_add(1);
        } else if let Some(old) = old {
            self.steps[old].count = Step::FINISHED;
        }
        status
    }

    /// Fails in place of a child that would go on running past the node's time.
    fn within(&mut self, at: usize, span: Span, starts_afresh: bool) -> Status {
        match self.node(at + 1) {
            Status::Running if self.timer(at, starts_afresh).has_reached(span) => Status::Failure,
            status => status,
        }
    }

    /// Tries the children in the order that `roll` gives, from the one that is running.
    fn random(&mut self, at: usize, weights: &[f64], roll: u32) -> Status {
        let entrants = children(self.nodes, at, at + 1).zip(weights).enumerate();
        let race = entrants.filter(|(_, (_, weight))| **weight > 0.0);
        let race =
            race.map(|(number, (child, &weight))| (Dice::finish(roll, number, weight), child));
        let next = |after: (f64, usize)| {
            race.clone().filter(|&it| it > after).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let running = self.running_child(at);
        let first = race.clone().find(|it| Some(it.1) == running).or_else(|| next((-1.0, 0)));
        // Only the first child can be on the old path, so the cursor need not go back for the rest.
        iter::successors(first, |&tried| next(tried))
            .map(|(_, child)| self.node(child))
            .find(|&status| status != Status::Failure)
            .unwrap_or(Status::Failure)
    }

    fn parallel(&mut self, at: usize, needed: usize, resumed: bool, successes: &mut u32) -> Status {
        let mut running = 0;
        for child in children(self.nodes, at, at + 1) {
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

    /// The child of the node that the cursor has just passed, if one is on the old path.
    fn running_child(&self, parent: usize) -> Option<usize> {
        self.next_old().filter(|&old| old < parent + self.nodes[parent].1)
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

    fn find_timer(&self, at: usize) -> Result<usize, usize> {
        self.timers.binary_search_by_key(&at, |timer| timer.node)
    }

    /// A node's timer, which starts from zero if it has none or is to start afresh.
    fn timer(&mut self, at: usize, starts_afresh: bool) -> &mut Timer {
        let place = self.find_timer(at).unwrap_or_else(|place| {
            self.timers.insert(place, Timer::new(at));
            place
        });
        if starts_afresh {
            self.timers[place] = Timer::new(at);
        }
        &mut self.timers[place]
    }
}
