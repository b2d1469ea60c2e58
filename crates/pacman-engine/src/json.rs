//! Records as JSON.

use std::fmt;
use std::str::FromStr;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{GhostKind, Map, Move, ParseError, Record, Turn};

impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let json = text.trim_start_matches('\u{feff}');
        serde_json::from_str(json).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            let before = json.split_inclusive('\n').take(line.saturating_sub(1));
            let end = text.len() - json.len() + before.map(str::len).sum::<usize>() + column;
            let start = text.char_indices().map(|(at, _)| at).take_while(|&at| at < end).last();
            let start = start.unwrap_or(0);
            let width = text[start..].chars().next().map_or(0, char::len_utf8);
            let message =
                error.to_string().replace(&format!(" at line {line} column {column}"), "");
            let message = message.replace("EOF while parsing", "the record is cut short inside");
            ParseError::new(start..start + width, message)
        })
    }
}

/// One line of JSON or, with `{:#}`, indented JSON.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write =
            if f.alternate() { serde_json::to_string_pretty } else { serde_json::to_string };
        f.write_str(&write(self).map_err(|_| fmt::Error)?)
    }
}

pub(crate) fn known_format<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        Record::FORMAT => Ok(Record::FORMAT),
        other => Err(Error::custom(format_args!(
            "the record has format {other}; expected format {}",
            Record::FORMAT
        ))),
    }
}

/// Reads the turns so that an error, such as the end of the file, names its turn.
pub(crate) fn numbered_turns<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Turn>, D::Error> {
    struct Turns;

    impl<'de> Visitor<'de> for Turns {
        type Value = Vec<Turn>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of turns")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Turn>, A::Error> {
            let mut turns = Vec::new();
            loop {
                match list.next_element() {
                    Ok(Some(turn)) => turns.push(turn),
                    Ok(None) => return Ok(turns),
                    Err(error) => {
                        return Err(Error::custom(format_args!(
                            "turn {}: {error}",
                            turns.len() + 1
                        )));
                    }
                }
            }
        }
    }

    from.deserialize_seq(Turns)
}

/// A list of [rows](Map::rows).
impl Serialize for Map {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = Vec::<String>::deserialize(from)?.join("\n");
        text.parse().map_err(|error: ParseError| {
            let row = text[..error.span().start].matches('\n').count() + 1;
            Error::custom(format_args!("row {row} of the map: {error}"))
        })
    }
}

macro_rules! by_name {
    ($($named:ty),*) => {$(
        impl Serialize for $named {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        impl<'de> Deserialize<'de> for $named {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(Error::custom)
            }
        }
    )*};
}

by_name!(Move, GhostKind);
