//! A breadth-first tree. Its nodes are their own queue: they are expanded in the order stored.

use crate::budget::Meter;
use crate::error::Halt;
use crate::progress::Progress;
use crate::store::{Entry, NodeId, Record, Store};
use crate::{Observer, Problem, Reversible, Storage, Visit, cost, problem};

struct Link<A> {
    parent: NodeId,
    action: Option<A>,
}

impl<A> Record for Link<A> {
    fn parent(&self) -> NodeId {
        self.parent
    }
}

pub(super) struct Layers<P: Problem, S: Storage<P>> {
    store: Store<P, S, Link<P::Action>>,
    /// The position of the next node to expand, its depth, and where that depth ends.
    next: usize,
    depth: usize,
    depth_end: usize,
    /// The first node that was a target when it was stored.
    found: Option<NodeId>,
}

impl<P: Problem, S: Storage<P>> Layers<P, S> {
    pub(super) fn new() -> Self {
        Self { store: Store::new(), next: 0, depth: 0, depth_end: 0, found: None }
    }

    pub(super) fn clear(&mut self, meter: &mut Meter) {
        self.store.clear(meter);
        (self.next, self.depth, self.depth_end, self.found) = (0, 0, 0, None);
    }

    pub(super) fn len(&self) -> usize {
        self.store.len()
    }

    /// Every state this near to a root has been stored.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// The number of nodes yet to be expanded.
    pub(super) fn open(&self) -> usize {
        self.len() - self.next
    }

    /// The path to the first target that was stored.
    #[inline]
    pub(super) fn found(&self, problem: &P) -> Option<Vec<P::State>> {
        self.found.map(|id| self.store.path_to(problem, id))
    }

    pub(super) fn path_to(&self, problem: &P, state: &P::State) -> Option<Vec<P::State>> {
        self.store.find(problem, state).map(|id| self.store.path_to(problem, id))
    }

    #[inline]
    pub(super) fn contains(&self, problem: &P, state: &P::State) -> bool {
        self.store.find(problem, state).is_some()
    }

    /// Every state with its depth, in the order stored.
    pub(super) fn iter<'a>(&'a self, problem: &'a P) -> impl Iterator<Item = (P::State, usize)> {
        let (mut depth, mut layer_start) = (0, NodeId(0));
        self.store.iter().map(move |(id, link)| {
            if link.parent != id && link.parent >= layer_start {
                (depth, layer_start) = (depth + 1, id);
            }
            (self.store.state(problem, id), depth)
        })
    }

    /// Moves `roots` into the tree, from the last to the first. It must precede any expansion.
    pub(super) fn plant(
        &mut self,
        problem: &P,
        roots: &mut Vec<P::State>,
        meter: &mut Meter,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<(), Halt> {
        self.store.prepare(problem, meter)?;
        while let Some(root) = roots.last() {
            let link = Link { parent: self.store.next_id(), action: None };
            self.reach(problem, root.clone(), link, meter, &is_target)?;
            self.depth_end = self.len();
            roots.pop();
        }
        Ok(())
    }

    /// Stores the successors of the next open node, and says whether that ended a layer.
    #[inline]
    pub(super) fn expand(
        &mut self,
        problem: &P,
        progress: &mut Progress<P>,
        observer: &mut impl Observer<P>,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<bool, Halt> {
        let (parent, state) = self.visit(problem, progress, observer);
        let last = self.store[parent].action.clone();
        let mut result = Ok(());
        problem::expand(
            problem,
            &state,
            last.as_ref(),
            #[inline(always)]
            |action, next, step| {
                observer.generated(&action, &next);
                progress.stats.generated += 1;
                let link = Link { parent, action: Some(action) };
                if let Err(error) = cost::check_step(step) {
                    result = Err(error.into());
                } else if result.is_ok() {
                    result = self.reach(problem, next, link, &mut progress.meter, &is_target);
                }
            },
        );
        result.map(|()| self.advance())
    }

    /// Like [`expand`](Self::expand), for a tree that grows from the goals.
    pub(super) fn expand_backward(
        &mut self,
        problem: &P,
        progress: &mut Progress<P>,
        observer: &mut impl Observer<P>,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<bool, Halt>
    where
        P: Reversible,
    {
        let (parent, state) = self.visit(problem, progress, observer);
        let mut result = Ok(());
        problem.predecessors(&state, |before| {
            progress.stats.generated += 1;
            if result.is_ok() {
                let link = Link { parent, action: None };
                result = self.reach(problem, before, link, &mut progress.meter, &is_target);
            }
        });
        result.map(|()| self.advance())
    }

    #[inline]
    fn visit(
        &self,
        problem: &P,
        progress: &mut Progress<P>,
        observer: &mut impl Observer<P>,
    ) -> (NodeId, P::State) {
        let id = NodeId(self.next as u32);
        let state = self.store.state(problem, id);
        let visit = Visit::new(&state, &progress.stats);
        observer.expanding(&Visit { depth: Some(self.depth), ..visit });
        progress.stats.expanded += 1;
        (id, state)
    }

    #[inline]
    fn advance(&mut self) -> bool {
        self.next += 1;
        let ends_layer = self.next == self.depth_end;
        if ends_layer {
            (self.depth, self.depth_end) = (self.depth + 1, self.len());
        }
        ends_layer
    }

    #[inline(always)]
    fn reach(
        &mut self,
        problem: &P,
        state: P::State,
        link: Link<P::Action>,
        meter: &mut Meter,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<(), Halt> {
        if let Entry::Vacant(slot) = self.store.entry(problem, &state)? {
            self.store.reserve(Some(slot), meter)?;
            if is_target(&state) {
                self.found.get_or_insert(self.store.next_id());
            }
            self.store.push(problem, state, link, Some(slot));
        }
        Ok(())
    }
}
