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

use std::sync::Arc;
use std::time::Duration;

use crate::decision::Detail;
use crate::depth::Depth;
use crate::outline::Outline;
use crate::parts::{Part, Parts, Query};
use crate::{
    Action, ConditionFor, Decide, Decision, Design, Memory, NodeKind, Owned, Span, Technique, World,
};

/// A behaviour tree that looks at a world `W` and runs actions `A`.
///
/// A [`Condition`](crate::Condition) converts to a leaf that succeeds or fails, and an [`Action`] to one that is
/// always running. A node that ends or is interrupted starts afresh the next time. That holds for the
/// root too: on the tick on which it ends there is no action, and the decision says whether it
/// [succeeded](Decision::succeeded). Put it under [`repeat`](BehaviorTreeFor::repeat) to go on without a pause.
///
/// A decision's path is the running nodes, from the root down. A tree of more than 1,024 levels is
/// [refused](crate::DesignError::TooDeep).
pub type BehaviorTree<W, A> = BehaviorTreeFor<Owned<W>, A>;

/// A [`BehaviorTree`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct BehaviorTreeFor<W: World, A> {
    /// In preorder.
    pub(crate) parts: Parts<A>,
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
enum Kind<W: World> {
    Condition(Query<W, bool>),
    Action(Query<W, Status>),
    Timed(Span),
    /// A selector or a sequence, which goes through its children while each ends as `go_on`.
    Composite {
        go_on: Status,
        with_memory: bool,
    },
    /// A selector that draws its order, with a weight for each child.
    Random(Box<[f64]>),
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
    Timeout(Span),
    Limit(Span),
    Cooldown(Span),
}

/// Leaves.
impl<W: World, A> BehaviorTreeFor<W, A> {
    /// A leaf that runs its action for as long as `status` says so.
    pub fn action(
        action: Action<A>,
        status: impl Fn(&W::View<'_>) -> Status + Send + Sync + 'static,
    ) -> Self {
        Self::leaf(action, Query::new(status))
    }

    pub(crate) fn leaf(action: Action<A>, status: Query<W, Status>) -> Self {
        Self::node(action.into_part(NodeKind::Action), Kind::Action(status), [])
    }

    /// A leaf that runs its action for this many ticks or this long, and then succeeds. It suits an
    /// action that leaves no trace in the world, such as a wait or a shout.
    pub fn timed(action: Action<A>, span: impl Into<Span>) -> Self {
        Self::node(action.into_part(NodeKind::Action), Kind::Timed(span.into()), [])
    }
}

/// Composites.
impl<W: World, A> BehaviorTreeFor<W, A> {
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

    /// As [`selector_with_memory`](Self::selector_with_memory), but it draws a new order each time
    /// that it starts, by the agent's [seed](Memory::seeded).
    pub fn random_selector(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        Self::weighted_selector(id, description, children.into_iter().map(|child| (1, child)))
    }

    /// As [`random_selector`](Self::random_selector), where a child's chance to be tried next is
    /// its share of the untried children's weights. One whose weight is not above 0 is never tried.
    pub fn weighted_selector(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = (impl Into<f64>, Self)>,
    ) -> Self {
        let children = children.into_iter().map(|(weight, child)| (weight.into(), child));
        let (weights, children): (Vec<_>, Vec<_>) = children.unzip();
        let part = Part::new(id, NodeKind::Selector, description);
        Self::node(part, Kind::Random(weights.into()), children)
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
        let mut tree = Self { parts: Parts::of(part), nodes: vec![(kind, 0)], depth: Depth::LEAF };
        for child in children {
            tree.parts.append(child.parts);
            tree.nodes.extend(child.nodes);
            tree.depth = tree.depth.max(child.depth.of_parent());
        }
        if tree.depth.is_too_deep() {
            tree.parts.cut_down();
            tree.nodes.truncate(1);
        }
        tree.nodes[0].1 = tree.nodes.len();
        tree
    }
}

/// Decorators.
impl<W: World, A> BehaviorTreeFor<W, A> {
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

    /// Fails where its child would run for longer than this on end.
    pub fn timeout(id: impl Into<String>, span: impl Into<Span>, child: impl Into<Self>) -> Self {
        let span = span.into();
        let description = format!("Lets its child take {span} on end.");
        Self::decorator(id, description, Kind::Timeout(span), child)
    }

