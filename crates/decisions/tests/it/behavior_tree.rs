use std::time::Duration;

use decisions::behavior_tree::{BehaviorTree, Status};
use decisions::{Decide, Memory};

use crate::{act, events, over, taken, whys};

type Tree = BehaviorTree<i32, &'static str>;

fn timed(id: &'static str, ticks: u32) -> Tree {
    Tree::timed(act(id), ticks)
}

#[test]
fn a_higher_branch_interrupts_at_once_and_the_old_action_is_halted_first() {
    let alarm = Tree::sequence("alarm", "", [over(5).into(), act("run").into()]);
    let errand = Tree::sequence_with_memory("errand", "", [timed("walk", 1), timed("shop", 9)]);
    let tree = Tree::selector("root", "", [alarm, errand]);
    let expected = [
        "Start(walk)",
        "Start(shop)",
        "Continue(shop)",
        "Halt(shop) Start(run)",
        "Halt(run) Start(walk)",
    ];
    assert_eq!(events(&tree, &[0, 0, 0, 9, 0]), expected);
}

#[test]
fn a_selector_with_memory_stays_with_its_child() {
    let alarm = Tree::sequence("alarm", "", [over(5).into(), act("run").into()]);
    let tree = Tree::selector_with_memory("root", "", [alarm, timed("nap", 2)]);
    let expected = ["root > nap", "root > nap", "done", "root > alarm > run"];
    assert_eq!(whys(&tree, &[0, 9, 9, 9]), expected);
}

#[test]
fn a_parallel_node_runs_several_actions_and_halts_the_rest_when_it_ends() {
    let tree = |needed| Tree::parallel("both", "", needed, [timed("talk", 1), timed("walk", 2)]);
    assert_eq!(events(&tree(1), &[0, 0]), ["Start(talk) Start(walk)", "Halt(walk)"]);
    assert_eq!(whys(&tree(2), &[0, 0, 0]), ["both > talk: with walk", "both > walk", "done"]);
    assert_eq!(whys(&tree(3), &[0]), ["nothing applies"]);
    assert_eq!(taken(&tree(2), &[0]), ["both-->talk", "both-->walk"]);
}

#[test]
fn decorators_count_as_they_say() {
    let running = |tree: Tree| {
        let mut memory = Memory::new();
        let mut mark = |_| match tree.decide(&mut memory, &0) {
            decision if decision.succeeded() => '+',
            decision if decision.path().count() == 0 => '-',
            decision => decision.action().map_or('.', |_| 'a'),
        };
        (0..8).map(&mut mark).collect::<String>()
    };
    assert_eq!(running(Tree::repeat("", 3, timed("a", 1))), "aaa+aaa+");
    assert_eq!(running(Tree::retry("", 2, Tree::fail("", timed("a", 1)))), "aa-aa-aa");
    assert_eq!(running(Tree::retry("", 3, over(0))), "..-..-..");
    assert_eq!(running(Tree::timeout("", 2, act("a"))), "aa-aa-aa");
    assert_eq!(running(Tree::limit("", 2, act("a"))), "aa------");
    assert_eq!(running(Tree::cooldown("", 2, timed("a", 1))), "a+--a+--");
    assert_eq!(running(Tree::invert("", timed("a", 3))), "aaa-aaa-");
    assert_eq!(running(Tree::succeed("", Tree::action(act("a"), |_| Status::Failure))), "++++++++");
}

#[test]
fn an_action_that_is_cut_short_and_tried_again_is_halted_and_then_started() {
    let tree = Tree::retry("again", 2, Tree::timeout("soon", 1, act("knock")));
    let expected = ["Start(knock)", "Halt(knock) Start(knock)", "Halt(knock)"];
    assert_eq!(events(&tree, &[0, 0, 0]), expected);
}

#[test]
fn spans_of_time_do_not_depend_on_the_frame_rate() {
    let second = Duration::from_secs(1);
    for (tree, expected) in [
        (Tree::cooldown("", 2 * second, Tree::timed(act("a"), second)), "a..a..a."),
        (Tree::limit("", 3 * second, act("a")), "aaa....."),
        (
            Tree::sequence_with_memory(
                "",
                "",
                [Tree::succeed("", Tree::timeout("", 2 * second, act("a"))), act("b").into()],
            ),
            "aabbbbbb",
        ),
    ] {
        for rate in [1, 4, 50] {
            let mut memory = Memory::new();
            let mut action =
                |_| *tree.decide_after(second / rate, &mut memory, &0).action().unwrap_or(&".");
            let frames = Vec::from_iter((0..8 * rate).map(&mut action));
            assert_eq!(String::from_iter(frames.into_iter().step_by(rate as usize)), expected);
        }
    }
}

#[test]
fn a_weighted_selector_draws_by_weight_and_stays_with_its_child() {
    let children =
        [(3, timed("a", 2)), (1, timed("b", 2)), (0, timed("c", 2)), (9, over(0).into())];
    let tree = Tree::weighted_selector("", "", children);
    let draws = |seed| {
        let mut memory = Memory::seeded(seed);
        let mut action = || tree.decide(&mut memory, &0).action().copied();
        let rounds = Vec::from_iter((0..2000).map(|_| [action(), action(), action()]));
        assert!(rounds.iter().all(|[first, second, end]| first == second && end.is_none()));
        String::from_iter(rounds.into_iter().map(|round| round[0].unwrap()))
    };
    assert!((1430..1570).contains(&draws(1).matches('a').count()));
    assert!(!draws(1).contains('c'));
    assert_ne!(draws(1), draws(2));
    // A seed must mean the same in every release.
    assert_eq!(&draws(1)[..16], "aabaaaaaaaabbbaa");
}
