//! Tournaments.

use std::sync::atomic::{AtomicUsize, Ordering};

use pacman_agents::{AgentKind, Options, Outcome, Tournament, TournamentError};
use pacman_engine::{Agent, Decision, Game, GhostKind, Move, PlayerError, Runner, View, from_fn};

fn yard() -> Game {
    crate::limited("P.....\n.##...\n.##.o.\n.....G", 25)
}

fn on_threads(jobs: usize) -> Options {
    Options { jobs: Some(jobs), ..Options::default() }
}

#[test]
fn results_are_those_of_playing_every_game_in_turn() {
    let game = yard();
    let mut naive = Vec::new();
    for (agent, ghost) in
        AgentKind::ALL.iter().flat_map(|it| GhostKind::ALL.iter().map(move |&ghost| (it, ghost)))
    {
        let play = |seed| Runner::new(&game, agent.agent(true), ghost).seed(seed).finish().unwrap();
        let games: Vec<_> = (5..8).map(|seed| Outcome::from(&play(seed))).collect();
        naive.push((agent.to_string(), ghost.to_string(), game.upper_bound(Some(ghost)), games));
    }
    for count in [1, 5] {
        let tournament = Tournament::with(on_threads(count))
            .agents(AgentKind::ALL.iter().copied())
            .ghosts(GhostKind::ALL.iter().copied());
        let tournament = tournament.map("yard", game.clone()).seeds(5..8);
        let [played, in_all] = [0; 2].map(AtomicUsize::new);
        let count_game = |_, games| {
            played.fetch_add(1, Ordering::Relaxed);
            in_all.store(games, Ordering::Relaxed);
        };
        let results = tournament.run_with(count_game, |_, record| Outcome::from(&record)).unwrap();
        let results = results.into_iter().map(|it| (it.agent, it.ghost, it.upper_bound, it.games));
        assert_eq!(results.collect::<Vec<_>>(), naive);
        assert_eq!(played.into_inner(), in_all.into_inner());
    }
}

#[test]
fn your_own_players_get_every_seed() {
    let walker = || {
        from_fn("walker", |view| {
            if u64::from(view.state().turn()) < view.seed() { Move::E } else { Move::Stay }
        })
    };
    let tournament =
        Tournament::new().own_agent(walker).own_ghost(|| from_fn("idle", |_| Move::Stay));
    let matchup = tournament.map("yard", yard()).seeds([0, 2, 4]).run().unwrap().remove(0);
    assert_eq!(matchup.scores().collect::<Vec<_>>(), [1, 3, 5]);
    assert_eq!((matchup.mean(), matchup.deviation(), matchup.captures()), (3.0, 2.0, 0));
}

#[test]
fn the_first_failure_in_order_is_reported() {
    struct Fragile;
    impl Agent for Fragile {
        fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
            if view.seed() < 3 { Ok(Move::Stay.into()) } else { Err("broke".into()) }
        }
    }
    let tournament = Tournament::with(on_threads(4)).own_agent(|| Fragile).map("yard", yard());
    let error = tournament.ghosts([GhostKind::Chaser]).seeds(0..50).run().unwrap_err();
    let expected = "custom against chaser on yard, seed 3: the agent failed on turn 1: broke";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_cancel_stops_it() {
    let options = on_threads(1);
    let tournament =
        Tournament::with(options.clone()).agents([AgentKind::Fsm]).ghosts([GhostKind::Random]);
    let tournament = tournament.map("yard", yard()).seeds(0..9);
    let result = tournament.run_with(|_, _| options.cancel.cancel(), |_, _| ());
    assert!(matches!(result, Err(TournamentError::Cancelled)));
}

#[test]
fn agents_are_found_by_name() {
    for &kind in AgentKind::ALL {
        assert_eq!(kind.agent(true).name().to_uppercase().parse(), Ok(kind));
    }
    let error = "best".parse::<AgentKind>().unwrap_err().to_string();
    assert!(error.starts_with("\"best\" is not an agent; expected one of decision-tree, fsm"));
}
