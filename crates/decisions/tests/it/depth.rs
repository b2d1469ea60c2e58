//! Definitions that nest very deeply.

use std::thread;

use decisions::behavior_tree::BehaviorTree;
use decisions::decision_tree::DecisionTree;
use decisions::htn::{Method, Primitive, TaskNetwork};
use decisions::{Decide, DesignError, Memory, StopReason};

use crate::{act, over};

type Tree = BehaviorTree<i32, &'static str>;

const MOST_LEVELS: usize = 1024;

/// Each way to put a level over a tree.
const WRAPPERS: [fn(Tree) -> Tree; 8] = [
    |tree| Tree::sequence("level", "", [over(-1).into(), tree]),
    |tree| Tree::selector_with_memory("level", "", [tree, act("other").into()]),
    |tree| Tree::parallel("level", "", 1, [tree]),
    |tree| Tree::invert("level", tree),
    |tree| Tree::repeat("level", 2, tree),
    |tree| Tree::timeout("level", 9, tree),
    |tree| Tree::limit("level", 9, tree),
    |tree| Tree::cooldown("level", 9, tree),
];

fn behavior_tree(levels: usize, wrap: fn(Tree) -> Tree) -> Tree {
    (1..levels).fold(act("leaf").into(), |tree, _| wrap(tree))
}

fn decision_tree(levels: usize) -> DecisionTree<i32, &'static str> {
    (1..levels).fold(act("leaf").into(), |tree, level| match level % 2 {
        0 => DecisionTree::ask(over(-1), tree, act("other")),
        _ => DecisionTree::ask(over(1), act("other"), tree),
    })
}

/// Half of what a new thread has.
fn on_a_small_stack(work: fn()) {
    thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

fn assert_works(tree: impl Decide<i32>, levels: usize) {
    assert_eq!(tree.design().check(), Ok(()));
    assert_eq!(tree.decide(&mut Memory::new(), &0).path().count(), levels);
}

fn assert_is_refused(tree: impl Decide<i32> + std::fmt::Debug) {
    let mut memory = Memory::new();
    let decision = tree.decide(&mut memory, &0);
    assert!(decision.action().is_none() && !decision.succeeded());
    assert_eq!(decision.gave_up()[0].reason, StopReason::Cutoff);
    let design = tree.explain(&memory);
    assert_eq!(design.check(), Err(DesignError::TooDeep));
    assert_eq!(design.nodes.len(), 1);
    for text in [design.dot(), design.mermaid(), format!("{tree:?}")] {
        assert!(!text.contains("leaf"));
    }
}

#[test]
fn a_tree_may_be_as_deep_as_the_limit() {
    on_a_small_stack(|| {
        for wrap in WRAPPERS {
            assert_works(behavior_tree(MOST_LEVELS, wrap), MOST_LEVELS);
        }
        assert_works(decision_tree(MOST_LEVELS), MOST_LEVELS);
    });
}

#[test]
fn a_deeper_tree_is_refused() {
    on_a_small_stack(|| {
        for levels in [MOST_LEVELS + 1, 100_000] {
            for wrap in WRAPPERS {
                assert_is_refused(behavior_tree(levels, wrap));
            }
            assert_is_refused(decision_tree(levels));
        }
    });
}

#[test]
fn a_task_network_may_have_any_depth() {
    on_a_small_stack(|| {
        let levels = 100_000;
        let network = (0..levels).fold(TaskNetwork::new(|&n: &i32| n), |network, level| {
            let below = if level + 1 < levels { (level + 1).to_string() } else { "leaf".into() };
            network.task(level.to_string(), "", [Method::new("", "", [&*below])])
        });
        let network = network.primitive(Primitive::new(act("leaf")));
        assert_eq!(network.plan(&0).unwrap_err().reason, StopReason::Nodes);
        assert_works(network.max_tasks(usize::MAX), 2 * levels + 1);
    });
}
