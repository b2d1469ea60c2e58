//! Iterative deepening (Slate and Atkin, 1977), with aspiration windows.
//!
//! Each pass searches deeper than the last, whose table tells it what to try first. A pass may begin
//! in a narrow window. If the value falls outside, the pass is repeated in a window round the bound that
//! it gave, which with the narrowest windows is MTD(f) (Plaat, Schaeffer, Pijls and de Bruin, 1996).
//! So a decision always has the value that a full window gives.

use super::Options;
use super::claims::Claims;
use super::entry::TableEntry;
use super::finisher::Finisher;
use super::ordering::MoveOrder;
use super::pass::{Memo, Pass};
use super::shards::Access;
use crate::Error;
use crate::error::Halt;
use crate::game::walk::Walk;
use crate::game::window::Window;
use crate::game::{Cutoff, Decision, DecisionOf, Keyed, Observer, Score};
use crate::run::{Meter, Reusable, Run};

/// After this many windows that the value fell outside, a pass takes the full one.
const MOST_MISSES: u8 = 24;

/// What every thread of a call is given.
pub(super) struct Task<'a, G: Keyed> {
    pub(super) game: &'a G,
    pub(super) root: &'a G::State,
    pub(super) options: &'a Options<G>,
    pub(super) claims: Option<&'a Claims>,
    /// Whether a move to play is wanted, and so the quickest of equal wins.
    pub(super) plays: bool,
}

/// One thread's passes.
pub(super) struct Searcher<G: Keyed> {
    walk: Walk<G, Memo<G>>,
    order: MoveOrder<G>,
    frontier: Vec<G::Move>,
    /// Of the last pass that finished.
    depth: usize,
    /// Of the pass under way.
    window: Window<G::Score>,
    /// How often that pass has been repeated.
    misses: u8,
    /// From the last pass that finished.
    decision: Option<DecisionOf<G>>,
    /// Only the calling thread uses it.
    pub(super) finisher: Finisher<G>,
}

impl<G: Keyed> Default for Searcher<G> {
    fn default() -> Self {
        let (walk, order, frontier) = Default::default();
        Self {
            walk,
            order,
            frontier,
            depth: 0,
            misses: 0,
            window: Window::full(Cutoff::OnTie),
            decision: None,
            finisher: Finisher::default(),
        }
    }
}

impl<G: Keyed> Reusable for Searcher<G> {
    fn clear(&mut self, meter: &mut Meter) {
        self.walk.clear(meter);
        self.order.clear(meter);
        self.finisher.clear(meter);
        self.depth = 0;
        self.misses = 0;
        self.window = Window::full(Cutoff::OnTie);
        self.decision = None;
    }
}

impl<G: Keyed<Move: PartialEq>> Searcher<G> {
    /// The last decision. In a search that need not be exact, it is the best move of the pass under
    /// way if there is one, as that has been searched deeper and is the old move or has beaten it.
    pub(super) fn best(&self, options: &Options<G>) -> Option<DecisionOf<G>> {
        let newer = (!options.exact)
            .then(|| self.walk.best_so_far(options.depth_after(self.depth)))
            .flatten();
        newer.filter(|it| self.window.contains(it.value)).or_else(|| self.decision.clone())
    }

    pub(super) fn advance<E: FnMut(&G::State) -> G::Score>(
        &mut self,
        &Task { game, root, options, claims, plays }: &Task<'_, G>,
        (evaluate, table, is_helper): (&mut E, &mut Access<'_, G::Key, TableEntry<G>>, bool),
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let Self { walk, order, frontier, depth: last_depth, window, misses, decision, finisher } =
            self;
        let is_final =
            |last: &DecisionOf<G>| last.horizon.is_none_or(|depth| depth >= options.depth);
        let full = Window::full(Cutoff::OnTie);
        let around = |value: G::Score| {
            let narrow = options.aspiration.map(|margin| value.around(margin));
            narrow.and_then(|(alpha, beta)| full.moved_to(alpha, beta)).unwrap_or(full)
        };
        loop {
            if let Some(last) = decision {
                if plays && !is_helper {
                    finisher.review((game, root, options), last, evaluate, run)?;
                }
                if is_final(last) {
                    return Ok(());
                }
            }
            let depth = options.depth_after(*last_depth);
            let favourite = decision.as_ref().and_then(Decision::best_move);
            let mut pass = Pass {
                depth,
                options,
                favourite,
                evaluate,
                order,
                frontier,
                table,
                claims,
                is_helper,
            };
            walk.advance((game, root, *window), &mut pass, observer, run)?;
            let found = walk.best_so_far(depth).ok_or(Error::NotStarted)?;
            walk.rewind();
            if (window.fails_low(found.value) && window.alpha > G::Score::MIN)
                || (window.fails_high(found.value) && window.beta < G::Score::MAX)
            {
                *misses += 1;
                *window = if *misses < MOST_MISSES { around(found.value) } else { full };
            } else {
                // Values often swing with the side that moves last.
                let same_side = decision.as_ref().filter(|_| options.stride % 2 == 1);
                *window = around(same_side.unwrap_or(&found).value);
                observer.deepened(&found);
                *last_depth = depth;
                *misses = 0;
                *decision = Some(found);
            }
        }
    }
}
