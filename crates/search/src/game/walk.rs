//! The one loop behind minimax, alpha-beta and iterative deepening.
//!
//! It keeps its own stack, so depth cannot overflow the thread's and a stopped walk can resume.

use super::checked::{push_moves, valid};
use super::report::DecisionOf;
use super::{Cutoff, Decision, Game, Node, Observer, Player, Score};
use crate::budget::{Budget, Meter};
use crate::error::Halt;
use crate::{Error, Limits, Stats};

/// A value that a node returns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backed<S> {
    pub(super) value: S,
    /// Whether the value rests on an estimate made at the horizon.
    pub(super) estimated: bool,
}

/// What sets one kind of walk apart from another.
pub(super) trait Guide<G: Game> {
    fn cutoff(&self) -> Cutoff;

    /// The value of an unfinished game, if it can be had without trying its moves.
    fn settle(&mut self, game: &G, node: &Node<'_, G>) -> Option<Backed<G::Score>>;

    /// Reorders the moves of a node that was not settled.
    fn order(&mut self, _game: &G, _node: &Node<'_, G>, _moves: &mut [G::Move]) {}

    /// Learns the result of a search that generated `work` nodes. `node` has its inherited window.
    fn learn(
        &mut self,
        _game: &G,
        _node: &Node<'_, G>,
        _result: Backed<G::Score>,
        _best: &G::Move,
        _work: u64,
        _meter: &mut Meter,
    ) {
    }
}

/// A node between its entry and its return.
struct Frame<G: Game> {
    state: G::State,
    player: Player,
    inherited: (G::Score, G::Score),
    alpha: G::Score,
    beta: G::Score,
    best: Backed<G::Score>,
    /// Where its moves begin on the shared stack. While it is on top, they run to the end.
    first: usize,
    next: usize,
    /// The nodes generated before it.
    generated: u64,
}

impl<G: Game> Frame<G> {
    fn node(&self, depth: usize) -> Node<'_, G> {
        Node { state: &self.state, player: self.player, depth, alpha: self.alpha, beta: self.beta }
    }
}

pub(super) struct Walk<G: Game> {
    frames: Vec<Frame<G>>,
    moves: Vec<G::Move>,
    /// The best line of each frame, last move first. A better line is swapped up, never copied.
    lines: Vec<Vec<G::Move>>,
    result: Option<Backed<G::Score>>,
    stats: Stats,
    pub(super) meter: Meter,
}

impl<G: Game> Walk<G> {
    pub(super) fn new() -> Self {
        let (stats, meter) = (Stats::default(), Meter::new(&Limits::none()));
        Self {
            frames: Vec::new(),
            moves: Vec::new(),
            lines: Vec::new(),
            result: None,
            stats,
            meter,
        }
    }

    /// Forgets the last walk and its statistics.
    pub(super) fn reset(&mut self, limits: &Limits) {
        if self.meter.exceeds(limits) {
            *self = Self::new();
        }
        self.rewind();
        self.stats = Stats::default();
        self.meter.reset_peak();
    }

    /// Goes back to the root, and counts on.
    pub(super) fn rewind(&mut self) {
        self.frames.clear();
        self.moves.clear();
        self.lines.iter_mut().take(1).for_each(Vec::clear);
        self.result = None;
    }

    pub(super) fn stats(&self) -> Stats {
        Stats { memory: self.meter.peak(), ..self.stats }
    }

    /// Starts the clock for one call.
    pub(super) fn budget(&mut self, limits: &Limits) -> Budget {
        self.meter.set_limit(limits);
        Budget::start(limits, self.stats.expanded)
    }

    /// The best of the root's moves that are fully searched.
    pub(super) fn best_so_far(&self, horizon: usize) -> Option<DecisionOf<G>> {
        let decision = self.decision(self.frames.first()?.best, horizon);
        (!decision.line.is_empty()).then_some(decision)
    }

    fn decision(&self, root: Backed<G::Score>, horizon: usize) -> DecisionOf<G> {
        let line = self.lines.iter().take(1).flatten().rev().cloned().collect();
        Decision { value: root.value, line, horizon: root.estimated.then_some(horizon) }
    }

    /// Walks on from wherever the last call stopped. `horizon` only labels the decision.
    pub(super) fn run(
        &mut self,
        game: &G,
        root: &G::State,
        horizon: usize,
        guide: &mut impl Guide<G>,
        observer: &mut impl Observer<G>,
        budget: &mut Budget,
    ) -> Result<DecisionOf<G>, Halt> {
        if self.frames.is_empty() && self.result.is_none() {
            self.meter.reserve(&mut self.frames, 1)?;
            let window = (G::Score::MIN, G::Score::MAX);
            self.result = self.enter(game, root.clone(), window, guide, observer)?;
        }
        loop {
            if let Some(result) = self.result {
                return Ok(self.decision(result, horizon));
            }
            let depth = self.frames.len() - 1;
            let top = &mut self.frames[depth];
            if let Some(mv) = self.moves.get(top.next) {
                top.next += 1;
                let (child, window) = (game.play(&top.state, mv), (top.alpha, top.beta));
                if let Some(leaf) = self.enter(game, child, window, guide, observer)? {
                    self.back_up(leaf, false, guide.cutoff(), observer);
                }
            } else if top.next == top.first {
                budget.check(self.stats.expanded)?;
                self.expand(game, guide)?;
            } else {
                self.leave(game, guide, observer)?;
            }
        }
    }

