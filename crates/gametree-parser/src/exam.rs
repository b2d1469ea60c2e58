//! Sets of practice trees that are equally hard, and all different.

use std::collections::HashSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::random::{leaf_value, random_tree};
use crate::{BuildError, Level, Rules, Step, Tree};

/// The search for one tree gives up after changing a leaf this many times.
const MOST_CHANGES: usize = 20_000;
/// It also gives up after searching this many nodes in all.
const MOST_NODES: usize = 20_000_000;
/// The most nodes that a set of several trees may have in all.
const MOST_NODES_IN_A_SET: usize = 10_000_000;

/// The shape of the trees for an exam.
///
/// ```
/// use gametree_parser::{Exam, Rules};
///
/// let trees = Exam::new(3, 2).cutoffs(2, Rules::new()).trees(30, 7)?;
/// assert_eq!(trees.len(), 30);
/// # Ok::<(), gametree_parser::BuildError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Exam {
    depth: usize,
    branching: usize,
    levels: Option<Vec<Level>>,
    players: Option<usize>,
    cutoffs: Option<(usize, Rules)>,
}

impl Exam {
    /// Trees like those of [`Tree::random`].
    pub fn new(depth: usize, branching: usize) -> Self {
        Self { depth, branching, levels: None, players: None, cutoffs: None }
    }

    /// Sets who moves at each level, as [`Tree::with_levels`] does.
    pub fn levels(self, levels: impl Into<Vec<Level>>) -> Self {
        Self { levels: Some(levels.into()), ..self }
    }

    /// Gives each leaf a payoff for each of this many players.
    pub fn players(self, players: usize) -> Self {
        Self { players: Some(players), ..self }
    }

    /// Takes only trees in which alpha-beta, under `rules`, makes this many cut-offs that prune.
    pub fn cutoffs(self, cutoffs: usize, rules: Rules) -> Self {
        Self { cutoffs: Some((cutoffs, rules)), ..self }
    }

    /// Makes `count` different trees. The same seed always gives the same ones, and a larger count
    /// only adds more.
    ///
    /// # Errors
    /// If so many cannot be found, if they would have over 10 million nodes together, and as for
    /// [`Tree::random`] and [`Tree::with_levels`].
    pub fn trees(&self, count: usize, seed: u64) -> Result<Vec<Tree>, BuildError> {
        if self.players.is_some_and(|players| !(2..=Tree::MAX_PLAYERS).contains(&players)) {
            return Err(BuildError::Players);
        }
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut trees, mut seen) = (Vec::new(), HashSet::new());
        while trees.len() < count {
            let mut tree = random_tree((self.depth, self.branching), self.players, &mut rng)?;
            if count > 1 && tree.nodes().len().saturating_mul(count) > MOST_NODES_IN_A_SET {
                return Err(BuildError::SetTooLarge);
            }
            tree.assign_turns(self.levels.as_deref())?;
            if count > 1 || self.cutoffs.is_some() {
                self.adjust(&mut tree, &seen, &mut rng)?;
                seen.insert(tree.to_string());
            }
            trees.push(tree);
        }
        Ok(trees)
    }

    /// Changes one leaf at a time, keeping each change that takes the tree no further from its
    /// number of cut-offs, until it has that number and is new.
    fn adjust(
        &self,
        tree: &mut Tree,
        seen: &HashSet<String>,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), BuildError> {
        let leaves = Vec::from_iter(tree.nodes().filter(|&node| tree.value(node).is_some()));
        let distance = |tree: &Tree| {
            self.cutoffs.map_or(0, |(wanted, rules)| cutoffs(tree, rules).abs_diff(wanted))
        };
        let mut best = distance(tree);
        for _ in 0..=MOST_CHANGES.min(MOST_NODES / tree.nodes().len()) {
            if best == 0 && !seen.contains(&tree.to_string()) {
                return Ok(());
            }
            let leaf = leaves[rng.next_u32() as usize % leaves.len()];
            let old = tree.replace_value(leaf, leaf_value(rng));
            match distance(tree) {
                new if new <= best => best = new,
                _ => drop(tree.replace_value(leaf, old)),
            }
        }
        Err(BuildError::TooFewTrees)
    }
}

fn cutoffs(tree: &Tree, rules: Rules) -> usize {
    let mut count = 0;
    tree.trace(rules).for_each(|_, _, step| {
        count += usize::from(matches!(step, Step::Cut { pruned, .. } if !pruned.is_empty()));
    });
    count
}
