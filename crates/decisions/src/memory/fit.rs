//! Moving a memory to a definition that it has not met, as after a load or a reload.

use std::borrow::Cow;
use std::sync::Arc;

use super::saved::Saved;
use super::{Memory, Step};
use crate::Technique;
use crate::outline::{ACTION, Outline};

impl Memory {
    #[inline]
    pub(crate) fn fits(&self, outline: &Arc<Outline>) -> bool {
        self.outline.as_ref().is_some_and(|own| Arc::ptr_eq(own, outline))
    }

    /// Keeps what has a place in `outline`, and gives the ids of the running actions that have none.
    #[cold]
    pub(crate) fn fit(&mut self, outline: &Arc<Outline>) -> Vec<String> {
        let Saved { technique, nodes, path, timers, goals, .. } = self.saved();
        let places = outline.places(technique, &nodes);
        *self = Self { outline: Some(outline.clone()), ..Self::seeded(self.dice.0) };

        let mut lost = Vec::new();
        for step in path {
            let node = &nodes[step.index()];
            match places[step.index()] {
                Some(place) => self.steps.push(Step::new(place, step.count)),
                None if node.role == ACTION => lost.push(node.id.clone()),
                None => {}
            }
        }
        // A limit or a cooldown goes on counting in another branch.
        for timer in timers {
            let place = places[timer.node].or_else(|| outline.moved(technique, &nodes[timer.node]));
            self.timers.extend(place.map(|place| timer.of_node(place)));
        }
        if technique == Technique::BehaviorTree {
            self.steps.sort_by_key(|step| step.index());
            self.timers.sort_by_key(|timer| timer.node);
            self.timers.dedup_by_key(|timer| timer.node);
        } else {
            // Only a damaged save has its action anywhere else.
            self.steps.sort_by_key(|step| outline.names[step.index()].role == ACTION);
        }
        for case in goals.iter().filter_map(|case| case.renumbered(|node| places[node])) {
            self.notes_mut().cases.push(case);
        }
        lost
    }

    /// This memory as it would stand in `outline`.
    pub(crate) fn seen_in(&self, outline: &Arc<Outline>) -> Cow<'_, Self> {
        let mut memory = Cow::Borrowed(self);
        if !self.fits(outline) {
            memory.to_mut().fit(outline);
        }
        memory
    }
}
