//! The null-window search of a node one move from the horizon.
//!
//! Most nodes are of this kind, and all their children are leaves. One loop does for them what
//! `walk.rs` would, with the same calls to the observer, and needs no frame.

use super::ordering::MoveOrder;
use crate::Error;
use crate::error::Halt;
use crate::game::checked::{after, push_moves, valid};
use crate::game::frame::{Basis, NodeValue};
use crate::game::window::Window;
use crate::game::{Keyed, Observer, Player};
use crate::run::Run;

/// If a limit stops it, it has changed nothing.
#[inline(always)]
pub(super) fn search<G: Keyed<Move: PartialEq>>(
    (game, state): (&G, &mut G::State),
    (player, depth, window): (Player, usize, Window<G::Score>),
    (order, moves): (&mut MoveOrder<G>, &mut Vec<G::Move>),
    evaluate: &mut impl FnMut(&G::State) -> G::Score,
    observer: &mut impl Observer<G>,
    run: &mut Run,
) -> Result<NodeValue<G::Score>, Halt> {
    moves.clear();
    run.check(game.has_failed())?;
    run.stats.generated += push_moves(game, state, moves, &mut run.meter)? as u64;
    run.stats.expanded += 1;
    run.hold(depth + 1);
    order.promote(game, player, depth, moves);
    let mut best = NodeValue { value: window.alpha, basis: Basis::Outcome };
    for (index, mv) in moves.iter().enumerate() {
        let leaf = after(game, state, mv, |child| {
            let node = window.node(child, game.to_move(child), depth + 1);
            let outcome = game.outcome(child);
            observer.enter(&node);
            let value = valid(outcome.unwrap_or_else(|| evaluate(child)))?;
            observer.leave(&node, value);
            let basis = if outcome.is_some() { Basis::Outcome } else { Basis::Estimate };
            Ok::<_, Error>(NodeValue { value, basis })
        })?;
        best.basis = best.basis.max(leaf.basis);
        if index == 0 || player.prefers(leaf.value, best.value) {
            best.value = leaf.value;
            observer.update(&window.node(state, player, depth), mv, leaf.value);
            if window.is_cut_by(player, leaf.value) {
                best = leaf;
                observer.cut(&window.node(state, player, depth), &moves[index + 1..]);
                if index > 0 {
                    order.reward((game, player), (depth, 1), &moves[..=index], &mut run.meter);
                }
                break;
            }
        }
    }
    observer.leave(&window.node(state, player, depth), best.value);
    Ok(best)
}
