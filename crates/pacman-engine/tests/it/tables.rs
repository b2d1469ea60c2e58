use std::collections::HashMap;

use pacman_engine::{Game, Square};
use proptest::prelude::*;

/// Plain minimax: how many moves the evader makes, up to `depth`.
struct Minimax<'a> {
    game: &'a Game,
    known: HashMap<(Square, Square, u16), u16>,
}

impl Minimax<'_> {
    fn evader(&mut self, evader: Square, pursuer: Square, depth: u16) -> u16 {
        if evader == pursuer || depth == 0 {
            return 0;
        }
        if let Some(&moves) = self.known.get(&(evader, pursuer, depth)) {
            return moves;
        }
        let exits = self.game.exits(evader).iter();
        let moves = 1 + exits.map(|&(_, to)| self.pursuer(to, pursuer, depth - 1)).max().unwrap();
        self.known.insert((evader, pursuer, depth), moves);
        moves
    }

    fn pursuer(&mut self, evader: Square, pursuer: Square, depth: u16) -> u16 {
        let exits = self.game.exits(pursuer).iter();
        exits.map(|&(_, to)| self.evader(evader, to, depth)).min().unwrap()
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn survival_agrees_with_minimax(game in crate::small_game(6)) {
        let table = game.survival();
        let squares = game.map().squares();
        let depth = 2 * squares.len() as u16;
        let mut minimax = Minimax { game: &game, known: HashMap::new() };
        let finite = |moves| Some(moves).filter(|&moves| moves < depth);
        for evader in squares.clone() {
            for pursuer in squares.clone() {
                let first = finite(minimax.evader(evader, pursuer, depth));
                prop_assert_eq!(table.evader_to_move(evader, pursuer), first);
                let second = finite(minimax.pursuer(evader, pursuer, depth));
                prop_assert_eq!(table.pursuer_to_move(evader, pursuer), second);
            }
        }
    }

    #[test]
    fn a_distance_is_one_more_than_from_the_best_neighbour(game in crate::small_game(6)) {
        let distance = |from, to| game.distances().between(from, to);
        for from in game.map().squares() {
            for to in game.map().squares() {
                let others = game.exits(from).iter().filter(|exit| exit.1 != from);
                let via = others.filter_map(|exit| distance(exit.1, to)).min().map(|n| n + 1);
                prop_assert_eq!(distance(from, to), if from == to { Some(0) } else { via });
            }
        }
    }
}

#[test]
fn threads_share_one_table() {
    let game = crate::game("P..G");
    let clone = game.clone();
    let theirs = std::thread::scope(|scope| scope.spawn(|| clone.survival()).join().unwrap());
    assert!(std::ptr::eq(theirs, game.survival()));
}
