//! What can still be had from each position against one kind of ghost.

mod graph;

use std::fmt;

use indexmap::IndexSet;

use self::graph::{Components, Graph, Index};
use crate::{Game, GhostKind, Position, Rules, Square, SquareSet};

/// What can still be had from every position that can arise against one kind of ghost. See
/// [`Game::outlook`].
///
/// Being safe is not enough: Pac-Man can be safe for ever, yet shut into a part of the map.
pub struct Outlook {
    /// The component of each position.
    index: Index,
    summaries: Vec<Summary>,
    havens: Vec<SquareSet>,
    pub(crate) upper_bound: u32,
}

/// What can still be had from one position, given turns enough.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prospect<'a> {
    /// The most moves that Pac-Man can still make, or `None` if he need never be caught.
    pub moves_left: Option<u16>,
    /// A large set of squares that he can all visit and never be caught. It is empty if he must be.
    pub haven: &'a SquareSet,
    /// Whether he can eat the ghost too.
    pub meal: bool,
}

/// A [`Prospect`] as it is stored. All positions of a component share one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Summary {
    haven: u32,
    moves_left: u16,
    meal: bool,
}

const FOR_EVER: u16 = u16::MAX;

impl Outlook {
    pub(crate) fn new(game: &Game, ghost: GhostKind) -> Option<Self> {
        let graph = Graph::new(game, ghost)?;
        let components = Components::new(&graph);
        let mut havens = Havens::new(game.rules());
        let mut summaries: Vec<Summary> = Vec::new();
        // The squares on which Pac-Man can stand again and again.
        let mut recurring = SquareSet::new();
        let (mut squares, mut ways_out) = (Vec::new(), Vec::new());
        for members in components.iter() {
            let mut cyclic = false;
            ways_out.clear();
            for edge in members.clone().flat_map(|node| graph.edges(node)) {
                match summaries.get(components.of[edge.to()] as usize) {
                    Some(&next) => {
                        ways_out.push(Summary { meal: next.meal || edge.meal(), ..next });
                    }
                    None => cyclic = true,
                }
            }
            squares.clear();
            squares.extend(members.map(|node| graph.positions[node].pacman));
            squares.sort_unstable();
            squares.dedup();
            if cyclic {
                recurring.extend(squares.iter().copied());
                ways_out.push(Summary { moves_left: FOR_EVER, ..Summary::default() });
            }
            summaries.push(havens.summarize(&squares, &mut ways_out));
        }
        let upper_bound = upper_bound(game.rules(), &graph, &components, &recurring);
        let mut index = graph.index;
        index.renumber(&components.of);
        Some(Self { index, summaries, havens: havens.sets.into_iter().collect(), upper_bound })
    }

    /// The prospect with Pac-Man to move, or `None` if the position cannot arise.
    #[inline]
    pub fn prospect(&self, position: Position) -> Option<Prospect<'_>> {
        let Summary { haven, moves_left, meal } =
            self.summaries[self.index.get(position)? as usize];
        let moves_left = (moves_left != FOR_EVER).then_some(moves_left);
        Some(Prospect { moves_left, haven: &self.havens[haven as usize], meal })
    }
}

impl fmt::Debug for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (components, havens) = (self.summaries.len(), self.havens.len());
        write!(f, "Outlook({components} components, {havens} havens)")
    }
}

/// The distinct havens, the empty one first. Most components share theirs with a successor.
struct Havens {
    rules: Rules,
    sets: IndexSet<SquareSet>,
    sizes: Vec<usize>,
}

impl Havens {
    fn new(rules: Rules) -> Self {
        Self { rules, sets: IndexSet::from([SquareSet::new()]), sizes: vec![0] }
    }

    /// The summary of a component: its own squares, and then the richest safe way out.
    fn summarize(&mut self, squares: &[Square], ways_out: &mut Vec<Summary>) -> Summary {
        if ways_out.iter().all(|way| way.moves_left != FOR_EVER) {
            let moves_left =
                ways_out.iter().map(|way| (way.moves_left + 1).min(FOR_EVER - 1)).max();
            let meal = ways_out.iter().any(|way| way.meal);
            return Summary { haven: 0, moves_left: moves_left.unwrap_or(0), meal };
        }
        ways_out.retain(|way| way.moves_left == FOR_EVER);
        ways_out.sort_unstable();
        ways_out.dedup();
        let size = |way: &Summary| {
            let haven = &self.sets[way.haven as usize];
            self.sizes[way.haven as usize] + squares.iter().filter(|&&s| !haven.contains(s)).count()
        };
        let worth = |way: &Summary| self.rules.points(size(way), way.meal);
        let mut best = ways_out.iter().copied().max_by_key(worth).unwrap_or_default();
        let size = size(&best);
        if size > self.sizes[best.haven as usize] {
            let mut haven = self.sets[best.haven as usize].clone();
            haven.extend(squares.iter().copied());
            best.haven = self.sets.insert_full(haven).0 as u32;
            self.sizes.resize(self.sets.len(), size);
        }
        best
    }
}

/// Grants every recurring square. The others lie on one path through the components, so it adds
/// the richest such path, on which a square may count twice.
fn upper_bound(rules: Rules, graph: &Graph, components: &Components, recurring: &SquareSet) -> u32 {
    let is_extra = |node: usize| usize::from(!recurring.contains(graph.positions[node].pacman));
    let mut richest: Vec<u32> = Vec::new();
    let mut any_meal = false;
    for members in components.iter() {
        let onward = members.clone().flat_map(|node| graph.edges(node)).filter_map(|edge| {
            any_meal |= edge.meal();
            let next = richest.get(components.of[edge.to()] as usize)?;
            Some(next.saturating_add(rules.points(0, edge.meal())))
        });
        let here = rules.points(members.map(is_extra).sum(), false);
        richest.push(onward.max().unwrap_or(0).saturating_add(here));
    }
    let by_path = richest[components.of[0] as usize];
    let reachable: SquareSet = graph.positions.iter().map(|position| position.pacman).collect();
    let by_path = by_path.saturating_add(rules.points(recurring.len(), false));
    by_path.min(rules.points(reachable.len(), any_meal))
}
