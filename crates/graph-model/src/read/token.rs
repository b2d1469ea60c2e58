//! The tokens that lines, Python and DOT are all made of.

use std::borrow::Cow;

use super::{Read, fail};
use crate::name::composed;
use crate::{BadNumber, Number};

const MARKS: &str = ",;:=()[]{}|\t";
/// Longer ones come before those that they begin with.
const ARROWS: [(&str, Arrow); 16] = [
    ("<-->", Arrow::Both),
    ("<->", Arrow::Both),
    ("<=>", Arrow::Both),
    ("-->", Arrow::Forward),
    ("->", Arrow::Forward),
    ("–>", Arrow::Forward),
    ("—>", Arrow::Forward),
    ("=>", Arrow::Forward),
    ("<--", Arrow::Back),
    ("<-", Arrow::Back),
    ("--", Arrow::Both),
    ("↔", Arrow::Both),
    ("→", Arrow::Forward),
    ("←", Arrow::Back),
    (">", Arrow::Forward),
    ("—", Arrow::Dash),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrow {
    Forward,
    Back,
    Both,
    /// It joins two nodes, and does not say which way.
    Dash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Quoted,
    Arrow(Arrow),
    /// Punctuation, a tab, or `\n` for any line end.
    Mark(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// Without its quotes and escapes, and with its accents composed.
    pub(super) text: Cow<'a, str>,
    pub(super) spot: &'a str,
}

impl<'a> Token<'a> {
    pub(super) fn word(spot: &'a str) -> Self {
        Self { kind: Kind::Word, text: composed(spot), spot }
    }

    pub(super) fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }

    pub(super) fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is one of some words with spaces between, in either case.
    pub(super) fn is_among(&self, words: &str) -> bool {
        self.is_name() && words.split(' ').any(|word| self.text.eq_ignore_ascii_case(word))
    }

    /// Whether it is meant as a number, if perhaps a wrong one.
    pub(super) fn is_numeric(&self) -> bool {
        self.text.parse::<Number>() != Err(BadNumber::NotOne)
    }

    pub(super) fn number(&self) -> Read<'a, Number> {
        self.text.parse().or_else(|error| fail(self.spot, error))
    }

    pub(super) fn coordinate(&self) -> Read<'a, f64> {
        let number = self.text.parse().ok().filter(|it: &f64| it.abs() < 1e9);
        number.map_or_else(|| fail(self.spot, "expected a coordinate such as 3 or -2.5"), Ok)
    }
}

pub(super) fn tokens(text: &str) -> Read<'_, Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let arrow = ARROWS.iter().find(|arrow| rest.starts_with(arrow.0));
        let (kind, length) = match first {
            '\n' | '\r' => (Some(Kind::Mark('\n')), 1),
            _ if first == '#' || rest.starts_with("//") => {
                (None, rest.find(['\n', '\r']).unwrap_or(rest.len()))
            }
            _ if rest.starts_with("/*") => match rest.find("*/") {
                Some(end) => (None, end + 2),
                None => return fail(&rest[..2], "expected */ to close this comment"),
            },
            '"' | '\'' | '“' | '”' | '„' | '‘' | '’' => {
                let token = quoted(rest, first)?;
                rest = &rest[token.spot.len()..];
                tokens.push(token);
                continue;
            }
            _ if arrow.is_some() => {
                arrow.map_or((None, 0), |it| (Some(Kind::Arrow(it.1)), it.0.len()))
            }
            _ if MARKS.contains(first) => (Some(Kind::Mark(first)), 1),
            _ if first.is_whitespace() || first == '\u{200b}' => (None, first.len_utf8()),
            _ => match word(rest) {
                dash @ ("-" | "–") => (Some(Kind::Arrow(Arrow::Dash)), dash.len()),
                word => (Some(Kind::Word), word.len()),
            },
        };
        let (spot, after) = rest.split_at(length);
        tokens.extend(kind.map(|kind| Token { kind, ..Token::word(spot) }));
        rest = after;
    }
    Ok(tokens)
}

fn word(text: &str) -> &str {
    let ends = |&(at, c): &(usize, char)| {
        c.is_whitespace()
            || MARKS.contains(c)
            || "#\u{200b}".contains(c)
            || ARROWS.iter().any(|arrow| text[at..].starts_with(arrow.0))
    };
    &text[..text.char_indices().skip(1).find(ends).map_or(text.len(), |it| it.0)]
}

/// Curly quotes often come mismatched.
fn quoted(text: &str, opener: char) -> Read<'_, Token<'_>> {
    let closers = match opener {
        '"' => "\"",
        '\'' => "'",
        '‘' | '’' => "‘’'",
        _ => "“”\"",
    };
    let mut name = String::new();
    let mut rest = text[opener.len_utf8()..].chars();
    loop {
        match rest.next() {
            Some(c) if closers.contains(c) => break,
            Some('\\') if rest.as_str().starts_with('u') => {
                let code = rest.as_str().get(1..5).and_then(|it| u32::from_str_radix(it, 16).ok());
                let Some(c) = code.and_then(char::from_u32) else {
                    return fail(
                        rest.as_str(),
                        "expected the character itself, or \\u and four digits",
                    );
                };
                name.push(c);
                rest.nth(4);
            }
            Some('\\') => {
                name.extend(rest.next().map(|c| if "nlrt".contains(c) { ' ' } else { c }));
            }
            Some(c) if c != '\n' && c != '\r' => name.push(c),
            _ => {
                return fail(
                    &text[..opener.len_utf8()],
                    "expected a closing quote to match this one",
                );
            }
        }
    }
    Ok(Token {
        kind: Kind::Quoted,
        text: composed(&name).into_owned().into(),
        spot: &text[..text.len() - rest.as_str().len()],
    })
}

/// Tokens with no line ends, which are read one by one.
pub(super) struct Cursor<'t, 'a> {
    tokens: Vec<&'t Token<'a>>,
    next: usize,
    depth: usize,
}

impl<'t, 'a> Cursor<'t, 'a> {
    const MAX_DEPTH: usize = 64;

    pub(super) fn new(tokens: &'t [Token<'a>]) -> Self {
        Self { tokens: tokens.iter().filter(|it| !it.is_mark("\n\t")).collect(), next: 0, depth: 0 }
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<&'t Token<'a>> {
        self.tokens.get(self.next + ahead).copied()
    }

    pub(super) fn take_if(&mut self, fits: impl Fn(&Token<'a>) -> bool) -> Option<&'t Token<'a>> {
        let token = self.peek(0).filter(|token| fits(token))?;
        self.next += 1;
        Some(token)
    }

    pub(super) fn skip(&mut self, marks: &str) -> bool {
        self.take_if(|token| token.is_mark(marks)).is_some()
    }

    /// A fault at the next token, or else at the last.
    pub(super) fn expected<T>(&self, what: &str) -> Read<'a, T> {
        let spot = self.peek(0).or(self.tokens.last().copied()).map_or("", |token| token.spot);
        fail(spot, format_args!("expected {what}"))
    }

    pub(super) fn name(&mut self) -> Read<'a, &'t Token<'a>> {
        self.take_if(Token::is_name).map_or_else(|| self.expected("a name or a number"), Ok)
    }

    /// Reads what is inside brackets, unless they nest too deeply.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<'a, T>) -> Read<'a, T> {
        if self.depth == Self::MAX_DEPTH {
            return self.expected("at most 64 levels of brackets");
        }
        self.depth += 1;
        let inside = read(self);
        self.depth -= 1;
        inside
    }
}
