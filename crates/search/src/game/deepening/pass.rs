//! One pass of iterative deepening: principal variation search with a transposition table.
//!
//! A pass gives exactly the minimax value at its depth. For that, and unlike a chess engine's, the
//! table never lets a deeper estimate stand in for a shallower one. Where repetition ends a game, a
//! value depends on the way to its position, so there the table only says which move to try first.
//! A search that need not be exact reuses any estimate, but still no proof that may not hold.

use super::claims::Claims;
use super::entry::{Kind, TableEntry};
use super::horizon::Horizon;
use super::ordering::{self, MoveOrder};
use super::shards::Access;
use super::{Options, frontier};
use crate::Error;
use crate::error::Halt;
use crate::game::checked::{after, replay, retain_from, valid};
use crate::game::frame::{Basis, Frame, NodeValue};
use crate::game::policy::{Entry, Policy, Visit};
use crate::game::table::Origin;
use crate::game::window::Window;
use crate::game::{Cutoff, Keyed, Observer, Player};
use crate::run::Run;

/// From this many moves before the horizon, the table is used. Nearer, a search is the quicker.
const TABLE_DRAFT: usize = 2;
/// From this many, threads keep out of each other's way.
const CLAIM_DRAFT: usize = 3;
/// From this many, it pays to play all of a node's moves before searching any: to sort them by their
/// estimates, and to look for one that the table shows to cut it off (enhanced transposition cut-offs).
const SORT_DRAFT: usize = 4;

pub(super) struct Memo<G: Keyed> {
    /// It is left out where nothing needs it.
    key: Option<G::Key>,
    horizon: Horizon,
    /// The best move of the last search.
    hint: Option<G::Move>,
    /// Whether it is past the horizon and in check.
    is_evading: bool,
}

pub(super) struct Pass<'a, 't, G: Keyed, E> {
    pub(super) depth: usize,
    pub(super) options: &'a Options<G>,
    /// The last pass's move. It is tried first, so a deeper pass leaves it only for a better one.
    pub(super) favourite: Option<&'a G::Move>,
    pub(super) evaluate: &'a mut E,
    pub(super) order: &'a mut MoveOrder<G>,
    /// The moves of a node that is searched with no frame.
    pub(super) frontier: &'a mut Vec<G::Move>,
    pub(super) table: &'a mut Access<'t, G::Key, TableEntry<G>>,
    pub(super) claims: Option<&'a Claims>,
    pub(super) is_helper: bool,
}

impl<G: Keyed<Move: PartialEq>, E: FnMut(&G::State) -> G::Score> Pass<'_, '_, G, E> {
    /// At or past the horizon, the side to move may take the estimate or try a noisy move. In
    /// check it must move.
    #[inline]
    fn at_horizon(
        &mut self,
        game: &G,
        visit: &Visit<'_, G>,
        memo: Memo<G>,
    ) -> Result<Entry<G::Score, Memo<G>>, Error> {
        let overshoot = memo.horizon.overshoot as usize;
        let may_move = self.options.quiescence.is_some_and(|(most, _)| overshoot < most)
            && !game.is_chance(visit.state);
        if may_move && self.options.is_in_check.is_some_and(|test| test(game, visit.state)) {
            return Ok(Entry::Search(Memo { is_evading: true, ..memo }, None));
        }
        let value = (self.evaluate)(visit.state);
        Ok(match may_move && !visit.window.is_cut_by(visit.player, value) {
            true => Entry::Search(memo, Some(valid(value)?)),
            false => Entry::Value(NodeValue { value, basis: Basis::Estimate }),
        })
    }

