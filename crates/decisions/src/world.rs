//! Worlds that are plain values, and worlds that are made of references.

use std::marker::PhantomData;

/// A kind of world that may hold references, which last for only one tick.
///
/// A definition outlives them, so it cannot name their lifetime. It names a `World` instead, and
/// takes the view of any lifetime. Each type of this crate that looks at a world has a form for
/// this, whose name ends in `For`.
///
/// ```
/// use decisions::fsm::StateMachineFor;
/// use decisions::{Action, Decide, Memory, World};
///
/// struct Sight<'a> { me: &'a i32, wolves: &'a [i32] }
///
/// impl World for Sight<'_> {
///     type View<'a> = Sight<'a>;
/// }
///
/// let sheep = StateMachineFor::<Sight<'static>, _>::new()
///     .state(Action::new("graze", "", 'g'))
///     .state(Action::new("bolt", "", 'b'))
///     .transition("graze", "bolt", "wolf", |it| it.wolves.contains(it.me));
/// let wolves = vec![3, 4];
/// assert_eq!(sheep.decide(&mut Memory::new(), &Sight { me: &4, wolves: &wolves }).action(), Some(&'b'));
/// ```
pub trait World {
    /// What an agent sees on one tick.
    type View<'a>;
}

/// The [`World`] whose view is always a `W`.
#[derive(Debug)]
pub struct Owned<W>(PhantomData<fn(&W)>);

impl<W> World for Owned<W> {
    type View<'a> = W;
}
