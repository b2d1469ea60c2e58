//! The search for playing on a clock. `engine.rs` runs the passes, and `pass.rs` is one of them.

mod claims;
mod engine;
mod entry;
mod finisher;
mod frontier;
mod horizon;
mod ordering;
mod pass;
mod searcher;
mod shards;
mod team;

use std::fmt;
use std::time::Duration;

use self::engine::Engine;
use self::searcher::Task;
use self::team::{Team, run_helpers};
use super::checked::{list_moves, valid};
use super::{Decision, DecisionOf, Game, GameResult, Keyed, Observer, Report, Strategy, table};
use crate::run::{MAX_THREADS, Pace, Run, controls};
use crate::{Error, Limits, StopReason};

/// Looks as far ahead as `time` allows, and scores unfinished games there with `evaluate`.
///
/// Running out of time is the usual end, so read the answer with [`Report::best`].
///
/// ```
#[doc = include_str!("../coins.doctest")]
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

/// Alpha-beta to depth 1, 2, 3 and so on, as a game-playing program does it.
///
/// It is principal variation search with a transposition table. Each position first tries the move
/// that was best there last time, and then the others by their estimates or by the cut-offs that
/// they have caused. None of that changes a value: unless you ask for
/// [`quiescence`](Self::quiescence) or [`futility`](Self::futility), or switch
/// [`exact`](Self::exact) off, each pass gives exactly the value of minimax to its depth.
///
/// It is solved on reaching its [`depth`](Self::depth), or a value that rests on no estimate. When
/// it is stopped, `best` is the decision of the last pass that finished. If time runs out before
/// the first, it is the game's first move, with a horizon of 0. A line worth `Score::MIN` or
/// `Score::MAX` may end before the game does.
///
/// ```
#[doc = include_str!("../coins.doctest")]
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
    engine: Engine<G>,
    evaluate: E,
    team: Option<Team<G, E>>,
    options: Options<G>,
    root: Option<G::State>,
    run: Run,
    observer: O,
}

struct Options<G: Game> {
    depth: usize,
    stride: usize,
    exact: bool,
    futility: Option<G::Score>,
    aspiration: Option<G::Score>,
    /// How far past the horizon to go, and by which moves.
    quiescence: Option<(usize, IsNoisy<G>)>,
    is_in_check: Option<IsInCheck<G>>,
}

impl<G: Game> Options<G> {
    /// The depth of the next pass. The first may be short, so that the last ends on `self.depth`.
    fn depth_after(&self, depth: usize) -> usize {
        let is_bounded = self.depth < usize::MAX;
        let spare = if is_bounded { self.depth.saturating_sub(depth) % self.stride } else { 0 };
        self.depth.min(depth.saturating_add(if spare > 0 { spare } else { self.stride }))
    }
}

type IsNoisy<G> = fn(&G, &<G as Game>::State, &<G as Game>::Move) -> bool;
type IsInCheck<G> = fn(&G, &<G as Game>::State) -> bool;

impl<G: Keyed, E: FnMut(&G::State) -> G::Score> Deepening<G, E> {
    /// A search with no limits, which scores unfinished games with `evaluate`.
    pub fn new(evaluate: E) -> Self {
        let engine = Engine::default();
        let run = Run::new(Limits::none());
        let options = Options {
            depth: usize::MAX,
            stride: 1,
            exact: true,
            futility: None,
            aspiration: None,
            quiescence: None,
            is_in_check: None,
        };
        Self { engine, evaluate, team: None, options, root: None, run, observer: () }
    }
}

controls!(
    [G: Keyed<Move: PartialEq>, E: FnMut(&G::State) -> G::Score, O: Observer<G>]
    Deepening<G, E, O>, G -> Report<DecisionOf<G>>, std::convert::identity => G::State
);

