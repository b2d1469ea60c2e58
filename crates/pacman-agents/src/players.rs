//! Who plays: a built-in player, or one of the caller's.

use std::fmt;

use pacman_engine::{Agent, Ghost, GhostKind};

use crate::AgentKind;

/// A player of which each game gets a new one.
pub enum Player<'a, Kind, P: ?Sized> {
    /// One of ours.
    BuiltIn(Kind),
    /// It is called for the player's name, and once for each game.
    Own(Box<dyn Fn() -> Box<P> + Sync + 'a>),
}

/// Who plays Pac-Man.
pub type AgentChoice<'a> = Player<'a, AgentKind, dyn Agent + 'a>;
/// Who plays the ghost.
pub type GhostChoice<'a> = Player<'a, GhostKind, dyn Ghost + 'a>;

impl<Kind: Copy, P: ?Sized> Player<'_, Kind, P> {
    /// Which it is, if it is built in.
    pub fn kind(&self) -> Option<Kind> {
        if let Self::BuiltIn(kind) = self { Some(*kind) } else { None }
    }
}

impl<'a> AgentChoice<'a> {
    /// An agent of your own.
    pub fn own<A: Agent + 'a>(make: impl Fn() -> A + Sync + 'a) -> Self {
        Self::Own(Box::new(move || Box::new(make())))
    }

    pub(crate) fn make(&self, shield: bool) -> Box<dyn Agent + 'a> {
        match self {
            Self::BuiltIn(kind) => kind.agent(shield),
            Self::Own(make) => make(),
        }
    }
}

impl<'a> GhostChoice<'a> {
    /// A ghost of your own.
    pub fn own<G: Ghost + 'a>(make: impl Fn() -> G + Sync + 'a) -> Self {
        Self::Own(Box::new(move || Box::new(make())))
    }

    pub(crate) fn make(&self) -> Box<dyn Ghost + 'a> {
        match self {
            Self::BuiltIn(kind) => Box::new(*kind),
            Self::Own(make) => make(),
        }
    }
}

impl<Kind: fmt::Debug + Copy, P: ?Sized> fmt::Debug for Player<'_, Kind, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Player").field(&self.kind()).finish()
    }
}
