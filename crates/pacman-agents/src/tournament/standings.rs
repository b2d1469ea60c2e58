//! A tournament as a ranking, in which an agent that fails forfeits and the rest go on.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use pacman_engine::{PlayError, Record, Side};

use super::{Matchup, Outcome, Tournament, TournamentError, try_map_in_parallel};

/// One agent's place in a [ranking](Tournament::standings).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The name of the agent.
    pub name: String,
    /// Which agent it is, in the order of entry, from 0.
    pub entrant: usize,
    /// Its place by total score, from 1, or `None` if it forfeited. Equals share a place.
    pub rank: Option<usize>,
    /// Its results by ghost and then by map. There are none if it forfeited.
    pub matchups: Vec<Matchup>,
    /// Why it forfeited: its first failure, and the game in which that came. It may quote the agent, and
    /// is not for its rivals to see.
    pub forfeit: Option<String>,
}

impl Standing {
    /// All its games.
    pub fn games(&self) -> impl Iterator<Item = &Outcome> {
        self.matchups.iter().flat_map(|matchup| &matchup.games)
    }

    /// Its mean score as points, out of the tournament's [`upper_bound`](Tournament::upper_bound). A
    /// forfeit earns none.
    #[cfg(feature = "external")]
    pub fn item(&self, upper_bound: f64) -> coursework::Item {
        let games = self.games().count();
        let captures: usize = self.matchups.iter().map(Matchup::captures).sum();
        coursework::Item {
            name: "Tournament".into(),
            points: self.total().unwrap_or(0) as f64 / games.max(1) as f64,
            out_of: upper_bound,
            feedback: match self.forfeit {
                Some(_) => "the agent forfeited".into(),
                None => format!("caught in {captures} of {games} games"),
            },
            note: self.forfeit.clone().unwrap_or_default(),
        }
    }

    fn total(&self) -> Option<u64> {
        self.forfeit.is_none().then(|| self.games().map(|game| u64::from(game.score)).sum())
    }
}

impl Tournament<'_> {
    /// A mean score that no agent can beat, over these ghosts and maps.
    pub fn upper_bound(&self) -> f64 {
        let kinds = self.ghosts.iter().map(|ghost| (ghost.make)().kind());
        let bounds =
            kinds.flat_map(|kind| self.maps.iter().map(move |(_, game)| game.upper_bound(kind)));
        bounds.map(f64::from).sum::<f64>() / (self.ghosts.len() * self.maps.len()).max(1) as f64
    }

    /// Plays the games and ranks the agents, best first. `progress` is as for [`run_with`](Self::run_with).
    ///
    /// An agent that fails in any game forfeits: it plays no more, and comes last with no rank.
    ///
    /// # Errors
    /// If a ghost fails, the system cannot start a program, or the tournament is cancelled.
    pub fn standings(
        &self,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Vec<Standing>, TournamentError> {
        let pairings = self.pairings();
        let pairings_each = self.ghosts.len() * self.maps.len();
        let games = pairings.iter().enumerate().flat_map(|(at, pairing)| {
            pairing.seeds.iter().map(move |&seed| (at / pairings_each, pairing, seed))
        });
        let games: Vec<_> = games.enumerate().collect();
        // Only games after an agent's first failure are skipped, so the failure that is reported does
        // not depend on how the threads are timed.
        let first_failure: Vec<_> =
            self.agents.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let play = |&(at, (agent, pairing, seed)): &(usize, (usize, _, u64))| {
            let is_due = at < first_failure[agent].load(Ordering::Relaxed);
            let played = is_due.then(|| self.play(pairing, seed));
            pairing.upper_bound();
            match played.transpose() {
                Ok(record) => Ok(record.map(|record| Ok(Outcome::from(&record)))),
                Err(error) => {
                    first_failure[agent].fetch_min(at, Ordering::Relaxed);
                    forfeit(error).map(|reason| Some(Err(reason)))
                }
            }
        };
        let mut results =
            try_map_in_parallel(&games, self.options.jobs, progress, play)?.into_iter();
        let mut matchups = pairings.iter().map(|pairing| {
            let games: Vec<_> = results.by_ref().take(pairing.seeds.len()).flatten().collect();
            Ok(self.matchup(pairing, games.into_iter().collect::<Result<_, String>>()?))
        });
        let standings = self.agents.iter().enumerate().map(|(entrant, agent)| {
            let own: Vec<_> = matchups.by_ref().take(pairings_each).collect();
            let own: Result<Vec<_>, String> = own.into_iter().collect();
            let name = agent.name.clone();
            let forfeit = own.as_ref().err().cloned();
            Standing { name, entrant, rank: None, matchups: own.unwrap_or_default(), forfeit }
        });
        Ok(ranked(standings.collect()))
    }
}

/// The reason for which an agent forfeits, if the error is its own.
fn forfeit(error: TournamentError) -> Result<String, TournamentError> {
    match error {
        TournamentError::Play { map, error, record } if is_agents_fault(&error) => {
            let Record { ghost, seed, .. } = *record;
            Ok(match error.turn {
                Some(turn) => {
                    format!("on turn {turn} against {ghost} on {map}, seed {seed}: {}", error.cause)
                }
                None => error.cause.to_string(),
            })
        }
        other => Err(other),
    }
}

fn is_agents_fault(error: &PlayError) -> bool {
    #[cfg(feature = "external")]
    if let Some(crate::external::ProgramError::Spawn(_)) = error.cause.downcast_ref() {
        return false;
    }
    error.side == Side::Pacman
}

fn ranked(mut standings: Vec<Standing>) -> Vec<Standing> {
    standings.sort_by_cached_key(|standing| Reverse(standing.total()));
    let totals: Vec<_> = standings.iter().map(Standing::total).collect();
    for (standing, total) in standings.iter_mut().zip(&totals) {
        standing.rank = total.map(|_| 1 + totals.partition_point(|other| other > total));
    }
    standings
}
