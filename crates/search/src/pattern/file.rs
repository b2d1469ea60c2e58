//! The file of a pattern database. docs/search-heuristics.md describes the format.
//!
//! Stored files must always load, so the two hashes here can change only with the format's version.

use std::io::{self, Read, Write};

use super::{Abstraction, PatternDatabase, UNREACHED};
use crate::random::Random;

const MAGIC: [u8; 8] = *b"SKIT-PDB";
const VERSION: u64 = 1;
/// The fingerprint of an abstraction covers this many random walks, of this many steps each.
const WALKS: u64 = 32;
const WALK_LENGTH: usize = 256;

/// Why a pattern database could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PatternFileError {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not begin as a pattern database does.
    #[error("the file is not a pattern database")]
    NotADatabase,
    /// The file is in a format of a later release.
    #[error("the pattern database has format {0}, and this release reads only format {VERSION}")]
    UnknownVersion(u64),
    /// The file is cut short, or its contents do not match their checksum.
    #[error("the pattern database is damaged")]
    Damaged,
    /// The abstraction's name, size, goals or steps differ from those that the file was made with.
    #[error("the pattern database belongs to another abstraction")]
    OtherAbstraction,
    /// Only a database that has been built to the end can be saved.
    #[error("the pattern database is only partly built")]
    Unfinished,
}

impl<A: Abstraction> PatternDatabase<A> {
    /// Writes the database: a header of 48 bytes, and then a byte for each entry.
    ///
    /// # Errors
    /// If the database is only partly built, or writing fails.
    pub fn save(&self, mut file: impl Write) -> Result<(), PatternFileError> {
        let entries = &self.table.entries;
        if self.table.distance != UNREACHED {
            return Err(PatternFileError::Unfinished);
        }
        let magic = u64::from_le_bytes(MAGIC);
        let count = entries.len() as u64;
        let header = [magic, VERSION, count, fingerprint(&self.abstraction), checksum(entries)];
        let header = header.map(u64::to_le_bytes).concat();
        for part in [&header[..], &checksum(&header).to_le_bytes(), entries] {
            file.write_all(part)?;
        }
        Ok(file.flush()?)
    }

    /// Reads a database that was [saved](Self::save) with the same abstraction. It reads nothing
    /// past the database's end, so one file can hold several in a row.
    ///
    /// The abstraction is known by its [name](Abstraction::name), its size, its goals and a sample of
    /// its steps. Change the name whenever you change it in any other way.
    ///
    /// # Errors
    /// If the file is damaged, belongs to another abstraction, or cannot be read.
    pub fn load(abstraction: A, mut file: impl Read) -> Result<Self, PatternFileError> {
        let mut header = Vec::new();
        file.by_ref().take(48).read_to_end(&mut header)?;
        if !header.starts_with(&MAGIC) {
            return Err(PatternFileError::NotADatabase);
        }
        let (count, identity, sum) = match Vec::from_iter(words(&header))[1..] {
            [VERSION, count, identity, sum, own]
                if header.len() == 48 && own == checksum(&header[..40]) =>
            {
                (count, identity, sum)
            }
            [version @ 2..=255, ..] => return Err(PatternFileError::UnknownVersion(version)),
            _ => return Err(PatternFileError::Damaged),
        };
        if count != abstraction.pattern_count() as u64 || identity != fingerprint(&abstraction) {
            return Err(PatternFileError::OtherAbstraction);
        }
        let mut database = Self::new(abstraction);
        let entries = &mut database.table.entries;
        entries.try_reserve_exact(count as usize).map_err(io::Error::from)?;
        file.take(count).read_to_end(entries)?;
        if entries.len() as u64 != count || checksum(entries) != sum {
            return Err(PatternFileError::Damaged);
        }
        database.table.distance = UNREACHED;
        Ok(database)
    }
}

/// The bytes as little-endian words, the last padded with zeros.
fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.chunks(8).map(|chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        u64::from_le_bytes(word)
    })
}

/// It is one to one in each argument, so a change to any one word changes the final hash.
fn mix(hash: u64, word: u64) -> u64 {
    Random(hash ^ word).next()
}

fn checksum(bytes: &[u8]) -> u64 {
    words(bytes).fold(bytes.len() as u64, mix)
}

/// A hash of the name, the goals, and every step that some seeded walks from a goal could take. It
/// does not depend on the order in which goals and steps are emitted.
fn fingerprint<A: Abstraction>(abstraction: &A) -> u64 {
    let mut hash = checksum(abstraction.name().as_bytes());
    for walk in 0..WALKS {
        let mut here = None;
        for _ in 0..=WALK_LENGTH {
            // Each choice gets a random-looking key. Their sum is hashed, and the least is taken.
            let mut sum = 0_u64;
            let mut least = None::<(u64, A::Pattern)>;
            let mut consider = |pattern: A::Pattern, step: u8| {
                let key =
                    mix(mix(mix(hash, walk), abstraction.index(&pattern) as u64), step.into());
                sum = sum.wrapping_add(key);
                if least.as_ref().is_none_or(|&(least, _)| key < least) {
                    least = Some((key, pattern));
                }
            };
            match &here {
                None => abstraction.goals(|goal| consider(goal, 0)),
                Some(pattern) => abstraction.predecessors(pattern, consider),
            }
            hash = mix(hash, sum);
            let Some((_, next)) = least else { break };
            here = Some(next);
        }
    }
    hash
}
