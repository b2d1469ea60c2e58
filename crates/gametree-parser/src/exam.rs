//! Sets of practice trees that are equally hard, and all different.

use hashbrown::HashSet;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{BuildError, Level, Player, Reader, Reading, Rules, Step, Tree, Value, memory};

/// Few enough values to compare at a glance, and to tie now and then.
const LEAF_VALUES: u32 = 20;

/// The search for one tree gives up after changing a leaf this many times.
const MOST_CHANGES: usize = 20_000;
/// It also gives up after searching this many nodes in all.
const MOST_NODES: usize = 20_000_000;
/// The most nodes that a set of several trees may have in all.
const MOST_NODES_IN_A_SET: usize = 10_000_000;

/// A set of different practice trees, whose leaves are valued 0 to 19.
///
/// ```
/// use gametree_parser::{Exam, Reader};
///
/// let exam = Exam { count: 30, cutoffs: Some(2), seed: 7, ..Exam::default() };
/// assert_eq!(exam.trees(&Reader::default())?.len(), 30);
/// # Ok::<(), gametree_parser::BuildError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Exam {
    /// How many moves below the root every leaf lies: 3 by default.
    pub depth: usize,
    /// How many children each inner node has: 2 by default.
    pub branching: usize,
    /// How many trees: 1 by default. A larger count only adds more.
    pub count: usize,
    /// The number of cut-offs that prune, in each tree.
    pub cutoffs: Option<usize>,
    /// The same seed always gives the same trees.
    pub seed: u64,
}

impl Default for Exam {
    fn default() -> Self {
        Self { depth: 3, branching: 2, count: 1, cutoffs: None, seed: 0 }
    }
}

impl Exam {
    /// Makes the trees, for the root, levels, players and cut-off of `reader`.
    ///
    /// # Errors
    /// If so many cannot be found, if they would have over 10 million nodes together or one would be
    /// past a limit of size, or if those settings do not go together.
    pub fn trees(&self, reader: &Reader) -> Result<Vec<Reading>, BuildError> {
        reader.check()?;
        if reader.players.is_some_and(|players| !(2..=Tree::MAX_PLAYERS).contains(&players)) {
            return Err(BuildError::Players);
        }
        let rules = reader.rules(Rules::new());
        // A tree must say that MIN begins, to be read back as it was meant.
        let min_first = (reader.root == Some(Player::Min)).then_some(&[Level::Min, Level::Max][..]);
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut trees = Vec::new();
        let mut seen = HashSet::new();
        while trees.len() < self.count {
            let mut tree = self.random_tree(reader.players, &mut rng)?;
            let nodes_in_all = tree.nodes().len().saturating_mul(self.count);
            if self.count > 1 && nodes_in_all > MOST_NODES_IN_A_SET {
                return Err(BuildError::SetTooLarge);
            }
            tree.assign_turns(reader.levels.as_deref().or(min_first))?;
            if self.count > 1 || self.cutoffs.is_some() {
                self.adjust(&mut tree, rules, &seen, &mut rng)?;
                seen.insert(tree.to_string());
            }
            trees.push(Reading { tree, rules, remarks: Vec::new() });
        }
        Ok(trees)
    }

    fn random_tree(
        &self,
        players: Option<usize>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Tree, BuildError> {
        self.check_size(players.unwrap_or(0))?;
        let mut tree = Tree::empty();
        let mut values = vec![Value::from(0); players.unwrap_or(1)];
        tree.annotations.players = players;
        // Each open node, and how many children it still lacks.
        let mut open = Vec::new();
        loop {
            while open.len() < self.depth {
                open.push((tree.open("")?, self.branching - 1));
            }
            let leaf = tree.open("")?;
            values.fill_with(|| leaf_value(rng));
            tree.close_leaf(leaf, &values);
            while let Some(&(node, 0)) = open.last() {
                tree.close(node, None);
                open.pop();
            }
            let Some((_, lacking)) = open.last_mut() else { break };
            *lacking -= 1;
        }
        tree.letter();
        Ok(tree)
    }

    fn check_size(&self, players: usize) -> Result<(), BuildError> {
        if self.branching == 0 && self.depth > 0 {
            return Err(BuildError::NoChildren);
        }
        let above = |below: usize, _| {
            let nodes = below.saturating_mul(self.branching).saturating_add(1);
            (nodes <= Tree::MAX_NODES).then_some(nodes)
        };
        let nodes = (0..self.depth).try_fold(1, above).ok_or(BuildError::TooLarge)?;
        let fits = memory::GENERATING.fits(nodes.saturating_mul(1 + players), self.depth);
        if fits { Ok(()) } else { Err(BuildError::OutOfMemory) }
    }

    /// Changes one leaf at a time, keeping each change that takes the tree no further from its
    /// number of cut-offs, until it has that number and is new.
    fn adjust(
        &self,
        tree: &mut Tree,
        rules: Rules,
        seen: &HashSet<String>,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), BuildError> {
        let leaves = Vec::from_iter(tree.nodes().filter(|&node| tree.value(node).is_some()));
        let distance =
            |tree: &Tree| self.cutoffs.map_or(0, |wanted| cutoffs(tree, rules).abs_diff(wanted));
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

fn leaf_value(rng: &mut ChaCha8Rng) -> Value {
    i64::from(rng.next_u32() % LEAF_VALUES).into()
}

fn cutoffs(tree: &Tree, rules: Rules) -> usize {
    let mut count = 0;
    tree.trace(rules).for_each(|_, _, step| {
        count += usize::from(matches!(step, Step::Cut { pruned, .. } if !pruned.is_empty()));
    });
    count
}
