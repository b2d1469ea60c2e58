//! Playing the games that a report is made from.

use std::fmt;
use std::sync::Arc;

use pacman_agents::{AgentKind, Cancel, Matchup, Tournament, TournamentError};
use pacman_engine::{Agent, Game, Ghost, GhostKind, Record, RecordError};

use crate::Report;
use crate::measures::{Measures, Results, Series};

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// A player failed, or the games were cancelled.
    #[error(transparent)]
    Games(#[from] TournamentError),
    /// A ghost of your own has the name of a built-in one, but moves differently.
    #[error("a game breaks the rules: {0}")]
    Record(#[from] RecordError),
    /// The PDF could not be put together.
    #[error("cannot make the PDF: {0}")]
    Pdf(String),
}

enum Player<'a, K, P: ?Sized> {
    BuiltIn(K),
    Own(Box<dyn Fn() -> Box<P> + Sync + 'a>),
}

impl<K: Copy + PartialEq, P: ?Sized> Player<'_, K, P> {
    fn is(&self, kind: K) -> bool {
        matches!(self, Self::BuiltIn(own) if *own == kind)
    }
}

impl<K: fmt::Debug, P: ?Sized> fmt::Debug for Player<'_, K, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(kind) => kind.fmt(f),
            Self::Own(_) => f.write_str("<function>"),
        }
    }
}

/// The games for a [`Report`]: one agent and its rivals against every ghost, on one map.
///
/// The report follows one of them closely, the main game: the agent against the chosen ghost, with
/// the first seed.
///
/// ```
/// use pacman_engine::{Game, Move, Rules, from_fn};
/// use pacman_report::{AgentKind, Study};
///
/// let game = Game::new("P.o.\n.##.\n...G".parse()?, Rules::default().turns(20));
/// let study = Study::new(&game).own_agent(|| from_fn("east", |_| Move::E.because("go east")));
/// let report = study.rivals([AgentKind::Fsm]).run()?;
/// assert_eq!(report.record().agent, "east");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Study<'a> {
    game: Game,
    agent: Player<'a, AgentKind, dyn Agent + 'a>,
    ghost: Player<'a, GhostKind, dyn Ghost + 'a>,
    rivals: Vec<AgentKind>,
    seed: u64,
    seeds: u16,
    know_ghost: bool,
    shield: bool,
    jobs: Option<usize>,
    cancel: Cancel,
}

/// What is kept of a game: its record only if it may be the main game.
type GameSummary = Result<(Arc<Measures>, Option<Arc<Record>>), RecordError>;

impl<'a> Study<'a> {
    /// How many seeds are played, unless [`seeds`](Self::seeds) says otherwise.
    pub const SEEDS: u16 = 5;

