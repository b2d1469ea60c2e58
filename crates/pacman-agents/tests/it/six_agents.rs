//! How well the six techniques play, and that their designs are the ones that run.

use std::collections::HashSet;
use std::sync::LazyLock;

use pacman_agents::{AgentKind, Matchup, Options, Outcome, Tournament};
use pacman_engine::GhostKind::{Chaser, Greedy, Perfect, Random, Wary};
use pacman_engine::{End, Game, GhostKind, Map, Record, Rules, Runner};

use crate::{limited, usual};

const SIX: [AgentKind; 6] = {
    use AgentKind::*;
    [DecisionTree, Fsm, BehaviorTree, Gob, Goap, Htn]
};

/// Each agent against each ghost on the three walled maps.
static WALLED: LazyLock<Vec<Matchup<Record>>> =
    LazyLock::new(|| records(GhostKind::ALL, &["classic", "rooms", "pillars"]));

/// Each agent against the ghosts that do not flee, on the map without walls.
static OPEN: LazyLock<Vec<Matchup<Record>>> =
    LazyLock::new(|| records(&[Greedy, Chaser, Perfect], &["open"]));

fn records(ghosts: &[GhostKind], maps: &[&str]) -> Vec<Matchup<Record>> {
    let tournament = Tournament::new().agents(SIX).ghosts(ghosts.iter().copied());
    let tournament = maps.iter().fold(tournament, |all, &name| all.map(name, usual(name)));
    tournament.run_with(|_, _| {}, |_, record| record).unwrap()
}

fn walled_games<'a>(agent: AgentKind) -> impl Iterator<Item = &'a Record> {
    WALLED.iter().filter(move |it| it.agent == agent.name()).flat_map(|it| &it.games)
}

/// The records of all six, each checked against the rules.
fn play_all(game: &Game, ghost: GhostKind) -> Vec<Record> {
    let play = |agent: AgentKind| Runner::new(game, agent.agent(true), ghost).finish().unwrap();
    SIX.map(play).into_iter().inspect(|record| drop(record.replay_on(game).unwrap())).collect()
}

/// Blocks of up to 3x3, one to each 6x6 cell, with Pac-Man and the ghost at opposite corners.
fn blocks(side: usize, salt: usize) -> Map {
    let cell = |x: usize, y: usize| {
        let mix = (x / 6 * 7 + y / 6 * 13 + salt * 5) % 11;
        let inside = |at: usize, size| (2..2 + size).contains(&(at % 6)) && at + 1 < side;
        match (x, y) {
            (1, 1) => 'P',
            _ if (x, y) == (side - 1, side - 1) => 'G',
            (6, 12) => 'o',
            _ if inside(x, 2 + mix % 2) && inside(y, 1 + mix % 3) => '#',
            _ => '.',
        }
    };
    let row = |y| (0..side).map(|x| cell(x, y)).chain(['\n']).collect::<String>();
    (0..side).map(row).collect::<String>().parse().unwrap()
}

#[test]
fn each_averages_480_on_the_walled_maps_and_is_never_caught() {
    for agent in SIX {
        let hunted =
            |record: &&Record| [Greedy, Chaser, Perfect].iter().any(|it| it.name() == record.ghost);
        let scores: Vec<_> = walled_games(agent).filter(hunted).map(|it| it.score).collect();
        assert_eq!(scores.len(), 9);
        assert!(scores.iter().sum::<u32>() >= 480 * 9, "{agent}: {scores:?}");
        let mut hunted_or_wary = walled_games(agent).filter(|record| record.ghost != "random");
        assert!(hunted_or_wary.all(|record| record.end == End::Turns), "{agent}");
    }
}

#[test]
fn each_averages_950_on_open_against_random() {
    let tournament = Tournament::new().agents(SIX).ghosts([Random]).seeds(0..30);
    for matchup in tournament.map("open", usual("open")).run().unwrap() {
        assert!(matchup.mean() >= 950.0, "{}: {}", matchup.agent, matchup.mean());
    }
}

#[test]
fn on_open_each_eats_the_ghost_and_outruns_a_chaser() {
    for matchup in OPEN.iter() {
        let least = if matchup.ghost == "chaser" { 400 } else { 120 };
        let score = matchup.games[0].score;
        assert!(score >= least, "{} against {}: {score}", matchup.agent, matchup.ghost);
    }
}

#[test]
fn without_the_shield_they_differ_and_some_are_caught() {
    let options = Options { shield: false, ..Options::default() };
    let tournament = Tournament::with(options).agents(SIX).ghosts([Greedy]);
    let tournament = tournament.map("pillars", usual("pillars")).seeds(0..5);
    let in_all = |_, games| assert_eq!(games, SIX.len());
    let matchups = tournament.run_with(in_all, |_, record| Outcome::from(&record)).unwrap();
    assert_eq!(matchups[1].agent, "fsm (no shield)");
    let caught = matchups.iter().filter(|matchup| matchup.captures() > 0).count();
    assert!((1..SIX.len()).contains(&caught), "{matchups:?}");
}

