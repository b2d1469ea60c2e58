//! Iterative deepening with a transposition table.

use std::fmt;
use std::time::Duration;

use super::controls::{Controls, controls};
use super::table::Table;
use super::walk::{Backed, Guide, Walk};
use super::{Cutoff, DecisionOf, GameResult, Keyed, Node, Observer, Report};
use crate::Limits;
use crate::budget::{Budget, Meter};
use crate::error::Halt;

/// Looks as far ahead as `time` allows, and scores unfinished games there with `evaluate`.
///
/// Running out of time is the usual end, so read the answer with [`Report::best`].
///
/// ```
#[doc = include_str!("coins.doctest")]
/// use std::time::Duration;
///
/// let report = search::game::deepen(&Coins, (41, Player::Max), Duration::from_secs(60), |_| 0)?;
/// let decision = report.best().unwrap();
/// // It stopped early, having seen to the end of the game.
/// assert_eq!((decision.value, decision.best_move(), decision.horizon), (1, Some(&1), None));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If a score is NaN, or a position has neither an outcome nor a move.
pub fn deepen<G: Keyed<Move: PartialEq>>(
    game: &G,
    start: G::State,
    time: Duration,
    evaluate: impl FnMut(&G::State) -> G::Score,
) -> GameResult<DecisionOf<G>> {
    Deepening::new(evaluate).limits(Limits::none().time(time)).solve(game, start)
}

/// Alpha-beta to depth 1, 2, 3 and so on, with a transposition table.
///
/// Each position first tries the move that was best there last time. The table never mixes depths,
/// so each pass gives exactly the value of minimax to its depth, and positions may repeat.
///
/// It is solved on reaching its [`depth`](Self::depth), or a value that rests on no estimate. When
/// it is stopped, `best` is the decision of the last pass that finished. A line worth
/// `Score::MIN` or `Score::MAX` may end before the game does.
///
/// ```
#[doc = include_str!("coins.doctest")]
/// use search::Limits;
/// use search::game::Deepening;
///
/// let mut search = Deepening::new(|_| 0).limits(Limits::none().nodes(50));
/// let early = search.solve(&Coins, (200, Player::Max))?.best().unwrap();
/// let later = search.resume(&Coins)?.best().unwrap();
/// assert!(later.horizon > early.horizon);
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct Deepening<G: Keyed, E, O = ()> {
    walk: Walk<G>,
    guide: Recall<G, E>,
    max_depth: usize,
    /// From the last pass that finished.
    decision: Option<DecisionOf<G>>,
    controls: Controls<G, O>,
}

impl<G: Keyed, E: FnMut(&G::State) -> G::Score> Deepening<G, E> {
    /// A search with no limits, which scores unfinished games with `evaluate`.
    pub fn new(evaluate: E) -> Self {
        let guide = Recall { table: Table::new(), evaluate, depth: 0 };
        let (walk, controls) = (Walk::new(), Controls::new());
        Self { walk, guide, max_depth: usize::MAX, decision: None, controls }
    }
}

