//! One tick of a state machine.
//!
//! The memory's timers are the groups and the state that the machine is in, outermost first. Their
//! transitions are tried in that order, and each only once, since a guard may roll dice.

use std::time::Duration;
use std::{iter, mem};

use super::{StateMachineFor, Transition, Trigger};
use crate::span::Timer;
use crate::{Memory, World};

impl<W: World, A> StateMachineFor<W, A> {
    /// Follows a chain of transitions, and gives the last.
    pub(super) fn advance(
        &self,
        memory: &mut Memory,
        world: &W::View<'_>,
        elapsed: Duration,
    ) -> Option<&Transition<W>> {
        let mut active = mem::take(&mut memory.timers);
        active.iter_mut().for_each(|timer| timer.advance(elapsed));
        self.settle(&mut active);
        let taken = self.chain(&mut active, world);
        let cause = taken.last().map(|&index| &self.transitions[index]);
        let path = active.iter().map(|timer| timer.node);
        match cause {
            Some(_) => memory.begin(path),
            None => memory.follow(path),
        }
        if memory.notes().taken != taken {
            memory.notes_mut().taken = taken;
        }
        memory.timers = active;
        cause
    }

    /// Puts a new agent in the first state. After a reload, it mends the groups around an agent's
    /// state, or enters the innermost group that is left.
    fn settle(&self, active: &mut Vec<Timer>) {
        let Some(innermost) = active.last().map(|timer| timer.node).or(self.first) else { return };
        let outwards = active.iter().rev().map(|timer| timer.node);
        if self.links[innermost].first_member.is_some() || !self.outwards(innermost).eq(outwards) {
            let timer = |state| active.iter().find(|it| it.node == state).copied();
            let entered = self.entered_by(innermost).into_iter();
            *active = entered.map(|state| timer(state).unwrap_or(Timer::new(state))).collect();
        }
    }

    /// The groups and the state that the machine is in after it goes to `target`.
    fn entered_by(&self, target: usize) -> Vec<usize> {
        let mut states = Vec::from_iter(self.outwards(self.first_state_of(target)));
        states.reverse();
        states
    }

    fn first_state_of(&self, target: usize) -> usize {
        let inwards = iter::successors(Some(target), |&state| self.links[state].first_member);
        inwards.last().unwrap_or(target)
    }

    /// Takes transitions until none fires or the next would lead back, and gives their indices.
    fn chain(&self, active: &mut Vec<Timer>, world: &W::View<'_>) -> Vec<usize> {
        let mut taken = Vec::new();
        let mut left = Vec::new();
        // An interruption whose guard holds keeps the machine inside its target.
        let mut kept_in = None;
        let (mut level, mut tried) = (0, 0);
        while let Some(&timer) = active.get(level) {
            let Some(&index) = self.links[timer.node].exits.get(tried) else {
                (level, tried) = (level + 1, 0);
                continue;
            };
            tried += 1;
            let Transition { from, to, ref trigger, .. } = self.transitions[index];
            let is_inside = |outer| self.outwards(to).skip(1).any(|group| group == outer);
            let interrupts = matches!(trigger, Trigger::When(_)) && is_inside(from);
            let restarts = !interrupts && (to == from || is_inside(from));
            let is_needless = timer.ticks == 0 && (restarts || self.first_state_of(to) == from);
            if is_needless || !kept_in.is_none_or(is_inside) || !trigger.fires(timer, world) {
                continue;
            }
            if interrupts {
                kept_in = Some(to);
                if active.iter().any(|it| it.node == to) {
                    continue;
                }
            }

            let states = self.entered_by(to);
            if states.last().is_some_and(|state| left.contains(state)) {
                break;
            }
            left.extend(active.last().map(|it| it.node));
            taken.push(index);
            let stays = |&(old, &new): &(&Timer, &usize)| {
                old.node == new && new != to && (new != from || interrupts)
            };
            let shared = active.iter().zip(&states).take_while(stays).count();
            active.truncate(shared);
            active.extend(states[shared..].iter().copied().map(Timer::new));
            if !interrupts && !restarts {
                (level, tried) = (shared, 0);
            }
        }
        taken
    }
}

impl<W: World> Trigger<W> {
    fn fires(&self, timer: Timer, world: &W::View<'_>) -> bool {
        match self {
            Self::When(holds) => holds.ask(world),
            Self::After(span) => timer.has_reached(*span),
        }
    }
}