#[test]
fn every_move_names_a_node_and_every_node_that_can_take_charge_does() {
    // On the walled maps the ghost is always close behind, so nobody has to wait for it.
    let waits = play_all(&usual("P.o..............G"), Chaser);
    for (agent, wait) in SIX.into_iter().zip(&waits) {
        let design = agent.agent(true).design().unwrap();
        let mut ran = HashSet::new();
        let open = OPEN.iter().filter(|it| it.agent == agent.name()).flat_map(|it| &it.games);
        for turn in walled_games(agent).chain(open).chain([wait]).flat_map(|record| &record.turns) {
            let named = turn.why.split(": ").next().unwrap().split(" > ").count();
            assert_eq!(design.nodes_for(&turn.why).count(), named, "{agent}: {}", turn.why);
            assert!(design.node_for(&turn.why).unwrap().kind.takes_charge(), "{}", turn.why);
            ran.extend(design.nodes_for(&turn.why).map(|node| &node.id));
        }
        for node in &design.nodes {
            assert!(!node.description.is_empty(), "{agent}: {}", node.id);
            assert!(!node.kind.takes_charge() || ran.contains(&node.id), "{agent}: {}", node.id);
        }
    }
}

#[test]
fn no_two_play_mostly_the_same_games() {
    let moves = |record: &Record| record.turns.iter().map(|turn| turn.pacman).collect::<Vec<_>>();
    for (a, b) in SIX.into_iter().flat_map(|a| SIX.map(|b| (a, b))).filter(|(a, b)| a < b) {
        let games = walled_games(a).zip(walled_games(b));
        let same = games.filter(|(ours, theirs)| moves(ours) == moves(theirs)).count();
        assert!(same <= 7, "{a} and {b} play {same} of 15 games alike");
    }
}

#[test]
fn an_agent_that_plays_again_has_forgotten_its_last_game() {
    let first = usual("rooms");
    let second = usual("classic");
    for (kind, fresh) in SIX.into_iter().zip(play_all(&second, Chaser)) {
        let mut agent = kind.agent(true);
        Runner::new(&first, &mut agent, Random).finish().unwrap();
        assert!(Runner::new(&second, &mut agent, Chaser).finish().unwrap() == fresh, "{kind}");
    }
}

#[test]
fn on_the_largest_map_nearly_every_turn_scores() {
    for record in play_all(&Game::new(blocks(64, 0), Rules::default()), Perfect) {
        assert_eq!(record.end, End::Turns, "{}", record.agent);
        assert!(record.score >= 850, "{}: {}", record.agent, record.score);
    }
}

#[test]
fn under_other_rules_and_maps_a_safe_start_is_never_lost() {
    let rules = Rules::default().turns(300);
    let changes = [
        rules.cut_corners(false),
        rules.power_turns(0),
        rules.power_turns(u16::MAX),
        rules.ghost_points(0).square_points(u16::MAX),
    ];
    for (salt, rules) in changes.into_iter().enumerate() {
        let game = Game::new(blocks(18, salt), rules);
        assert_eq!(game.survival().evader_to_move(game.map().pacman(), game.map().ghost()), None);
        for record in [Greedy, Perfect, Wary].into_iter().flat_map(|it| play_all(&game, it)) {
            let context = format!("{} against {}, {rules:?}", record.agent, record.ghost);
            assert_eq!(record.end, End::Turns, "{context}");
            assert!(record.score >= rules.points(100, false), "{context}: {}", record.score);
        }
    }
}

#[test]
fn what_is_walled_off_is_ignored() {
    for (map, score) in [("P.o.#.G", 4), ("P..#o#G", 3), ("P#G", 1), ("..P...#G\n.#..#.##", 10)] {
        let game = limited(map, 30);
        for record in GhostKind::ALL.iter().copied().flat_map(|ghost| play_all(&game, ghost)) {
            assert_eq!((record.score, record.end), (score, End::Turns), "{}: {map}", record.agent);
        }
    }
}

#[test]
fn the_shield_allows_for_the_ghost_coming_back_at_its_start() {
    // The ghost is in reach only on its own start, where eating it is fatal.
    let game = limited(".......\n.##.##.\n.#PoG#.\n.#####.\n.......", 60);
    for agent in SIX {
        let idle = pacman_engine::from_fn("idle", |_| pacman_engine::Move::Stay);
        let record = Runner::new(&game, agent.agent(true), idle).finish().unwrap();
        assert_eq!(record.end, End::Turns, "{agent}");
    }
}
