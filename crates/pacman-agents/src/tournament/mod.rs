//! Many games at once: agents x ghosts x maps x seeds.

mod results;
mod standings;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{fmt, thread};

use pacman_engine::{Agent, Game, Ghost, GhostKind, PlayError, Record, Runner};
pub use results::{Matchup, Outcome};
pub use standings::Standing;

use crate::{AgentChoice, AgentKind, GhostChoice, Options, Played};

/// Plays every agent against every ghost on every map with every seed, on all cores.
///
/// Each game has new players, so the results do not depend on the number of threads. A built-in
/// agent and a built-in ghost other than `random` play the same game whatever the seed, so that
/// game is played once and counted for every seed.
///
/// ```
/// use pacman_agents::{AgentKind, Tournament};
/// use pacman_engine::{Game, GhostKind, Map, Move, Rules, from_fn};
///
/// let matchups = Tournament::new()
///     .agents([AgentKind::DecisionTree])
///     .own_agent(|| from_fn("idle", |_| Move::Stay))
///     .ghosts([GhostKind::Chaser])
///     .map("classic", Game::new(Map::builtin("classic").unwrap(), Rules::default()))
///     .seeds(0..3)
///     .run()?;
/// assert_eq!((matchups[0].captures(), matchups[1].captures()), (0, 3));
/// assert_eq!((matchups[1].agent.as_str(), matchups[1].mean()), ("idle", 1.0));
/// # Ok::<(), pacman_agents::TournamentError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Tournament<'a> {
    agents: Vec<Entrant<'a, dyn Agent + 'a>>,
    ghosts: Vec<Entrant<'a, dyn Ghost + 'a>>,
    maps: Vec<(String, Game)>,
    seeds: Vec<u64>,
    options: Options,
}

/// Why a [`Tournament`] has no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// A player failed. Of several such games, this is the first in the order of the results.
    #[error("{} against {} on {map}, seed {}: {error}", record.agent, record.ghost, record.seed)]
    #[non_exhaustive]
    Play {
        /// The name of the map.
        map: String,
        /// What went wrong.
        error: PlayError,
        /// The game up to then.
        record: Box<Record>,
    },
    /// Its [`Cancel`](crate::Cancel) was cancelled.
    #[error("the tournament was cancelled")]
    Cancelled,
}

struct Entrant<'a, P: ?Sized> {
    name: String,
    may_use_seed: bool,
    make: Box<dyn Fn() -> Box<P> + Sync + 'a>,
}

impl<P: ?Sized> fmt::Debug for Entrant<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// One agent, ghost and map, and the seeds that can give different games.
struct Pairing<'t, 'a> {
    agent: &'t Entrant<'a, dyn Agent + 'a>,
    ghost: &'t Entrant<'a, dyn Ghost + 'a>,
    map: &'t str,
    game: &'t Game,
    seeds: &'t [u64],
}

impl Pairing<'_, '_> {
    fn upper_bound(&self) -> u32 {
        self.game.upper_bound((self.ghost.make)().kind())
    }
}