    /// The behaviour tree against the chaser, from seed 0, with every other agent as a rival.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            agent: Player::BuiltIn(AgentKind::BehaviorTree),
            ghost: Player::BuiltIn(GhostKind::Chaser),
            rivals: AgentKind::ALL.to_vec(),
            seed: 0,
            seeds: Self::SEEDS,
            know_ghost: false,
            shield: true,
            jobs: None,
            cancel: Cancel::new(),
        }
    }

    /// Studies a built-in agent.
    pub fn agent(self, kind: AgentKind) -> Self {
        Self { agent: Player::BuiltIn(kind), ..self }
    }

    /// Studies an agent of your own. `make` is called for its name, and once for each game.
    pub fn own_agent<A: Agent + 'a>(self, make: impl Fn() -> A + Sync + 'a) -> Self {
        Self { agent: Player::Own(Box::new(move || Box::new(make()))), ..self }
    }

    /// Chooses the ghost of the main game.
    pub fn ghost(self, kind: GhostKind) -> Self {
        Self { ghost: Player::BuiltIn(kind), ..self }
    }

    /// Plays the main game against a ghost of your own, which joins the built-in ones in the rest.
    pub fn own_ghost<G: Ghost + 'a>(self, make: impl Fn() -> G + Sync + 'a) -> Self {
        Self { ghost: Player::Own(Box::new(move || Box::new(make()))), ..self }
    }

    /// Compares the agent with these alone.
    pub fn rivals(self, rivals: impl IntoIterator<Item = AgentKind>) -> Self {
        Self { rivals: rivals.into_iter().collect(), ..self }
    }

    /// Chooses the first seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays each agent against each ghost with this many seeds in a row. 0 counts as 1.
    pub fn seeds(self, seeds: u16) -> Self {
        Self { seeds: seeds.max(1), ..self }
    }

    /// Tells each agent which kind of built-in ghost it faces.
    pub fn know_ghost(self, know_ghost: bool) -> Self {
        Self { know_ghost, ..self }
    }

    /// With `false`, the built-in agents, rivals included, play
    /// [without their shield](AgentKind::agent_with_shield).
    pub fn shield(self, shield: bool) -> Self {
        Self { shield, ..self }
    }

    /// Plays this many games at once, as [`Tournament::jobs`] does.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Stops before the next turn once `cancel` is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// How many games will be played: the length of a progress bar.
    pub fn game_count(&self) -> usize {
        self.tournament().game_count()
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If a player fails in any game, or the games are cancelled.
    pub fn run(&self) -> Result<Report, ReportError> {
        self.run_observed(|| ())
    }

    /// As [`run`](Self::run), but calls `progress` after each game.
    ///
    /// # Errors
    /// As `run`.
    pub fn run_observed(&self, progress: impl Fn() + Sync) -> Result<Report, ReportError> {
        let (main_ghost, main_name) = match &self.ghost {
            Player::BuiltIn(kind) => {
                (GhostKind::ALL.iter().take_while(|it| *it != kind).count(), kind.to_string())
            }
            Player::Own(make) => (GhostKind::ALL.len(), make().name().to_owned()),
        };
        let matchups = self.tournament().run_with(|game, record| -> GameSummary {
            let measures = Measures::new(&record.replay_on(game)?);
            let may_be_main = record.seed == self.seed && record.ghost == main_name;
            progress();
            Ok((Arc::new(measures), may_be_main.then(|| Arc::new(record))))
        })?;
        let (_, record) = matchups[main_ghost].games[0].clone()?;
        let record = record.expect("the main game's record is kept");

        let by_agent = matchups.chunks(GhostKind::ALL.len().max(main_ghost + 1));
        let results = by_agent.map(results).collect::<Result<_, _>>()?;
        Ok(Report::new(record.replay_on(&self.game)?, results, main_ghost))
    }

    /// The agent comes first, and a ghost of the user's own last.
    fn tournament(&self) -> Tournament<'_> {
        let mut tournament = Tournament::new()
            .ghosts(GhostKind::ALL.iter().copied())
            .map("the map", self.game.clone())
            .seeds((0..self.seeds).map(|n| self.seed.wrapping_add(n.into())))
            .know_ghost(self.know_ghost)
            .cancel(self.cancel.clone());
        tournament = match &self.agent {
            Player::BuiltIn(kind) => tournament.agents_with_shield([*kind], self.shield),
            Player::Own(make) => tournament.own_agent(make),
        };
        if let Player::Own(make) = &self.ghost {
            tournament = tournament.own_ghost(make);
        }
        if let Some(jobs) = self.jobs {
            tournament = tournament.jobs(jobs);
        }
        let is_rival = |kind: &AgentKind| self.rivals.contains(kind) && !self.agent.is(*kind);
        tournament.agents_with_shield(AgentKind::ALL.iter().copied().filter(is_rival), self.shield)
    }
}

fn results(matchups: &[Matchup<GameSummary>]) -> Result<Results, RecordError> {
    let series = |matchup: &Matchup<GameSummary>| {
        let games = matchup.games.iter().map(|kept| Ok(kept.clone()?.0));
        let games = games.collect::<Result<_, _>>()?;
        Ok(Series { ghost: matchup.ghost.clone(), upper_bound: matchup.upper_bound, games })
    };
    let series = matchups.iter().map(series).collect::<Result<_, _>>()?;
    Ok(Results { agent: matchups[0].agent.clone(), series })
}
