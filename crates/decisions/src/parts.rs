//! The named pieces that definitions are made of.

use std::fmt;
use std::ops::Deref;

use hashbrown::HashMap;

use crate::NodeKind;

/// A value of your own, with the name and the sentence that a design shows for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action<A> {
    id: String,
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
#[derive(Debug)]
pub struct Condition<W> {
    id: String,
    description: String,
    holds: Query<W, bool>,
}

impl<W> Condition<W> {
    /// Names and describes the question that `holds` answers.
    pub fn new(
        id: impl Into<String>,
        description: impl Into<String>,
        holds: impl Fn(&W) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { id: id.into(), description: description.into(), holds: Query::new(holds) }
    }

    pub(crate) fn split<A>(self) -> (Part<A>, Query<W, bool>) {
        (Part::new(self.id, NodeKind::Condition, self.description), self.holds)
    }
}

/// A user's closure. It is a type of its own so that its owners can derive `Debug`.
pub(crate) struct Closure<F: ?Sized>(pub(crate) Box<F>);

/// A function of the world.
pub(crate) type Query<W, T> = Closure<dyn Fn(&W) -> T + Send + Sync>;

impl<W, T> Query<W, T> {
    pub(crate) fn new(function: impl Fn(&W) -> T + Send + Sync + 'static) -> Self {
        Self(Box::new(function))
    }

    #[inline]
    pub(crate) fn ask(&self, world: &W) -> T {
        self.0(world)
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
}

/// The parts of a definition in which a name may be used before it is defined.
#[derive(Debug)]
pub(crate) struct Parts<A> {
    all: Vec<Part<A>>,
    by_name: HashMap<String, usize>,
    /// The first name that was defined twice.
    pub(crate) repeated: Option<String>,
}

impl<A> Parts<A> {
    pub(crate) fn new() -> Self {
        Self { all: Vec::new(), by_name: HashMap::new(), repeated: None }
    }

    /// Adds a part that nothing refers to by name.
    pub(crate) fn add(&mut self, part: Part<A>) -> usize {
        self.all.push(part);
        self.all.len() - 1
    }

    /// The index of the part with this name, which is undefined until [`define`](Self::define).
    pub(crate) fn mention(&mut self, id: &str) -> usize {
        if let Some(&index) = self.by_name.get(id) {
            return index;
        }
        self.by_name.insert(id.to_owned(), self.all.len());
        self.add(Part::new(id, NodeKind::Undefined, ""))
    }

    /// Gives a name its part, or gives `None` if the name has one already.
    pub(crate) fn define(&mut self, part: Part<A>) -> Option<usize> {
        let index = self.mention(&part.id);
        if self.is_defined(index) {
            self.repeated.get_or_insert(part.id);
            return None;
        }
        self.all[index] = part;
        Some(index)
    }

    pub(crate) fn is_defined(&self, index: usize) -> bool {
        self.all.get(index).is_some_and(|part| part.kind != NodeKind::Undefined)
    }
}

impl<A> Deref for Parts<A> {
    type Target = [Part<A>];

    fn deref(&self) -> &[Part<A>] {
        &self.all
    }
}
