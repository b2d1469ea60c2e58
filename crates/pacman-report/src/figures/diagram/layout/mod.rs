//! Layered drawing of a directed graph, by the method of Sugiyama, Tagawa and Toda (1981). It
//! reverses the arrows that close cycles, assigns layers by longest path, reduces crossings
//! ([`order`]), assigns coordinates ([`place`]) and draws the arrows ([`route`]).
//!
//! Invariant: an arrow has a *slot* of its own (a dummy vertex) in every layer that it passes, and
//! bends only between layers, so it cannot touch a box or another arrow's label.
//!
//! Beyond the usual method, labels and self-loops get slots in extra layers. Here the layers run
//! downwards: `x` is across the flow and `y` along it.

mod order;
mod place;
mod route;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::draw::scene::{Path, Point};

/// Across the flow, and along it.
pub(super) type Size = (f32, f32);

pub(super) const ARROWHEAD: f32 = 5.0;
const PORT_SPACING: f32 = 7.0;

pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) label: Option<Size>,
}

pub(super) struct Route {
    /// From the tail to the base of the arrowhead.
    pub(super) path: Path,
    pub(super) base: Point,
    pub(super) tip: Point,
    pub(super) label_centre: Option<Point>,
}

pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) centres: Vec<Point>,
    pub(super) routes: Vec<Route>,
}

/// A box, a label, or the place where an arrow passes a layer.
#[derive(Default)]
struct Slot {
    layer: usize,
    size: Size,

    x: f32,
    above: Vec<usize>,
    below: Vec<usize>,
}

/// The first slots are the boxes.
#[derive(Default)]
struct LayeredGraph {
    slots: Vec<Slot>,
    /// The slots of each layer, in order.
    layers: Vec<Vec<usize>>,
    /// The slots of each arrow, downwards. A loop ends on the slot where it turns.
    chains: Vec<Vec<usize>>,
    /// The top and the bottom of each layer.
    levels: Vec<(f32, f32)>,
}

/// Lays out boxes of these sizes. In a tree, children keep the order of their arrows.
pub(super) fn lay_out(boxes: &[Size], arrows: &[Arrow]) -> Layout {
    let mut graph = LayeredGraph::new(boxes, arrows);
    graph.order();
    let size = (graph.place_across(), graph.place_along());
    let centres = (0..boxes.len()).map(|slot| graph.centre(slot)).collect();
    Layout { size, centres, routes: graph.routes(arrows) }
}

/// Each box's distance from the top, when the arrows that close a cycle are turned round.
fn ranks(count: usize, arrows: &[Arrow]) -> Vec<usize> {
    fn visit(at: usize, arrows: &[Arrow], seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[at], true) {
            for arrow in arrows.iter().filter(|arrow| arrow.from == at) {
                visit(arrow.to, arrows, seen, finished);
            }
            finished.push(at);
        }
    }
    let mut seen = vec![false; count];
    let mut finished = Vec::new();
    (0..count).for_each(|at| visit(at, arrows, &mut seen, &mut finished));

    let mut ranks = vec![None; count];
    let mut isolated = Vec::new();
    for &at in finished.iter().rev() {
        let ends = arrows.iter().flat_map(|it| [(it.from, it.to), (it.to, it.from)]);
        let others: Vec<_> = ends.filter(|&(a, b)| a == at && b != at).map(|it| it.1).collect();
        let after = others.iter().filter_map(|&other| ranks[other]).max();
        ranks[at] = Some(after.map_or(0, |rank: usize| rank + 1));
        if others.is_empty() {
            isolated.push(at);
        }
    }
    // Boxes joined to nothing make a block, in place of one endless row.
    let per_rank = isolated.len().isqrt().max(4);
    for (number, &at) in isolated.iter().rev().enumerate() {
        ranks[at] = Some(number / per_rank);
    }
    ranks.into_iter().flatten().collect()
}

impl LayeredGraph {
    fn new(boxes: &[Size], arrows: &[Arrow]) -> Self {
        let ranks = ranks(boxes.len(), arrows);
        // A layer of labels follows each rank that needs one.
        let labelled = arrows.iter().filter(|it| it.label.is_some() || it.from == it.to);
        let labelled: BTreeSet<_> = labelled.map(|it| ranks[it.from].min(ranks[it.to])).collect();
        let layer = |at: usize| ranks[at] + labelled.range(..ranks[at]).count();

        let mut graph = Self::default();
        for (at, &size) in boxes.iter().enumerate() {
            graph.slots.push(Slot { layer: layer(at), size, ..Slot::default() });
        }
        for &Arrow { from, to, mut label } in arrows {
            let (upper, lower) = if ranks[from] <= ranks[to] { (from, to) } else { (to, from) };
            let mut chain = vec![upper];
            for layer in layer(upper) + 1..layer(lower) + if from == to { 2 } else { 0 } {
                let (across, along) = label.take().unwrap_or_default();
                let across = if from == to { across.max(2.0 * PORT_SPACING) } else { across };
                chain.push(graph.slots.len());
                graph.slots.push(Slot { layer, size: (across, along), ..Slot::default() });
            }
            chain.extend((from != to).then_some(lower));
            for pair in chain.windows(2) {
                graph.slots[pair[0]].below.push(pair[1]);
                graph.slots[pair[1]].above.push(pair[0]);
            }
            graph.chains.push(chain);
        }
        graph
    }
}

/// The mean place of some slots, or of slot `at` if there are none.
fn mean_x(slots: &[Slot], at: usize, others: &[usize]) -> f32 {
    match others.len() {
        0 => slots[at].x,
        count => others.iter().map(|&other| slots[other].x).sum::<f32>() / count as f32,
    }
}
