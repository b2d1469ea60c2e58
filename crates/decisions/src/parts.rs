//! The named pieces that definitions are made of.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use crate::outline::{ACTION, Outline};
use crate::{DesignError, GaveUp, NodeKind, Owned, Technique, World};

/// A value of your own, with the name and the sentence that a design shows for it.
///
/// A saved [`Memory`](crate::Memory) knows an action by its name, so give different values different
/// names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action<A> {
    pub(crate) id: String,
    description: String,
    value: A,
}

impl<A> Action<A> {
    /// Names and describes `value`.
    pub fn new(id: impl Into<String>, description: impl Into<String>, value: A) -> Self {
        Self { id: id.into(), description: description.into(), value }
    }

    pub(crate) fn into_part(self, kind: NodeKind) -> Part<A> {
        Part { action: Some(self.value), ..Part::new(self.id, kind, self.description) }
    }
}

/// A question about a world `W`, with the name and the sentence that a design shows for it.
pub type Condition<W> = ConditionFor<Owned<W>>;

/// A [`Condition`] for any kind of [`World`].
#[derive(Debug)]
pub struct ConditionFor<W: World> {
    pub(crate) id: String,
    description: String,
    pub(crate) holds: Query<W, bool>,
}

impl<W: World> ConditionFor<W> {
    /// Names and describes the question that `holds` answers.
    pub fn new(
        id: impl Into<String>,
        description: impl Into<String>,
        holds: impl Fn(&W::View<'_>) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { id: id.into(), description: description.into(), holds: Query::new(holds) }
    }

    pub(crate) fn split<A>(self) -> (Part<A>, Query<W, bool>) {
        (Part::new(self.id, NodeKind::Condition, self.description), self.holds)
    }
}

impl<W: World> Clone for ConditionFor<W> {
    fn clone(&self) -> Self {
        let Self { id, description, holds } = self;
        Self { id: id.clone(), description: description.clone(), holds: holds.clone() }
    }
}

/// A user's closure. It is a type of its own so that its owners can derive `Debug`.
pub(crate) struct Closure<F: ?Sized>(pub(crate) Arc<F>);

type Function<W, T> = dyn Fn(&<W as World>::View<'_>) -> T + Send + Sync;

/// A function of the world.
#[derive(Debug)]
pub(crate) struct Query<W: World, T>(Closure<Function<W, T>>);

impl<W: World, T> Query<W, T> {
    pub(crate) fn new(function: impl Fn(&W::View<'_>) -> T + Send + Sync + 'static) -> Self {
        Self(Closure(Arc::new(function)))
    }

    #[inline]
    pub(crate) fn ask(&self, world: &W::View<'_>) -> T {
        self.0.0(world)
    }
}

impl<W: World, T> Clone for Query<W, T> {
    fn clone(&self) -> Self {
        Self(Closure(self.0.0.clone()))
    }
}

impl<F: ?Sized> fmt::Debug for Closure<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<function>")
    }
}

/// One node of a definition. Everything else refers to it by its index.
#[derive(Debug)]
pub(crate) struct Part<A> {
    pub(crate) id: String,
    pub(crate) kind: NodeKind,
    pub(crate) description: String,
    pub(crate) action: Option<A>,
}

impl<A> Part<A> {
    pub(crate) fn new(
        id: impl Into<String>,
        kind: NodeKind,
        description: impl Into<String>,
    ) -> Self {
        Self { id: id.into(), kind, description: description.into(), action: None }
    }

    /// Its role in an outline, unless its technique has finer ones.
    pub(crate) fn role(&self) -> &'static str {
        match self.kind {
            _ if self.action.is_some() => ACTION,
            NodeKind::Condition => "condition",
            NodeKind::Selector => "selector",
            NodeKind::Sequence => "sequence",
            NodeKind::Group => "group",
            NodeKind::Goal => "goal",
            NodeKind::Task => "task",
            NodeKind::Method => "method",
            _ => "other",
        }
    }
}

