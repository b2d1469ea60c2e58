//! The engine, as its users see it.

mod bound;
mod ghosts;
#[cfg(feature = "serde")]
mod json;
mod maps;
mod records;
mod rules;
mod runner;
mod tables;

use pacman_engine::{Game, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn game(map: &str) -> Game {
    Game::new(map.parse().unwrap(), Rules::default())
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A map of at most `side` squares each way, often in several pieces, under any rules.
fn small_game(side: usize) -> impl Strategy<Value = Game> {
    let cells = (2..=side, 2..=side).prop_flat_map(|(width, height)| {
        let ground = prop::sample::select(vec!['.', '.', '.', '#']);
        let cells = prop::collection::vec(ground, width * height - 3);
        (Just(width), cells.prop_map(|cells| [cells, vec!['P', 'G', 'o']].concat()).prop_shuffle())
    });
    (cells, 1..14_u16, 0..5_u16, any::<bool>()).prop_map(|((width, cells), turns, power, cut)| {
        let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
        let rules = Rules::default().turns(turns).power_turns(power).cut_corners(cut);
        Game::new(rows.join("\n").parse().unwrap(), rules)
    })
}
