//! Behaviour trees: composites and decorators over conditions and actions. See Colledanchise and
//! Ögren, *Behavior Trees in Robotics and AI*.
//!
//! Every tick starts from the root, and each node that it reaches succeeds, fails or is running. The
//! decision is the actions that are left running. Unlike in the book, a leaf does not change the
//! world: it only reports how its action stands, and your game carries the action out. So an
//! interrupted action is always [halted](crate::Event::Halt) before the new one starts.
//!
//! ```
//! use decisions::behavior_tree::BehaviorTree as Tree;
//! use decisions::{Action, Condition, Decide, Memory};
//!
//! let step = |id, ticks| Tree::timed(Action::new(id, "", id), ticks);
//! let alarm = Condition::new("alarm?", "Is the bell ringing?", |&bell: &bool| bell);
//! let cook = Tree::selector("cook", "Safety comes first.", [
//!     Tree::sequence("escape", "", [alarm.into(), Action::new("run", "", "run").into()]),
//!     Tree::sequence_with_memory("soup", "", [step("chop", 1), step("boil", 2)]),
//! ]);
//! let mut memory = Memory::new();
//! let bells = [false, false, true, false];
//! let done = bells.map(|bell| *cook.decide(&mut memory, &bell).action().unwrap());
//! assert_eq!(done, ["chop", "boil", "run", "chop"]);
//! ```

mod tick;

use crate::decision::Detail;
use crate::depth::Depth;
use crate::parts::{Part, Query};
use crate::{Action, Condition, Decide, Decision, Design, Memory, NodeKind, Technique};

/// A behaviour tree that looks at a world `W` and runs actions `A`.
///
/// A [`Condition`] converts to a leaf that succeeds or fails, and an [`Action`] to one that is
/// always running. A node that ends or is interrupted starts afresh the next time. That holds for the
/// root too: on the tick on which it ends there is no action, and the decision says whether it
/// [succeeded](Decision::succeeded). Put it under [`repeat`](Self::repeat) to go on without a pause.
///
/// A decision's path is the running nodes, from the root down. A tree of more than 1,024 levels is
/// [refused](crate::DesignError::TooDeep).
#[derive(Debug)]
#[must_use]
pub struct BehaviorTree<W, A> {
    /// In preorder.
    parts: Vec<Part<A>>,
    /// For each part, what it does and how many nodes its subtree has.
    nodes: Vec<(Kind<W>, usize)>,
    depth: Depth,
}

/// How an action stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It takes this tick.
    Running,
    /// It is done.
    Success,
    /// It cannot be done.
    Failure,
}

#[derive(Debug)]
enum Kind<W> {
    Condition(Query<W, bool>),
    Action(Query<W, Status>),
    Timed(u32),
    /// A selector or a sequence, which goes through its children while each ends as `go_on`.
    Composite {
        go_on: Status,
        with_memory: bool,
    },
    Parallel {
        needed: usize,
    },
    /// Gives these in place of its child's success and failure.
    Replace(Status, Status),
    /// Runs its child again while it ends as `go_on`, up to `times` in all.
    Loop {
        go_on: Status,
        times: u32,
    },
    Timeout(u32),
    Limit(u32),
    Cooldown(u32),
}

/// Leaves.
impl<W, A> BehaviorTree<W, A> {
    /// A leaf that runs its action for as long as `status` says so.
    pub fn action(
        action: Action<A>,
        status: impl Fn(&W) -> Status + Send + Sync + 'static,
    ) -> Self {
        Self::node(action.into_part(NodeKind::Action), Kind::Action(Query::new(status)), [])
    }

    /// A leaf that runs its action for this many ticks, and then succeeds. It suits an action that
    /// leaves no trace in the world, such as a wait or a shout.
    pub fn timed(action: Action<A>, ticks: u32) -> Self {
        Self::node(action.into_part(NodeKind::Action), Kind::Timed(ticks), [])
    }
}

/// Composites.
impl<W, A> BehaviorTree<W, A> {
    /// Tries its children in order until one does not fail. It starts from the first on every tick,
    /// so a higher branch interrupts a running one at once.
    pub fn selector(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let kind = Kind::Composite { go_on: Status::Failure, with_memory: false };
        Self::node(Part::new(id, NodeKind::Selector, description), kind, children)
    }

    /// As [`selector`](Self::selector), but it stays with a running child until that one ends.
    pub fn selector_with_memory(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let kind = Kind::Composite { go_on: Status::Failure, with_memory: true };
        Self::node(Part::new(id, NodeKind::Selector, description), kind, children)
    }

    /// Goes through its children in order until one does not succeed. It starts from the first on
    /// every tick, so a condition guards the children after it for as long as they run.
    pub fn sequence(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let kind = Kind::Composite { go_on: Status::Success, with_memory: false };
        Self::node(Part::new(id, NodeKind::Sequence, description), kind, children)
    }

    /// As [`sequence`](Self::sequence), but it does not go back to children that have succeeded.
    pub fn sequence_with_memory(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let kind = Kind::Composite { go_on: Status::Success, with_memory: true };
        Self::node(Part::new(id, NodeKind::Sequence, description), kind, children)
    }

    /// Runs its children side by side, each until it ends. It succeeds once `needed` of them have,
    /// and fails once that is no longer possible. Either way the rest are halted.
    pub fn parallel(
        id: impl Into<String>,
        description: impl Into<String>,
        needed: usize,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let part = Part::new(id, NodeKind::Parallel, description);
        Self::node(part, Kind::Parallel { needed }, children)
    }