    /// Gives the value of a node if it needs no search, and otherwise pushes its frame.
    #[inline]
    fn enter(
        &mut self,
        game: &G,
        state: G::State,
        (alpha, beta): (G::Score, G::Score),
        guide: &mut impl Guide<G>,
        observer: &mut impl Observer<G>,
    ) -> Result<Option<Backed<G::Score>>, Error> {
        let player = game.to_move(&state);
        let node = Node { state: &state, player, depth: self.frames.len(), alpha, beta };
        observer.enter(&node);
        let outcome = game.outcome(&state).map(|value| Backed { value, estimated: false });
        if let Some(leaf) = outcome.or_else(|| guide.settle(game, &node)) {
            observer.leave(&node, valid(leaf.value)?);
            return Ok(Some(leaf));
        }
        // The first move replaces this value, whatever it returns.
        let best = Backed { value: alpha, estimated: false };
        let (first, inherited, generated) = (self.moves.len(), (alpha, beta), self.stats.generated);
        self.frames.push(Frame {
            state,
            player,
            inherited,
            alpha,
            beta,
            best,
            first,
            next: first,
            generated,
        });
        Ok(None)
    }

    /// Lists the top frame's moves, after making room for all that entering a child needs.
    #[inline]
    fn expand(&mut self, game: &G, guide: &mut impl Guide<G>) -> Result<(), Halt> {
        let depth = self.frames.len() - 1;
        self.meter.reserve(&mut self.frames, 1)?;
        if self.lines.len() == depth {
            self.meter.push(&mut self.lines, Vec::new())?;
        }
        self.lines[depth].clear();
        self.meter.reserve(&mut self.lines[depth], 1)?;
        let top = &self.frames[depth];
        let count = push_moves(game, &top.state, &mut self.moves, &mut self.meter)?;
        guide.order(game, &top.node(depth), &mut self.moves[top.first..]);
        self.stats.expanded += 1;
        self.stats.generated += count as u64;
        self.stats.stored = self.stats.stored.max(self.frames.len() as u64);
        Ok(())
    }

    /// Pops a frame that has no move left to try.
    #[inline]
    fn leave(
        &mut self,
        game: &G,
        guide: &mut impl Guide<G>,
        observer: &mut impl Observer<G>,
    ) -> Result<(), Halt> {
        let depth = self.frames.len() - 1;
        // Room for the parent's move, claimed while stopping is still harmless.
        self.meter.reserve(&mut self.lines[depth], 1)?;
        let top = &self.frames[depth];
        let (best, (alpha, beta)) = (top.best, top.inherited);
        observer.leave(&top.node(depth), best.value);
        if let Some(mv) = self.lines[depth].last() {
            let (node, work) =
                (Node { alpha, beta, ..top.node(depth) }, self.stats.generated - top.generated);
            guide.learn(game, &node, best, mv, work, &mut self.meter);
        }
        self.moves.truncate(top.first);
        self.frames.pop();
        if depth == 0 {
            self.result = Some(best);
        } else {
            self.back_up(best, true, guide.cutoff(), observer);
        }
        Ok(())
    }

    /// Gives the top frame the value of the move that it has just tried.
    #[inline]
    fn back_up(
        &mut self,
        child: Backed<G::Score>,
        child_has_line: bool,
        cutoff: Cutoff,
        observer: &mut impl Observer<G>,
    ) {
        let depth = self.frames.len() - 1;
        let top = &mut self.frames[depth];
        top.best.estimated |= child.estimated;
        if top.next > top.first + 1 && !top.player.prefers(child.value, top.best.value) {
            return;
        }
        top.best.value = child.value;
        match top.player {
            Player::Max if child.value > top.alpha => top.alpha = child.value,
            Player::Min if child.value < top.beta => top.beta = child.value,
            _ => {}
        }
        if child_has_line {
            self.lines.swap(depth, depth + 1);
        } else {
            self.lines[depth].clear();
        }
        let mv = &self.moves[top.next - 1];
        self.lines[depth].push(mv.clone());
        observer.update(&top.node(depth), mv, child.value);
        if cutoff.closes(top.alpha, top.beta) {
            // This move alone proves the bound, whatever was estimated under the others.
            top.best.estimated = child.estimated;
            observer.cut(&top.node(depth), &self.moves[top.next..]);
            self.moves.truncate(top.next);
        }
    }
}
