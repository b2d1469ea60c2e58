//! Each technique on a toy world, and the faults that such libraries are known for.

mod behavior_tree;
mod borrowed;
mod crafting;
mod data;
mod depth;
mod drawing;
mod fsm;
mod goap;
mod htn;
mod nesting;
mod random_definitions;
mod reactive;
mod recipes;
mod reload;
#[cfg(feature = "serde")]
mod saving;
mod tree_oracle;

use decisions::{Action, Condition, Decide, Decision, Memory};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn act(id: &'static str) -> Action<&'static str> {
    Action::new(id, "", id)
}

fn over(limit: i32) -> Condition<i32> {
    Condition::new(format!("over {limit}?"), "", move |&n| n > limit)
}

/// One new agent's decisions.
fn whys(decider: &impl Decide<i32>, worlds: &[i32]) -> Vec<String> {
    let mut memory = Memory::new();
    worlds.iter().map(|n| decider.decide(&mut memory, n).to_string()).collect()
}

/// One new agent's events, a line for each tick.
fn events(decider: &impl Decide<i32, Action = &'static str>, worlds: &[i32]) -> Vec<String> {
    let mut memory = Memory::new();
    worlds.iter().map(|n| line(&decider.decide(&mut memory, n))).collect()
}

fn line(decision: &Decision<'_, impl std::fmt::Debug>) -> String {
    let events = decision.events().map(|event| format!("{event:?}"));
    events.collect::<Vec<_>>().join(" ").replace('"', "")
}

/// The edges that the last of these decisions took.
fn taken(decider: &impl Decide<i32>, worlds: &[i32]) -> Vec<String> {
    let mut memory = Memory::new();
    worlds.iter().for_each(|n| drop(decider.decide(&mut memory, n)));
    let design = decider.explain(&memory);
    let taken = design.edges.iter().filter(|it| it.taken);
    let id = |index: usize| &design.nodes[index].id;
    taken.map(|it| format!("{}-{}->{}", id(it.from), it.label, id(it.to))).collect()
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }
}
