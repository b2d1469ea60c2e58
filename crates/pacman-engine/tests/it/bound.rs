use std::collections::HashSet;

use pacman_engine::{End, Game, GhostKind, Rules, State};
use proptest::prelude::*;

/// The last state of every game that can be played against a predictable ghost.
fn every_ending(game: &Game, ghost: GhostKind) -> Vec<State> {
    let mut open = vec![game.start()];
    let mut seen = HashSet::new();
    let mut endings = Vec::new();
    while let Some(state) = open.pop() {
        for &(step, _) in game.exits(state.pacman()) {
            let mut next = state.clone();
            game.step(&mut next, step, |state| ghost.predict(game, state.position()).unwrap().0);
            if seen.insert(next.clone()) {
                if next.end().is_some() { &mut endings } else { &mut open }.push(next);
            }
        }
    }
    endings
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn no_game_beats_the_bound_or_outlasts_the_outlook(game in crate::small_game(4)) {
        for ghost in GhostKind::ALL.iter().copied().filter(|&ghost| ghost != GhostKind::Random) {
            let endings = every_ending(&game, ghost);
            let best = endings.iter().map(State::score).max().unwrap();
            prop_assert!(best <= game.upper_bound(Some(ghost)));
            prop_assert!(game.upper_bound(Some(ghost)) <= game.upper_bound(None));

            let prospect = game.outlook(ghost).unwrap().prospect(game.start().position()).unwrap();
            let survives = endings.iter().any(|state| state.end() == Some(End::Turns));
            let longest = endings.iter().map(State::turn).max().filter(|_| !survives);
            prop_assert_eq!(prospect.moves_left.filter(|&n| n <= game.rules().turns), longest);
        }
    }
}

#[test]
fn the_bounds_on_the_built_in_maps_are_the_best_known() {
    let known = [
        ("open", [1000, 153, 1000, 153, 154]),
        ("classic", [480, 480, 480, 473, 380]),
        ("rooms", [908, 908, 908, 817, 803]),
    ];
    for (name, bounds) in known {
        let game = crate::game(name);
        let found = GhostKind::ALL.iter().map(|&ghost| game.upper_bound(Some(ghost)));
        assert_eq!(Vec::from_iter(found), bounds, "{name}");
    }
}

#[test]
fn what_is_out_of_reach_does_not_count() {
    assert_eq!(crate::game("Po.#.G").upper_bound(None), 3);
    assert_eq!(crate::game("P.G#.o").upper_bound(None), 3);
    let short = Game::new("..P...oG".parse().unwrap(), Rules::default().turns(3));
    assert_eq!(short.upper_bound(None), 4);
}

#[test]
fn a_meal_that_the_ghost_can_put_off_past_the_last_turn_does_not_count() {
    let bound = |turns| {
        let game = Game::new("Po.........G".parse().unwrap(), Rules::default().turns(turns));
        game.upper_bound(Some(GhostKind::Chaser))
    };
    assert_eq!((bound(5), bound(6)), (6, 107));
}
