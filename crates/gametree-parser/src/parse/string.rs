//! Strings as Python writes them, and as word processors leave them.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while_m_n};
use nom::character::complete::{anychar, one_of};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::blank::skip_blank;
use super::error::{Parsed, Spot};

/// One or more literals, which join.
#[inline]
pub(super) fn string(input: &str) -> Parsed<'_, Cow<'_, str>> {
    let (mut rest, mut text) = literal(input)?;
    while !rest.starts_with(',') {
        match opt(literal).parse(skip_blank(rest))? {
            (after, Some(more)) => {
                text.to_mut().push_str(&more);
                rest = after;
            }
            (_, None) => break,
        }
    }
    Ok((rest, text))
}

/// One literal, with its prefix.
#[inline]
pub(super) fn literal(input: &str) -> Parsed<'_, Cow<'_, str>> {
    match plain_literal(input) {
        Some((rest, text)) => Ok((rest, Cow::Borrowed(text))),
        None => any_literal(input).map(|(rest, text)| (rest, Cow::Owned(text))),
    }
}

/// Nearly every name is in plain quotes, with nothing to decode.
#[inline(always)]
pub(super) fn plain_literal(input: &str) -> Option<(&str, &str)> {
    let [quote @ (b'\'' | b'"'), body @ ..] = input.as_bytes() else { return None };
    let end =
        body.iter().position(|byte| byte == quote || matches!(byte, b'\\' | b'\n' | b'\r'))?;
    (end > 0 && body[end] == *quote).then(|| (&input[end + 2..], &input[1..=end]))
}

fn any_literal(input: &str) -> Parsed<'_, String> {
    let (mut rest, (prefix, closers)) = (opt(one_of("uUrR")), opener).parse(input)?;
    let opening = Spot::between(input, rest);
    let raw = matches!(prefix, Some('r' | 'R'));
    let triple = matches!(closers, ["'''" | "\"\"\""]);
    let mut text = String::new();
    loop {
        if let Some(after) = closers.iter().find_map(|closer| rest.strip_prefix(closer)) {
            return Ok((after, text));
        }
        rest = match character(rest) {
            Ok((after, '\\')) if !after.is_empty() => escape(rest, raw, &mut text)?.0,
            Ok((after, c)) if c != '\n' || triple => {
                text.push(c);
                after
            }
            _ => return opening.fail("expected a closing quote to match this one"),
        };
    }
}

/// An opening quote, and the quotes that can close it. Curly ones often come mismatched.
fn opener(input: &str) -> Parsed<'_, &'static [&'static str]> {
    alt((
        tag("'''").map(|_| &["'''"][..]),
        tag("\"\"\"").map(|_| &["\"\"\""][..]),
        tag("'").map(|_| &["'"][..]),
        tag("\"").map(|_| &["\""][..]),
        one_of("‘’‚").map(|_| &["’", "‘", "'"][..]),
        one_of("“”„").map(|_| &["”", "“", "\""][..]),
    ))
    .parse(input)
}

/// One character, with every kind of line end read as `\n`.
fn character(input: &str) -> Parsed<'_, char> {
    alt((tag("\r\n").or(tag("\r")).map(|_| '\n'), anychar)).parse(input)
}

/// Reads a backslash and what follows it onto `text`.
fn escape<'a>(input: &'a str, raw: bool, text: &mut String) -> Parsed<'a, ()> {
    let (rest, letter) = character(&input[1..])?;
    let (rest, code) = match letter {
        _ if raw => (rest, None),
        '\n' => return Ok((rest, ())),
        '\\' | '\'' | '"' => (rest, Some(Ok(letter))),
        '0'..='7' | 'x' | 'u' | 'U' => {
            let (rest, c) = opt(numbered).parse(input)?;
            (rest, Some(c.flatten().ok_or("expected the number of a character, as in \\u03b1")))
        }
        'N' => {
            let (rest, _) = take_till(|c| "}'\"\n".contains(c)).and(opt(tag("}"))).parse(rest)?;
            (rest, Some(Err("expected the character itself or \\uXXXX; \\N{...} is not read")))
        }
        _ => (rest, "abtnvfr".find(letter).map(|place| Ok(char::from(7 + place as u8)))),
    };
    match code {
        Some(Ok(c)) => text.push(c),
        Some(Err(message)) => return Spot::between(input, rest).fail(message),
        None => text.extend(['\\', letter]),
    }
    Ok((rest, ()))
}

/// A character by its number, if there is such a character. JSON spells some as surrogate pairs.
fn numbered(input: &str) -> Parsed<'_, Option<char>> {
    let code = |prefix, fewest, most, radix| {
        let digits = take_while_m_n(fewest, most, move |c: char| c.is_digit(radix));
        preceded(tag(prefix), digits).map_opt(move |text| u32::from_str_radix(text, radix).ok())
    };
    let pair = (code("\\u", 4, 4, 16), code("\\u", 4, 4, 16)).map_opt(|(high, low)| {
        let joined = char::decode_utf16([high as u16, low as u16]).next()?.ok()?;
        (joined.len_utf16() == 2).then_some(u32::from(joined))
    });
    let x = code("\\x", 2, 2, 16);
    let u = code("\\u", 4, 4, 16);
    let big_u = code("\\U", 8, 8, 16);
    alt((pair, x, u, big_u, code("\\", 1, 3, 8))).map(char::from_u32).parse(input)
}
