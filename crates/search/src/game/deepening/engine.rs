//! The state of an iterative deepening search: a searcher for each thread, and their one table.

use super::claims::Claims;
use super::entry::TableEntry;
use super::searcher::{Searcher, Task};
use super::shards::{Access, Shards};
use super::team::Team;
use crate::error::Halt;
use crate::game::{Keyed, Observer};
use crate::run::{Meter, Reusable, Run};

pub(super) struct Engine<G: Keyed> {
    pub(super) lead: Searcher<G>,
    helpers: Vec<Searcher<G>>,
    pub(super) table: Shards<G::Key, TableEntry<G>>,
}

impl<G: Keyed> Default for Engine<G> {
    fn default() -> Self {
        Self { lead: Searcher::default(), helpers: Vec::new(), table: Shards::default() }
    }
}

impl<G: Keyed> Reusable for Engine<G> {
    fn clear(&mut self, meter: &mut Meter) {
        self.helpers.iter_mut().chain([&mut self.lead]).for_each(|searcher| searcher.clear(meter));
        self.table.clear(meter);
    }
}

impl<G: Keyed<Move: PartialEq>> Engine<G> {
    pub(super) fn advance<E: FnMut(&G::State) -> G::Score>(
        &mut self,
        task: Task<'_, G>,
        (evaluate, team): (&mut E, Option<&mut Team<G, E>>),
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let lead = &mut self.lead;
        lead.finisher.race.table.options.max_bytes = self.table.options.max_bytes;
        let table = self.table.open();
        let Some(team) = team else {
            let mut access = Access::Alone(table);
            return lead.advance(&task, (evaluate, &mut access, false), observer, run);
        };
        run.meter.lengthen(&mut self.helpers, team.evaluators.len(), Searcher::default)?;
        let claims = Claims::new();
        let task = Task { claims: Some(&claims), ..task };
        let table = &*table;
        (team.run)((&mut self.helpers, &mut team.evaluators), (&task, table), run, &mut |run| {
            lead.advance(&task, (evaluate, &mut Access::Shared(table), false), observer, run)
        })
    }
}