    /// Fails where its child would run for longer than this in the agent's whole life.
    pub fn limit(id: impl Into<String>, span: impl Into<Span>, child: impl Into<Self>) -> Self {
        let span = span.into();
        let description = format!("Lets its child take {span} in all.");
        Self::decorator(id, description, Kind::Limit(span), child)
    }

    /// Once its child has succeeded, fails for the rest of that tick, and then for this many ticks or
    /// this long.
    pub fn cooldown(id: impl Into<String>, span: impl Into<Span>, child: impl Into<Self>) -> Self {
        let span = span.into();
        let description = format!("Rests its child for {span} after each success.");
        Self::decorator(id, description, Kind::Cooldown(span), child)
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

impl<W: World, A> From<ConditionFor<W>> for BehaviorTreeFor<W, A> {
    fn from(condition: ConditionFor<W>) -> Self {
        let (part, holds) = condition.split();
        Self::node(part, Kind::Condition(holds), [])
    }
}

impl<W: World, A> From<Action<A>> for BehaviorTreeFor<W, A> {
    fn from(action: Action<A>) -> Self {
        Self::action(action, |_| Status::Running)
    }
}

impl<W: World, A> BehaviorTreeFor<W, A> {
    #[inline]
    fn outline(&self) -> &Arc<Outline> {
        self.parts.outline(|| {
            let mut parents = vec![None; self.nodes.len()];
            for at in 0..self.nodes.len() {
                tick::children(&self.nodes, at, at + 1).for_each(|it| parents[it] = Some(at));
            }
            let names = parents.into_iter().enumerate();
            let names = names.map(|(at, parent)| (parent, self.role(at), &*self.parts[at].id));
            let mut outline = Outline::new(Technique::BehaviorTree, names);
            outline.fault = self.parts.fault();
            outline.is_timed = self.nodes.iter().any(|(kind, _)| {
                use Kind::{Cooldown, Limit, Timed, Timeout};
                matches!(kind, Timed(it) | Timeout(it) | Limit(it) | Cooldown(it) if it.is_time())
            });
            outline
        })
    }

    /// Nodes with one role keep the same things in a memory, so one can go on from another.
    fn role(&self, at: usize) -> String {
        match self.nodes[at].0 {
            // It tells a child that has ended by its absence, and would take a new one for such.
            Kind::Parallel { .. } => {
                let children = tick::children(&self.nodes, at, at + 1);
                let mut ids: Vec<_> = children.map(|child| &*self.parts[child].id).collect();
                ids.sort_unstable();
                return format!("parallel of {}", ids.join(", "));
            }
            Kind::Random(_) => "random selector",
            Kind::Loop { go_on: Status::Success, .. } => "repeat",
            Kind::Loop { .. } => "retry",
            Kind::Timeout(_) => "timeout",
            Kind::Limit(_) => "limit",
            Kind::Cooldown(_) => "cooldown",
            _ => self.parts[at].role(),
        }
        .into()
    }
}

impl<'w, W: World, A> Decide<W::View<'w>> for BehaviorTreeFor<W, A> {
    type Action = A;

    #[inline]
    fn tick<'a>(
        &'a self,
        memory: &'a mut Memory,
        world: &W::View<'w>,
        elapsed: Option<Duration>,
    ) -> Decision<'a, A> {
        Decision::make(&self.parts, self.outline(), memory, elapsed, |memory| {
            match tick::tick(self, memory, world, elapsed.unwrap_or_default()) {
                Status::Success => (Detail::Succeeded, None),
                _ => (Detail::None, None),
            }
        })
    }

    fn explain(&self, memory: &Memory) -> Design {
        let outline = self.outline();
        let names = outline.names.iter().enumerate();
        let edges = names.filter_map(|(at, name)| Some((name.parent?, at, String::new())));
        let mut design = Design::of_parts(outline, &self.parts, edges, &memory.seen_in(outline));
        // A parallel node's later children do not follow it directly on the path.
        for edge in &mut design.edges {
            edge.taken = design.path.binary_search(&edge.to).is_ok();
        }
        design
    }
}
