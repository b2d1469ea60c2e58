//! Cutting the text into tokens.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;

use super::blank::skip_blank;
use super::error::{Fault, Parsed, Spot};
use super::number::{identifier, number, plain_integer};
use super::string::{plain_literal, string};
use crate::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Square,
    Round,
    Curly,
}

/// A token with no content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Open(Bracket),
    Close(Bracket),
    Comma,
    Colon,
    Semicolon,
    End,
}

#[derive(Debug)]
pub(super) enum Atom<'a> {
    Name(Cow<'a, str>),
    Number(Value),
}

/// The text that is still to be read. It never begins with a blank.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(skip_blank(text))
    }

    /// Skips the left side of an assignment, such as `tree =`, `const tree =` or `int scores[] =`.
    pub(super) fn skip_assignment(&mut self) {
        let mut rest = self.0;
        while let Ok((after, _)) = identifier(rest) {
            let after = skip_blank(after).trim_start_matches(['[', ']', '<', '>', ':', '.', ' ']);
            rest = skip_blank(after);
        }
        if let Some(value) = rest.strip_prefix('=').filter(|_| rest.len() < self.0.len()) {
            self.advance(value);
        }
    }

    /// Skips what stands between a name and its definition, and says whether that is next.
    pub(super) fn skip_definer(&mut self) -> bool {
        let rest = [":", "：", "=", "->", "→"].into_iter().find_map(|it| self.0.strip_prefix(it));
        rest.map(|rest| self.advance(rest)).is_some()
    }

    /// Skips Lisp's comments, and the quotes round a list.
    pub(super) fn skip_lisp_marks(&mut self) {
        loop {
            let unquoted =
                self.0.strip_prefix(['\'', '"', '`', '‘', '’', '“', '”']).map(skip_blank);
            let is_at_list = |rest: &&str| rest.is_empty() || rest.starts_with(['(', ')', ';']);
            let rest = match unquoted.filter(is_at_list) {
                Some(rest) => rest,
                None if self.0.starts_with(';') => {
                    self.0.trim_start_matches(|c| c != '\n' && c != '\r')
                }
                None => return,
            };
            self.advance(rest);
        }
    }

    /// Skips `quote`, or `define` and its like with the name after it, and says whether it did.
    pub(super) fn skip_lisp_definition(&mut self) -> bool {
        let definers = ["def", "define", "defparameter", "defvar", "setf", "setq"];
        let words =
            if self.is_at_word(&definers) { 2 } else { usize::from(self.is_at_word(&["quote"])) };
        let is_in_word = |c: char| !c.is_whitespace() && !"'()".contains(c);
        for _ in 0..words {
            self.advance(self.0.trim_start_matches(is_in_word));
        }
        words > 0
    }

    /// Whether the next token is one of these, with no quotes.
    pub(super) fn is_at_word(&self, words: &[&str]) -> bool {
        identifier(self.0).is_ok_and(|(_, word)| words.contains(&word))
    }

    /// Takes the second half of a fraction, if one follows.
    pub(super) fn denominator(&mut self) -> Result<Option<Value>, Fault> {
        let Some(rest) = self.0.strip_prefix('/') else { return Ok(None) };
        let (rest, denominator) = number(skip_blank(rest))?;
        self.advance(rest);
        Ok(Some(denominator))
    }

    /// The next token, if it is a mark.
    pub(super) fn peek(mut self) -> Option<Mark> {
        self.mark().map(|(mark, _)| mark)
    }

    /// The first character of the next token.
    pub(super) fn spot(&self) -> Spot {
        Spot::start_of(self.0)
    }

    /// At most how many brackets the rest of the text closes. Those in names count too.
    pub(super) fn closers_left(&self) -> usize {
        self.0.matches([']', '］', '】', ')', '）', '}', '｝']).count()
    }

    /// Takes the next token if it is a mark. The full-width ones come from CJK keyboards.
    #[inline(always)]
    pub(super) fn mark(&mut self) -> Option<(Mark, Spot)> {
        let mut rest = self.0.chars();
        let mark = match rest.next() {
            Some(',' | '，') => Mark::Comma,
            Some('[' | '［' | '【') => Mark::Open(Bracket::Square),
            Some(']' | '］' | '】') => Mark::Close(Bracket::Square),
            Some('(' | '（') => Mark::Open(Bracket::Round),
            Some(')' | '）') => Mark::Close(Bracket::Round),
            Some('{' | '｛') => Mark::Open(Bracket::Curly),
            Some('}' | '｝') => Mark::Close(Bracket::Curly),
            Some(':' | '：') => Mark::Colon,
            Some(';' | '；') => Mark::Semicolon,
            None => Mark::End,
            Some(_) => return None,
        };
        Some((mark, self.advance(rest.as_str())))
    }

    /// Takes the next token, which must be a name or a number.
    #[inline(always)]
    pub(super) fn atom(&mut self) -> Result<(Atom<'a>, Spot), Fault> {
        let (rest, atom) = match self.0.as_bytes().first() {
            Some(b'\'' | b'"') => string(self.0).map(|(rest, name)| (rest, Atom::Name(name))),
            Some(b'0'..=b'9' | b'-') => number(self.0).map(|(rest, n)| (rest, Atom::Number(n))),
            _ => rare_atom(self.0),
        }?;
        Ok((atom, self.advance(rest)))
    }

    /// Takes a whole leaf in one go, if it is spelled as most of a large file is: `('B', 5)`.
    #[inline(always)]
    pub(super) fn plain_leaf(&mut self) -> Option<(&'a str, Value, Spot)> {
        let (rest, name) = plain_literal(self.0.strip_prefix('(')?)?;
        let (rest, value) = plain_integer(skip_blank(rest.strip_prefix(',')?))?;
        let spot = Spot::between(self.0, &self.0[1..]);
        self.advance(rest.strip_prefix(')')?);
        Some((name, value, spot))
    }

    #[inline(always)]
    fn advance(&mut self, rest: &'a str) -> Spot {
        Spot::between(std::mem::replace(&mut self.0, skip_blank(rest)), rest)
    }
}

#[cold]
fn rare_atom(input: &str) -> Parsed<'_, Atom<'_>> {
    let bare = identifier.map(|word| Atom::Name(word.into()));
    let stray = |input| Spot::start_of(input).fail("expected a name, a number or a bracket");
    alt((string.map(Atom::Name), number.map(Atom::Number), bare, stray)).parse(input)
}