    /// The move that the table says to try first, and the value if it makes a search needless.
    #[inline]
    fn look_up(
        &mut self,
        (game, key): (&G, G::Key),
        draft: usize,
        window: Window<G::Score>,
    ) -> (Option<G::Move>, Option<NodeValue<G::Score>>) {
        let exact = self.options.exact;
        self.table.with(&key, |table| {
            let Some((entry, origin)) = table.get(&key) else { return (None, None) };
            // A move that was merely good enough in a shallow search is a worse guess than a sort gives.
            let is_good = entry.kind == Kind::Exact
                || draft < SORT_DRAFT
                || usize::from(entry.draft) >= SORT_DRAFT;
            let is_trusted = match entry.basis {
                _ if game.repetition_score().is_none() => true,
                _ if exact => false,
                // An earlier search's proof may lead through this one's start, which now repeats.
                Basis::Outcome => origin == Origin::ThisSearch,
                // No deeper pass would ever put it right, as it met no horizon.
                Basis::Repetition => false,
                Basis::Estimate => true,
            };
            (
                is_good.then(|| entry.best.clone()),
                entry.bound(draft, window, !exact).filter(|_| is_trusted),
            )
        })
    }

    fn sort(
        &mut self,
        (game, state): (&G, &mut G::State),
        (frame, depth): (&Frame<G, Memo<G>>, usize),
        moves: &mut [G::Move],
    ) -> Result<(), Error> {
        if frame.memo.horizon.draft >= SORT_DRAFT && moves.len() > 1 {
            return self.order.sort_by_estimate((game, state, frame.player), moves, self.evaluate);
        }
        self.order.promote(game, frame.player, depth, moves);
        Ok(())
    }
}

impl<G: Keyed<Move: PartialEq>, E: FnMut(&G::State) -> G::Score> Policy<G> for Pass<'_, '_, G, E> {
    type Memo = Memo<G>;

    fn cutoff(&self) -> Cutoff {
        Cutoff::OnTie
    }

    #[inline(always)]
    fn enter(
        &mut self,
        game: &G,
        visit: &Visit<'_, G>,
        path: &[Frame<G, Memo<G>>],
    ) -> Result<Entry<G::Score, Memo<G>>, Error> {
        let after_move =
            |parent: &Frame<G, Memo<G>>| parent.memo.horizon.after_move(visit.reduction);
        let mut horizon = path.last().map_or(Horizon::at(self.depth), after_move);
        if let Some(margin) = self.options.futility {
            horizon.prune(visit.window, margin, || (self.evaluate)(visit.state));
        }
        let draft = horizon.draft;
        let repetition = game.repetition_score();
        let key = (draft >= TABLE_DRAFT || repetition.is_some()).then(|| game.key(visit.state));
        if let Some(value) = repetition.filter(|_| path.iter().any(|frame| frame.memo.key == key)) {
            return Ok(Entry::Value(NodeValue { value, basis: Basis::Repetition }));
        }
        let mut memo = Memo { key, horizon, hint: None, is_evading: false };
        if draft == 0 {
            return self.at_horizon(game, visit, memo);
        }
        if let Some(key) = key.filter(|_| draft >= TABLE_DRAFT) {
            match self.look_up((game, key), draft, visit.window) {
                (_, Some(value)) if visit.depth > 0 => return Ok(Entry::Value(value)),
                (hint, _) => memo.hint = hint,
            }
            if let Some(claims) = self.claims.filter(|_| draft >= CLAIM_DRAFT) {
                claims.claim(&key);
            }
        }
        if let Some(favourite) = self.favourite.filter(|_| visit.depth == 0) {
            memo.hint = Some(favourite.clone());
        }
        Ok(Entry::Search(memo, None))
    }

