//! The first step of the full reader: from tokens to lists and dicts, whatever they may mean.
//!
//! Items are parted by commas. In a text that has none they are parted by spaces, as in Lisp.

use std::borrow::Cow;

use super::error::{Fault, Spot};
use super::limits::{Nesting, reserve};
use super::token::{Atom, Bracket, Mark, Tokens};
use crate::Value;

const NO_TREE: &str = "expected a tree, such as ['A', ('B', 5), ('C', 10)]; the formats that are \
    read are nested lists, s-expressions, dicts, objects with children, lines such as a: [b, c], and \
    the test files of CS 188";
const LOST_QUOTE: &str = "expected a closing quote; this name runs on past a comma";
const UNCLOSED: &str = "expected a closing bracket to match this one";
pub(super) const ONE_TREE: &str =
    "expected the end, as the root is closed and a file holds one tree";
pub(super) const NO_ITEM: &str = "expected a name, a number or a bracket";

pub(super) enum Kind<'a> {
    Name(Cow<'a, str>),
    Number(Value),
    /// Such as `1/3`, which only a probability may be.
    Fraction(f64),
    /// `None`, `null` or `nil`.
    Nothing,
    List(Bracket),
    /// Its items are a key, a value, a key and so on.
    Dict,
    /// Brackets that only wrap one item.
    Group,
}

pub(super) struct Item<'a> {
    pub(super) kind: Kind<'a>,
    /// Of the atom, or of the opening bracket.
    pub(super) spot: Spot,
    /// The index after all that it holds.
    pub(super) end: usize,
}

/// The items of a text in pre-order, so that nothing has to recurse.
pub(super) struct Literal<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) is_spaced: bool,
}

impl<'a> Literal<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, Fault> {
        let has_marks = |text: &str| text.contains([',', '，', ':']);
        if text.lines().any(|line| line.split([';', '#']).take(1).any(has_marks)) {
            return Self::read_as(text, false);
        }
        // Any marks are in comments, unless the `;` or `#` before them is part of a name.
        let with_commas = has_marks(text).then(|| Self::read_as(text, false).ok()).flatten();
        with_commas.map_or_else(|| Self::read_as(text, true), Ok)
    }

    fn read_as(text: &'a str, is_spaced: bool) -> Result<Self, Fault> {
        let literal = Self { items: Vec::new(), is_spaced };
        let tokens = Tokens::new(text);
        let mut reader = Reader { tokens, literal, open: vec![], nesting: Nesting::default() };
        reader.read()?;
        Ok(reader.literal)
    }

    /// Adds an item that holds nothing yet.
    pub(super) fn push(&mut self, kind: Kind<'a>, spot: Spot) -> Result<(), Fault> {
        reserve(&mut self.items, spot)?;
        self.items.push(Item { kind, spot, end: self.items.len() + 1 });
        Ok(())
    }

    /// The items that are in no list. There is at least one.
    pub(super) fn statements(&self) -> impl Iterator<Item = usize> {
        self.within(0, self.items.len())
    }

    /// The items of a list or a dict.
    pub(super) fn parts(&self, list: usize) -> impl Iterator<Item = usize> {
        self.within(list + 1, self.items[list].end)
    }

    /// The keys and values of a dict.
    pub(super) fn pairs(&self, dict: usize) -> impl Iterator<Item = (usize, usize)> {
        let mut parts = self.parts(dict);
        std::iter::from_fn(move || parts.next().zip(parts.next()))
    }

    /// Whether any dict of the text has the key `children`.
    pub(super) fn has_objects(&self) -> bool {
        (0..self.items.len()).any(|item| self.has_children(item))
    }

    pub(super) fn has_children(&self, item: usize) -> bool {
        let is_children = |(key, _): (usize, _)| match &self.items[key].kind {
            Kind::Name(key) => key.eq_ignore_ascii_case("children"),
            _ => false,
        };
        matches!(self.items[item].kind, Kind::Dict) && self.pairs(item).any(is_children)
    }

    fn within(&self, start: usize, end: usize) -> impl Iterator<Item = usize> {
        let inside = move |index: usize| (index < end).then_some(index);
        let items = std::iter::successors(inside(start), move |&item| inside(self.items[item].end));
        items.flat_map(|item| {
            (item..self.items.len()).find(|&it| !matches!(self.items[it].kind, Kind::Group))
        })
    }
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    literal: Literal<'a>,
    open: Vec<Open>,
    nesting: Nesting,
}

/// A list that is not yet closed.
struct Open {
    index: usize,
    /// `None` for numbers that stand in no brackets.
    bracket: Option<Bracket>,
    items: usize,
    /// Whether it holds one item and wraps it, if it is closed now.
    is_group: bool,
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Result<(), Fault> {
        loop {
            self.skip_between_statements();
            match self.tokens.peek() {
                Some(Mark::End) if !self.literal.items.is_empty() => return Ok(()),
                Some(Mark::Close(_)) if !self.literal.items.is_empty() => {
                    let message = "expected the end of the tree; this bracket closes nothing";
                    return Err(self.tokens.spot().fault(message));
                }
                Some(Mark::Open(_)) => {}
                None if self.literal.items.is_empty() => self.open(None, self.tokens.spot())?,
                _ if self.literal.items.is_empty() => {
                    return Err(self.tokens.spot().fault(NO_TREE));
                }
                _ => return Err(self.tokens.spot().fault(ONE_TREE)),
            }
            loop {
                self.item()?;
                if self.open.is_empty() {
                    break;
                }
            }
        }
    }

