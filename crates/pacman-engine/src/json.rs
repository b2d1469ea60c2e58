//! Records as JSON.

use std::fmt;
use std::str::FromStr;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use text_support::{Place, shortened};

use crate::record::{MAX_EDGES, MAX_NODES};
use crate::{Design, Map, NodeKind, ParseError, Record, Technique, Turn};

/// The longest error message, in characters. A message may quote a key or a value of any length.
const LONGEST_MESSAGE: usize = 200;

impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let json = text.trim_start_matches('\u{feff}');
        let body = json.trim_start();
        // An error points at one character, or at the end of the text.
        let error_at = |start: usize, message: &str| {
            let width = text[start..].chars().next().map_or(0, char::len_utf8);
            ParseError::new(Place::new(text, start..start + width), message, None)
        };
        if !body.is_empty() && !body.starts_with('{') {
            let message = "expected a game record, which is JSON and starts with `{`";
            return Err(error_at(text.len() - body.len(), message));
        }
        serde_json::from_str(json).map_err(|error| {
            let line = error.line();
            let column = error.column();
            let before = json.split_inclusive('\n').take(line.saturating_sub(1));
            let end = text.len() - json.len() + before.map(str::len).sum::<usize>() + column;
            let start = text.char_indices().map(|(at, _)| at).take_while(|&at| at < end).last();
            let place = format!(" at line {line} column {column}");
            let message = error.to_string().replace(&place, "");
            let message = message.replace("EOF while parsing", "the record is cut short inside");
            error_at(start.unwrap_or(0), &shortened(&message, LONGEST_MESSAGE))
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
    let expected = Record::FORMAT;
    let found = u32::deserialize(from)?;
    let fault = || format!("the record has format {found}; expected format {expected}");
    if found == expected { Ok(found) } else { Err(Error::custom(fault())) }
}

pub(crate) fn turns<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Turn>, D::Error> {
    list(from, "turn", u16::MAX.into())
}

/// A [`Design`] as records and outside programs write it, with each edge between two ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Listing", into = "Listing")]
pub struct DesignJson(pub Design);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a design, as an object with nodes and edges")]
struct Listing {
    technique: Technique,
    summary: String,
    #[serde(deserialize_with = "nodes")]
    nodes: Vec<Node>,
    #[serde(deserialize_with = "edges")]
    edges: Vec<Edge>,
}

#[derive(Serialize, Deserialize)]
struct Node {
    id: String,
    #[serde(default)]
    kind: NodeKind,
    #[serde(default)]
    description: String,
}

#[derive(Serialize, Deserialize)]
struct Edge {
    from: String,
    to: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    label: String,
}

impl From<Listing> for DesignJson {
    fn from(Listing { technique, summary, nodes, edges }: Listing) -> Self {
        let nodes = nodes.iter().map(|node| (&*node.id, node.kind, &*node.description));
        let edges = edges.iter().map(|edge| (&*edge.from, &*edge.to, &*edge.label));
        Self(Design::new(technique, &summary, nodes, edges))
    }
}

impl From<DesignJson> for Listing {
    fn from(DesignJson(design): DesignJson) -> Self {
        let edge = |(from, to, label): (&str, &str, &str)| Edge {
            from: from.into(),
            to: to.into(),
            label: label.into(),
        };
        let edges = design.links().map(edge).collect();
        let nodes = design.nodes.into_iter().map(|it| Node {
            id: it.id,
            kind: it.kind,
            description: it.description,
        });
        Self { technique: design.technique, summary: design.summary, nodes: nodes.collect(), edges }
    }
}

pub(crate) mod design {
    use super::{Deserialize, Deserializer, Design, DesignJson, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(it: &Option<Design>, to: S) -> Result<S::Ok, S::Error> {
        it.clone().map(DesignJson).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Design>, D::Error> {
        Ok(Option::deserialize(from)?.map(|DesignJson(design)| design))
    }
}

fn nodes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Node>, D::Error> {
    list(from, "node", MAX_NODES)
}

fn edges<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Edge>, D::Error> {
    list(from, "edge", MAX_EDGES)
}

/// Reads a list no further than its limit. An error, such as the end of the file, names its item.
fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
    noun: &'static str,
    most: usize,
) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(List { noun, most, items: Vec::new() })
}

struct List<T> {
    noun: &'static str,
    most: usize,
    items: Vec<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}s", self.noun)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let Self { noun, most, mut items } = self;
        let fault = loop {
            match list.next_element() {
                Ok(None) => return Ok(items),
                Ok(Some(item)) if items.len() < most => items.push(item),
                Ok(Some(_)) => break format!("expected at most {most} {noun}s"),
                Err(error) => break error.to_string(),
            }
        };
        Err(Error::custom(format_args!("{noun} {}: {fault}", items.len() + 1)))
    }
}

/// A list of [rows](Map::rows).
impl Serialize for Map {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let rows: Vec<String> = list(from, "row", Self::MAX_SIDE + 2)?;
        if let Some(at) = rows.iter().position(|row| row.contains(['\n', '\r'])) {
            return Err(Error::custom(format_args!("row {} of the map has a line break", at + 1)));
        }
        rows.join("\n").parse().map_err(|error: ParseError| {
            Error::custom(format_args!("row {} of the map: {error}", error.place().line))
        })
    }
}
