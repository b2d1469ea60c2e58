//! Miners in Bevy's ECS, whose behaviour is a designer's file. The game is saved while they work,
//! is loaded into a new world, and then has its file changed as it runs.
//!
//! `cargo run --example ecs --features serde` takes their pauses away. Give it the path of a file of
//! your own to reload that instead.

mod game;

use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use bevy_ecs::world::World;
use decisions::Memory;

use crate::game::{Behaviour, Log, Mind, Miner, new_world, play, registry};

const TREE: &str = include_str!("miner.tree");
const WITHOUT_PAUSES: &str = "
selector miner
  sequence unload
    if sack full
    do haul
  do dig
";

type Outcome<T> = Result<T, Box<dyn Error>>;

fn read(text: &str) -> Outcome<Behaviour> {
    Ok(Behaviour(registry().behavior_tree(text)?))
}

fn new_game() -> Outcome<World> {
    let miner = |(name, seed): (&str, u64)| {
        (Miner { name: name.into(), ore: 0 }, Mind(Memory::seeded(seed)))
    };
    Ok(new_world(read(TREE)?, [("Ada", 1), ("Bo", 2)].map(miner).into()))
}

fn save(world: &mut World) -> Outcome<String> {
    let miners = Vec::from_iter(world.query::<(&Miner, &Mind)>().iter(world));
    Ok(serde_json::to_string(&miners)?)
}

fn load(save: &str) -> Outcome<World> {
    Ok(new_world(read(TREE)?, serde_json::from_str(save)?))
}

/// Plays some frames, and gives what happened in them.
fn story(world: &mut World, frames: u32) -> Vec<String> {
    play(world, frames);
    std::mem::take(&mut world.resource_mut::<Log>().0)
}

fn main() -> Outcome<()> {
    let mut out = io::stdout().lock();
    let mut world = new_game()?;
    writeln!(out, "A new game\n  {}", story(&mut world, 6).join("\n  "))?;

    let mut world = load(&save(&mut world)?)?;
    writeln!(out, "Saved and loaded\n  {}", story(&mut world, 13).join("\n  "))?;

    let text = env::args().nth(1).map_or(Ok(WITHOUT_PAUSES.into()), fs::read_to_string)?;
    match read(&text) {
        Ok(behaviour) => world.insert_resource(behaviour),
        Err(error) => writeln!(out, "The old tree stays: {error}")?,
    }
    writeln!(out, "After the reload\n  {}", story(&mut world, 6).join("\n  "))?;
    Ok(())
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() -> Outcome<()> {
    let mut world = new_game()?;
    for _ in 0..20 {
        let mut loaded = load(&save(&mut world)?)?;
        assert_eq!(story(&mut loaded, 7), story(&mut world, 7));
    }
    Ok(())
}

#[test]
fn a_reload_halts_what_it_takes_away() -> Outcome<()> {
    let mut world = new_game()?;
    let starts = story(&mut world, 1);
    world.insert_resource(read(WITHOUT_PAUSES)?);
    let after = story(&mut world, 1);
    assert_eq!([&*after[0], &after[1]], [&starts[0].replace("Start", "Halt"), "Ada: Start(Dig)"]);
    Ok(())
}
