//! A graph as Python's dicts and lists, or as JSON. Each assignment or key is known by its name, or
//! else by its shape.

use hashbrown::HashSet;

use super::draft::Draft;
use super::literal::{Literal, Value, literal};
use super::token::{Arrow, Cursor, Kind, Token};
use super::{Read, fail};

const GRAPHS: &str = "graph edges adjacency neighbors neighbours";
const NEIGHBOURS: &str = "expected neighbours such as {'A': 3}, [('A', 3)] or ['A', 'B']";

/// Whether brackets come first, or a dict or a list of tuples is assigned to something.
pub(super) fn is_python(tokens: &[Token<'_>]) -> bool {
    let is_edge = |line: &[Token<'_>]| matches!(line, [from, to, .., cost] if from.is_name() && !matches!(to.kind, Kind::Mark(_)) && cost.is_numeric());
    let has_edge_lines = tokens.split(|it| it.is_mark("\n")).any(is_edge);
    let has_code = tokens.iter().any(|it| it.kind == Kind::Word && it.text == "def");
    let tokens = Vec::from_iter(tokens.iter().filter(|it| !it.is_mark("\n\t")));
    let assigns = |window: &[&Token<'_>]| {
        let is_call = window[1].is_among("dict Graph UndirectedGraph") && window[2].is_mark("(");
        let nests = window[1].is_mark("[{") && (window[2].is_mark("([") || window[3].is_mark(":"));
        window[0].is_mark("=") && (is_call || nests)
    };
    tokens.first().is_some_and(|it| it.is_mark("[{"))
        || tokens.windows(4).any(assigns) && (has_code || !has_edge_lines)
}

pub(super) fn read<'a>(tokens: &[Token<'a>], draft: &mut Draft<'a>) -> Read<'a, ()> {
    let is_import =
        |line: &&[Token<'_>]| line[0].kind == Kind::Word && line[0].is_among("import from");
    let lines = tokens.split_inclusive(|it| it.is_mark("\n")).filter(|line| !is_import(line));
    let tokens = Vec::from_iter(lines.flatten().cloned());
    let cursor = &mut Cursor::new(&tokens);
    while let Some(first) = cursor.peek(0) {
        let mut names = Vec::new();
        while first.is_name() && !cursor.skip("=:") {
            if !names.is_empty() && !cursor.skip(",") {
                return fail(
                    first.spot,
                    "expected only assignments, such as graph = {...} and start = 'S'",
                );
            }
            names.push(cursor.name()?);
        }
        for name in &names {
            part(&name.text, &literal(cursor)?, draft)?;
            cursor.skip(",");
        }
        if names.is_empty() {
            part("", &literal(cursor)?, draft)?;
        }
        cursor.skip(";");
    }
    Ok(())
}

fn part<'a>(
    name: &str,
    Literal { value, spot, wrapper }: &Literal<'a>,
    draft: &mut Draft<'a>,
) -> Read<'a, ()> {
    let name = name.to_lowercase();
    let is = |words: &str| name.split(['_', '.']).any(|it| words.split(' ').any(|word| word == it));
    if let Some(wrapper) = wrapper.as_ref().filter(|it| it.is_among("UndirectedGraph nx.Graph")) {
        draft.directed = Some((false, wrapper.spot));
    }
    match value {
        Value::Dict(entries) if entries.iter().any(|(key, _)| key.is_among(GRAPHS)) => {
            entries.iter().try_for_each(|(key, value)| part(&key.text, value, draft))
        }
        Value::Dict(entries)
            if entries
                .iter()
                .all(|it| matches!(&it.1.value, Value::Atom(it) if it.is_numeric())) =>
        {
            for (node, estimate) in entries {
                draft.estimates.push((node.clone(), atom(&estimate.value, spot)?.number()?));
            }
            Ok(())
        }
        // There the second number runs up.
        Value::Dict(entries) if is("locations pos positions coordinates") => {
            entries.iter().try_for_each(|(node, place)| {
                let [x, y] = atoms(&place.value, spot)?[..] else {
                    return fail(place.spot, "expected two numbers");
                };
                draft.places.push((node.clone(), [x.coordinate()?, -y.coordinate()?]));
                Ok(())
            })
        }
        Value::Dict(entries) => adjacency(entries, draft),
        Value::Atom(flag) if is("directed") => {
            draft.directed = Some((flag.is_among("true 1"), flag.spot));
            Ok(())
        }
        _ if is("start source initial") => {
            atoms(value, spot).map(|it| draft.starts.extend(it.into_iter().cloned()))
        }
        _ if is("goal goals target end destination") => {
            atoms(value, spot).map(|it| draft.goals.extend(it.into_iter().cloned()))
        }
        _ if is("nodes vertices") => {
            atoms(value, spot)?.into_iter().try_for_each(|it| draft.node(it).map(drop))
        }
        Value::List(edges) => edges.iter().try_for_each(|edge| match atoms(edge, spot)?[..] {
            [from, to] => draft.edge([from, to], Arrow::Dash, None),
            [from, to, cost] => draft.edge([from, to], Arrow::Dash, Some(cost)),
            _ => fail(spot, "expected edges such as ('S', 'A', 3)"),
        }),
        Value::Atom(_) => fail(spot, "expected a graph, its estimates, its start or its goal"),
    }
}

