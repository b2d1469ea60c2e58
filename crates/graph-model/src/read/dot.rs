//! Graphviz's DOT language. It has no words for a search, so these attributes are read:
//!
//! - Of an edge, `cost`, `label` or `weight` is its cost, and `dir` its direction.
//! - Of a node, `h` or a label with `h=2` is its estimate, a double circle is a goal, and `pos` is its place.
//! - Of the graph, `start` and `goal` name nodes.

use indexmap::IndexMap;

use super::draft::Draft;
use super::token::{Arrow, Cursor, Kind, Token};
use super::{Read, fail};

/// Later ones overrule earlier ones.
type Attributes<'t, 'a> = IndexMap<String, &'t Token<'a>, hashbrown::DefaultHashBuilder>;

/// The attributes that are read. To keep others would let a text be slow to read.
const KNOWN: &str =
    "cost label len weight dir h heuristic estimate xlabel shape peripheries start goal pos";

#[derive(Clone, Default)]
struct Defaults<'t, 'a> {
    node: Attributes<'t, 'a>,
    edge: Attributes<'t, 'a>,
}

struct Dot<'d, 't, 'a> {
    draft: &'d mut Draft<'a>,
    /// Each node's name and attributes, at its index in the draft.
    nodes: Vec<(&'t Token<'a>, Attributes<'t, 'a>)>,
}

pub(super) fn is_dot(tokens: &[Token<'_>]) -> bool {
    let cursor = Cursor::new(tokens);
    cursor.peek(0).is_some_and(|it| it.is_among("strict graph digraph"))
        && (1..=3)
            .map_while(|it| cursor.peek(it))
            .find(|it| !it.is_name())
            .is_some_and(|it| it.is_mark("{"))
}

pub(super) fn read<'a>(tokens: &[Token<'a>], draft: &mut Draft<'a>) -> Read<'a, ()> {
    let cursor = &mut Cursor::new(tokens);
    while cursor.take_if(Token::is_name).is_some() {}
    cursor.skip("{");
    let mut dot = Dot { draft, nodes: Vec::new() };
    dot.statements(cursor, Defaults::default())?;
    cursor.skip(";");
    if cursor.peek(0).is_some() {
        return cursor.expected("the end, as a file holds one graph");
    }
    dot.nodes.iter().try_for_each(|(name, attributes)| describe(name, attributes, dot.draft))
}

impl<'t, 'a> Dot<'_, 't, 'a> {
    /// Reads up to a closing brace, and gives the nodes that were mentioned.
    fn statements(
        &mut self,
        cursor: &mut Cursor<'t, 'a>,
        mut defaults: Defaults<'t, 'a>,
    ) -> Read<'a, Vec<usize>> {
        let mut mentioned = Vec::new();
        while !cursor.skip("}") {
            let kind = cursor.take_if(|it| it.kind == Kind::Word && it.is_among("node edge graph"));
            match kind {
                Some(kind) if kind.is_among("node") => defaults.node.extend(attributes(cursor)?),
                Some(kind) if kind.is_among("edge") => defaults.edge.extend(attributes(cursor)?),
                Some(_) => {
                    attributes(cursor)?.iter().for_each(|(key, value)| self.setting(key, value));
                }
                None if cursor.peek(1).is_some_and(|it| it.is_mark("=")) => {
                    let key = cursor.name()?.text.to_lowercase();
                    cursor.skip("=");
                    self.setting(&key, cursor.name()?);
                }
                None => mentioned.extend(self.chain(cursor, &defaults)?),
            }
            while cursor.skip(";,") {}
        }
        mentioned.sort_unstable();
        mentioned.dedup();
        Ok(mentioned)
    }

    fn setting(&mut self, key: &str, value: &Token<'a>) {
        let name = |name: &str| Token { text: name.to_owned().into(), ..value.clone() };
        match key {
            "start" => self.draft.starts.push(value.clone()),
            "goal" | "goals" => self.draft.goals.extend(value.text.split(',').map(name)),
            _ => {}
        }
    }

    /// Nodes, or edges such as `a -> b -> {c d}`.
    fn chain(
        &mut self,
        cursor: &mut Cursor<'t, 'a>,
        defaults: &Defaults<'t, 'a>,
    ) -> Read<'a, Vec<usize>> {
        let mut ends = vec![self.end(cursor, defaults)?];
        let mut arrows = Vec::new();
        while let Some(arrow) = cursor.take_if(|it| matches!(it.kind, Kind::Arrow(_))) {
            arrows.push(arrow);
            ends.push(self.end(cursor, defaults)?);
        }
        let own = attributes(cursor)?;
        if arrows.is_empty() {
            ends[0].iter().for_each(|&node| self.nodes[node].1.extend(own.clone()));
        }
        let all: Attributes<'t, 'a> = defaults.edge.clone().into_iter().chain(own).collect();
        for (pair, sign) in ends.windows(2).zip(arrows) {
            let arrow = match (all.get("dir").map(|it| &*it.text), sign.kind) {
                (Some("both" | "none"), _) | (None, Kind::Arrow(Arrow::Both)) => Arrow::Both,
                (Some("back"), _) => Arrow::Back,
                _ => Arrow::Forward,
            };
            for (&from, &to) in
                pair[0].iter().flat_map(|from| pair[1].iter().map(move |to| (from, to)))
            {
                let to = Token { spot: sign.spot, ..self.nodes[to].0.clone() };
                self.draft.edge([self.nodes[from].0, &to], arrow, cost(&all)?)?;
            }
        }
        Ok(ends.concat())
    }

    fn end(
        &mut self,
        cursor: &mut Cursor<'t, 'a>,
        defaults: &Defaults<'t, 'a>,
    ) -> Read<'a, Vec<usize>> {
        if cursor.take_if(|it| it.kind == Kind::Word && it.is_among("subgraph")).is_some() {
            cursor.take_if(Token::is_name);
        }
        if cursor.skip("{") {
            return cursor.nested(|cursor| self.statements(cursor, defaults.clone()));
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || cursor.skip(",") {
            let name = cursor.name()?;
            nodes.push(self.draft.node(name)?);
            if nodes.last() == Some(&self.nodes.len()) {
                self.nodes.push((name, defaults.node.clone()));
            }
            // A port says only where a line is drawn.
            while cursor.skip(":") {
                cursor.name()?;
            }
        }
        Ok(nodes)
    }
}

