//! An agent whose definition changes while it runs.

use std::time::Duration;

use decisions::{Decide, Decision, Event, Memory};

use crate::data::registry;
use crate::random_definitions::{TECHNIQUES, drift};
use crate::{Dice, line};

/// The actions that a game has begun and not yet cleaned up.
#[derive(Default)]
pub(crate) struct Ledger(Vec<String>);

impl Ledger {
    /// Panics at an end with no start, and at a start that should have had an end.
    pub(crate) fn enter(&mut self, decision: &Decision<'_, &'static str>) {
        let mut end = |action: &str| {
            let at = self.0.iter().position(|it| it == action).expect("it was never started");
            self.0.remove(at);
        };
        decision.finished().for_each(|action| end(action));
        decision.removed().iter().for_each(|action| end(action));
        let mut running = Vec::new();
        for event in decision.events() {
            if let Event::Halt(action) | Event::Continue(action) = event {
                end(action);
            }
            if let Event::Start(action) | Event::Continue(action) = event {
                running.push(action.to_string());
            }
        }
        assert!(self.0.is_empty(), "{:?} never ended", self.0);
        assert!(decision.actions().eq(&running));
        self.0 = running;
    }
}

#[test]
fn every_start_gets_exactly_one_end_whatever_the_definition_becomes() {
    let (mut kept, mut removed) = (0, 0);
    for seed in 0..600 {
        let mut dice = Dice::new(seed);
        let mut technique = seed as usize % 6;
        let mut definition = TECHNIQUES[technique](&mut dice);
        let (mut world, mut memory, mut ledger) = ([0; 4], Memory::seeded(seed), Ledger::default());
        for tick in 0..60 {
            drift(&mut world, &mut dice);
            let reloads = tick % 5 == 4;
            if reloads {
                technique = (technique + usize::from(dice.below(8) == 0)) % 6;
                definition = TECHNIQUES[technique](&mut dice);
                let design = definition.explain(&memory);
                assert!(design.path.iter().all(|&node| node < design.nodes.len()));
            }
            let decision = definition.decide_after(Duration::from_millis(130), &mut memory, &world);
            assert_eq!(decision.fault(), None);
            ledger.enter(&decision);
            kept += usize::from(
                reloads && decision.events().any(|it| matches!(it, Event::Continue(_))),
            );
            removed += decision.removed().len();
        }
    }
    assert!(kept > 300 && removed > 100, "{kept} {removed}");
}

/// One agent's events, where each tick has its own version of the definition.
fn across<D: Decide<i32, Action = &'static str>>(
    read: impl Fn(&str) -> D,
    texts: &[&str],
) -> Vec<String> {
    let mut memory = Memory::new();
    texts.iter().map(|text| line(&read(text).decide(&mut memory, &0))).collect()
}

fn tree(text: &str) -> impl Decide<i32, Action = &'static str> + use<> {
    registry().behavior_tree(text).unwrap()
}

#[test]
fn a_tree_keeps_what_still_fits_and_halts_the_rest() {
    let old = "sequence_with_memory day\n timed 1 tick eat\n timed 3 ticks walk\n do sleep";
    let more = "sequence_with_memory day\n do sing\n do eat\n timed 3 ticks walk\n do sleep";
    let less = "sequence_with_memory day\n do sing";
    let kept = ["Start(eat)", "Start(walk)", "Continue(walk)", "Continue(walk)", "Start(sleep)"];
    assert_eq!(across(tree, &[old, old, more, more, more]), kept);
    assert_eq!(across(tree, &[old, old, less])[2], "Halt(walk) Start(sing)");
}

#[test]
fn a_limit_goes_on_counting_in_another_branch() {
    let old = "selector a\n limit 2 ticks\n  do eat\n do walk";
    let moved = "selector b\n sequence c\n  limit 2 ticks\n   do eat\n do walk";
    let expected = ["Start(eat)", "Halt(eat) Start(eat)", "Halt(eat) Start(walk)"];
    assert_eq!(across(tree, &[old, moved, moved]), expected);
}

#[test]
fn a_new_child_of_a_parallel_node_is_started() {
    let old = "parallel 1 both\n do walk";
    let expected = ["Start(walk)", "Halt(walk) Start(walk) Start(sing)"];
    assert_eq!(across(tree, &[old, &format!("{old}\n do sing")]), expected);
}

#[test]
fn a_machine_stays_in_its_state_or_else_in_its_group() {
    let machine = |text: &str| registry().state_machine(text).unwrap();
    let old = "state walk\n after 2 ticks -> eat\nstate eat";
    let grouped = "state sleep\ngroup out\n state sing\n state walk\n  after 3 ticks -> sleep";
    let without = "state sleep\ngroup out\n state sing";
    let stays = ["Start(walk)", "Continue(walk)", "Continue(walk)", "Halt(walk) Start(sleep)"];
    assert_eq!(across(machine, &[old, grouped, grouped, grouped]), stays);
    assert_eq!(across(machine, &[old, grouped, without])[2], "Halt(walk) Start(sing)");
}
