//! One tree for each thread: root parallelisation (Cazenave and Jouandeau, 2007).
//!
//! The trees share nothing, and each has its own seed and its share of the playouts. Their polls are
//! added up, so the result does not depend on how the threads were scheduled.

use super::sure_win::SureWin;
use super::tree::Tree;
use super::{Options, Poll, Tally};
use crate::error::Halt;
use crate::game::goal::Goal;
use crate::game::race::Race;
use crate::game::{Game, Observer};
use crate::random::Random;
use crate::run::{Meter, Reusable, Run};

/// The game, the start and the options.
pub(super) type Task<'a, G> = (&'a G, &'a <G as Game>::State, &'a Options<G>);
/// A tree, its playouts and its reward function.
type Job<'a, G, R> = (&'a mut Tree<G>, u64, &'a mut R);
type Lead<'a> = &'a mut dyn FnMut(&mut Run) -> Result<(), Halt>;

/// The threads besides the calling one.
pub(super) struct Team<G: Game, R> {
    /// A reward function for each.
    pub(super) rewards: Vec<R>,
    /// Always [`run_helpers`]. A pointer to it spares a search on one thread its bounds.
    pub(super) run: RunHelpers<G, R>,
}

type RunHelpers<G, R> =
    fn(&mut [Job<'_, G, R>], Task<'_, G>, &mut Run, Lead<'_>) -> Result<(), Halt>;

pub(super) fn run_helpers<G, R>(
    jobs: &mut [Job<'_, G, R>],
    task: Task<'_, G>,
    run: &mut Run,
    lead: Lead<'_>,
) -> Result<(), Halt>
where
    G: Game<State: Send + Sync, Move: Send, Score: Send> + Sync,
    R: FnMut(G::Score) -> f64 + Send,
{
    let help = |(tree, playouts, reward): &mut Job<'_, G, R>, run: &mut Run| {
        tree.advance(task, (*playouts, *reward), &mut (), run)
    };
    run.with_helpers(jobs, help, lead)
}

pub(super) struct Forest<G: Game> {
    first: Tree<G>,
    others: Vec<Tree<G>>,
    /// The position at the root of the trees.
    root: Option<G::State>,
    /// Whether that is the start of the search under way.
    is_rooted: bool,
    race: Race<G, ()>,
    /// The reward that the race is for.
    raced_for: f64,
}

impl<G: Game> Default for Forest<G> {
    fn default() -> Self {
        Self {
            first: Tree::default(),
            others: Vec::new(),
            root: None,
            is_rooted: false,
            race: Race::default(),
            raced_for: 0.0,
        }
    }
}

impl<G: Game> Reusable for Forest<G> {
    fn clear(&mut self, meter: &mut Meter) {
        self.others.iter_mut().chain([&mut self.first]).for_each(|tree| tree.clear(meter));
        self.is_rooted = false;
        self.race.clear(meter);
    }
}

impl<G: Game> Forest<G> {
    fn trees(&self) -> impl Iterator<Item = &Tree<G>> {
        [&self.first].into_iter().chain(&self.others).filter(|_| self.is_rooted)
    }

    pub(super) fn len(&self) -> usize {
        self.trees().map(|tree| tree.nodes.len()).sum()
    }

    pub(super) fn advance<R: FnMut(G::Score) -> f64>(
        &mut self,
        task @ (game, root, options): Task<'_, G>,
        (reward, team): (&mut R, Option<&mut Team<G, R>>),
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let (rewards, run_helpers) = team.map(|team| (&mut team.rewards, team.run)).unzip();
        let threads = 1 + rewards.as_ref().map_or(0, |rewards| rewards.len());
        run.meter.lengthen(&mut self.others, threads - 1, Tree::default)?;
        if !self.is_rooted {
            let old = self.root.replace(root.clone());
            let mut seeds = Random(options.seed);
            for (tree, index) in [&mut self.first].into_iter().chain(&mut self.others).zip(0..) {
                tree.move_root((game, root), old.as_ref().zip(options.keeps), &mut run.meter);
                tree.random = Random(if index == 0 { options.seed } else { seeds.next() });
            }
            self.is_rooted = true;
        }
        if game.outcome(root).is_some() {
            return Ok(());
        }
        let each = options.playouts / threads as u64;
        let spare = options.playouts % threads as u64;
        let trees = [&mut self.first].into_iter().chain(&mut self.others);
        let rewards = [&mut *reward].into_iter().chain(rewards.into_iter().flatten());
        let job = |((tree, reward), index)| (tree, each + u64::from(index < spare), reward);
        let mut jobs: Vec<Job<'_, G, R>> = trees.zip(rewards).zip(0..).map(job).collect();
        // When this thread has finished its tree, it takes over the next.
        let mut jobs = &mut jobs[..];
        while let Some(((tree, playouts, reward), others)) = jobs.split_first_mut() {
            let mut lead = |run: &mut Run| tree.advance(task, (*playouts, *reward), observer, run);
            match run_helpers {
                Some(run_helpers) => run_helpers(others, task, run, &mut lead)?,
                None => lead(run)?,
            }
            if tree.is_proven() {
                break;
            }
            jobs = others;
        }
        self.race((game, root), reward, run)
    }

    /// The best win that a tree shows the player to move, and where the game lists its first move.
    fn sure_win(&self, game: &G, root: &G::State) -> Option<(usize, SureWin)> {
        let mover = game.to_move(root);
        let wins = self.trees().filter_map(|tree| SureWin::best(tree.sure_wins(0), mover));
        let best = wins.reduce(|best, next| if next.1.beats(best.1) { next } else { best });
        best.filter(|_| !game.is_chance(root))
    }

    /// Looks for a win that is as large as the trees' best and quicker, as they may have missed one.
    fn race(
        &mut self,
        (game, root): (&G, &G::State),
        reward: &mut impl FnMut(G::Score) -> f64,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let Some((_, win)) = self.sure_win(game, root) else { return Ok(()) };
        if std::mem::replace(&mut self.raced_for, win.reward) != win.reward {
            self.race.clear(&mut run.meter);
        }
        let goal =
            Goal { racer: game.to_move(root), value: win.reward, most_moves: win.moves as usize };
        self.race.advance((game, root), goal, |score| goal.is_met_by(reward(score)), |_| None, run)
    }

    /// The moves that any tree has tried, the best first.
    pub(super) fn poll(&self, game: &G, root: &G::State) -> Poll<G::Move> {
        let mut tallies: Vec<Tally<G::Move>> = Vec::new();
        for (index, tally) in self.trees().flat_map(|tree| tree.tallies().enumerate()) {
            match tallies.get_mut(index) {
                Some(sum) => sum.add(&tally),
                None => tallies.push(tally),
            }
        }
        let win = self.sure_win(game, root).map(|(index, win)| {
            let quicker = self.race.winner.filter(|_| self.raced_for == win.reward);
            (quicker.unwrap_or(index), win.reward)
        });
        Poll::rank(tallies, game.to_move(root), self.trees().any(Tree::is_proven), win)
    }
}
