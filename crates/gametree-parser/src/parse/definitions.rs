//! A tree as definitions in any order, such as `a: [b, c]` and `b = 4`. They mean what a dict does.

use super::error::Fault;
use super::literal::{Kind, Literal};
use super::token::{Atom, Bracket, Mark, Tokens};

const NO_DEFINITION: &str = "expected a line such as a: [b, c] or b = 4";

/// It gives `None` unless the text begins with two definitions, as one is the usual `tree = [...]`.
pub(super) fn read(text: &str) -> Result<Option<Literal<'_>>, Fault> {
    let literal = Literal { items: Vec::new(), is_spaced: false };
    let mut reader = Reader { tokens: Tokens::new(text), literal };
    reader.literal.push(Kind::Dict, reader.tokens.spot())?;
    if reader.definition().and_then(|()| reader.definition()).is_err() {
        return Ok(None);
    }
    while reader.tokens.peek() != Some(Mark::End) {
        reader.definition()?;
    }
    reader.literal.items[0].end = reader.literal.items.len();
    Ok(Some(reader.literal))
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    literal: Literal<'a>,
}

impl Reader<'_> {
    fn definition(&mut self) -> Result<(), Fault> {
        if !self.is_at_definition() {
            return Err(self.tokens.spot().fault(NO_DEFINITION));
        }
        self.atom()?;
        self.tokens.skip_definer();
        let list = self.literal.items.len();
        let spot = self.tokens.spot();
        let bracket = match self.tokens.peek() {
            Some(Mark::Open(bracket)) => self.tokens.mark().map(|_| bracket),
            _ => None,
        };
        self.literal.push(Kind::List(bracket.unwrap_or(Bracket::Square)), spot)?;
        while self.tokens.peek().is_none() && !self.is_at_definition() {
            self.atom()?;
            self.skip(Mark::Comma);
        }
        let end = self.literal.items.len();
        self.literal.items[list].end = end;
        match bracket {
            Some(bracket) if !self.skip(Mark::Close(bracket)) => {
                return Err(self.tokens.spot().fault("expected a child, or the list to be closed"));
            }
            None if end == list + 2 => self.literal.items[list].kind = Kind::Group,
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
            (Atom::Name(name), spot) => self.literal.push(Kind::Name(name), spot),
            (Atom::Number(number), spot) => self.literal.push(Kind::Number(number), spot),
        }
    }
}
