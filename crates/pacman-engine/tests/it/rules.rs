use pacman_engine::Move::{E, N, SE, Stay, W};
use pacman_engine::{End, Game, Position, Rules, State};

use crate::game;

/// The state once Pac-Man has taken the pill to his east, and then waited.
fn after_pill(game: &Game, waits: u16) -> State {
    let mut state = game.start();
    assert!(game.step(&mut state, E, |_| Stay).pill);
    for _ in 0..waits {
        game.step(&mut state, Stay, |_| Stay);
    }
    state
}

/// As [`after_pill`], with the ghost one square west of its start.
fn after_pill_and_approach(game: &Game, waits: u16) -> State {
    let mut state = after_pill(game, waits - 1);
    game.step(&mut state, Stay, |_| W);
    state
}

#[test]
fn the_fifteenth_move_after_the_pill_eats_and_the_sixteenth_is_caught() {
    let game = game("Po.G");
    let mut state = after_pill_and_approach(&game, 14);
    assert!(game.step(&mut state, E, |_| Stay).after_pacman.meal);
    assert_eq!((state.score(), state.end()), (103, None));

    let mut state = after_pill_and_approach(&game, 15);
    let events = game.step(&mut state, E, |_| panic!("the game is over"));
    assert!(events.after_pacman.capture && !events.meal());
    assert_eq!((state.score(), state.end()), (3, Some(End::Caught)));
}

#[test]
fn a_ghost_that_walks_into_him_is_eaten_up_to_the_fifteenth_turn() {
    let game = game("Po.G");
    let mut state = after_pill_and_approach(&game, 14);
    assert!(game.step(&mut state, Stay, |_| W).after_ghost.meal);
    assert_eq!((state.score(), state.ghost(), state.power()), (102, game.map().ghost(), 0));

    let mut state = after_pill_and_approach(&game, 15);
    assert!(game.step(&mut state, Stay, |_| W).after_ghost.capture);
}

#[test]
fn power_starts_on_the_pill_turn() {
    let game = game("PoG");
    let mut state = game.start();
    assert!(game.step(&mut state, E, |_| W).after_ghost.meal);
}

#[test]
fn a_ghost_on_the_pill_is_eaten() {
    let game = game("Po.G");
    let mut state = game.start();
    game.step(&mut state, Stay, |_| W);
    game.step(&mut state, Stay, |_| W);
    let events = game.step(&mut state, E, |_| Stay);
    assert!(events.pill && events.after_pacman.meal && !events.capture());
}

#[test]
fn eating_the_ghost_on_its_own_start_scores_and_is_caught() {
    let game = game("PoG");
    let mut state = after_pill(&game, 0);
    let events = game.step(&mut state, E, |_| panic!("the game is over"));
    assert!(events.after_pacman.meal && events.after_pacman.capture);
    assert_eq!((state.score(), state.end()), (103, Some(End::Caught)));

    let game = crate::game("PoG.");
    let mut state = after_pill(&game, 0);
    game.step(&mut state, Stay, |_| E);
    let events = game.step(&mut state, E, |_| W);
    assert!(events.after_ghost.meal && events.after_ghost.capture);
}

#[test]
fn an_eaten_ghost_moves_from_its_start_in_the_same_turn() {
    let game = game("Po.G");
    let mut state = after_pill_and_approach(&game, 1);
    let events = game.step(&mut state, E, |seen| {
        assert_eq!((seen.ghost(), seen.power()), (game.map().ghost(), 0));
        W
    });
    assert!(events.after_pacman.meal && events.after_ghost.capture);
}

#[test]
fn the_thousandth_turn_is_played_in_full_and_is_the_last() {
    let game = game("P.G");
    let mut state = game.start();
    for _ in 0..999 {
        game.step(&mut state, Stay, |_| Stay);
    }
    assert_eq!(state.end(), None);

    let mut caught = state.clone();
    game.step(&mut caught, E, |_| W);
    assert_eq!(caught.end(), Some(End::Caught));

    game.step(&mut state, E, |_| Stay);
    assert_eq!((state.turn(), state.score(), state.end()), (1000, 2, Some(End::Turns)));
    let over = state.clone();
    game.step(&mut state, W, |_| W);
    assert_eq!(state, over);
}

#[test]
fn a_square_scores_once_and_a_wall_means_stay() {
    let game = game("P..G");
    let mut state = game.start();
    let new = [N, E, W, E].map(|step| game.step(&mut state, step, |_| N).new_square);
    assert_eq!(new, [false, true, false, false]);
    assert_eq!((state.score(), state.ghost()), (2, game.map().ghost()));
}

#[test]
fn corners_are_cut_only_if_the_rules_allow() {
    for map in ["P#\n#G", "P.\n#G", "P#\n.G"] {
        let target = |rules| {
            let game = Game::new(map.parse().unwrap(), rules);
            game.target(game.map().pacman(), SE)
        };
        assert!(target(Rules::default()).is_some());
        assert_eq!(target(Rules::default().cut_corners(false)), None);
    }
}

#[test]
fn points_power_and_turns_follow_the_rules() {
    let rules = Rules::default().square_points(7).ghost_points(30).power_turns(2).turns(4);
    let game = Game::new("Po.G".parse().unwrap(), rules);
    let mut state = after_pill_and_approach(&game, 1);
    game.step(&mut state, E, |_| Stay);
    assert_eq!(state.score(), 51);

    let mut state = after_pill_and_approach(&game, 2);
    assert!(game.step(&mut state, E, |_| Stay).capture());
    assert_eq!(after_pill(&game, 3).end(), Some(End::Turns));
    assert_eq!(Game::new(game.map().clone(), rules.turns(0)).start().end(), Some(End::Turns));
}

#[test]
fn the_state_is_small_and_owns_no_heap_memory() {
    assert_eq!((size_of::<Position>(), size_of::<State>()), (8, 528));
    assert!(!std::mem::needs_drop::<State>());
}

#[test]
fn an_optional_rule_spares_him_when_he_eats_the_ghost_on_its_start() {
    for (spare, end) in [(false, Some(End::Caught)), (true, None)] {
        let game = Game::new("P.oG".parse().unwrap(), Rules::default().spare_on_start(spare));
        let mut state = game.start();
        for _ in 0..3 {
            game.step(&mut state, E, |_| Stay);
        }
        assert_eq!((state.score(), state.end()), (104, end));
        assert_eq!(state.ghost() == game.map().pacman(), spare);
    }
}