    fn node(part: Part<A>, kind: Kind<W>, children: impl IntoIterator<Item = Self>) -> Self {
        let mut tree = Self { parts: vec![part], nodes: vec![(kind, 0)], depth: Depth::LEAF };
        for child in children {
            tree.parts.extend(child.parts);
            tree.nodes.extend(child.nodes);
            tree.depth = tree.depth.max(child.depth.of_parent());
        }
        if tree.depth.is_too_deep() {
            tree.parts.truncate(1);
            tree.nodes.truncate(1);
        }
        tree.nodes[0].1 = tree.nodes.len();
        tree
    }
}

/// Decorators.
impl<W, A> BehaviorTree<W, A> {
    /// Turns its child's success into failure, and failure into success.
    pub fn invert(id: impl Into<String>, child: impl Into<Self>) -> Self {
        let description = "Succeeds when its child fails, and fails when it succeeds.";
        Self::decorator(id, description, Kind::Replace(Status::Failure, Status::Success), child)
    }

    /// Succeeds however its child ends.
    pub fn succeed(id: impl Into<String>, child: impl Into<Self>) -> Self {
        let kind = Kind::Replace(Status::Success, Status::Success);
        Self::decorator(id, "Succeeds however its child ends.", kind, child)
    }

    /// Fails however its child ends.
    pub fn fail(id: impl Into<String>, child: impl Into<Self>) -> Self {
        let kind = Kind::Replace(Status::Failure, Status::Failure);
        Self::decorator(id, "Fails however its child ends.", kind, child)
    }

    /// Succeeds once its child has succeeded this many times, and fails if the child does. It
    /// starts the child at most once a tick, so even `u32::MAX` times cannot hang the game.
    pub fn repeat(id: impl Into<String>, times: u32, child: impl Into<Self>) -> Self {
        let description = format!("Runs its child until it has succeeded {times} times.");
        Self::decorator(id, description, Kind::Loop { go_on: Status::Success, times }, child)
    }

    /// Fails once its child has failed this many times, and succeeds if the child does. It starts
    /// the child at most once a tick.
    pub fn retry(id: impl Into<String>, times: u32, child: impl Into<Self>) -> Self {
        let description = format!("Tries its child up to {times} times.");
        Self::decorator(id, description, Kind::Loop { go_on: Status::Failure, times }, child)
    }

    /// Fails where its child would run for more than this many ticks on end.
    pub fn timeout(id: impl Into<String>, ticks: u32, child: impl Into<Self>) -> Self {
        let description = format!("Lets its child take {ticks} turns on end.");
        Self::decorator(id, description, Kind::Timeout(ticks), child)
    }

    /// Fails where its child would run for more than this many ticks in the agent's whole life.
    pub fn limit(id: impl Into<String>, ticks: u32, child: impl Into<Self>) -> Self {
        let description = format!("Lets its child take {ticks} turns in all.");
        Self::decorator(id, description, Kind::Limit(ticks), child)
    }

    /// Once its child has succeeded, fails for the rest of that tick and this many more.
    pub fn cooldown(id: impl Into<String>, ticks: u32, child: impl Into<Self>) -> Self {
        let description = format!("Rests its child for {ticks} turns after each success.");
        Self::decorator(id, description, Kind::Cooldown(ticks), child)
    }

    fn decorator(
        id: impl Into<String>,
        description: impl Into<String>,
        kind: Kind<W>,
        child: impl Into<Self>,
    ) -> Self {
        Self::node(Part::new(id, NodeKind::Decorator, description), kind, [child.into()])
    }
}

impl<W, A> From<Condition<W>> for BehaviorTree<W, A> {
    fn from(condition: Condition<W>) -> Self {
        let (part, holds) = condition.split();
        Self::node(part, Kind::Condition(holds), [])
    }
}

impl<W, A> From<Action<A>> for BehaviorTree<W, A> {
    fn from(action: Action<A>) -> Self {
        Self::action(action, |_| Status::Running)
    }
}

impl<W, A> Decide<W> for BehaviorTree<W, A> {
    type Action = A;

    #[inline]
    fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, A> {
        if self.depth.is_too_deep() {
            return Decision::too_deep(&self.parts, memory);
        }
        let status = tick::tick(self, memory, world);
        let mut decision = Decision::new(&self.parts, memory);
        decision.detail = if status == Status::Success { Detail::Succeeded } else { Detail::None };
        decision
    }

    fn explain(&self, memory: &Memory) -> Design {
        let mut ancestors = Vec::<usize>::new();
        let mut edges = Vec::new();
        for at in 0..self.nodes.len() {
            while ancestors.last().is_some_and(|&last| last + self.nodes[last].1 <= at) {
                ancestors.pop();
            }
            edges.extend(ancestors.last().map(|&parent| (parent, at, String::new())));
            ancestors.push(at);
        }
        let mut design = Design::of_parts(Technique::BehaviorTree, &self.parts, edges, memory);
        // A parallel node's later children do not follow it directly on the path.
        for edge in &mut design.edges {
            edge.taken = design.path.binary_search(&edge.to).is_ok();
        }
        Design { is_too_deep: self.depth.is_too_deep(), ..design }
    }
}
