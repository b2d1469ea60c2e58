//! The sense, decide and act loop that makes a Pac-Man agent out of any decision technique.

use decisions::Decide;
use pacman_engine::{Agent, Decision, Design, PlayerError, View};

use crate::{Mind, Senses, Skill};

/// An [`Agent`] that senses, lets a [`Mind`] choose a [`Skill`], and makes that skill's move.
#[derive(Debug)]
#[must_use]
pub struct Pilot<D> {
    name: String,
    summary: Option<String>,
    mind: Mind<D>,
    shield: bool,
    senses: Option<Senses>,
}

impl<D: Decide<Senses, Action = Skill>> Pilot<D> {
    /// An agent that records call `name`.
    pub fn new(name: impl Into<String>, mind: Mind<D>) -> Self {
        Self { name: name.into(), summary: None, mind, shield: true, senses: None }
    }

    /// Adds your own words to the summary of its design.
    pub fn summary(self, summary: impl Into<String>) -> Self {
        Self { summary: Some(summary.into()), ..self }
    }

    /// With `false`, turns the shield off, so that skills pick from every legal move. Only the
    /// mind's own choices then keep him alive.
    ///
    /// If some moves are safe for ever against any ghost, the shield allows only those. Otherwise,
    /// or if [the ghost wanders](Senses::ghost_wanders), a move need only be safe for a few turns.
    pub fn shield(self, shield: bool) -> Self {
        Self { shield, ..self }
    }
}

impl<D: Decide<Senses, Action = Skill>> Agent for Pilot<D> {
    fn start(&mut self, _: &View<'_>) -> Result<(), PlayerError> {
        self.senses = None;
        self.mind.forget();
        Ok(())
    }

    /// If the mind chooses nothing, he flees, and `why` names no node.
    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        if let Some(senses) = &mut self.senses {
            senses.update(view);
        }
        let senses = self.senses.get_or_insert_with(|| Senses::with_shield(view, self.shield));
        let choice = self.mind.choose(senses);
        let (skill, why) = choice.unwrap_or_else(|| (Skill::Flee, "nothing applies".into()));
        Ok(skill.step(senses).because(why))
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn design(&self) -> Option<Design> {
        let mut design = self.mind.design();
        if let Some(summary) = &self.summary {
            design.summary = format!("{} {summary}", design.summary);
        }
        Some(design)
    }
}
