//! What a text says, before it is known to make sense.

use hashbrown::{HashMap, HashSet};
use indexmap::IndexMap;
use search::textbook::Algorithm;
use text_support::{is_unprintable, shortened};

use super::token::{Arrow, Token};
use super::{Fault, Read, Reader, Setting, fail};
use crate::graph::{Edge, Node};
use crate::name::composed;
use crate::{Graph, Number};

const MAX_NAME_CHARS: usize = 100;

struct Link<'a> {
    from: usize,
    to: usize,
    arrow: Arrow,
    cost: Option<Number>,
    action: Option<String>,
    spot: &'a str,
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    /// Where a fault of the whole text is shown.
    top: &'a str,
    /// Each node, with its first mention.
    nodes: IndexMap<String, &'a str, hashbrown::DefaultHashBuilder>,
    links: Vec<Link<'a>>,
    pub(super) starts: Vec<Token<'a>>,
    pub(super) goals: Vec<Token<'a>>,
    pub(super) estimates: Vec<(Token<'a>, Number)>,
    pub(super) places: Vec<(Token<'a>, [f64; 2])>,
    /// Whether the text says that its dashes go one way, and where it does.
    pub(super) directed: Option<(bool, &'a str)>,
    /// Whether they go one way if nothing says, as in a list of each node's neighbours.
    pub(super) lists_neighbours: bool,
    pub(super) tested: Option<Algorithm>,
}

fn ask<T>(spot: &str, message: impl ToString, setting: Setting) -> Read<'_, T> {
    Err(Fault { spot, message: message.to_string(), setting: Some(setting) })
}

impl<'a> Draft<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { top: &text[..0], ..Self::default() }
    }

    pub(super) fn node(&mut self, Token { text, spot, .. }: &Token<'a>) -> Read<'a, usize> {
        let name = text.trim();
        if let Some(known) = self.nodes.get_index_of(name) {
            Ok(known)
        } else if name.is_empty()
            || name.chars().count() > MAX_NAME_CHARS
            || name.contains(is_unprintable)
        {
            fail(
                spot,
                format_args!("expected a name of 1 to {MAX_NAME_CHARS} printable characters"),
            )
        } else if self.nodes.len() == Graph::MAX_NODES {
            fail(
                spot,
                format_args!("a graph may have {} nodes, and this is one more", Graph::MAX_NODES),
            )
        } else {
            Ok(self.nodes.insert_full(name.into(), spot).0)
        }
    }

    pub(super) fn edge(
        &mut self,
        [first, second]: [&Token<'a>; 2],
        arrow: Arrow,
        cost: Option<&Token<'a>>,
    ) -> Read<'a, ()> {
        let mut ends = [self.node(first)?, self.node(second)?];
        if arrow == Arrow::Back {
            ends.reverse();
        }
        let spot = second.spot;
        let cost = cost.map(|it| it.number()).transpose()?;
        if cost == Some(Number::INFINITY) {
            return fail(spot, "this edge costs infinity; leave it out");
        }
        if self.links.len() == Graph::MAX_EDGES {
            return fail(
                spot,
                format_args!("a graph may have {} edges, and this is one more", Graph::MAX_EDGES),
            );
        }
        self.links.push(Link { from: ends[0], to: ends[1], arrow, cost, action: None, spot });
        Ok(())
    }

    /// Names the last edge.
    pub(super) fn action(&mut self, name: &str) {
        self.links.last_mut().into_iter().for_each(|link| link.action = Some(name.into()));
    }

    pub(super) fn finish(self, reader: &Reader) -> Read<'a, Graph> {
        if self.nodes.is_empty() {
            return fail(self.top, "expected a graph, with a line such as S -> A 3 for each edge");
        }
        self.check_joined_names()?;
        let node = |name: &String| Node { name: name.clone(), ..Node::default() };
        let mut nodes = Vec::from_iter(self.nodes.keys().map(node));
        let edges = self.edges(reader)?;
        let start = match self.chosen(reader.start.as_slice(), &self.starts, Setting::Start)?[..] {
            [(start, _)] => start,
            [_, (_, second), ..] => return fail(second, "there can be only one start"),
            [] => {
                return ask(
                    self.top,
                    "the text has no start; add a line such as start: S",
                    Setting::Start,
                );
            }
        };
        let goals = self.chosen(&reader.goal, &self.goals, Setting::Goal)?;
        if goals.is_empty() {
            return ask(
                self.top,
                "the text has no goal; add a line such as goal: G",
                Setting::Goal,
            );
        }
        goals.into_iter().for_each(|(goal, _)| nodes[goal].is_goal = true);
        for (name, place) in &self.places {
            nodes[self.find(&name.text, name.spot)?].place = Some(*place);
        }
        self.estimate(&mut nodes)?;
        Ok(Graph {
            nodes,
            edges,
            start,
            has_estimates: !self.estimates.is_empty(),
            tested: self.tested,
        })
    }

    /// Several words with no quotes are one name, unless one of them is a node by itself.
    fn check_joined_names(&self) -> Read<'a, ()> {
        let is_joined = |name: &str, spot: &str| {
            name.strip_prefix(&*composed(spot)).is_some_and(|rest| !rest.is_empty())
        };
        for (name, spot) in self.nodes.iter().filter(|(name, spot)| is_joined(name, spot)) {
            if let Some(word) = name.split(' ').find(|&word| self.nodes.contains_key(word)) {
                let message = format!(
                    "\"{name}\" would be one name, but {word} is a node too; put commas between \
                     neighbours, leave out any unit, or put the name in quotes"
                );
                return fail(spot, message);
            }
        }
        Ok(())
    }

    fn find(&self, name: &str, spot: &'a str) -> Read<'a, usize> {
        self.nodes.get_index_of(name.trim()).map(Ok).unwrap_or_else(|| {
            let like = self.nodes.keys().find(|own| own.to_lowercase() == name.to_lowercase());
            let longer = self.nodes.keys().find(|own| own.split([' ', '-']).any(|it| it == name));
            let hint = (like.map(|own| format!("; did you mean {own}?")))
                .or(longer.map(|own| format!("; \"{own}\" was read as one name")))
                .unwrap_or_default();
            fail(spot, format_args!("{} is not a node of any edge{hint}", shortened(name, 40)))
        })
    }

    /// The different nodes that a setting names, or else that the text does.
    fn chosen(
        &self,
        set: &[String],
        said: &[Token<'a>],
        setting: Setting,
    ) -> Read<'a, Vec<(usize, &'a str)>> {
        let mut nodes = IndexMap::<_, _, hashbrown::DefaultHashBuilder>::default();
        for name in set {
            let found = self.find(&composed(name), self.top);
            nodes.insert(found.map_err(|it| Fault { setting: Some(setting), ..it })?, self.top);
        }
        for name in said.iter().filter(|_| set.is_empty()) {
            nodes.insert(self.find(&name.text, name.spot)?, name.spot);
        }
        Ok(nodes.into_iter().collect())
    }

    /// A goal needs no estimate, and any other node does if one has.
    fn estimate(&self, nodes: &mut [Node]) -> Read<'a, ()> {
        let mut given = vec![false; nodes.len()];
        for (name, estimate) in &self.estimates {
            let at = self.find(&name.text, name.spot)?;
            if std::mem::replace(&mut given[at], true) && nodes[at].estimate != *estimate {
                return fail(
                    name.spot,
                    format_args!("{} already has the estimate {}", name.text, nodes[at].estimate),
                );
            }
            nodes[at].estimate = *estimate;
        }
        match (0..nodes.len()).find(|&at| !given[at] && !nodes[at].is_goal) {
            Some(at) if !self.estimates.is_empty() => {
                let name = &nodes[at].name;
                fail(
                    self.nodes[at],
                    format_args!(
                        "{name} has no estimate, and other nodes have; give it one, or check its spelling"
                    ),
                )
            }
            _ => Ok(()),
        }
    }

    fn edges(&self, reader: &Reader) -> Read<'a, Vec<Edge>> {
        let has_costs = self.links.iter().any(|link| link.cost.is_some());
        if let Some(link) = self.links.iter().find(|link| has_costs && link.cost.is_none()) {
            return fail(link.spot, "this edge has no cost, and other edges have");
        }
        let dashes = || self.links.iter().filter(|link| link.arrow == Arrow::Dash);
        let listed: HashSet<_> = dashes().map(|link| (link.from, link.to, link.cost)).collect();
        let is_lone = |link: &Link<'_>| !listed.contains(&(link.to, link.from, link.cost));
        let is_directed = match (self.directed, reader.directed, dashes().find(|it| is_lone(it))) {
            (Some((said, spot)), Some(set), _) if said != set => {
                return ask(
                    spot,
                    "the text and the setting disagree on whether edges are directed",
                    Setting::Directed,
                );
            }
            (Some((directed, _)), ..) | (_, Some(directed), _) => directed,
            (.., Some(link)) if !self.lists_neighbours => {
                let message = "the text does not say whether this edge goes one way or both; begin it with a \
                               line that says directed or undirected, or write S -> A or S -- A";
                return ask(link.spot, message, Setting::Directed);
            }
            _ => true,
        };
        let arrow = self.links.iter().find(|it| matches!(it.arrow, Arrow::Forward | Arrow::Back));
        if let Some(arrow) = arrow.filter(|_| !is_directed && listed.is_empty()) {
            let message =
                "the graph is said to be undirected, but this edge goes one way; write S -- A";
            return fail(arrow.spot, message);
        }
        let costs: HashMap<_, _> = dashes().map(|link| ((link.from, link.to), link.cost)).collect();
        let edge = |link: &Link<'a>| {
            let goes_back = link.arrow == Arrow::Dash && !is_directed && is_lone(link);
            if goes_back && costs.contains_key(&(link.to, link.from)) {
                return fail(
                    link.spot,
                    "this edge is undirected, but has another cost the other way",
                );
            }
            let Link { from, to, cost, action, .. } = link;
            let is_two_way = goes_back || link.arrow == Arrow::Both;
            Ok(Edge {
                from: *from,
                to: *to,
                cost: cost.unwrap_or(1.into()),
                is_two_way,
                action: action.clone(),
            })
        };
        self.links.iter().map(edge).collect()
    }
}