    #[inline(always)]
    fn search_at_once(
        &mut self,
        game: &G,
        state: &mut G::State,
        (player, depth, window, memo): (Player, usize, Window<G::Score>, &Memo<G>),
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<Option<NodeValue<G::Score>>, Halt> {
        let has_only_leaves =
            self.options.quiescence.is_none() && game.repetition_score().is_none();
        if memo.horizon.draft != 1 || !has_only_leaves || window.is_open() || game.is_chance(state)
        {
            return Ok(None);
        }
        let Self { order, frontier, evaluate, .. } = self;
        frontier::search(
            (game, state),
            (player, depth, window),
            (order, frontier),
            evaluate,
            observer,
            run,
        )
        .map(Some)
    }

    #[inline]
    fn scouts(&self, memo: &Memo<G>) -> bool {
        memo.horizon.draft > 1
    }

    #[inline]
    fn reduction(&self, memo: &Memo<G>, tried: usize) -> u8 {
        memo.horizon.reduction(self.options, tried)
    }

    #[inline]
    fn is_taken(&self, game: &G, memo: &Memo<G>, child: &G::State) -> bool {
        memo.horizon.draft > CLAIM_DRAFT
            && self.claims.is_some_and(|claims| claims.is_claimed(&game.key(child)))
    }

    #[inline]
    fn order(
        &mut self,
        game: &G,
        state: &mut G::State,
        (frame, depth): (&Frame<G, Memo<G>>, usize),
        (moves, first): (&mut Vec<G::Move>, usize),
        run: &mut Run,
    ) -> Result<(), Halt> {
        let draft = frame.memo.horizon.draft;
        let may_stand_pat = draft == 0 && !frame.memo.is_evading;
        if let Some((_, is_noisy)) = self.options.quiescence.filter(|_| may_stand_pat) {
            retain_from(moves, first, |mv| is_noisy(game, state, mv));
            return Ok(());
        }
        let moves = &mut moves[first..];
        if depth == 0 {
            replay(game, state, moves)?;
        }
        if draft >= SORT_DRAFT {
            self.order.reserve(moves.len(), &mut run.meter)?;
        }
        match &frame.memo.hint {
            Some(hint) => ordering::promote(moves, hint),
            None => self.sort((game, state), (frame, depth), moves)?,
        }
        if draft >= SORT_DRAFT && depth > 0 {
            let refutation = moves.iter().position(|mv| {
                let key = after(game, state, mv, |child| game.key(child));
                let (_, known) = self.look_up((game, key), draft - 1, frame.inherited);
                known.is_some_and(|known| frame.inherited.is_cut_by(frame.player, known.value))
            });
            ordering::to_front(moves, refutation.unwrap_or(0));
        }
        Ok(())
    }

    #[inline]
    fn order_rest(
        &mut self,
        game: &G,
        state: &mut G::State,
        (frame, depth): (&Frame<G, Memo<G>>, usize),
        moves: &mut [G::Move],
    ) -> Result<(), Error> {
        let is_sorted = frame.memo.hint.is_none() && frame.memo.horizon.draft >= SORT_DRAFT;
        if is_sorted { Ok(()) } else { self.sort((game, state), (frame, depth), moves) }
    }

    #[inline]
    fn record(
        &mut self,
        game: &G,
        (frame, depth): (&Frame<G, Memo<G>>, usize),
        tried: &[G::Move],
        work: u64,
        run: &mut Run,
    ) {
        let draft = frame.memo.horizon.draft;
        let is_helper = self.is_helper;
        if draft > 0 && frame.inherited.is_cut_by(frame.player, frame.best.value) {
            self.order.reward((game, frame.player), (depth, draft), tried, &mut run.meter);
        }
        let Some(key) = frame.memo.key.filter(|_| draft >= TABLE_DRAFT) else { return };
        if let Some((best, draft)) = tried.last().zip(u16::try_from(draft).ok()) {
            let entry = TableEntry::new(best.clone(), frame.best, draft, frame.inherited);
            self.table.with(&key, |table| match is_helper {
                true => table.insert_without_growing(key, entry, work),
                false => table.insert(key, entry, work, run),
            });
        }
        if let Some(claims) = self.claims.filter(|_| draft >= CLAIM_DRAFT) {
            claims.release(&key);
        }
    }
}
