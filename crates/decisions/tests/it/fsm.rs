//! A state's transitions to itself, and random machines against a naive model.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use decisions::fsm::StateMachine;
use decisions::{Decide, Event, Memory};

use crate::{Dice, act, events, taken, whys};

type Machine = StateMachine<i32, &'static str>;

fn sheep() -> Machine {
    Machine::new().state(act("wander")).state(act("flee"))
}

#[test]
fn a_timer_that_restarts_its_state_hides_no_later_transition() {
    let sheep =
        sheep().timeout("wander", "wander", 2).transition("wander", "flee", "wolf", |&n| n >= 5);
    let again = "wander: after 2 turns";
    let expected = ["wander", "wander", again, "wander", again, "flee: wolf"];
    assert_eq!(whys(&sheep, &[0, 1, 2, 3, 4, 5]), expected);
}

#[test]
fn a_transition_to_the_same_state_halts_and_starts_it_and_resets_its_timeouts() {
    let sheep =
        sheep().transition("wander", "wander", "click", |&n| n > 0).timeout("wander", "flee", 2);
    let expected = [
        "Start(wander)",
        "Halt(wander) Start(wander)",
        "Continue(wander)",
        "Halt(wander) Start(flee)",
    ];
    assert_eq!(events(&sheep, &[0, 1, 0, 0]), expected);
    assert_eq!(taken(&sheep, &[0, 1]), ["wander-click->wander"]);
}

#[test]
fn one_that_is_always_true_fires_once_a_tick_and_no_guard_is_asked_twice() {
    let asked = Arc::new(AtomicU32::new(0));
    let count = asked.clone();
    let sheep = sheep()
        .transition("wander", "flee", "whim", move |_| count.fetch_add(1, Ordering::Relaxed) > 9)
        .transition("wander", "wander", "always", |_| true)
        .transition("wander", "flee", "wolf", |&n| n > 0);
    let expected = ["Start(wander)", "Halt(wander) Start(wander)", "Halt(wander) Start(flee)"];
    assert_eq!(events(&sheep, &[0, 0, 1]), expected);
    assert_eq!(asked.load(Ordering::Relaxed), 3);
}

const STATES: [&str; 4] = ["a", "b", "c", "d"];

struct Rule {
    from: &'static str,
    to: &'static str,
    /// A timeout's ticks. Without them it is a guard, which holds if the world has all of `bits`.
    after: Option<u32>,
    bits: i32,
}

impl Rule {
    fn random(dice: &mut Dice) -> Self {
        let from = STATES[dice.below(4) as usize];
        let to = match dice.below(10) {
            0..=2 => from,
            _ => STATES[dice.below(4) as usize],
        };
        let after = (dice.below(3) == 0).then(|| dice.below(5));
        Self { from, to, after, bits: dice.below(8) as i32 }
    }

    fn add_to(machine: Machine, &Self { from, to, after, bits }: &Self) -> Machine {
        match after {
            Some(ticks) => machine.timeout(from, to, ticks),
            None => machine.transition(from, to, "", move |world| world & bits == bits),
        }
    }
}

/// A machine that notes the tick on which it entered its state.
struct Model {
    state: &'static str,
    entered: u32,
}

impl Model {
    /// The numbers of the rules that it takes on this tick.
    fn tick(&mut self, rules: &[Rule], tick: u32, world: i32) -> Vec<usize> {
        let mut taken = Vec::new();
        let mut left = Vec::new();
        loop {
            let age = tick - self.entered;
            let fires = |rule: &Rule| {
                let holds = rule.after.map_or(world & rule.bits == rule.bits, |due| age >= due);
                let is_needless = rule.to == self.state && age == 0;
                rule.from == self.state && holds && !is_needless
            };
            match rules.iter().position(fires) {
                Some(number) if !left.contains(&rules[number].to) => {
                    taken.push(number);
                    left.push(self.state);
                    *self = Self { state: rules[number].to, entered: tick };
                }
                _ => return taken,
            }
        }
    }
}

#[test]
fn random_machines_agree_with_a_naive_model() {
    let mut restarts = 0;
    for seed in 0..2000 {
        let mut dice = Dice::new(seed);
        let rules: Vec<_> = (0..dice.below(12)).map(|_| Rule::random(&mut dice)).collect();
        let machine = STATES.map(act).into_iter().fold(Machine::new(), Machine::state);
        let machine = rules.iter().fold(machine, Rule::add_to);
        let mut memory = Memory::new();
        let mut model = Model { state: STATES[0], entered: 0 };
        for tick in 0..20 {
            let world = dice.below(8) as i32;
            let before = model.state;
            let taken = model.tick(&rules, tick, world);
            let expected = match tick {
                0 => vec![Event::Start(&model.state)],
                _ if taken.is_empty() => vec![Event::Continue(&before)],
                _ => vec![Event::Halt(&before), Event::Start(&model.state)],
            };
            let events = Vec::from_iter(machine.decide(&mut memory, &world).events());
            assert_eq!(events, expected, "seed {seed}, tick {tick}");
            for (number, edge) in machine.explain(&memory).edges.iter().enumerate() {
                assert_eq!(edge.taken, taken.contains(&number), "seed {seed}, tick {tick}");
            }
            restarts += u32::from(!taken.is_empty() && before == model.state);
        }
    }
    assert!(restarts > 1000);
}