/// The parts of a definition. A name may be used before it is defined.
#[derive(Debug)]
pub(crate) struct Parts<A> {
    all: Vec<Part<A>>,
    by_name: HashMap<String, usize>,
    /// Actions that are not nodes, kept so that they can be halted after a reload. Their indices
    /// follow the nodes'.
    spares: Vec<Part<A>>,
    /// The first mistake that was seen as the definition was built.
    fault: Option<DesignError>,
    /// Made on first use, and forgotten on any change.
    outline: OnceLock<Arc<Outline>>,
}

impl<A> Parts<A> {
    pub(crate) fn new() -> Self {
        let (all, by_name, spares, fault, outline) = Default::default();
        Self { all, by_name, spares, fault, outline }
    }

    /// The root of a tree.
    pub(crate) fn of(root: Part<A>) -> Self {
        Self { all: vec![root], ..Self::new() }
    }

    pub(crate) fn changed(&mut self) {
        self.outline.take();
    }

    pub(crate) fn reject(&mut self, fault: DesignError) {
        self.changed();
        self.fault.get_or_insert(fault);
    }

    /// Adds the parts of a subtree.
    pub(crate) fn append(&mut self, subtree: Self) {
        self.changed();
        self.all.extend(subtree.all);
        self.spares.extend(subtree.spares);
    }

    /// Keeps only the root of a tree that is too deep.
    pub(crate) fn cut_down(&mut self) {
        self.all.truncate(1);
        self.reject(DesignError::TooDeep);
    }

    pub(crate) fn add_spares(&mut self, actions: impl IntoIterator<Item = Action<A>>) {
        self.spares.extend(actions.into_iter().map(|action| action.into_part(NodeKind::Action)));
    }

    /// Adds a part that nothing refers to by name.
    pub(crate) fn add(&mut self, part: Part<A>) -> usize {
        self.changed();
        self.all.push(part);
        self.all.len() - 1
    }

    /// The index of the part with this name, which is undefined until [`define`](Self::define).
    pub(crate) fn mention(&mut self, id: &str) -> usize {
        self.changed();
        if let Some(&index) = self.by_name.get(id) {
            return index;
        }
        self.by_name.insert(id.to_owned(), self.all.len());
        self.add(Part::new(id, NodeKind::Undefined, ""))
    }

    /// Gives a name its part, or gives `None` if the name has one already.
    pub(crate) fn define(&mut self, part: Part<A>) -> Option<usize> {
        let index = self.mention(&part.id);
        if self.all[index].kind != NodeKind::Undefined {
            self.reject(DesignError::Repeated(part.id));
            return None;
        }
        self.all[index] = part;
        Some(index)
    }

    #[inline]
    pub(crate) fn action(&self, index: usize) -> Option<&A> {
        self.all.get(index).or_else(|| self.spares.get(index - self.all.len()))?.action.as_ref()
    }

    pub(crate) fn find_action(&self, id: &str) -> Option<usize> {
        self.all.iter().chain(&self.spares).position(|it| it.id == id && it.action.is_some())
    }

    /// The first mistake that was seen, or else the first name that is never defined.
    pub(crate) fn fault(&self) -> Option<DesignError> {
        let undefined = || self.all.iter().find(|part| part.kind == NodeKind::Undefined);
        self.fault.clone().or_else(|| Some(DesignError::Undefined(undefined()?.id.clone())))
    }

    pub(crate) fn refusal(&self, fault: DesignError) -> GaveUp {
        GaveUp::at_fault(self.all.first().map_or("", |part| &part.id), fault)
    }

    /// The outline that `make` gives, which is called only once.
    #[inline]
    pub(crate) fn outline(&self, make: impl FnOnce() -> Outline) -> &Arc<Outline> {
        self.outline.get_or_init(|| Arc::new(make()))
    }

    /// An outline in which no part is known by its parent.
    pub(crate) fn flat_outline(&self, technique: Technique) -> Outline {
        let names = self.all.iter().map(|part| (None, part.role().into(), part.id.as_str()));
        let mut outline = Outline::new(technique, names);
        outline.fault = self.fault();
        outline
    }
}

impl<A> Deref for Parts<A> {
    type Target = [Part<A>];

    fn deref(&self) -> &[Part<A>] {
        &self.all
    }
}
