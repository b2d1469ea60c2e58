//! Random trees for property tests, and tests of making trees in code.

use gametree_parser::{BuildError, Cutoff, Player, Rules, Score, Tree, TreeBuilder, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Clone, Debug)]
enum Shape {
    Leaf(String, Value),
    Inner(String, Vec<Shape>),
}

fn add(builder: TreeBuilder, shape: &Shape) -> TreeBuilder {
    match shape {
        Shape::Leaf(name, value) => builder.leaf(name, *value),
        Shape::Inner(name, children) => children.iter().fold(builder.open(name), add).close(),
    }
}

fn trees(name: BoxedStrategy<String>, value: BoxedStrategy<Value>) -> impl Strategy<Value = Tree> {
    let leaf = (name.clone(), value).prop_map(|(name, value)| Shape::Leaf(name, value));
    let shapes = leaf.prop_recursive(6, 80, 3, move |child| {
        let parts = (name.clone(), prop::collection::vec(child, 1..5));
        parts.prop_map(|(name, children)| Shape::Inner(name, children))
    });
    shapes.prop_map(|shape| add(TreeBuilder::new(), &shape).build().unwrap())
}

/// Any names and any values.
pub(crate) fn wild_trees() -> impl Strategy<Value = Tree> {
    let name = prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter);
    let float = prop::num::f64::ANY.prop_filter_map("NaN", Value::from_f64);
    trees(name.boxed(), prop_oneof![any::<i64>().prop_map(Value::from), float].boxed())
}

/// Few values, so that ties are common, also between integers and floats and at infinity.
pub(crate) fn tied_trees() -> impl Strategy<Value = Tree> {
    let value = prop_oneof![
        10 => (0..5_i64).prop_map(Value::from),
        4 => (0..5_u8).prop_map(|n| Value::from_f64(n.into()).unwrap()),
        1 => Just(Value::MIN),
        1 => Just(Value::MAX),
    ];
    trees("[a-z]".boxed(), value.boxed())
}

pub(crate) fn conventions() -> impl Strategy<Value = (Player, Cutoff, Rules)> {
    let roots = prop::sample::select(&[Player::Max, Player::Min][..]);
    let cutoffs = prop::sample::select(&[Cutoff::OnTie, Cutoff::Strict][..]);
    (roots, cutoffs).prop_map(|(root, cut)| (root, cut, Rules::new().root(root).cutoff(cut)))
}

#[test]
fn the_builder_reports_its_first_mistake() {
    let new = TreeBuilder::new;
    assert_eq!(new().build(), Err(BuildError::NotOneRoot));
    assert_eq!(new().leaf("A", 1).leaf("B", 2).build(), Err(BuildError::NotOneRoot));
    assert_eq!(new().open("A").close().close().build(), Err(BuildError::NoChildren));
    assert_eq!(new().open("A").leaf("B", 1).build(), Err(BuildError::Unbalanced));
    assert_eq!(new().leaf("A", 1).close().build(), Err(BuildError::Unbalanced));
}

#[test]
fn a_seed_always_gives_the_same_practice_tree() {
    let text = |seed| crate::random(2, 2, seed).unwrap().to_string();
    assert_eq!(text(7), "['A', ['B', ('D', 19), ('E', 16)], ['C', ('F', 10), ('G', 19)]]");
    assert_ne!(text(8), text(7));
}

#[test]
fn practice_trees_have_the_shape_asked_for() {
    let tree = crate::random(3, 3, 0).unwrap();
    assert_eq!(tree.nodes().len(), 40);
    assert_eq!(tree.name(tree.nodes().next_back().unwrap()), "AN");
    assert_eq!(crate::random(0, 0, 0).unwrap().nodes().len(), 1);
    assert_eq!(crate::random(1, 0, 0), Err(BuildError::NoChildren));
    assert_eq!(crate::random(8, 10, 0), Err(BuildError::TooLarge));
    assert_eq!(crate::random(usize::MAX, usize::MAX, 0), Err(BuildError::TooLarge));
}
