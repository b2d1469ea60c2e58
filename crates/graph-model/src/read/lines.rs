//! A graph as people type it, with a line for each edge and a few that begin with a keyword.

use hashbrown::HashSet;

use super::draft::Draft;
use super::token::{Arrow, Kind, Token};
use super::{Read, fail};

const AN_EDGE: &str =
    "expected an edge such as S A 3 or S -> A 3, or a line such as start: S, goal: G or h(A) = 2";
const SEPARATORS: &str = ",;:=()|\t";
/// What a row of titles is made of.
const TITLES: &str = "from to source src target dst destination start end node node1 node2 name u v cost weight distance length h estimate heuristic";

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Directed(bool),
    Start,
    Goal,
    Nodes,
    Edges,
    Estimates,
    Places,
}

const KEYWORDS: [(&str, Keyword); 8] = [
    ("directed", Keyword::Directed(true)),
    ("undirected", Keyword::Directed(false)),
    ("start start_state initial", Keyword::Start),
    ("goal goals goal_states", Keyword::Goal),
    ("node nodes", Keyword::Nodes),
    ("edges graph", Keyword::Edges),
    ("h heuristic heuristics estimate estimates", Keyword::Estimates),
    ("at places", Keyword::Places),
];

/// Whether a node of this name must be in quotes.
pub(crate) fn is_keyword(name: &str) -> bool {
    name != "H" && KEYWORDS.iter().any(|(words, _)| Token::word(name).is_among(words))
}

type Line<'t, 'a> = &'t [Token<'a>];

pub(super) fn read<'a>(tokens: &[Token<'a>], draft: &mut Draft<'a>) -> Read<'a, ()> {
    let lines = tokens.split(|token| token.is_mark("\n")).flat_map(start_and_goal);
    let lines = Vec::from_iter(lines.map(trimmed).filter(|it| !it.is_empty()));
    let edges = lines.iter().filter(|line| !is_titles(line));
    let later_words: HashSet<_> =
        edges.flat_map(|line| &line[1..]).map(|token| &*token.text).collect();
    let mut section = Keyword::Edges;
    for line in lines {
        if is_titles(line) {
            let has_estimates = line.iter().any(|it| it.is_among("h estimate heuristic"));
            section = if has_estimates { Keyword::Estimates } else { Keyword::Edges };
            continue;
        }
        if let Some(without_h) = estimate_after_name(line) {
            estimates(&without_h, draft)?;
            continue;
        }
        let (keyword, rest) = match keyword(line, later_words.contains(&*line[0].text))? {
            Some((keyword, rest)) => (keyword, rest),
            None if has_arrow(line) => (Keyword::Edges, line),
            None => (section, line),
        };
        match keyword {
            Keyword::Directed(is_so) => {
                draft.directed = Some((direction(is_so, rest)?, line[0].spot));
            }
            _ if rest.is_empty() => section = keyword,
            Keyword::Start => draft.starts.push(joined(rest)?),
            Keyword::Goal => draft.goals.extend(names(rest, tokens)?),
            Keyword::Nodes => {
                names(rest, tokens)?.iter().try_for_each(|it| draft.node(it).map(drop))?;
            }
            Keyword::Edges => edges_of(rest, draft)?,
            Keyword::Estimates => estimates(rest, draft)?,
            Keyword::Places => {
                match &Vec::from_iter(rest.iter().filter(|it| it.is_name()).cloned())[..] {
                    [name @ .., x, y] if !name.is_empty() => {
                        draft.places.push((joined(name)?, [x.coordinate()?, y.coordinate()?]));
                    }
                    _ => {
                        return fail(
                            line[0].spot,
                            "expected a name and two numbers, as in at(A) = 3 1",
                        );
                    }
                }
            }
        }
        if !rest.is_empty() && matches!(section, Keyword::Start | Keyword::Goal | Keyword::Nodes) {
            section = Keyword::Edges;
        }
    }
    Ok(())
}

