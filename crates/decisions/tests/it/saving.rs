//! Memories that are saved and loaded.

use std::time::Duration;

use decisions::{Decide, Memory};
use serde_json::{Value, json};

use crate::data::registry;
use crate::random_definitions::{TECHNIQUES, drift};
use crate::recipes::{Stock, book, crafter};
use crate::reload::Ledger;
use crate::{Dice, line};

const FRAME: Duration = Duration::from_millis(130);

fn through_json(memory: &Memory) -> Memory {
    serde_json::from_str(&serde_json::to_string(memory).unwrap()).unwrap()
}

/// A format that does not name its fields.
fn through_bytes(memory: &Memory) -> Memory {
    postcard::from_bytes(&postcard::to_allocvec(memory).unwrap()).unwrap()
}

#[test]
fn a_run_that_is_saved_on_every_tick_is_the_run_that_is_not() {
    let mut saves_in_mid_search = 0;
    for seed in 0..600 {
        let make = || TECHNIQUES[seed as usize % 6](&mut Dice::new(seed));
        let (definition, twin) = (make(), make());
        let (mut world, mut dice, mut ledger) = ([0; 4], Dice::new(seed), Ledger::default());
        let (mut plain, mut saved) = (Memory::seeded(!seed), Memory::seeded(!seed));
        for tick in 0..40 {
            drift(&mut world, &mut dice);
            saved = [through_json, through_bytes][tick % 2](&saved);
            assert_eq!(saved, plain, "seed {seed}, tick {tick}");
            let expected = definition.decide_after(FRAME, &mut plain, &world);
            let found = twin.decide_after(FRAME, &mut saved, &world);
            assert_eq!(line(&found), line(&expected), "seed {seed}, tick {tick}");
            assert_eq!(found.to_string(), expected.to_string(), "seed {seed}, tick {tick}");
            ledger.enter(&found);
            saves_in_mid_search += usize::from(found.is_planning());
        }
    }
    assert!(saves_in_mid_search > 200, "{saves_in_mid_search}");
}

const TREE: &str = "
parallel 2 day
  sequence_with_memory errand
    cooldown 5 s
      timed 1 tick eat
    timed 1 s walk
  repeat forever
    random_selector tune
      timed 2 ticks sing
      timed 2 ticks sleep
";
const MACHINE: &str = "group out\n after 1 s -> sleep\n state walk\nstate sleep";

fn fixture() -> Value {
    serde_json::from_str(include_str!("format-1.json")).unwrap()
}

fn story<W>(
    definition: &impl Decide<W, Action: std::fmt::Debug>,
    memory: &mut Memory,
    world: &W,
    ticks: u32,
) -> Vec<String> {
    (0..ticks).map(|_| line(&definition.decide_after(FRAME, memory, world))).collect()
}

#[test]
fn format_1_carries_on_where_it_was() {
    fn check<W>(key: &str, definition: impl Decide<W, Action: std::fmt::Debug>, world: W) {
        let mut memory = Memory::seeded(7);
        story(&definition, &mut memory, &world, 4);
        let mut loaded = serde_json::from_value(fixture()[key].take()).unwrap();
        assert_eq!(
            story(&definition, &mut loaded, &world, 60),
            story(&definition, &mut memory, &world, 60)
        );
    }
    check("behavior-tree", registry().behavior_tree(TREE).unwrap(), 0);
    check("state-machine", registry().state_machine(MACHINE).unwrap(), 0);
    check("goap", crafter(&book(), "bench", 1), Stock::new());
    check("goap in mid-search", crafter(&book(), "pick", 1).nodes_per_tick(10), Stock::new());
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let cases = [
        ("/format", json!(2), "saved in format 2, and this release reads format 1"),
        ("/nodes/0/parent", json!(0), "a node comes before its parent"),
        ("/path/0/node", json!(99), "a node that it does not list"),
        ("/timers/0/node", json!(99), "a node that it does not list"),
        ("/path/1/node", json!(0), "a node twice"),
        ("/path", json!([{"node": 1, "count": 0}]), "without its parent"),
        ("/path/2/count", json!(0), "never started"),
        ("/technique", json!("goap"), "several actions"),
        ("/dice", json!("seven"), "invalid type"),
    ];
    for (pointer, value, cause) in cases {
        let mut save = fixture()["behavior-tree"].take();
        *save.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Memory>(save).unwrap_err().to_string();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn a_save_with_any_byte_changed_is_refused_or_runs() {
    let mut ran = 0;
    for seed in 0..120 {
        let mut dice = Dice::new(seed);
        let definition = TECHNIQUES[seed as usize % 6](&mut dice);
        let mut memory = Memory::new();
        story(&definition, &mut memory, &[0, 1, 3, 3], 2);
        let bytes = postcard::to_allocvec(&memory).unwrap();
        for at in 0..bytes.len() {
            assert!(postcard::from_bytes::<Memory>(&bytes[..at]).is_err());
            let mut damaged = bytes.clone();
            damaged[at] = dice.below(8) as u8;
            if let Ok(mut memory) = postcard::from_bytes::<Memory>(&damaged) {
                let _ = definition.explain(&memory);
                story(&definition, &mut memory, &[0, 1, 3, 3], 3);
                assert_eq!(through_json(&memory), memory);
                ran += 1;
            }
        }
    }
    assert!(ran > 1000);
}