fn attributes<'t, 'a>(cursor: &mut Cursor<'t, 'a>) -> Read<'a, Attributes<'t, 'a>> {
    let mut attributes = Attributes::default();
    while cursor.skip("[") {
        while !cursor.skip("]") {
            let key = cursor.name()?;
            if !cursor.skip("=") {
                return cursor.expected("= and a value");
            }
            let value = cursor.name()?;
            attributes.extend(key.is_among(KNOWN).then(|| (key.text.to_lowercase(), value)));
            cursor.skip(",;");
        }
    }
    Ok(attributes)
}

fn cost<'t, 'a>(attributes: &Attributes<'t, 'a>) -> Read<'a, Option<&'t Token<'a>>> {
    let get = |key: &str| attributes.get(key).copied();
    match (get("cost"), get("label").or(get("xlabel")), get("weight").or(get("len"))) {
        (None, Some(label), Some(weight))
            if label.is_numeric() && label.number()? != weight.number()? =>
        {
            fail(weight.spot, "the label and the weight differ; say which is meant with cost=")
        }
        (None, Some(label), None) if !label.text.contains(|c: char| c.is_ascii_digit()) => Ok(None),
        (cost, label, weight) => Ok(cost.or(weight).or(label)),
    }
}

fn describe<'a>(
    name: &Token<'a>,
    attributes: &Attributes<'_, 'a>,
    draft: &mut Draft<'a>,
) -> Read<'a, ()> {
    let has = |key: &str, values| attributes.get(key).is_some_and(|it| it.is_among(values));
    let part =
        |whole: &Token<'a>, text: &str| Token { text: text.to_owned().into(), ..whole.clone() };
    if has("start", "true yes 1") {
        draft.starts.push(name.clone());
    }
    if has("goal", "true yes 1") || has("shape", "doublecircle") || has("peripheries", "2") {
        draft.goals.push(name.clone());
    }
    let plain = ["h", "heuristic", "estimate"]
        .iter()
        .find_map(|&key| attributes.get(key).copied().cloned());
    let in_label =
        ["label", "xlabel"].iter().filter_map(|&key| attributes.get(key)).find_map(|label| {
            let (before, after) = label.text.rsplit_once(['=', ':', '('])?;
            let estimate = part(label, after.trim_end_matches([')', ']', ' ']));
            let follows_name = before.trim() == name.text && estimate.is_numeric();
            let is_named = label.text.contains(['=', ':'])
                && (before.trim_end().ends_with('h') || before.contains("h("));
            (follows_name || is_named).then_some(estimate)
        });
    if let Some(estimate) = plain.or(in_label) {
        draft.estimates.push((name.clone(), estimate.number()?));
    }
    if let Some((pos, (x, y))) =
        attributes.get("pos").and_then(|it| Some((it, it.text.split_once(',')?)))
    {
        let [x, y] = [x, y].map(|it| part(pos, it.trim_matches(['!', ' '])).coordinate());
        draft.places.push((name.clone(), [x?, -y?]));
    }
    Ok(())
}
