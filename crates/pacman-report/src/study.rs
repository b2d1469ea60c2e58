//! Playing the games that a report is made from.

use std::sync::Arc;

use pacman_agents::{
    AgentChoice, AgentKind, GhostChoice, Matchup, Options, Player, Tournament, TournamentError,
};
use pacman_engine::{Agent, Game, GhostKind, Record, RecordError};

use crate::measures::{Measures, Results, Series};
use crate::{Report, ReportOptions};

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
    /// There would be no games.
    #[error("expected at least one seed")]
    NoSeeds,
    /// The PDF could not be put together.
    #[error("cannot make the PDF: {0}")]
    Pdf(String),
}

/// The games for a [`Report`]: one agent and its rivals against every ghost, on one map.
///
/// The report follows one of them closely, the main game: the agent against the chosen ghost, with
/// the first seed.
///
/// ```
/// use pacman_engine::{Game, Move, Rules, from_fn};
/// use pacman_report::Study;
///
/// let game = Game::new("P.o.\n.##.\n...G".parse()?, Rules::default().turns(20));
/// let study = Study::new(&game).own_agent(|| from_fn("east", |_| Move::E.because("go east")));
/// assert_eq!(study.run()?.record().agent, "east");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Study<'a> {
    /// The map and the rules.
    pub game: Game,
    /// The agent that the report is about.
    pub agent: AgentChoice<'a>,
    /// The ghost of the main game. One of your own joins the built-in ones in the other games.
    pub ghost: GhostChoice<'a>,
    /// How every game is played.
    pub options: Options,
    /// Which other games are played, and the report's own words.
    pub report: ReportOptions,
}

/// What is kept of a game: its record only if it may be the main game.
type GameSummary = Result<(Arc<Measures>, Option<Arc<Record>>), RecordError>;

impl<'a> Study<'a> {
    /// The behaviour tree against the chaser, with the default options.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            agent: Player::BuiltIn(AgentKind::BehaviorTree),
            ghost: Player::BuiltIn(GhostKind::Chaser),
            options: Options::default(),
            report: ReportOptions::default(),
        }
    }

    /// Studies an agent of your own. `make` is called for its name, and once for each game.
    pub fn own_agent<A: Agent + 'a>(self, make: impl Fn() -> A + Sync + 'a) -> Self {
        Self { agent: AgentChoice::own(make), ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If a player fails in any game, or the games are cancelled.
    pub fn run(&self) -> Result<Report, ReportError> {
        self.run_observed(|_, _| {})
    }

    /// As [`run`](Self::run), but after each game gives `progress` the number played and the number in all.
    ///
    /// # Errors
    /// As `run`.
    pub fn run_observed(
        &self,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Report, ReportError> {
        if self.report.seeds == 0 {
            return Err(ReportError::NoSeeds);
        }
        let (main_ghost, main_name) = match &self.ghost {
            Player::BuiltIn(kind) => {
                (GhostKind::ALL.iter().take_while(|it| *it != kind).count(), kind.to_string())
            }
            Player::Own(make) => (GhostKind::ALL.len(), make().name().to_owned()),
        };
        let matchups = self.tournament().run_with(progress, |game, record| -> GameSummary {
            let measures = Measures::new(&record.replay_on(game)?);
            let may_be_main = record.seed == self.options.seed && record.ghost == main_name;
            Ok((Arc::new(measures), may_be_main.then(|| Arc::new(record))))
        })?;
        let (_, record) = matchups[main_ghost].games[0].clone()?;
        let record = record.expect("the main game's record is kept");

        let by_agent = matchups.chunks(GhostKind::ALL.len().max(main_ghost + 1));
        let results = by_agent.map(results).collect::<Result<_, _>>()?;
        Ok(Report::new(record.replay_on(&self.game)?, results, main_ghost, self.report.clone()))
    }

    /// The agent comes first, and a ghost of the user's own last.
    fn tournament(&self) -> Tournament<'_> {
        let ReportOptions { seeds, rivals, .. } = &self.report;
        let is_rival = |kind: &AgentKind| rivals.contains(kind) && self.agent.kind() != Some(*kind);
        let tournament = Tournament::with(self.options.clone())
            .agent(&self.agent)
            .agents(AgentKind::ALL.iter().copied().filter(is_rival))
            .ghosts(GhostKind::ALL.iter().copied())
            .map("the map", self.game.clone())
            .seeds(self.options.seeds(*seeds));
        if self.ghost.kind().is_none() { tournament.ghost(&self.ghost) } else { tournament }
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
