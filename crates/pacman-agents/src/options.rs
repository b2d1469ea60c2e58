//! How games are set up, and playing one.

use pacman_engine::{
    Agent, Game, Ghost, Map, ParseError, PlayError, Record, Remark, Rules, Runner,
};
use search::Cancel;

use crate::{AgentChoice, GhostChoice};

/// How to [load](Self::load) a game, and to [play](Self::play) it, alone or in a
/// [`Tournament`](crate::Tournament).
///
/// ```
/// use pacman_agents::{AgentKind, Options, Player};
/// use pacman_engine::{End, GhostKind};
///
/// let options = Options { know_ghost: true, ..Options::default() };
/// let (game, _) = options.load("classic")?;
/// let agent = Player::BuiltIn(AgentKind::Fsm);
/// let played = options.play(&game, &agent, &Player::BuiltIn(GhostKind::Chaser), |_| {});
/// assert_eq!(played.record.end, End::Turns);
/// # Ok::<(), pacman_engine::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Options {
    /// Adapt a map that has several ghosts or pills, or no ghost.
    #[cfg_attr(feature = "clap", arg(long))]
    pub fit: bool,
    /// The seed of the players' chance. Where several games are played, it is the first.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
    /// Tell each agent which kind of built-in ghost it faces.
    #[cfg_attr(feature = "clap", arg(long))]
    pub know_ghost: bool,
    /// Whether the six techniques make only safe moves, as they do by default.
    #[cfg_attr(feature = "clap", arg(long = "no-shield", action = clap::ArgAction::SetFalse))]
    #[cfg_attr(
        feature = "clap",
        arg(help = "Let the six techniques make unsafe moves, to see what each does alone")
    )]
    pub shield: bool,
    /// How many games to play at once. Without it, there is one for each core.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub jobs: Option<usize>,
    /// It stops each game before its next turn.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub cancel: Cancel,
    /// The rules of a game that is loaded.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = "Rules"))]
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub rules: Rules,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            fit: false,
            seed: 0,
            know_ghost: false,
            shield: true,
            jobs: None,
            cancel: Cancel::new(),
            rules: Rules::default(),
        }
    }
}

/// One game, as far as it went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Played {
    /// It ends as [stopped](pacman_engine::End::Stopped) after a cancel or an error.
    pub record: Record,
    /// How a player failed, if one did.
    pub error: Option<PlayError>,
}

impl Options {
    /// The game on a map, which is given as for [`Map::read`], and how the map was adapted.
    ///
    /// # Errors
    /// If that is no map.
    pub fn load(&self, map: &str) -> Result<(Game, Vec<Remark>), ParseError> {
        Map::read(map, self.fit).map(|(map, remarks)| (Game::new(map, self.rules), remarks))
    }

    /// This many seeds in a row, from the first.
    pub fn seeds(&self, count: u16) -> impl Iterator<Item = u64> {
        (0..count).map(|later| self.seed.wrapping_add(later.into()))
    }

    /// Plays until the game ends, a player fails, or it is cancelled. Before each turn, `progress` is
    /// given the number of turns played.
    pub fn play(
        &self,
        game: &Game,
        agent: &AgentChoice<'_>,
        ghost: &GhostChoice<'_>,
        progress: impl FnMut(u16),
    ) -> Played {
        self.run(Runner::new(game, agent.make(self.shield), ghost.make()).seed(self.seed), progress)
    }

    pub(crate) fn run(
        &self,
        runner: Runner<impl Agent, impl Ghost>,
        mut progress: impl FnMut(u16),
    ) -> Played {
        let mut runner = runner.know_ghost(self.know_ghost);
        let error = loop {
            progress(runner.state().turn());
            if self.cancel.is_cancelled() {
                break None;
            }
            match runner.step() {
                Ok(Some(_)) => {}
                last => break last.err(),
            }
        };
        Played { record: runner.into_record(), error }
    }
}
