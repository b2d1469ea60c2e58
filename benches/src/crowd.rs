//! A crowd of agents on one behaviour tree, in `decisions` and in `bonsai-bt`.
//!
//! The tree is a selector over four branches of two conditions and an action, and a last action. Its
//! composites either start afresh on every tick, or have memory, which is the peer's default. The
//! peer's leaves are one-byte values in a `match` that it can inline, and ours are boxed closures.

use bonsai_bt::{BT, Behavior, Event, UpdateArgs};
use decisions::behavior_tree::{BehaviorTree as Tree, Status};
use decisions::{Action, Condition, Decide, Memory};

/// The size of the crowd.
pub const AGENTS: usize = 10_000;
const BRANCHES: u8 = 4;

/// One library's agents.
pub trait Crowd {
    /// Agents that have not yet been ticked.
    fn new(with_memory: bool) -> Self;
    /// Ticks every agent once, and gives a checksum of the actions.
    fn tick(&mut self) -> u64;
}

/// An agent's world, in which something changes about every eighth tick.
#[derive(Debug)]
struct World {
    clock: u32,
    senses: u32,
}

impl World {
    fn new(agent: usize) -> Self {
        Self { clock: agent as u32 * 1001, senses: 0 }
    }

    fn advance(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        let spread = (self.clock / 8).wrapping_mul(0x9e37_79b9);
        self.senses = (spread ^ spread >> 15).wrapping_mul(0x85eb_ca6b) >> 16;
    }

    fn holds(&self, condition: u8) -> bool {
        self.senses >> condition & 1 == 1
    }

    /// An action takes up to eight ticks.
    fn is_done(&self) -> bool {
        self.clock.is_multiple_of(8)
    }
}

fn checksum(sum: u64, action: Option<u8>) -> u64 {
    sum.wrapping_mul(31).wrapping_add(action.map_or(0, |action| u64::from(action) + 1))
}

/// The crowd in `decisions`.
#[derive(Debug)]
pub struct Ours {
    tree: Tree<World, u8>,
    agents: Vec<(World, Memory)>,
}

impl Crowd for Ours {
    fn new(with_memory: bool) -> Self {
        let condition = |n| Condition::new("holds?", "", move |it: &World| it.holds(n)).into();
        let status = |it: &World| if it.is_done() { Status::Success } else { Status::Running };
        let action = |n| Tree::action(Action::new("act", "", n), status);
        let branches = (0..BRANCHES).map(|n| {
            let steps = [condition(2 * n), condition(2 * n + 1), action(n)];
            if with_memory {
                Tree::sequence_with_memory("branch", "", steps)
            } else {
                Tree::sequence("branch", "", steps)
            }
        });
        let branches = branches.chain([action(BRANCHES)]);
        let tree = if with_memory {
            Tree::selector_with_memory("root", "", branches)
        } else {
            Tree::selector("root", "", branches)
        };
        Self { tree, agents: (0..AGENTS).map(|n| (World::new(n), Memory::new())).collect() }
    }

    fn tick(&mut self) -> u64 {
        self.agents.iter_mut().fold(0, |sum, (world, memory)| {
            world.advance();
            checksum(sum, self.tree.decide(memory, world).action().copied())
        })
    }
}

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Condition(u8),
    Action(u8),
}

/// The crowd in `bonsai-bt`, where each agent owns a copy of the tree.
#[derive(Debug)]
pub struct Peer(Vec<BT<Leaf, World>>);

impl Crowd for Peer {
    fn new(with_memory: bool) -> Self {
        let branches = (0..BRANCHES).map(|n| {
            let steps = [Leaf::Condition(2 * n), Leaf::Condition(2 * n + 1), Leaf::Action(n)];
            Behavior::Sequence(steps.map(Behavior::Action).into()).memory(with_memory)
        });
        let branches = branches.chain([Behavior::Action(Leaf::Action(BRANCHES))]).collect();
        let tree = Behavior::Select(branches).memory(with_memory);
        Self((0..AGENTS).map(|n| BT::new(tree.clone(), World::new(n))).collect())
    }

    fn tick(&mut self) -> u64 {
        use bonsai_bt::Status::{Failure, Running, Success};
        let event: Event = UpdateArgs { dt: 1.0 }.into();
        self.0.iter_mut().fold(0, |sum, agent| {
            agent.blackboard_mut().advance();
            let mut chosen = None;
            agent.tick(&event, &mut |leaf, world| match *leaf.action {
                Leaf::Condition(n) => (if world.holds(n) { Success } else { Failure }, leaf.dt),
                Leaf::Action(_) if world.is_done() => (Success, leaf.dt),
                Leaf::Action(n) => {
                    chosen = Some(n);
                    (Running, 0.0)
                }
            });
            if agent.is_finished() {
                agent.reset_bt();
            }
            checksum(sum, chosen)
        })
    }
}