impl Default for Tournament<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Tournament<'a> {
    /// A tournament with the default options, and no players or maps yet.
    pub fn new() -> Self {
        Self::with(Options::default())
    }

    /// A tournament whose games are played with these options, on their one seed.
    pub fn with(options: Options) -> Self {
        Self {
            agents: Vec::new(),
            ghosts: Vec::new(),
            maps: Vec::new(),
            seeds: vec![options.seed],
            options,
        }
    }

    /// Enters an agent.
    pub fn agent<'p: 'a>(self, agent: &'a AgentChoice<'p>) -> Self {
        let shield = self.options.shield;
        self.enter(move || agent.make(shield), agent.kind().is_none())
    }

    /// Enters an agent of your own. `make` is called once for its name, and once for each game.
    pub fn own_agent<A: Agent + 'a>(self, make: impl Fn() -> A + Sync + 'a) -> Self {
        self.enter(make, true)
    }

    /// As [`own_agent`](Self::own_agent), for an agent that uses no chance. Against a ghost that
    /// uses none either, it plays one game, which counts for every seed.
    pub fn deterministic_agent<A: Agent + 'a>(self, make: impl Fn() -> A + Sync + 'a) -> Self {
        self.enter(make, false)
    }

    /// Enters built-in agents.
    pub fn agents(self, kinds: impl IntoIterator<Item = AgentKind>) -> Self {
        let shield = self.options.shield;
        let makers = kinds.into_iter().map(|kind| move || kind.agent(shield));
        makers.fold(self, Self::deterministic_agent)
    }

    fn enter<A: Agent + 'a>(
        mut self,
        make: impl Fn() -> A + Sync + 'a,
        may_use_seed: bool,
    ) -> Self {
        let name = make().name().to_owned();
        self.agents.push(Entrant { name, may_use_seed, make: Box::new(move || Box::new(make())) });
        self
    }

    /// Enters a ghost.
    pub fn ghost<'p: 'a>(self, ghost: &'a GhostChoice<'p>) -> Self {
        self.own_ghost(|| ghost.make())
    }

    /// Enters a ghost of your own. `make` is called once for its name, and once for each game.
    pub fn own_ghost<G: Ghost + 'a>(mut self, make: impl Fn() -> G + Sync + 'a) -> Self {
        let ghost = make();
        let name = ghost.name().to_owned();
        let may_use_seed = ghost.kind().is_none_or(|kind| kind == GhostKind::Random);
        self.ghosts.push(Entrant { name, may_use_seed, make: Box::new(move || Box::new(make())) });
        self
    }

    /// Enters built-in ghosts.
    pub fn ghosts(self, kinds: impl IntoIterator<Item = GhostKind>) -> Self {
        kinds.into_iter().fold(self, |all, kind| all.own_ghost(move || kind))
    }

    /// Adds a map and its rules, under the name that the results will use.
    pub fn map(mut self, name: impl Into<String>, game: Game) -> Self {
        self.maps.push((name.into(), game));
        self
    }

    /// Plays each matchup with these seeds.
    pub fn seeds(self, seeds: impl IntoIterator<Item = u64>) -> Self {
        Self { seeds: seeds.into_iter().collect(), ..self }
    }

    /// Plays the games. The results are by agent, then ghost, then map, each in the order entered.
    ///
    /// # Errors
    /// If a player fails, or the tournament is cancelled.
    pub fn run(&self) -> Result<Vec<Matchup>, TournamentError> {
        self.run_with(|_, _| {}, |_, record| Outcome::from(&record))
    }

    /// As [`run`](Self::run), but keeps whatever `keep` makes of each game's record. After each game,
    /// `progress` is given the number played and the number in all.
    ///
    /// # Errors
    /// As `run`.
    pub fn run_with<T: Clone + Send + Sync>(
        &self,
        progress: impl Fn(usize, usize) + Sync,
        keep: impl Fn(&Game, Record) -> T + Sync,
    ) -> Result<Vec<Matchup<T>>, TournamentError> {
        let pairings = self.pairings();
        let games: Vec<_> =
            pairings.iter().flat_map(|it| it.seeds.iter().map(move |&seed| (it, seed))).collect();
        let kept = try_map_in_parallel(&games, self.options.jobs, progress, |&(pairing, seed)| {
            let record = self.play(pairing, seed)?;
            // The first call can take seconds, so it is made here, beside other games.
            pairing.upper_bound();
            Ok(keep(pairing.game, record))
        });
        let mut kept = kept?.into_iter();
        let matchup = |pairing: &Pairing<'_, 'a>| {
            self.matchup(pairing, kept.by_ref().take(pairing.seeds.len()).collect())
        };
        Ok(pairings.iter().map(matchup).collect())
    }

    /// A game that was played only once counts for every seed.
    fn matchup<T: Clone>(&self, pairing: &Pairing<'_, 'a>, mut games: Vec<T>) -> Matchup<T> {
        if let [only] = games.as_slice() {
            games = vec![only.clone(); self.seeds.len()];
        }
        Matchup {
            agent: pairing.agent.name.clone(),
            ghost: pairing.ghost.name.clone(),
            map: pairing.map.to_owned(),
            upper_bound: pairing.upper_bound(),
            games,
        }
    }

    fn pairings(&self) -> Vec<Pairing<'_, 'a>> {
        let mut pairings = Vec::new();
        for agent in &self.agents {
            for ghost in &self.ghosts {
                let may_use_seed = agent.may_use_seed || ghost.may_use_seed;
                let distinct = if may_use_seed { usize::MAX } else { 1 };
                let seeds = &self.seeds[..distinct.min(self.seeds.len())];
                let maps = self.maps.iter();
                pairings.extend(maps.map(|(map, game)| Pairing { agent, ghost, map, game, seeds }));
            }
        }
        pairings
    }

    fn play(&self, pairing: &Pairing<'_, 'a>, seed: u64) -> Result<Record, TournamentError> {
        let Pairing { agent, ghost, map, game, .. } = *pairing;
        let runner = Runner::new(game, (agent.make)(), (ghost.make)());
        let Played { record, error } = self.options.run(runner.seed(seed), |_| {});
        match error {
            _ if self.options.cancel.is_cancelled() => Err(TournamentError::Cancelled),
            None => Ok(record),
            Some(error) => {
                Err(TournamentError::Play { map: map.into(), error, record: record.into() })
            }
        }
    }
}

/// Items are started in order, so the error is the first in order however the threads are timed.
fn try_map_in_parallel<I: Sync, T: Send + Sync, E: Send + Sync>(
    items: &[I],
    jobs: Option<usize>,
    progress: impl Fn(usize, usize) + Sync,
    work: impl Fn(&I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let jobs = jobs.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let done = AtomicUsize::new(1);
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let failed = AtomicBool::new(false);
    let worker = || {
        while !failed.load(Ordering::Relaxed) {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(at) else { break };
            failed.fetch_or(results[at].get_or_init(|| work(item)).is_err(), Ordering::Relaxed);
            progress(done.fetch_add(1, Ordering::Relaxed), items.len());
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(items.len()) {
            // If the system has no more threads, those that there are do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    results.into_iter().map_while(OnceLock::into_inner).collect()
}