    fn skip_between_statements(&mut self) {
        self.skip_lisp();
        while self.tokens.peek() == Some(Mark::Semicolon) {
            self.tokens.mark();
        }
        self.tokens.skip_assignment();
        self.skip_lisp();
    }

    fn skip_lisp(&mut self) {
        if self.literal.is_spaced {
            self.tokens.skip_lisp_marks();
        }
    }

    /// Reads an opening bracket, or else an atom or a closing bracket with all that follows from it.
    fn item(&mut self) -> Result<(), Fault> {
        self.skip_lisp();
        match self.tokens.mark() {
            Some((Mark::Open(bracket), spot)) => return self.open(Some(bracket), spot),
            Some((mark @ (Mark::Close(_) | Mark::End), spot)) => self.close(mark, spot)?,
            Some((_, spot)) => return Err(spot.fault(NO_ITEM)),
            None => self.atom()?,
        }
        while let Some(list) = self.open.last_mut() {
            list.items += 1;
            let index = list.index;
            let is_key = list.items % 2 == 1;
            let wants_colon = is_key && matches!(self.literal.items[index].kind, Kind::Dict);
            self.skip_lisp();
            let mut after = self.tokens;
            let last = self.literal.items.len() - 1;
            match (after.mark(), &mut self.open[..]) {
                (Some((Mark::Colon, _)), [.., list])
                    if wants_colon || (list.items == 1 && list.bracket == Some(Bracket::Curly)) =>
                {
                    self.literal.items[index].kind = Kind::Dict;
                }
                (Some((Mark::End, _)), _) if wants_colon => {
                    return Err(self.literal.items[index].spot.fault(UNCLOSED));
                }
                _ if wants_colon => return Err(self.tokens.spot().fault("expected `:`")),
                (Some((Mark::Comma, _)), [.., list]) => list.is_group &= list.bracket.is_none(),
                (Some((mark @ (Mark::Close(_) | Mark::End | Mark::Semicolon), spot)), _) => {
                    self.tokens = after;
                    self.close(mark, spot)?;
                    continue;
                }
                (None | Some((Mark::Open(_), _)), [.., list])
                    if self.literal.is_spaced || list.bracket.is_none() =>
                {
                    return Ok(());
                }
                (None, _) if matches!(&self.literal.items[last].kind, Kind::Name(name) if name.contains(',')) =>
                {
                    return Err(self.literal.items[last].spot.fault(LOST_QUOTE));
                }
                _ => return Err(self.tokens.spot().fault(self.expected_after_item())),
            }
            self.tokens = after;
            break;
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<(), Fault> {
        let is_nothing = self.tokens.is_at_word(&["None", "null", "nil"]);
        let (atom, spot) = self.tokens.atom()?;
        let kind = match atom {
            Atom::Name(_) if is_nothing => Kind::Nothing,
            Atom::Name(name) => Kind::Name(name),
            Atom::Number(number) => match self.tokens.denominator()? {
                Some(denominator) => Kind::Fraction(number.to_f64() / denominator.to_f64()),
                None => Kind::Number(number),
            },
        };
        let is_in_bare_list = self.open.last().is_some_and(|list| list.bracket.is_none());
        if is_in_bare_list && !matches!(kind, Kind::Number(_)) {
            return Err(spot.fault(NO_TREE));
        }
        self.literal.push(kind, spot)
    }

    fn open(&mut self, bracket: Option<Bracket>, spot: Spot) -> Result<(), Fault> {
        if self.open.last().is_some_and(|list| list.bracket.is_none()) {
            return Err(spot.fault("expected a number, as the list has no brackets round it"));
        }
        let index = self.literal.items.len();
        self.nesting.allow(&mut self.open, &self.tokens, index, spot)?;
        let is_group = match bracket {
            Some(Bracket::Round) => !self.literal.is_spaced || self.tokens.skip_lisp_definition(),
            bracket => bracket.is_none(),
        };
        self.open.push(Open { index, bracket, items: 0, is_group });
        self.literal.push(Kind::List(bracket.unwrap_or(Bracket::Square)), spot)
    }

    fn close(&mut self, mark: Mark, spot: Spot) -> Result<(), Fault> {
        let expected = self.expected_after_item();
        let Some(list) = self.open.pop() else { return Err(spot.fault(NO_TREE)) };
        let end = self.literal.items.len();
        let item = &mut self.literal.items[list.index];
        match (mark, list.bracket) {
            (Mark::Close(closer), opener) if Some(closer) != opener => {
                return Err(spot.fault(expected));
            }
            (Mark::End | Mark::Semicolon, Some(_)) => return Err(item.spot.fault(UNCLOSED)),
            _ if list.items % 2 == 1 && matches!(item.kind, Kind::Dict) => {
                return Err(spot.fault(NO_ITEM));
            }
            _ if list.is_group && list.items == 1 => item.kind = Kind::Group,
            _ => {}
        }
        item.end = end;
        Ok(())
    }

    fn expected_after_item(&self) -> &'static str {
        match self.open.last().and_then(|list| list.bracket) {
            Some(Bracket::Square) => "expected `,` or `]`",
            Some(Bracket::Round) => "expected `,` or `)`",
            Some(Bracket::Curly) => "expected `,` or `}`",
            None => "expected a number or the end; no bracket is open",
        }
    }
}