/// The halves of a line such as `start: S, goal: G`, or else the line.
fn start_and_goal<'t, 'a>(line: Line<'t, 'a>) -> [Line<'t, 'a>; 2] {
    let is_goal = |it: &[Token<'_>]| it[0].is_among("goal goals") && it[1].is_mark(":=");
    let is_start = line.first().is_some_and(|it| it.is_among("start"));
    let at = line.windows(2).position(is_goal).filter(|&at| is_start && at > 2);
    line.split_at(at.unwrap_or(line.len())).into()
}

/// A line such as `S h=3` or `S (h: 3)`, without its `h`.
fn estimate_after_name<'a>(line: Line<'_, 'a>) -> Option<Vec<Token<'a>>> {
    let [name @ .., h, sign, number] = line else { return None };
    let is_h = h.kind == Kind::Word && h.text == "h" && sign.is_mark("=:") && number.is_numeric();
    let name = trimmed(name);
    let is_name = !name.is_empty() && name.iter().all(Token::is_name);
    (is_h && is_name).then(|| [name, &[sign.clone(), number.clone()]].concat())
}

/// Without the separators at its ends.
fn trimmed<'t, 'a>(line: Line<'t, 'a>) -> Line<'t, 'a> {
    let says_something = |token: &Token<'_>| !token.is_mark(SEPARATORS) && !token.is_mark("[]{}");
    let first = line.iter().position(says_something).unwrap_or(line.len());
    &line[first..line.iter().rposition(says_something).map_or(first, |last| last + 1)]
}

fn has_arrow(line: Line<'_, '_>) -> bool {
    line.iter().any(|token| matches!(token.kind, Kind::Arrow(_)))
}

/// Whether it is such as `from,to,cost`, or the rule under that in a Markdown table.
fn is_titles(line: Line<'_, '_>) -> bool {
    let mut words = line.iter().filter(|token| token.is_name());
    let has_cost =
        words.clone().any(|it| it.is_among("to cost weight distance length estimate heuristic"));
    let is_pair = matches!(line, [first, _, last] if first.is_among("node name source") && last.is_among("h target"));
    let is_rule = line.iter().all(|it| !it.is_name() || it.text.chars().all(|c| c == '-'));
    is_rule
        || (has_cost || is_pair) && words.clone().count() > 1 && words.all(|it| it.is_among(TITLES))
}

/// A line's keyword and the rest of it. A node may be called `H` or `Start`, and then begins an edge.
fn keyword<'t, 'a>(line: Line<'t, 'a>, is_node: bool) -> Read<'a, Option<(Keyword, Line<'t, 'a>)>> {
    let first = &line[0];
    let found =
        KEYWORDS.iter().find(|(words, _)| first.kind == Kind::Word && first.is_among(words));
    let Some(&(_, keyword)) = found else { return Ok(None) };
    let is_filler = |it: &Token<'_>| {
        it.kind == Kind::Word && it.is_among("state states node nodes values graph edges")
    };
    let rest = &line[1 + usize::from(line.get(1).is_some_and(is_filler))..];
    let is_call = rest.first().is_some_and(|it| it.is_mark("(=["));
    let has_cost = rest.iter().filter(|it| it.is_name()).count() > 1
        && rest.last().is_some_and(Token::is_numeric);
    let is_bare_capital = first.text == "H" && !rest.first().is_none_or(|it| it.is_mark(":"));
    if is_node && first.text == "h" && matches!(rest, [name, _] if name.text == "h") {
        return fail(first.spot, "h is a node here, so write each estimate as h(A) = 2");
    }
    let is_edge =
        has_arrow(rest) || is_bare_capital || is_node && (has_cost || first.text.len() == 1);
    Ok((is_call || !is_edge).then(|| (keyword, trimmed(rest))))
}

fn direction<'a>(is_directed: bool, rest: Line<'_, 'a>) -> Read<'a, bool> {
    match rest {
        [] => Ok(is_directed),
        [word] if word.is_among("yes true") => Ok(is_directed),
        [word] if word.is_among("no false") => Ok(!is_directed),
        [word, ..] => fail(word.spot, "expected the end of the line"),
    }
}

/// One name, which may be several words.
fn joined<'a>(words: Line<'_, 'a>) -> Read<'a, Token<'a>> {
    match words.iter().find(|it| !it.is_name() || words.len() > 1 && it.kind == Kind::Quoted) {
        Some(odd) => fail(odd.spot, "expected one name here; an edge is written S -> A 3"),
        None => {
            let text = Vec::from_iter(words.iter().map(|it| &*it.text)).join(" ").into();
            Ok(Token { text, ..words[0].clone() })
        }
    }
}

/// Names with separators between. Without any, each word is a name, unless they stand together elsewhere too.
fn names<'a>(list: Line<'_, 'a>, all: Line<'_, 'a>) -> Read<'a, Vec<Token<'a>>> {
    let is_same = |words: &Line<'_, 'a>| {
        words.iter().zip(list).all(|(a, b)| a.kind == Kind::Word && a.text == b.text)
    };
    let is_long = list.iter().any(|it| it.text.chars().count() > 2 && !it.is_numeric());
    let is_one_name = is_long && all.windows(list.len()).filter(is_same).count() > 1;
    if list.iter().all(Token::is_name) && !is_one_name {
        return Ok(list
            .iter()
            .filter(|it| list.len() < 3 || !it.is_among("and or"))
            .cloned()
            .collect());
    }
    groups(list).map(joined).collect()
}

fn groups<'t, 'a>(line: Line<'t, 'a>) -> impl Iterator<Item = Line<'t, 'a>> {
    line.split(|token| token.is_mark(SEPARATORS)).filter(|group| !group.is_empty())
}