impl<G, E, O> Deepening<G, E, O>
where
    G: Keyed<Move: PartialEq>,
    E: FnMut(&G::State) -> G::Score,
    O: Observer<G>,
{
    /// Looks no more than this many moves ahead.
    pub fn depth(self, depth: usize) -> Self {
        Self { max_depth: depth, ..self }
    }

    /// Lets the table grow to this many bytes, in place of 64 MiB. A full table, or one that the
    /// memory limit holds back, forgets and does not stop the search.
    pub fn table_size(mut self, bytes: usize) -> Self {
        self.guide.table.max_bytes = bytes;
        self
    }

    /// Keeps the table from one search to the next, as between the turns of one game. That is
    /// sound only while the rules and the evaluation stay the same.
    pub fn keep_table(mut self, keep: bool) -> Self {
        self.guide.table.keep = keep;
        self
    }

    /// Sets the observer, which sees the steps and the decision of every pass.
    pub fn observer<T: Observer<G>>(self, observer: T) -> Deepening<G, E, T> {
        let Self { walk, guide, max_depth, decision, controls } = self;
        Deepening { walk, guide, max_depth, decision, controls: controls.observer(observer) }
    }

    controls!(DecisionOf<G>);

    fn reset(&mut self) {
        if self.walk.meter.exceeds(&self.controls.limits) {
            self.guide.table.free();
        }
        self.walk.reset(&self.controls.limits);
        self.guide.table.reset();
        self.guide.depth = self.max_depth.min(1);
        self.decision = None;
    }

    fn run(&mut self, game: &G, root: &G::State, limits: &Limits) -> GameResult<DecisionOf<G>> {
        let mut budget = self.walk.budget(limits);
        let end = self.deepen(game, root, &mut budget);
        Report::new(end, || self.decision.clone(), self.walk.stats())
    }

    fn deepen(
        &mut self,
        game: &G,
        root: &G::State,
        budget: &mut Budget,
    ) -> Result<DecisionOf<G>, Halt> {
        let Self { walk, guide, max_depth, decision, controls: Controls { observer, .. } } = self;
        loop {
            let is_final = |last: &&DecisionOf<G>| last.horizon.is_none_or(|h| h >= *max_depth);
            if let Some(last) = decision.as_ref().filter(is_final) {
                return Ok(last.clone());
            }
            let next = walk.run(game, root, guide.depth, guide, observer, budget)?;
            observer.deepened(decision.insert(next));
            walk.rewind();
            guide.depth += 1;
        }
    }
}

impl<G: Keyed, E, O> fmt::Debug for Deepening<G, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.controls.debug("Deepening", f)
    }
}

/// A walk that remembers.
struct Recall<G: Keyed, E> {
    table: Table<G::Key, Memo<G>>,
    evaluate: E,
    /// Of the pass under way.
    depth: usize,
}

/// The last search of a position.
struct Memo<G: Keyed> {
    best: G::Move,
    value: G::Score,
    /// How far ahead it looked.
    draft: u16,
    estimated: bool,
    at_least: bool,
    at_most: bool,
}

impl<G: Keyed<Move: PartialEq>, E: FnMut(&G::State) -> G::Score> Guide<G> for Recall<G, E> {
    fn cutoff(&self) -> Cutoff {
        Cutoff::OnTie
    }

    #[inline]
    fn settle(&mut self, game: &G, node: &Node<'_, G>) -> Option<Backed<G::Score>> {
        let draft = self.depth - node.depth;
        if draft == 0 {
            return Some(Backed { value: (self.evaluate)(node.state), estimated: true });
        }
        let &Memo { value, draft: seen, estimated, at_least, at_most, .. } =
            self.table.get(&game.key(node.state))?;
        // A result that met no horizon holds at every greater depth too.
        let applies = usize::from(seen) == draft || (usize::from(seen) < draft && !estimated);
        // A value inside the window is searched again, to get its line. The table makes that quick.
        let is_outside = (at_least && value >= node.beta) || (at_most && value <= node.alpha);
        (applies && is_outside && node.depth > 0).then_some(Backed { value, estimated })
    }

    #[inline]
    fn order(&mut self, game: &G, node: &Node<'_, G>, moves: &mut [G::Move]) {
        let memo = self.table.get(&game.key(node.state));
        if let Some(best) = memo.and_then(|memo| moves.iter().position(|mv| *mv == memo.best)) {
            moves[..=best].rotate_right(1);
        }
    }

    #[inline]
    fn learn(
        &mut self,
        game: &G,
        node: &Node<'_, G>,
        Backed { value, estimated }: Backed<G::Score>,
        best: &G::Move,
        work: u64,
        meter: &mut Meter,
    ) {
        let Ok(draft) = u16::try_from(self.depth - node.depth) else { return };
        let (at_least, at_most) = (value > node.alpha, value < node.beta);
        let memo = Memo { best: best.clone(), value, draft, estimated, at_least, at_most };
        self.table.insert(game.key(node.state), memo, work, meter);
    }
}
