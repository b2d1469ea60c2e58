//! The three techniques that neither plan nor tick, and sharing.

use std::thread;

use decisions::decision_tree::DecisionTree;
use decisions::fsm::StateMachine;
use decisions::gob::{Activity, Goals};
use decisions::{Action, Decide, DesignError, Memory};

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
fn a_commitment_holds_until_the_need_is_met_or_another_is_pressing() {
    let deeds = |margin, mut needs: [f64; 2]| {
        let activity = |at: usize, need| {
            Activity::new(Action::new(need, "", at)).changes(need, |_| -1.0).commitment(margin)
        };
        let sim = Goals::new()
            .goal("food", "", |it: &[f64; 2]| it[0])
            .goal("water", "", |it| it[1])
            .activity(activity(0, "food"))
            .activity(activity(1, "water"));
        let mut memory = Memory::new();
        [(); 8].map(|()| {
            let deed = *sim.decide(&mut memory, &needs).action().unwrap();
            needs[deed] -= 1.0;
            deed
        })
    };
    assert_eq!(deeds(0.0, [4.0; 2]), [0, 1, 0, 1, 0, 1, 0, 1]);
    assert_eq!(deeds(f64::INFINITY, [4.0; 2]), [0, 0, 0, 0, 1, 1, 1, 1]);
    assert_eq!(deeds(3.0, [4.0; 2]), [0, 0, 1, 1, 1, 1, 0, 0]);
}

#[test]
fn a_misspelled_or_repeated_name_is_refused() {
    let typo = machine().transition("wait", "rnu", "", |_| true);
    assert_eq!(whys(&typo, &[0]), [r#"cannot be run: "rnu" is used, but nothing defines it"#]);
    assert_eq!(events(&typo, &[0]), [""]);
    assert_eq!(typo.design().check(), Err(DesignError::Undefined("rnu".into())));
    let twice = machine().state(act("run"));
    assert_eq!(twice.design().check(), Err(DesignError::Repeated("run".into())));
    let typo = goals().activity(Activity::new(act("nap")).changes("rset", |_| -1.0));
    assert_eq!(typo.design().check(), Err(DesignError::Undefined("rset".into())));
    assert_eq!(typo.decide(&mut Memory::new(), &0).action(), None);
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