fn atom<'v, 'a>(value: &'v Value<'a>, spot: &'a str) -> Read<'a, &'v Token<'a>> {
    match value {
        Value::Atom(token) => Ok(token),
        _ => fail(spot, "expected a name or a number in here, and no further brackets"),
    }
}

fn atoms<'v, 'a>(value: &'v Value<'a>, spot: &'a str) -> Read<'a, Vec<&'v Token<'a>>> {
    match value {
        Value::List(items) => items.iter().map(|item| atom(item, spot)).collect(),
        value => atom(value, spot).map(|it| vec![it]),
    }
}

fn adjacency<'a>(entries: &[(Token<'a>, Literal<'a>)], draft: &mut Draft<'a>) -> Read<'a, ()> {
    draft.lists_neighbours = true;
    let mut seen = HashSet::new();
    for (from, Literal { value, spot, .. }) in entries {
        if !seen.insert(draft.node(from)?) {
            return fail(from.spot, "this node is a key twice, and Python would drop the first");
        }
        match value {
            Value::Atom(nothing) if nothing.is_among("None null") => {}
            Value::Atom(_) => return fail(spot, NEIGHBOURS),
            Value::Dict(neighbours) => {
                for (to, cost) in neighbours {
                    draft.edge([from, to], Arrow::Dash, weight(cost)?)?;
                }
            }
            Value::List(neighbours) => {
                for neighbour in neighbours {
                    let is_number = |it: &Token<'_>| it.kind == Kind::Word && it.is_numeric();
                    match atoms(neighbour, spot)?[..] {
                        [to] if from.kind == Kind::Quoted && is_number(to) => {
                            return fail(to.spot, NEIGHBOURS);
                        }
                        [to] => draft.edge([from, to], Arrow::Dash, None)?,
                        [cost, to] if is_number(cost) && !is_number(to) => {
                            draft.edge([from, to], Arrow::Dash, Some(cost))?;
                        }
                        [to, cost] => draft.edge([from, to], Arrow::Dash, Some(cost))?,
                        _ => return fail(spot, NEIGHBOURS),
                    }
                }
            }
        }
    }
    Ok(())
}

/// A number, or the attributes that networkx gives an edge.
fn weight<'v, 'a>(cost: &'v Literal<'a>) -> Read<'a, Option<&'v Token<'a>>> {
    match &cost.value {
        Value::List(none) if none.is_empty() => Ok(None),
        Value::Dict(attributes) => {
            match attributes.iter().find(|it| it.0.is_among("weight cost")) {
                Some((_, weight)) => atom(&weight.value, weight.spot).map(Some),
                None => fail(cost.spot, "expected a cost, or attributes with a weight"),
            }
        }
        value => atom(value, cost.spot).map(Some),
    }
}
