//! A tree as definitions in any order, such as `a: [b, c]` and `b = 4`. They mean what a dict does.

use super::error::{Fault, Spot};
use super::limits::reserve;
use super::literal::{Item, Kind, Literal};
use super::token::{Atom, Bracket, Mark, Tokens};

const NO_DEFINITION: &str = "expected a line such as a: [b, c] or b = 4";

/// It gives `None` unless the text begins with two definitions, as one is the usual `tree = [...]`.
pub(super) fn read(text: &str) -> Result<Option<Literal<'_>>, Fault> {
    let mut reader = Reader { tokens: Tokens::new(text), items: Vec::new() };
    reader.push(Kind::Dict, reader.tokens.spot())?;
    if reader.definition().and_then(|()| reader.definition()).is_err() {
        return Ok(None);
    }
    while reader.tokens.peek() != Some(Mark::End) {
        reader.definition()?;
    }
    reader.items[0].end = reader.items.len();
    Ok(Some(Literal { items: reader.items, is_spaced: false }))
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    items: Vec<Item<'a>>,
}

impl<'a> Reader<'a> {
    fn definition(&mut self) -> Result<(), Fault> {
        if !self.is_at_definition() {
            return Err(self.tokens.spot().fault(NO_DEFINITION));
        }
        self.atom()?;
        self.tokens.skip_definer();
        let list = self.items.len();
        let spot = self.tokens.spot();
        let bracket = match self.tokens.peek() {
            Some(Mark::Open(bracket)) => self.tokens.mark().map(|_| bracket),
            _ => None,
        };
        self.push(Kind::List(bracket.unwrap_or(Bracket::Square)), spot)?;
        while self.tokens.peek().is_none() && !self.is_at_definition() {
            self.atom()?;
            self.skip(Mark::Comma);
        }
        self.items[list].end = self.items.len();
        match bracket {
            Some(bracket) if !self.skip(Mark::Close(bracket)) => {
                return Err(self.tokens.spot().fault("expected a child, or the list to be closed"));
            }
            None if self.items.len() == list + 2 => self.items[list].kind = Kind::Group,
            _ => {}
        }
        while self.skip(Mark::Comma) || self.skip(Mark::Semicolon) {}
        Ok(())
    }

    fn is_at_definition(&self) -> bool {
        let mut ahead = self.tokens;
        ahead.peek().is_none() && ahead.atom().is_ok() && ahead.skip_definer()
    }

    fn skip(&mut self, mark: Mark) -> bool {
        self.tokens.peek() == Some(mark) && self.tokens.mark().is_some()
    }

    fn atom(&mut self) -> Result<(), Fault> {
        match self.tokens.atom()? {
            (Atom::Name(name), spot) => self.push(Kind::Name(name), spot),
            (Atom::Number(number), spot) => self.push(Kind::Number(number), spot),
        }
    }

    fn push(&mut self, kind: Kind<'a>, spot: Spot) -> Result<(), Fault> {
        reserve(&mut self.items, spot)?;
        self.items.push(Item { kind, spot, end: self.items.len() + 1 });
        Ok(())
    }
}
