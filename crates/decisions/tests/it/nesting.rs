//! State machines with groups.

use std::time::Duration;

use decisions::fsm::StateMachine;
use decisions::{Decide, DesignError, Memory};

use crate::{act, events, whys};

fn guard() -> StateMachine<i32, &'static str> {
    let machine = StateMachine::new().group("alive", "", ["calm", "flee", "eat"]).group(
        "calm",
        "",
        ["walk", "sit"],
    );
    let machine =
        ["walk", "sit", "flee", "eat"].map(act).into_iter().fold(machine, StateMachine::state);
    machine.timeout("walk", "sit", 1).timeout("sit", "walk", 1)
}

#[test]
fn a_group_is_entered_at_its_first_member_and_left_from_any() {
    let guard = guard().transition("calm", "flee", "wolf", |&n| n > 0).transition(
        "flee",
        "calm",
        "safe",
        |&n| n == 0,
    );
    let expected = [
        "alive > calm > walk",
        "alive > calm > sit: after 1 turns",
        "alive > flee: wolf",
        "alive > calm > walk: safe",
    ];
    assert_eq!(whys(&guard, &[0, 0, 1, 0]), expected);
    assert_eq!(events(&guard, &[0, 1]), ["Start(walk)", "Halt(walk) Start(flee)"]);
}

#[test]
fn a_groups_timeout_outlasts_its_members_and_has_priority() {
    assert_eq!(whys(&guard().timeout("calm", "eat", 3), &[0; 4])[3], "alive > eat: after 3 turns");
    let again = guard().timeout("alive", "eat", 2).timeout("eat", "calm", 1);
    let states = whys(&again, &[0; 5]).into_iter().map(|why| why.contains("eat"));
    assert!(states.eq([false, false, true, false, true]));
}

#[test]
fn an_interruption_keeps_the_machine_in_its_target_while_it_holds() {
    let guard = guard()
        .transition("alive", "flee", "wolf", |&n| n > 1)
        .transition("alive", "eat", "hungry", |&n| n > 0)
        .timeout("flee", "calm", 1);
    let expected = [
        "Start(flee)",
        "Continue(flee)",
        "Halt(flee) Start(eat)",
        "Halt(eat) Start(flee)",
        "Halt(flee) Start(walk)",
    ];
    assert_eq!(events(&guard, &[2, 2, 1, 2, 0]), expected);
}

#[test]
fn a_timeout_in_seconds_counts_the_time_that_is_given() {
    let guard = guard().timeout("calm", "eat", Duration::from_secs(1));
    let mut memory = Memory::new();
    let mut eats = |ms| {
        guard.decide_after(Duration::from_millis(ms), &mut memory, &0).action() == Some(&"eat")
    };
    assert_eq!([5000, 400, 0, 599, 1].map(&mut eats), [false, false, false, false, true]);
    assert_eq!(guard.decide(&mut memory, &0).fault(), Some(&DesignError::NeedsTime));
}

#[test]
fn a_wrong_grouping_is_a_fault() {
    let cases = [(vec!["walk"], "walk"), (vec![], "new"), (vec!["alive", "new"], "new")];
    for (members, culprit) in cases {
        let fault = DesignError::Misgrouped(culprit.into());
        assert_eq!(guard().group("new", "", members).design().check(), Err(fault));
    }
}
