//! The second step of the full reader: which lists are nodes, names, values and probabilities.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::draft::{Draft, Edge};
use super::error::{Fault, Spot};
use super::literal::{Kind, Literal, NO_ITEM, ONE_TREE};
use super::token::Bracket;
use super::{Reader, Setting};
use crate::{Level, Value};

const NOT_PROBABILITY: &str =
    "expected a number; a fraction may only be a probability, as in (1/3, child)";

pub(super) fn draft(literal: &Literal<'_>, reader: &Reader) -> Result<Draft, Fault> {
    let mut statements = Vec::from_iter(literal.statements());
    let mut meaning = Meaning {
        literal,
        players: reader.players,
        draft: Draft::new(literal.items.len(), literal.items[0].spot)?,
        has_words: false,
        is_all_round: false,
        integers_are_names: false,
        has_named_root: false,
        has_role_at_root: false,
        has_bare_leaves: false,
        has_depth: reader.depth.is_some(),
        has_listed_children: false,
        pending: VecDeque::new(),
    };
    meaning.has_bare_leaves = (0..literal.items.len()).any(|item| meaning.holds_bare_leaves(item));
    if let [only] = &mut statements[..] {
        *only = meaning.unwrapped(*only);
    }
    let items = &literal.items[statements[0]..];
    let any = |test: fn(&Kind<'_>) -> bool| items.iter().any(|item| test(&item.kind));
    meaning.has_words = any(|kind| matches!(kind, Kind::Name(_)));
    meaning.is_all_round = !any(|kind| matches!(kind, Kind::List(Bracket::Square) | Kind::Dict));
    let is_dict = |&item: &usize| matches!(literal.items[item].kind, Kind::Dict);
    if statements.len() == 1 && literal.has_objects() {
        meaning.objects(statements[0])?;
    } else if statements.iter().all(is_dict) {
        meaning.dicts(&statements)?;
    } else if let [_, second, ..] = statements[..] {
        return Err(literal.items[second].spot.fault(ONE_TREE));
    } else {
        meaning.nested(statements[0], reader)?;
    }
    while let Some((item, node)) = meaning.pending.pop_front() {
        meaning.fill(item, node)?;
    }
    Ok(meaning.draft)
}

pub(super) struct Meaning<'l, 'a> {
    pub(super) literal: &'l Literal<'a>,
    players: Option<usize>,
    pub(super) draft: Draft,
    has_words: bool,
    /// Whether the tree is made of tuples alone, so that a tuple of numbers is an ordinary node.
    is_all_round: bool,
    /// In a nested tree, an integer that begins a list. In a dict, any integer among children.
    integers_are_names: bool,
    has_named_root: bool,
    /// Whether the root is called `max`, `min` or `chance`, so that other nodes need have no names.
    has_role_at_root: bool,
    /// Whether some named node has leaves that are just numbers.
    has_bare_leaves: bool,
    has_depth: bool,
    /// Whether a node so far was written as `('A', [B, C])`.
    has_listed_children: bool,
    /// Lists and dicts that are yet to be read into their nodes.
    pub(super) pending: VecDeque<(usize, usize)>,
}

impl<'l, 'a> Meaning<'l, 'a> {
    pub(super) fn kind(&self, item: usize) -> &'l Kind<'a> {
        &self.literal.items[item].kind
    }

    pub(super) fn spot(&self, item: usize) -> Spot {
        self.literal.items[item].spot
    }

    fn nested(&mut self, root: usize, reader: &Reader) -> Result<(), Fault> {
        let first = self.literal.parts(root).next().map(|item| self.kind(item));
        let has_tuples =
            self.literal.items.iter().any(|it| matches!(it.kind, Kind::List(Bracket::Round)));
        let is_spaced_numbers = self.literal.is_spaced && !self.has_words;
        let is_flat =
            self.numbers(root).is_some_and(|it| it.len() > 2 || reader.branching.is_some());
        let may_be_named = self.has_words || (has_tuples && self.players.is_none() && !is_flat);
        self.has_named_root =
            !is_spaced_numbers && may_be_named && !matches!(first, Some(Kind::List(_)) | None);
        self.integers_are_names = self.has_named_root;
        self.has_role_at_root = self.literal.parts(root).next().is_some_and(|it| self.is_role(it));
        let node = self.draft.add(None, self.spot(root));
        self.fill(root, node)
    }

    fn dicts(&mut self, dicts: &[usize]) -> Result<(), Fault> {
        let mut entries = Vec::new();
        for (key, value) in dicts.iter().flat_map(|&dict| self.literal.pairs(dict)) {
            let name = self.key(key)?;
            self.integers_are_names |= name.parse::<i64>().is_ok();
            entries.push((self.draft.define(&name, self.spot(key)), key, value));
        }
        entries.into_iter().try_for_each(|(node, key, value)| self.define(node, key, value))
    }

    pub(super) fn key(&self, item: usize) -> Result<Cow<'l, str>, Fault> {
        match self.kind(item) {
            Kind::Name(name) => Ok(Cow::Borrowed(name)),
            Kind::Number(number) if number.as_i64().is_some() => Ok(number.to_string().into()),
            _ => Err(self.spot(item).fault("expected a name: a string, a word or an integer")),
        }
    }

    /// Gives a key of a dict its value or its children.
    fn define(&mut self, node: usize, key: usize, value: usize) -> Result<(), Fault> {
        let is_listed = matches!(self.kind(value), Kind::List(_) | Kind::Dict)
            && self.literal.parts(value).next().is_some();
        if let Some(payoffs) = self.value(value)?.filter(|_| !(is_listed && self.lists_keys(value)))
        {
            return self.draft.set_value(node, payoffs, self.spot(key));
        }
        if is_listed && !self.draft.nodes[node].children.is_empty() {
            return Err(self.draft.fault(node, self.spot(key), "is given children twice"));
        }
        match self.kind(value) {
            Kind::Nothing => {}
            Kind::List(_) => self.add_children(node, self.literal.parts(value))?,
            Kind::Dict => self.add_entries(node, value)?,
            _ => return Err(self.spot(value).fault("expected a value, or a list of children")),
        }
        Ok(())
    }

    fn lists_keys(&self, list: usize) -> bool {
        self.literal.parts(list).all(|item| self.defined(item).is_some())
            && matches!(self.kind(list), Kind::List(Bracket::Square))
    }

    /// The node that an item names, if it is a key of the outermost dict.
    pub(super) fn defined(&self, item: usize) -> Option<usize> {
        self.draft.find(&self.key(item).ok()?)
    }

    /// Reads a dict inside a dict. It maps children to what they hold, keys of the outer dict to
    /// their probabilities, or actions to the keys that they lead to.
    fn add_entries(&mut self, node: usize, dict: usize) -> Result<(), Fault> {
        for (key, value) in self.literal.pairs(dict) {
            let edge = match (self.defined(key).zip(self.probability(value)), self.kind(value)) {
                (Some((to, probability)), _) => {
                    Edge { to, probability: Some(probability), spot: self.spot(key) }
                }
                (_, Kind::Name(_)) => self.child(value)?,
                (_, kind) => {
                    let to = self.draft.add(Some(&self.key(key)?), self.spot(key));
                    match kind {
                        Kind::Dict => self.pending.push_back((value, to)),
                        _ => self.define(to, key, value)?,
                    }
                    Edge { to, probability: None, spot: self.spot(key) }
                }
            };
            self.draft.nodes[node].children.push(edge);
        }
        Ok(())
    }

    fn add_children(
        &mut self,
        node: usize,
        items: impl IntoIterator<Item = usize>,
    ) -> Result<(), Fault> {
        for item in items {
            let edge = match self.weighted(item) {
                Some((probability, child)) => Edge {
                    probability: Some(probability),
                    spot: self.spot(item),
                    ..self.child(child)?
                },
                None => self.child(item)?,
            };
            self.draft.nodes[node].children.push(edge);
        }
        Ok(())
    }

    /// The probability and the child of `(0.25, child)`, or in a dict of `('key', 0.25)`.
    fn weighted(&self, item: usize) -> Option<(f64, usize)> {
        let Kind::List(bracket) = *self.kind(item) else { return None };
        let mut parts = self.literal.parts(item);
        let (first, second, None) = (parts.next()?, parts.next()?, parts.next()) else {
            return None;
        };
        let is_marked = match (self.kind(first), self.kind(second)) {
            (Kind::Name(_), _) => {
                return self.defined(first).and(self.probability(second)).map(|it| (it, first));
            }
            (Kind::Fraction(_), _) => true,
            (Kind::Number(number), _) if number.as_i64().is_some() => false,
            (Kind::Number(_), Kind::Number(_)) if self.players.is_some() => false,
            (Kind::Number(_), Kind::Name(_)) => true,
            _ => self.has_named_root || (bracket == Bracket::Round && !self.is_all_round),
        };
        self.probability(first).filter(|_| is_marked).map(|it| (it, second))
    }

    pub(super) fn probability(&self, item: usize) -> Option<f64> {
        match *self.kind(item) {
            Kind::Number(number) => Some(number.to_f64()),
            Kind::Fraction(fraction) => Some(fraction),
            _ => None,
        }
    }

    fn child(&mut self, item: usize) -> Result<Edge, Fault> {
        let spot = self.spot(item);
        let is_dict = self.draft.has_keys();
        let is_reference = match self.kind(item) {
            Kind::Name(_) => is_dict,
            Kind::Number(number) => is_dict && self.integers_are_names && number.as_i64().is_some(),
            _ => false,
        };
        let to = if is_reference {
            self.draft.refer(&self.key(item)?, spot)?
        } else {
            let to = self.draft.add(None, spot);
            match (self.kind(item), self.only_entry(item)) {
                (Kind::Dict, _) if !is_dict => return Err(spot.fault(NO_ITEM)),
                // In a list of children, `{'B': [3, 5]}` is the node B, and not a node above it.
                (_, Some((key, value))) => {
                    self.draft.name(to, &self.key(key)?);
                    self.pending.push_back((value, to));
                }
                (Kind::List(_) | Kind::Dict, _) => self.pending.push_back((item, to)),
                _ => self.fill(item, to)?,
            }
            to
        };
        Ok(Edge { to, probability: None, spot })
    }

    fn only_entry(&self, item: usize) -> Option<(usize, usize)> {
        let mut entries = self.literal.pairs(item);
        entries.next().filter(|_| matches!(self.kind(item), Kind::Dict) && entries.next().is_none())
    }

    /// What `{'tree': ...}` and its like hold. Any other item is itself.
    fn unwrapped(&self, item: usize) -> usize {
        let Some((key, value)) = self.only_entry(item) else { return item };
        let is_wrapper = match &*self.word(key) {
            "tree" | "gametree" | "leaves" | "values" => true,
            "root" => self.only_entry(value).is_some() && !self.literal.has_objects(),
            _ => false,
        };
        if is_wrapper { value } else { item }
    }

    /// Reads what a node is written as: a value, or a list that may begin with its name.
    fn fill(&mut self, item: usize, node: usize) -> Result<(), Fault> {
        let spot = self.spot(item);
        let parts = Vec::from_iter(self.literal.parts(item));
        let is_tuple = matches!(self.kind(item), Kind::List(Bracket::Round)) && !self.is_all_round;
        let has_name = parts.first().is_some_and(|&first| match self.kind(first) {
            Kind::Name(_) => self.defined(first).is_none(),
            Kind::List(_) => false,
            _ if self.has_role_at_root && !is_tuple => false,
            _ => self.has_named_root && (self.players.is_none() || self.numbers(item).is_none()),
        });
        if let Some(value) = if has_name { None } else { self.value(item)? } {
            return self.draft.set_value(node, value, spot);
        }
        match self.kind(item) {
            Kind::Dict => self.add_entries(node, item),
            Kind::List(_) if parts.is_empty() => {
                Err(spot.fault("expected a node between the brackets"))
            }
            Kind::List(_) if has_name => self.fill_named(item, node, &parts),
            Kind::List(_)
                if is_tuple && !self.literal.is_spaced && self.numbers(item).is_some() =>
            {
                Err(spot
                    .fault("expected a name or a probability first; for leaves use square brackets, and for payoffs give the number of players")
                    .about(Setting::Players))
            }
            Kind::List(_) => self.add_children(node, parts),
            Kind::Fraction(_) => Err(spot.fault(NOT_PROBABILITY)),
            _ => Err(spot.fault("expected a number or a list, as the root has no name")),
        }
    }

    /// Reads a name, then perhaps a value or `None`, and then any children.
    fn fill_named(&mut self, item: usize, node: usize, parts: &[usize]) -> Result<(), Fault> {
        let name = parts[0];
        let mut rest = &parts[1..];
        self.draft.name(node, &self.key(name)?);
        let bare = Vec::from_iter(rest.iter().map_while(|&item| self.number(item)));
        if self.players.is_some() && bare.len() > 1 && bare.len() == rest.len() {
            let payoffs = self.payoffs(bare, self.spot(rest[0]))?;
            return self.draft.set_value(node, payoffs, self.spot(name));
        }
        if self.numbers_are_leaves(name, rest)? {
            return self.add_children(node, rest.iter().copied());
        }
        if let [first, others @ ..] = rest {
            // Payoffs before other payoffs are a child, and not the node's own.
            let is_own =
                !others.iter().any(|&item| self.players.is_some() && self.numbers(item).is_some());
            if let Some(value) = self.value(*first)?.filter(|_| is_own) {
                self.draft.set_value(node, value, self.spot(*first))?;
                rest = others;
            } else if matches!(self.kind(*first), Kind::Nothing) && !others.is_empty() {
                rest = others;
            }
        }
        let has_value = !self.draft.nodes[node].value.is_empty();
        if let Some(&item) = rest.iter().find(|&&item| !matches!(self.kind(item), Kind::List(_))) {
            return Err(self.spot(item).fault(match self.kind(item) {
                Kind::Dict => NO_ITEM,
                Kind::Fraction(_) => NOT_PROBABILITY,
                _ if item != rest[0] => {
                    "expected a child with a name and a value, such as ('B', 5)"
                }
                _ if has_value => "expected the leaf to end: it has one value, such as 2 or 2.5, and under a named node each leaf needs a name",
                _ => "expected a number, or a child such as ('B', 5)",
            }));
        }
        match *rest {
            [] if !has_value => {
                Err(self.spot(name).fault("expected a value or a child after the name"))
            }
            [child, ..] if has_value && !self.has_words => Err(self
                .spot(child)
                .fault("expected the leaf to end, as its first number is taken for its name")),
            [list] if self.lists_children(item, name, list) => {
                self.has_listed_children = true;
                self.add_children(node, self.literal.parts(list))
            }
            _ => self.add_children(node, rest.iter().copied()),
        }
    }

    /// Whether an item is a word such as `max`, which says who moves.
    fn is_role(&self, item: usize) -> bool {
        matches!(self.kind(item), Kind::Name(name) if Level::named(name).is_some())
    }

    /// With commas, `('B', 2,5)` may be one number with a decimal comma.
    fn may_have_bare_leaves(&self, name: usize) -> bool {
        self.players.is_none() && (self.literal.is_spaced || self.is_role(name))
    }

    fn holds_bare_leaves(&self, list: usize) -> bool {
        let mut parts = self.literal.parts(list).map(|it| (it, self.number(it).is_some()));
        let (Kind::List(_), Some((name, _)), Some((_, is_number))) =
            (self.kind(list), parts.next(), parts.next())
        else {
            return false;
        };
        let mut later = parts.peekable();
        let is_lone_leaf = is_number && self.is_role(name) && later.peek().is_none();
        self.may_have_bare_leaves(name) && (is_lone_leaf || later.any(|(_, is_number)| is_number))
    }

    /// Whether the numbers after a name are its leaves, and not its own value.
    fn numbers_are_leaves(&self, name: usize, rest: &[usize]) -> Result<bool, Fault> {
        let is_number = |&item: &usize| self.number(item).is_some();
        match rest {
            _ if !self.may_have_bare_leaves(name) => Ok(false),
            [_, later @ ..] if later.iter().any(is_number) => Ok(true),
            [first, _, ..] if is_number(first) && self.has_bare_leaves => {
                if self.is_role(name) || self.has_depth {
                    return Ok(self.is_role(name));
                }
                let message = "this may be the node's static value, which needs a depth, or its \
                               first leaf, which needs a name as in (B 5)";
                Err(self.spot(*first).fault(message).about(Setting::Depth))
            }
            _ => Ok(false),
        }
    }

    /// Whether a named node's only child is rather the list of its children: `('A', [B, C])`.
    fn lists_children(&self, item: usize, name: usize, list: usize) -> bool {
        let parts = Vec::from_iter(self.literal.parts(list));
        if parts.iter().all(|&part| matches!(self.kind(part), Kind::List(_))) {
            return true;
        }
        // Otherwise `['A', [1, 5]]` has one leaf, whose name is 1.
        let is_no_leaf = self.has_listed_children
            || self.is_role(name)
            || matches!(self.kind(item), Kind::List(Bracket::Round))
            || self.numbers(list).is_some_and(|numbers| numbers.len() != 2);
        let is_square = matches!(self.kind(list), Kind::List(Bracket::Square));
        is_square && is_no_leaf && self.has_words && self.number(parts[0]).is_some()
    }

    fn number(&self, item: usize) -> Option<Value> {
        if let Kind::Number(number) = *self.kind(item) { Some(number) } else { None }
    }

    /// The items of a list that holds only numbers, and at least one.
    fn numbers(&self, item: usize) -> Option<Vec<Value>> {
        let numbers =
            self.literal.parts(item).map(|part| self.number(part)).collect::<Option<Vec<_>>>();
        numbers.filter(|it| !it.is_empty() && matches!(self.kind(item), Kind::List(_)))
    }

    /// A leaf's value, or with players its payoffs.
    pub(super) fn value(&self, item: usize) -> Result<Option<Vec<Value>>, Fault> {
        let number = self.number(item).map(|number| vec![number]);
        match self.players {
            None => Ok(number),
            Some(_) => {
                let numbers = number.or_else(|| self.numbers(item));
                numbers.map(|it| self.payoffs(it, self.spot(item))).transpose()
            }
        }
    }

    fn payoffs(&self, numbers: Vec<Value>, spot: Spot) -> Result<Vec<Value>, Fault> {
        let players = self.players.unwrap_or(1);
        let count = numbers.len();
        if count != players {
            let message = format!("expected {players} payoffs, one for each player, not {count}");
            return Err(spot.fault(message));
        }
        if numbers.iter().any(|&number| Value::from_f64(number.to_f64()) != Some(number)) {
            let message = "expected payoffs of at most 2^53; a larger one would be rounded";
            return Err(spot.fault(message));
        }
        Ok(numbers)
    }
}
