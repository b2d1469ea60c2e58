//! Breadth-first graph search (Moore, 1959), one expansion at a time.
//!
//! Nodes are stored in order of depth, so the first path to a state has the fewest actions. There
//! is no separate queue, since nodes are expanded in the order stored. A target is recognised when
//! it is generated, which spares a layer.

use super::tree::{Link, Tree};
use crate::error::{Halt, fail};
use crate::run::{Meter, Reusable, Run};
use crate::store::{Entry, NodeId};
use crate::{Cost, Observer, Problem, Reversible, Storage, Visit, cost, problem};

pub(super) struct Layers<P: Problem, S: Storage<P>> {
    pub(super) tree: Tree<P, S>,
    /// Roots that have yet to be stored, last first.
    pub(super) roots: Vec<P::State>,
    /// The position of the next node to expand, and of the first node that is deeper.
    next: usize,
    layer_end: usize,
    /// Where each layer that has been expanded ends.
    layer_ends: Vec<u32>,
    /// The first node that was a target when it was stored.
    pub(super) found: Option<NodeId>,
}

impl<P: Problem, S: Storage<P>> Default for Layers<P, S> {
    fn default() -> Self {
        let (tree, roots, layer_ends) = Default::default();
        Self { tree, roots, next: 0, layer_end: 0, layer_ends, found: None }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Layers<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.tree.clear(meter);
        self.roots.clear();
        meter.free(&mut self.layer_ends);
        self.next = 0;
        self.layer_end = 0;
        self.found = None;
    }
}

impl<P: Problem, S: Storage<P>> Layers<P, S> {
    pub(super) fn len(&self) -> usize {
        self.tree.store.len()
    }

    /// The depth of the next node to expand. Every state this near to a root has been stored.
    pub(super) fn depth(&self) -> usize {
        self.layer_ends.len()
    }

    pub(super) fn depth_of(&self, NodeId(id): NodeId) -> usize {
        self.layer_ends.partition_point(|&end| end <= id)
            + usize::from(id as usize >= self.layer_end)
    }

    /// The number of nodes yet to be expanded.
    pub(super) fn open(&self) -> usize {
        self.len() - self.next
    }

    #[inline]
    pub(super) fn contains(&self, problem: &P, state: &P::State) -> bool {
        self.tree.store.find(problem, state).is_some()
    }

    /// Sets the roots of a tree that has been cleared.
    pub(super) fn start(&mut self, roots: impl IntoIterator<Item = P::State>) {
        self.roots.extend(roots);
        self.roots.reverse();
    }

    /// Each call of a search begins with this. It stores any roots that are waiting.
    pub(super) fn prepare(
        &mut self,
        problem: &P,
        run: &mut Run,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<(), Halt> {
        self.tree.store.prepare(problem, run)?;
        while let Some(root) = self.roots.last() {
            self.add_root(problem, root.clone(), &mut run.meter, &is_target)?;
            self.roots.pop();
            self.tree.store.make_room(run)?;
            run.idle()?;
        }
        Ok(())
    }

    /// Stores a root. It must precede any expansion.
    pub(super) fn add_root(
        &mut self,
        problem: &P,
        root: P::State,
        meter: &mut Meter,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<(), Halt> {
        let link = Link { parent: self.tree.store.next_id(), action: None };
        self.reach(problem, (root, link, P::Cost::ZERO), meter, is_target)?;
        self.layer_end = self.len();
        Ok(())
    }

    /// Stores the successors of the next open node, and says whether that ended a layer.
    #[inline]
    pub(super) fn expand(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl Observer<P>,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<bool, Halt> {
        let (parent, state) = self.visit(problem, run, observer)?;
        let last = self.tree.store[parent].action.clone();
        let mut generated = 0;
        let mut result = Ok(());
        problem::expand(
            problem,
            &state,
            last.as_ref(),
            #[inline(always)]
            |action, next, step| {
                observer.generated(&action, &next);
                generated += 1;
                let child = (next, Link { parent, action: Some(action) }, step);
                if let Err(error) = cost::check_step(step) {
                    fail(&mut result, error);
                } else if result.is_ok() {
                    result = self.reach(problem, child, &mut run.meter, &is_target);
                }
            },
        );
        run.stats.generated += generated;
        result.map(|()| self.close())
    }

    /// Like [`expand`](Self::expand), for a tree that grows from the goals.
    pub(super) fn expand_backward(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl Observer<P>,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<bool, Halt>
    where
        P: Reversible,
    {
        let (parent, state) = self.visit(problem, run, observer)?;
        let mut result = Ok(());
        problem.predecessors(&state, |before| {
            run.stats.generated += 1;
            if result.is_ok() {
                let child = (before, Link { parent, action: None }, P::Cost::ZERO);
                result = self.reach(problem, child, &mut run.meter, &is_target);
            }
        });
        result.map(|()| self.close())
    }

    /// Begins the expansion of the next open node, if the limits allow.
    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl Observer<P>,
    ) -> Result<(NodeId, P::State), Halt> {
        run.check(problem.has_failed())?;
        self.tree.store.make_room(run)?;
        run.meter.reserve(&mut self.layer_ends, 1)?;
        let id = NodeId(self.next as u32);
        let state = self.tree.store.state(problem, id);
        observer.expanding(&Visit { depth: Some(self.depth()), ..Visit::new(&state, &run.stats) });
        run.stats.expanded += 1;
        Ok((id, state))
    }

    #[inline]
    fn close(&mut self) -> bool {
        self.next += 1;
        let ends_layer = self.next == self.layer_end;
        if ends_layer {
            self.layer_ends.push(self.next as u32);
            self.layer_end = self.len();
        }
        ends_layer
    }

    #[inline(always)]
    fn reach(
        &mut self,
        problem: &P,
        (state, link, step): (P::State, Link<P::Action>, P::Cost),
        meter: &mut Meter,
        is_target: impl Fn(&P::State) -> bool,
    ) -> Result<(), Halt> {
        if let Entry::Vacant(slot) = self.tree.store.entry(problem, &state)? {
            let is_found = is_target(&state);
            let key = self.tree.admit(problem, state, slot, step, meter)?;
            if is_found {
                self.found.get_or_insert(self.tree.store.next_id());
            }
            self.tree.store.push(key, link, Some(slot));
        }
        Ok(())
    }
}
