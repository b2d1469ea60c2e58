//! The planner. The slow tests are run by `.ci/checks/pacman-planner.sh`.

use std::collections::HashSet;

use pacman_agents::{AgentKind, Planner, Tournament};
use pacman_engine::{End, Game, Ghost, GhostKind, Map, Move, Record, Rules, Runner, from_fn};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::usual;

/// For each map and ghost, the least score when told the ghost and when not.
const TARGETS: [(&str, [[u32; 2]; 5]); 4] = [
    ("open", [[990, 990], [150, 140], [970, 950], [150, 140], [55, 50]]),
    ("classic", [[420, 420], [470, 470], [445, 435], [435, 435], [345, 340]]),
    ("rooms", [[865, 860], [890, 890], [850, 670], [670, 670], [675, 575]]),
    ("pillars", [[860, 855], [735, 735], [870, 815], [815, 815], [815, 715]]),
];

/// A square map with up to `blocks` blocks of one to three squares each way.
fn scattered(side: usize, blocks: usize, seed: u64) -> Map {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let mut rows = vec![vec!['.'; side]; side];
    for _ in 0..blocks {
        let largest = (side / 4).clamp(1, 3);
        let (width, height) = (1 + below(largest), 1 + below(largest));
        let (x, y) = (below(side - width + 1), below(side - height + 1));
        rows[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill('#'));
    }
    let mut pieces = vec!['P', 'G', 'o'];
    while !pieces.is_empty() {
        let cell = &mut rows[below(side)][below(side)];
        if *cell == '.' {
            *cell = pieces.remove(0);
        }
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n").parse().unwrap()
}

/// Plays a game, and checks that its record is legal and that every move names a design node.
fn play(game: &Game, ghost: impl Ghost, told: bool, seed: u64) -> Record {
    let runner = Runner::new(game, Planner::new(), ghost).know_ghost(told).seed(seed);
    let record = runner.finish().unwrap();
    record.replay_on(game).unwrap();
    let design = record.agent_design.as_ref().unwrap();
    assert!(record.turns.iter().all(|turn| design.node_for(&turn.why).is_some()));
    record
}

fn check_targets(name: &str, targets: [[u32; 2]; 5], seeds: u32) {
    let game = usual(name);
    for (ghost, targets) in GhostKind::ALL.iter().copied().zip(targets) {
        for (told, target) in [true, false].into_iter().zip(targets) {
            let games = if ghost == GhostKind::Random { seeds } else { 1 };
            let records: Vec<_> = (0..games).map(|n| play(&game, ghost, told, n.into())).collect();
            let total: u32 = records.iter().map(|record| record.score).sum();
            assert!(total >= target * games, "{name}, {ghost}, told {told}: {total} in {games}");
            if ghost != GhostKind::Random && name != "open" {
                check_capture_is_explained(&game, &records[0]);
            }
        }
    }
}

/// A capture that he could have avoided is announced, with the points that it wins.
fn check_capture_is_explained(game: &Game, record: &Record) {
    let gambled = !record.know_ghost && record.turns.last().unwrap().why.starts_with("gamble");
    if record.end == End::Caught && !gambled {
        // An earlier offer, made to `perfect`, may have been missed by what proved to be `chaser`.
        let (offer, _) = record.turns.last().unwrap().why.split_once(',').unwrap();
        assert!(offer.starts_with("sacrifice"), "{offer}");
        let first = record.turns.iter().position(|turn| turn.why.starts_with(offer)).unwrap();
        let before = record.replay_on(game).unwrap().states().nth(first).unwrap().score();
        let claim = format!("to score {} more", record.score - before);
        assert!(record.score > before);
        assert!(record.turns[first..].iter().all(|turn| turn.why.ends_with(&claim)), "{claim}");
    }
}

#[test]
fn it_meets_the_targets_on_classic_against_the_predictable_ghosts() {
    let (name, targets) = TARGETS[1];
    check_targets(name, targets, 0);
}

#[test]
#[ignore = "slow without optimisation"]
fn it_meets_every_target() {
    std::thread::scope(|scope| {
        for (name, targets) in TARGETS {
            scope.spawn(move || check_targets(name, targets, 30));
        }
    });
}

#[test]
#[ignore = "slow without optimisation"]
fn not_told_the_ghost_it_averages_96_5_percent_of_the_bounds_and_is_never_under_89() {
    let ghosts = [GhostKind::Greedy, GhostKind::Chaser, GhostKind::Perfect, GhostKind::Wary];
    let tournament = Tournament::new().agents([AgentKind::Planner]).ghosts(ghosts);
    let tournament = Map::BUILTIN.iter().fold(tournament, |all, &it| all.map(it, usual(it)));
    let matchups = tournament.run().unwrap();
    let shares: Vec<_> = matchups.iter().map(|it| it.mean() / f64::from(it.upper_bound)).collect();
    assert!(shares.iter().sum::<f64>() / 16.0 >= 0.965, "{shares:?}");
    assert!(shares.iter().all(|&share| share >= 0.89), "{shares:?}");
}

#[test]
fn it_uses_the_pill_to_tell_a_chaser_from_a_perfect_ghost() {
    let probed = (0..12).filter(|&seed| {
        let game = Game::new(scattered(14, 6, seed), Rules::default().turns(200));
        let chaser = play(&game, GhostKind::Chaser, false, 0);
        let perfect = play(&game, GhostKind::Perfect, false, 0);
        let probe = chaser.turns.iter().rposition(|turn| turn.why.starts_with("probe"));
        let is_safe =
            game.survival().evader_to_move(game.map().pacman(), game.map().ghost()).is_none();
        let Some(last) = probe.filter(|_| is_safe) else { return false };
        assert!(perfect.turns.iter().all(|it| !it.why.starts_with("last stand")), "seed {seed}");
        let mut later = chaser.turns.iter().skip(last + 1);
        assert!(later.all(|turn| !turn.why.contains("perfect")), "seed {seed}");
        true
    });
    assert!(probed.count() >= 3);
}

#[test]
#[ignore = "slow without optimisation"]
fn it_averages_97_percent_against_a_known_chaser_on_scattered_blocks() {
    let share = |seed| {
        let game = Game::new(scattered(30, 20 + seed as usize, seed), Rules::default());
        let score = play(&game, GhostKind::Chaser, true, 0).score;
        f64::from(score) / (game.map().square_count() + 100) as f64
    };
    let mean = (0..20).map(share).sum::<f64>() / 20.0;
    assert!(mean >= 0.97, "{mean}");
}

#[test]
#[ignore = "slow without optimisation"]
fn it_scores_on_almost_every_turn_of_the_largest_map() {
    let game = Game::new(scattered(64, 150, 1), Rules::default());
    for &ghost in GhostKind::ALL {
        let score = play(&game, ghost, false, 0).score;
        assert!(score >= 980, "{ghost}: {score}");
    }
}

/// The best score, and the best without being caught, by trying every game.
fn best_possible(game: &Game, ghost: GhostKind) -> (u32, Option<u32>) {
    let mut open = vec![game.start()];
    let mut seen = HashSet::new();
    let mut best = 0;
    let mut best_alive = None;
    while let Some(state) = open.pop() {
        best = best.max(state.score());
        best_alive = best_alive.max((state.end() == Some(End::Turns)).then_some(state.score()));
        for &(step, _) in game.exits(state.pacman()) {
            let mut next = state.clone();
            game.step(&mut next, step, |state| ghost.predict(game, state.position()).unwrap().0);
            open.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    (best, best_alive)
}

#[test]
fn under_any_rules_it_is_near_the_best_and_is_caught_only_for_points() {
    let short = Rules::default().turns(7);
    let rules = [
        short,
        short.power_turns(0),
        short.power_turns(u16::MAX).cut_corners(false),
        short.square_points(0),
        short.square_points(5).ghost_points(7),
        short.ghost_points(0).turns(1),
    ];
    let mut games = 0;
    let mut perfect_games = 0;
    for seed in 0..60 {
        let game = Game::new(scattered(4, 4, seed), rules[seed as usize % rules.len()]);
        for &ghost in GhostKind::ALL {
            assert!(play(&game, ghost, false, seed).score <= game.upper_bound(Some(ghost)));
            let told = play(&game, ghost, true, seed);
            if ghost != GhostKind::Random {
                let (best, best_alive) = best_possible(&game, ghost);
                let for_points = told.end == End::Turns || Some(told.score) > best_alive;
                assert!(for_points, "{ghost} on {game:#?}");
                games += 1;
                perfect_games += u32::from(told.score == best);
            }
        }
    }
    assert!(perfect_games * 100 >= games * 95, "{perfect_games} of {games}");
}

#[test]
fn it_enters_a_dead_end_too_late_to_be_caught() {
    let game = usual("classic");
    let record = play(&game, GhostKind::Chaser, true, 0);
    let start = game.start().position();
    let haven = game.outlook(GhostKind::Chaser).unwrap().prospect(start).unwrap().haven.len();
    assert!(record.score as usize > haven + 100);
    assert_eq!(record.end, End::Turns);
}

#[test]
fn walls_round_the_ghost_or_the_pill_cost_no_other_square() {
    for (map, score) in [("P.o..#G\n.....#.", 10), ("P.....#o#G\n......###.", 12)] {
        let game = usual(map);
        for &ghost in GhostKind::ALL {
            assert_eq!(play(&game, ghost, false, 0).score, score, "{ghost}");
        }
    }
}

#[test]
fn a_pill_in_a_doorway_is_not_saved_for_ever() {
    let room = "......#".to_owned() + &".".repeat(20);
    let map = format!("P{}\n{}\n{}G", &room[1..], room.replace('#', "o"), &room[..26]);
    let game = Game::new(map.parse().unwrap(), Rules::default().power_turns(3));
    let score = play(&game, from_fn("statue", |_| Move::Stay), false, 0).score;
    assert!(score >= 70, "{score} of {} squares", game.map().square_count());
}

#[test]
fn it_is_not_caught_by_a_hunter_that_it_has_no_model_of() {
    let game = usual("classic");
    for seed in 0..3 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let sloppy = from_fn("sloppy", |view| match random.next_u32() as usize % 60 {
            slip @ 0..9 => Move::ALL[slip],
            _ => GhostKind::Perfect.predict(view.game(), view.state().position()).unwrap().0,
        });
        let record = play(&game, sloppy, false, 0);
        assert!(record.end == End::Turns && record.score >= 400, "{}", record.score);
    }
}

#[test]
fn a_planner_that_is_used_again_plays_the_same_game() {
    let game = Game::new(scattered(10, 6, 3), Rules::default().turns(150));
    let mut planner = Planner::new().width(20);
    let mut play = |ghost| Runner::new(&game, &mut planner, ghost).finish().unwrap();
    let first = play(GhostKind::Chaser);
    play(GhostKind::Random);
    assert_eq!(play(GhostKind::Chaser), first);
}
