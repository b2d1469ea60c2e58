use pacman_engine::Move::{E, N, NE, S, SE, SW, Stay, W};
use pacman_engine::{Ghost, GhostKind, Move, Runner, from_fn};

use crate::game;

/// The ghost's first move and its reason, after Pac-Man's.
fn reply(map: &str, ghost: GhostKind, pacman: Move) -> (Move, String) {
    let frame = Runner::new(&game(map), from_fn("one", |_| pacman), ghost).step().unwrap().unwrap();
    let design = ghost.design().unwrap();
    let node = design.node_for(&frame.turn.ghost_why).unwrap();
    (frame.turn.ghost.unwrap(), node.id.clone())
}

#[test]
fn a_wall_holds_up_greedy_but_not_chaser() {
    let map = "P#G\n.#.\n...";
    assert_eq!(reply(map, GhostKind::Greedy, Stay).0, Stay);
    assert_eq!(reply(map, GhostKind::Chaser, Stay).0, S);
}

#[test]
fn ties_go_to_the_first_move() {
    assert_eq!(reply("....\nP..G\n....", GhostKind::Chaser, Stay).0, SW);
    assert_eq!(reply("....\nG..P\n....", GhostKind::Chaser, Stay).0, NE);
}

#[test]
fn perfect_traps_where_it_can_and_otherwise_chases() {
    assert_eq!(reply("P..G", GhostKind::Perfect, Stay), (W, "trap".into()));
    let ring = "P...\n.##.\n.##.\n...G";
    assert_eq!(reply(ring, GhostKind::Perfect, Stay), (N, "chase".into()));
}

#[test]
fn wary_runs_only_while_he_has_power() {
    assert_eq!(reply("Po..G.", GhostKind::Wary, Stay).0, W);
    assert_eq!(reply("Po..G.", GhostKind::Wary, E), (E, "flee".into()));
    assert_eq!(reply("Po..G.", GhostKind::Perfect, E).0, W);
}

#[test]
fn a_ghost_that_cannot_reach_him_plays_on() {
    for &ghost in GhostKind::ALL {
        let east = from_fn("east", |_| E);
        let record = Runner::new(&game("Po#.G\n..#.."), east, ghost).finish().unwrap();
        assert_eq!((record.turns.len(), record.score), (1000, 2));
        record.replay().unwrap();
    }
}

fn wanderings(seed: u64) -> Vec<Move> {
    let game = game("P#.....\n##.....\n.....G.\n.......\n.......");
    let runner = Runner::new(&game, from_fn("idle", |_| Stay), GhostKind::Random).seed(seed);
    runner.finish().unwrap().turns.iter().map(|turn| turn.ghost.unwrap()).collect()
}

#[test]
fn a_seed_gives_the_same_wandering_in_every_release() {
    assert_eq!(wanderings(0)[..8], [W, W, Stay, Stay, W, E, SE, SE]);
    assert_ne!(wanderings(0), wanderings(1));
}

#[test]
fn random_draws_each_legal_move_alike() {
    let mut counts = [0; 9];
    let game = game("P#...\n##.G.\n##...");
    let idle = from_fn("idle", |_| Stay);
    for seed in 0..9000 {
        let mut runner = Runner::new(&game, idle.clone(), GhostKind::Random).seed(seed);
        counts[runner.step().unwrap().unwrap().turn.ghost.unwrap() as usize] += 1;
    }
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
}
