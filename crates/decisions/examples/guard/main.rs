//! One castle guard, written in all six techniques. Each plays the same night, and says why it does
//! what it does.
//!
//! `cargo run --example guard` prints the six nights. `cargo run --example guard -- dot htn` draws
//! one design as it stands when the fight begins, and `mermaid` does so too.

mod guards;
mod night;

use std::error::Error;
use std::io::{self, Write};

use decisions::Memory;

use crate::night::{Deed, Night};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout().lock();
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [format, wanted] = &arguments[..] else {
        for (name, guard) in guards::all() {
            writeln!(out, "{name}")?;
            let mut night = Night::default();
            let mut memory = Memory::new();
            while !night.is_over() {
                let decision = guard.decide(&mut memory, &night);
                writeln!(out, "  {:2} {decision}", night.hour)?;
                night.pass(decision.action().copied());
            }
        }
        return Ok(());
    };

    let found = guards::all().into_iter().find(|(name, _)| name == wanted);
    let (_, guard) = found.ok_or("expected decision-tree, fsm, behavior-tree, gob, goap or htn")?;
    let mut night = Night::default();
    let mut memory = Memory::new();
    while !night.is_over() {
        match guard.decide(&mut memory, &night).action() {
            Some(Deed::Fight) => break,
            deed => night.pass(deed.copied()),
        }
    }
    let design = guard.explain(&memory);
    match format.as_str() {
        "dot" => Ok(write!(out, "{}", design.dot())?),
        "mermaid" => Ok(write!(out, "{}", design.mermaid())?),
        _ => Err("expected dot or mermaid".into()),
    }
}

#[test]
fn every_guard_arms_himself_beats_the_thief_and_gets_some_sleep() {
    for (name, guard) in guards::all() {
        assert_eq!(guard.design().check(), Ok(()), "{name}");
        let mut night = Night::default();
        let mut memory = Memory::new();
        let mut deeds = Vec::new();
        while !night.is_over() {
            deeds.extend(guard.decide(&mut memory, &night).action());
            night.pass(deeds.last().copied());
        }
        assert_eq!(deeds[3..6], [Deed::FetchSword, Deed::Fight, Deed::Fight], "{name}");
        assert!(!night.has_thief() && deeds.contains(&Deed::Sleep), "{name}: {deeds:?}");
        assert!(deeds.starts_with(&[Deed::Patrol; 3]), "{name}: {deeds:?}");
    }
}
