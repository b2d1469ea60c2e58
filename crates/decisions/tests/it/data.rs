//! Definitions that are read from a designer's file.

use std::time::Duration;

use decisions::behavior_tree::{BehaviorTree as Tree, Status};
use decisions::data::{Fault, Registry};
use decisions::fsm::StateMachine;
use decisions::{Condition, Decide, DesignError, Memory};

use crate::{Dice, act, line};

fn tired() -> Condition<i32> {
    Condition::new("is tired", "", |&n: &i32| n > 1)
}

fn eaten(&n: &i32) -> Status {
    if n == 1 { Status::Success } else { Status::Running }
}

pub(crate) fn registry() -> Registry<i32, &'static str> {
    let registry = Registry::new().condition(tired()).action_with_status(act("eat"), eaten);
    ["walk", "sing", "sleep"].map(act).into_iter().fold(registry, Registry::action)
}

const TREE: &str = "\
# A whole day.
selector day
  sequence rest   # It comes first.
    if is tired
    limit 2 s
      do sleep

  cooldown 3 ticks
    do eat
  parallel 2 out
    if not is tired
    repeat forever
      weighted_selector pastime
        1.5 timed 300 ms sing
        1 timeout 2 ticks
          do walk
";

fn story(definition: &impl Decide<i32, Action = &'static str>) -> Vec<String> {
    let (mut dice, mut memory) = (Dice::new(3), Memory::new());
    let frame = Duration::from_millis(100);
    (0..300)
        .map(|_| line(&definition.decide_after(frame, &mut memory, &(dice.below(7) as i32 - 4))))
        .collect()
}

#[test]
fn a_file_means_what_the_same_code_does() {
    let sing = Tree::timed(act("sing"), Duration::from_millis(300));
    let pastime =
        Tree::weighted_selector("", "", [(1.5, sing), (1.0, Tree::timeout("", 2, act("walk")))]);
    let branches = [
        Tree::sequence(
            "",
            "",
            [tired().into(), Tree::limit("", Duration::from_secs(2), act("sleep"))],
        ),
        Tree::cooldown("", 3, Tree::action(act("eat"), eaten)),
        Tree::parallel("", "", 2, [Tree::invert("", tired()), Tree::repeat("", u32::MAX, pastime)]),
    ];
    assert_eq!(
        story(&registry().behavior_tree(TREE).unwrap()),
        story(&Tree::selector("", "", branches))
    );

    let text = "group up\n if is tired -> sleep\n state walk\n  after 0.3 s -> eat\n state eat\n\
                state sleep\n if not is tired -> up";
    let machine = StateMachine::new()
        .group("up", "", ["walk", "eat"])
        .transition("up", "sleep", "", |&n: &i32| n > 1)
        .timeout("walk", "eat", Duration::from_millis(300))
        .transition("sleep", "up", "", |&n| n <= 1);
    let machine = ["walk", "eat", "sleep"].map(act).into_iter().fold(machine, StateMachine::state);
    assert_eq!(story(&registry().state_machine(text).unwrap()), story(&machine));
}

#[test]
fn a_file_as_people_save_it_is_the_same_tree() {
    let design = |text: &str| registry().behavior_tree(text).unwrap().design();
    for text in [
        format!("\u{feff}{}", TREE.replace('\n', "\r\n")),
        TREE.replace('\n', " \t\r"),
        TREE.replace("  ", "\t"),
        TREE.replace("weighted_", "weighted ").replace("if is tired", "if is\u{a0} tired"),
        TREE.replace("  ", "\u{a0}\u{a0}"),
        TREE.replace('\n', "\n    ").replace("sequence", "Sequence").replace("2 s", "2Seconds"),
    ] {
        assert_eq!(design(&text), design(TREE), "{text:?}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    let trees = [
        (
            "sequence a\n  do slep",
            r#"line 2, column 6: "slep" is not a registered action; did you mean "sleep"?"#,
        ),
        (
            "if not Is_Tired",
            r#"column 8: "Is_Tired" is not a registered condition; did you mean "is tired"?"#,
        ),
        ("seqeunce a\n do eat", r#""seqeunce" is not a kind of node; did you mean "sequence"?"#),
        ("cooldown 5\n do eat", "column 10: expected a number and a unit"),
        ("cooldown 1,5 s\n do eat", "expected a number and a unit"),
        ("cooldown 5 s do eat", "column 14: expected nothing more"),
        ("invert\n do eat\n do walk", "line 1, column 1: expected exactly one line"),
        ("do eat\n do walk", "line 2, column 2: expected no line under"),
        ("do eat\ndo walk", "line 2, column 1: expected one root"),
        ("sequence a\n    do eat\n  do walk", "line 3, column 3: expected the indentation"),
        ("sequence a\n\tdo eat\n    do walk", "line 3, column 5: expected the indentation"),
        ("sequence\n do eat", "expected a name"),
        ("parallel 2 a\n do eat", "as many as it needs"),
        ("weighted_selector a\n -1 do eat", "line 2, column 2: expected a weight"),
        ("selector a\n 2 do eat", "expected no weight"),
        ("# Nothing yet.", "expected a definition"),
    ];
    for (text, message) in trees {
        let error = registry().behavior_tree(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let machines = [
        (
            "state eat\n if is tired -> sleep",
            r#"line 2, column 17: "sleep" is not a state or a group of this file"#,
        ),
        ("state eat\nstate eat", r#"line 2, column 7: "eat" is defined twice"#),
        ("state eat\n state walk", "line 2, column 2: expected this at the margin"),
        ("state eat\nafter 1 s -> eat", "expected this under a state"),
        ("state eat\n if is tired", "expected -> and a state"),
        ("group g\n after 1 s -> g", "expected a state indented"),
        ("stat eat", r#"did you mean "state"?"#),
    ];
    for (text, message) in machines {
        let error = registry().state_machine(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let twice = registry().action(act("eat")).state_machine("state eat").unwrap_err();
    assert_eq!(twice.fault, Fault::Design(DesignError::Repeated("eat".into())));
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let nested = |levels: usize, outer: fn(usize) -> String, leaf: &str| {
        let lines = (1..levels).map(outer).chain([leaf.into()]).enumerate();
        String::from_iter(lines.map(|(depth, line)| format!("{}{line}\n", " ".repeat(depth))))
    };
    let tree =
        |levels, leaf| registry().behavior_tree(&nested(levels, |_| "invert".into(), leaf)).err();
    let machine =
        |levels| registry().state_machine(&nested(levels, |n| format!("group {n}"), "state eat"));
    assert_eq!(tree(1024, "do eat"), None);
    assert_eq!(machine(1024).unwrap().decide(&mut Memory::new(), &0).path().count(), 1024);
    for error in [tree(1025, "do eat"), tree(1024, "if not is tired"), machine(1025).err()] {
        assert_eq!(error.unwrap().fault, Fault::Design(DesignError::TooDeep));
    }
    assert_eq!(registry().behavior_tree(&"#".repeat(5 << 20)).unwrap_err().fault, Fault::TooLarge);
}