impl<G, E, O> Deepening<G, E, O>
where
    G: Keyed<Move: PartialEq>,
    E: FnMut(&G::State) -> G::Score,
    O: Observer<G>,
{
    /// Looks no more than this many moves ahead. A move of chance counts as one.
    pub fn depth(mut self, depth: usize) -> Self {
        self.run.ask_for_more();
        self.options.depth = depth;
        self
    }

    /// Makes each pass this many moves deeper than the last, in place of 1. With 2 the same side
    /// always moves last, and a fixed depth is often reached sooner. It discards any search under way.
    pub fn stride(mut self, moves: usize) -> Self {
        self.run.discard();
        self.options.stride = moves.max(1);
        self
    }

    /// Lets the table grow to this many bytes, in place of 64 MiB. A full table, or one that the
    /// memory limit holds back, forgets and does not stop the search.
    pub fn table_size(mut self, bytes: usize) -> Self {
        self.engine.table.options.max_bytes = bytes;
        self
    }

    /// Keeps the table from one search to the next, as between the turns of one game. That is
    /// sound only while the rules and the evaluation stay the same.
    pub fn keep_table(mut self, keep: bool) -> Self {
        self.engine.table.options.keep = keep;
        self
    }

    /// Begins each pass in a window of `margin` on either side of the value that is expected.
    ///
    /// Only speed depends on it. The expected value is that of the last pass in which the same side
    /// moved last. With integer scores, a margin of 1 gives MTD(f).
    pub fn aspiration(mut self, margin: G::Score) -> Self {
        self.options.aspiration = Some(margin);
        self
    }

    /// Follows noisy moves, such as captures, for up to `depth` moves past the horizon. There the
    /// side to move takes the better of its estimate and its best noisy move.
    ///
    /// It discards any search under way, and empties the table.
    pub fn quiescence(
        mut self,
        depth: usize,
        is_noisy: fn(&G, &G::State, &G::Move) -> bool,
    ) -> Self {
        self.options.quiescence = Some((depth, is_noisy));
        self.start_afresh()
    }

    /// Says where [`quiescence`](Self::quiescence) may not stand pat, as when a king is in check.
    /// There the side to move cannot take its estimate, and tries every move, noisy or not. Those
    /// moves count towards the depth of quiescence, so this does nothing without it.
    ///
    /// It discards any search under way, and empties the table.
    pub fn evasions(mut self, is_in_check: fn(&G, &G::State) -> bool) -> Self {
        self.options.is_in_check = Some(is_in_check);
        self.start_afresh()
    }

    /// With `false`, gives up the promise of minimax's value at each depth, for stronger play.
    ///
    /// All but a position's first three moves are then searched less deeply, unless they prove good.
    /// A result from a deeper search stands in for a shallower one. That holds even in a game with a
    /// [`repetition_score`](Keyed::repetition_score), unless a repetition settled the result. A stopped
    /// search offers the best move of its unfinished pass.
    ///
    /// It discards any search under way, and empties the table.
    pub fn exact(mut self, exact: bool) -> Self {
        self.options.exact = exact;
        self.start_afresh()
    }

    /// Looks less far along lines that the estimate says are already decided, and so further along
    /// the others: two moves less for each `margin`, up to three, by which it is outside the window.
    ///
    /// A good margin is about as much as an estimate usually changes in two moves. It discards any
    /// search under way, and empties the table.
    pub fn futility(mut self, margin: G::Score) -> Self {
        self.options.futility = Some(margin);
        self.start_afresh()
    }

    /// Searches on this many threads: at least 1 and at most 1024. Each has a clone of `evaluate`.
    ///
    /// An exact search finds the same value as on one thread, but may choose another move of that
    /// value, and its statistics vary from run to run. The limits hold for all threads together.
    /// The observer sees only the calling thread.
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Keyed<State: Send + Sync, Move: Send, Score: Send + Sync, Key: Send> + Sync,
        E: Clone + Send,
    {
        let evaluators = vec![self.evaluate.clone(); threads.clamp(1, MAX_THREADS) - 1];
        self.team = (threads > 1).then_some(Team { evaluators, run: run_helpers });
        self
    }

    /// Sets the observer, which sees the steps and the decision of every pass.
    pub fn observer<T: Observer<G>>(self, observer: T) -> Deepening<G, E, T> {
        let Self { engine, evaluate, team, options, root, run, .. } = self;
        Deepening { engine, evaluate, team, options, root, run, observer }
    }

    /// Sets up a search for [`resume`](Self::resume) or [`step`](Self::step) to run.
    pub fn start(&mut self, start: G::State) {
        table::restart(&mut self.run, &mut self.engine, |engine| &mut engine.table.options);
        self.root = Some(start);
    }

    fn start_afresh(mut self) -> Self {
        self.run.discard();
        self.engine.table.forget();
        self
    }

    fn advance(&mut self, game: &G, pace: Pace) -> GameResult<DecisionOf<G>> {
        self.search(game, pace, false)
    }

    fn search(&mut self, game: &G, pace: Pace, plays: bool) -> GameResult<DecisionOf<G>> {
        let Self { engine, evaluate, team, options, root, run, observer } = self;
        let root = root.as_ref().ok_or(Error::NotStarted)?;
        let task = Task { game, root, options, claims: None, plays };
        let advance =
            |run: &mut Run| engine.advance(task, (evaluate, team.as_mut()), observer, run);
        let stopped = run.drive(pace, || game.has_failed(), advance)?;
        let mut best = engine.lead.best(options);
        if best.is_none() && stopped == Some(StopReason::Time) {
            let line = list_moves(game, root)?.into_iter().take(1).collect();
            best = Some(Decision { value: valid(evaluate(root))?, line, horizon: Some(0) });
        }
        Report::new(stopped, best, run)
    }
}

impl<G, E, O> Strategy<G> for Deepening<G, E, O>
where
    G: Keyed<Move: PartialEq>,
    E: FnMut(&G::State) -> G::Score,
    O: Observer<G>,
{
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.start(state.clone());
        match self.search(game, Pace::Resume, true)?.best() {
            Some(decision) => self.engine.lead.finisher.choose((game, state), decision),
            None => Ok(None),
        }
    }
}

impl<G: Keyed, E, O> fmt::Debug for Deepening<G, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("Deepening", f).finish_non_exhaustive()
    }
}
