//! The three techniques that neither plan nor tick, and sharing.

use std::thread;

use decisions::behavior_tree::BehaviorTree as Tree;
use decisions::decision_tree::DecisionTree;
use decisions::fsm::StateMachine;
use decisions::gob::{Activity, Goals};
use decisions::{Decide, DesignError, Memory};

use crate::{act, events, over, taken, whys};

fn tree() -> DecisionTree<i32, &'static str> {
    DecisionTree::ask(over(0), DecisionTree::ask(over(9), act("rest"), act("work")), act("idle"))
}

fn machine() -> StateMachine<i32, &'static str> {
    StateMachine::new()
        .state(act("wait"))
        .state(act("run"))
        .state(act("quit"))
        .transition("wait", "run", "alarm", |&n: &i32| n > 0)
        .timeout("wait", "run", 2)
        .transition("run", "quit", "far", |&n| n > 5)
        .transition("quit", "wait", "again", |&n| n > 5)
}

fn goals() -> Goals<i32, &'static str> {
    Goals::new()
        .goal("eat", "", |_: &i32| 4.0)
        .goal("rest", "", |&fatigue| fatigue.into())
        .activity(Activity::new(act("feast")).changes("eat", |_| -9.0).changes("rest", |_| 1.0))
        .activity(Activity::new(act("sleep")).when(|&n| n > 5).changes("rest", |_| -9.0))
}

#[test]
fn a_decision_tree_gives_its_path_and_halts_the_leaf_that_it_leaves() {
    assert!(tree().decide(&mut Memory::new(), &5).path().eq(["over 0?", "over 9?", "work"]));
    assert_eq!(taken(&tree(), &[0, 5]), ["over 0?-yes->over 9?", "over 9?-no->work"]);
    let expected = ["Start(idle)", "Continue(idle)", "Halt(idle) Start(work)"];
    assert_eq!(events(&tree(), &[0, 0, 5]), expected);
}

#[test]
fn a_machine_times_out_chains_transitions_and_never_spins() {
    assert_eq!(whys(&machine(), &[0, 0, 0]), ["wait", "wait", "run: after 2 turns"]);
    assert_eq!(whys(&machine(), &[9, 9]), ["quit: far", "run: alarm"]);
    assert_eq!(events(&machine(), &[0, 9]), ["Start(wait)", "Halt(wait) Start(quit)"]);
}

#[test]
fn a_machine_marks_only_the_transitions_that_it_took() {
    assert_eq!(taken(&machine(), &[9]), ["wait-alarm->run", "run-far->quit"]);
    assert_eq!(taken(&machine(), &[0, 0, 0]), ["wait-after 2 turns->run"]);
    assert!(taken(&machine(), &[1, 1]).is_empty());
}

#[test]
fn goals_are_weighed_together() {
    let expected = ["eat > feast: discontent 16.0 to 1.0", "rest > sleep: discontent 52.0 to 16.0"];
    assert_eq!(whys(&goals(), &[0, 6]), expected);
    assert_eq!(taken(&goals(), &[0]), ["eat-->feast"]);
}

#[test]
fn a_misspelled_or_repeated_name_is_reported() {
    let typo = machine().transition("wait", "rnu", "", |_| true);
    assert_eq!(whys(&typo, &[0]), ["wait"]);
    assert_eq!(typo.design().check(), Err(DesignError::Undefined("rnu".into())));
    let twice = machine().state(act("run"));
    assert_eq!(twice.design().check(), Err(DesignError::Repeated("run".into())));
    let typo = goals().activity(Activity::new(act("nap")).changes("rset", |_| -1.0));
    assert_eq!(typo.design().check(), Err(DesignError::Undefined("rset".into())));
}

#[test]
fn agents_on_several_threads_share_one_definition_and_not_their_state() {
    let machine = machine();
    let [calm, alarmed] = thread::scope(|scope| {
        let machine = &machine;
        [0, 1].map(|n| scope.spawn(move || whys(machine, &[n, 0]))).map(|it| it.join().unwrap())
    });
    assert_eq!(calm, ["wait", "wait"]);
    assert_eq!(alarmed, ["run: alarm", "run"]);
}

#[test]
fn the_memory_of_another_definition_causes_no_panic() {
    let steps = [Tree::cooldown("c", 2, Tree::timed(act("a"), 1)), Tree::limit("l", 2, act("b"))];
    let all: [Box<dyn Decide<i32, Action = _>>; 6] = [
        Box::new(tree()),
        Box::new(machine()),
        Box::new(goals()),
        Box::new(Tree::sequence_with_memory("s", "", steps)),
        Box::new(StateMachine::new()),
        Box::new(crate::htn::traveller()),
    ];
    let mut memory = Memory::new();
    let mut dice = crate::Dice::new(1);
    for _ in 0..2000 {
        let decider = &all[dice.below(6) as usize];
        let design = decider.explain(&memory);
        assert!(design.path.iter().all(|&index| index < design.nodes.len()));
        let decision = decider.decide(&mut memory, &(dice.below(20) as i32));
        assert!(decision.events().count() >= decision.actions().count(), "{decision}");
    }
}