/// Pairs of a name and a number, as in `S=6, A=2` or `h(S) = 6, h(A) = 2`.
fn estimates<'a>(line: Line<'_, 'a>, draft: &mut Draft<'a>) -> Read<'a, ()> {
    let mut name = Vec::new();
    for (at, token) in
        line.iter().enumerate().filter(|(_, token)| !matches!(token.kind, Kind::Mark(_)))
    {
        let next = line.get(at + 1);
        if name.is_empty() && token.is_among("h") && next.is_some_and(|it| it.is_mark("([")) {
            continue;
        }
        if name.is_empty()
            || !token.is_numeric()
            || next.is_some_and(|it| it.is_mark(":=)]")) && line.len() > at + 2
        {
            name.push(token.clone());
        } else {
            draft.estimates.push((joined(&std::mem::take(&mut name))?, token.number()?));
        }
    }
    name.first()
        .map_or(Ok(()), |odd| fail(odd.spot, "expected a name and its estimate, as in h(A) = 2.5"))
}

/// One edge, or a node and its neighbours, as in `S: A 3, B 5`.
fn edges_of<'a>(line: Line<'_, 'a>, draft: &mut Draft<'a>) -> Read<'a, ()> {
    let arrow = line.iter().enumerate().find_map(|(at, token)| match token.kind {
        Kind::Arrow(arrow) => Some((at, arrow)),
        _ => None,
    });
    let head = line.iter().take_while(|token| token.is_name()).count();
    let lists_neighbours = line.get(head).is_some_and(|it| it.is_mark(":"))
        && !line[head + 1..].iter().all(Token::is_numeric);
    let Some((at, arrow)) = arrow.or(lists_neighbours.then_some((head, Arrow::Dash))) else {
        return plain_edge(line, draft);
    };
    draft.lists_neighbours |= line[at].is_mark(":");
    let (from, targets) = (trimmed(&line[..at]), trimmed(&line[at + 1..]));
    if from.is_empty() || targets.is_empty() {
        return fail(line[at].spot, "expected a node on each side of this");
    }
    let from = joined(from)?;
    let mut targets = Vec::from_iter(
        targets
            .split(|token| token.is_mark(",;"))
            .map(|it| Vec::from_iter(groups(it).flatten().cloned())),
    );
    // In `S -> A, 3` the comma parts a name from its cost.
    if let [name, cost] = &mut targets[..] {
        let is_cost = matches!(&cost[..], [words @ .., it] if it.is_numeric() && words.iter().all(|it| it.is_among("cost weight")));
        if !name.iter().any(Token::is_numeric) && is_cost {
            name.append(cost);
        }
    }
    for target in targets.iter().filter(|it| !it.is_empty()) {
        let (to, cost) = without_cost(target, 1);
        draft.edge([&from, &joined(to)?], arrow, cost)?;
    }
    Ok(())
}

/// The last word is a cost if it is a number, and leaves this many for names.
fn without_cost<'t, 'a>(
    words: Line<'t, 'a>,
    names: usize,
) -> (Line<'t, 'a>, Option<&'t Token<'a>>) {
    match words {
        [rest @ .., cost]
            if cost.is_numeric() && rest.iter().filter(|it| it.is_name()).count() >= names =>
        {
            let has_word =
                rest.len() > names && rest.last().is_some_and(|it| it.is_among("cost weight"));
            (trimmed(&rest[..rest.len() - usize::from(has_word)]), Some(cost))
        }
        _ => (words, None),
    }
}

/// An edge with no arrow: `S A 3`, `S,A,3` or `S-A 3`.
fn plain_edge<'a>(line: Line<'_, 'a>, draft: &mut Draft<'a>) -> Read<'a, ()> {
    if matches!(line, [_, open, _, _, equals, _] if open.is_mark("(") && equals.is_mark("=")) {
        return fail(line[0].spot, "a graph has one heuristic, which is written h(A) = 2");
    }
    if let (name, Some(cost)) = without_cost(line, 1) {
        match name {
            [word] if word.kind == Kind::Word && !word.is_numeric() => {
                let halves = Vec::from_iter(word.spot.split(['-', '–']).map(Token::word));
                let [from, to] = &halves[..] else {
                    return fail(
                        word.spot,
                        "expected two nodes and a cost; an estimate is written h(A) = 2",
                    );
                };
                return draft.edge([from, to], Arrow::Dash, Some(cost));
            }
            _ => {}
        }
    }
    let (ends, cost) = without_cost(line, 2);
    match (ends, &Vec::from_iter(groups(ends))[..]) {
        (_, [from, to]) => draft.edge([&joined(from)?, &joined(to)?], Arrow::Dash, cost),
        ([from, to], _) if from.is_name() && to.is_name() => {
            draft.edge([from, to], Arrow::Dash, cost)
        }
        _ => fail(
            line[0].spot,
            format_args!("{AN_EDGE}; a name with a space needs quotes, and a decimal a point"),
        ),
    }
}
