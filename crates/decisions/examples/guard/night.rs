//! The guard's world, which knows nothing of how he decides.

/// What the guard can do with an hour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Patrol,
    FetchSword,
    Fight,
    Sleep,
}

/// A night of twelve hours, in the third of which a thief comes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Night {
    pub(crate) hour: u8,
    /// The blows that it takes to drive the thief off.
    pub(crate) thief: u8,
    pub(crate) armed: bool,
    pub(crate) fatigue: u8,
}

impl Night {
    pub(crate) fn has_thief(&self) -> bool {
        self.thief > 0
    }

    pub(crate) fn is_tired(&self) -> bool {
        self.fatigue >= 7
    }

    pub(crate) fn is_over(&self) -> bool {
        self.hour == 12
    }

    pub(crate) fn pass(&mut self, deed: Option<Deed>) {
        self.fatigue += 1;
        match deed {
            Some(Deed::FetchSword) => self.armed = true,
            Some(Deed::Fight) if self.armed => self.thief = self.thief.saturating_sub(1),
            Some(Deed::Sleep) => self.fatigue = self.fatigue.saturating_sub(5),
            _ => {}
        }
        self.hour += 1;
        if self.hour == 3 {
            self.thief = 2;
        }
    }
}
