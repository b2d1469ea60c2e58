//! Numbers as Python writes them.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{not, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use search::game::Score;

use super::blank::skip_blank;
use super::error::{Parsed, Spot};
use super::string::string;
use crate::Value;

const MINUS_SIGNS: [char; 7] = ['-', '−', '–', '—', '‐', '‑', '－'];
const MALFORMED: &str = "expected a number such as 5, -2.5, 1e3 or inf";
const TOO_LARGE: &str = "expected an integer that fits in 64 bits; a larger one would be rounded";
const NAN: &str = "expected a number that can be compared, which NaN cannot";

/// A number with at most one sign. After a sign it may stand in parentheses.
#[inline(always)]
pub(super) fn number(input: &str) -> Parsed<'_, Value> {
    plain_integer(input).map_or_else(|| any_number(input), Ok)
}

/// The value of a word that is a number and nothing more.
pub(crate) fn lone_number(word: &str) -> Option<Value> {
    let (rest, value) = number(word).ok()?;
    rest.is_empty().then_some(value)
}

/// Nearly every value is a short integer that a comma or a bracket ends.
#[inline(always)]
pub(super) fn plain_integer(input: &str) -> Option<(&str, Value)> {
    let negative = input.starts_with('-');
    let digits = &input[usize::from(negative)..];
    let mut size = 0;
    for (at, byte) in digits.bytes().enumerate().take(18) {
        match byte {
            b'0'..=b'9' if at == 0 || size > 0 => size = 10 * size + i64::from(byte - b'0'),
            b')' | b']' | b',' if at > 0 => {
                return Some((&digits[at..], Value::from(if negative { -size } else { size })));
            }
            _ => break,
        }
    }
    None
}

fn any_number(input: &str) -> Parsed<'_, Value> {
    let negative = input.strip_prefix(MINUS_SIGNS);
    let Some(mut rest) = negative.or_else(|| input.strip_prefix('+')).map(skip_blank) else {
        return magnitude(input, false);
    };
    let mut parentheses = 0_usize;
    while let Some(inside) = rest.strip_prefix('(') {
        rest = skip_blank(inside);
        parentheses += 1;
    }
    let (mut rest, value) = match magnitude(rest, negative.is_some()) {
        Err(nom::Err::Error(_)) => Spot::start_of(rest).fail("expected a number after the sign"),
        other => other,
    }?;
    for _ in 0..parentheses {
        let closer = skip_blank(rest);
        rest = closer.strip_prefix(')').map_or(Spot::start_of(closer).fail("expected `)`"), Ok)?;
    }
    Ok((rest, value))
}

fn magnitude(input: &str, negative: bool) -> Parsed<'_, Value> {
    if !input.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        let (rest, infinity) = alt((float_call, infinity)).parse(input)?;
        let opposite = if infinity == Value::MAX { Value::MIN } else { Value::MAX };
        return Ok((rest, if negative { opposite } else { infinity }));
    }
    // The whole word, so that `1j` or `1.2.3` is one mistake and not two tokens.
    let word = || take_while(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.');
    let (mut rest, text) = word().parse(input)?;
    if text.ends_with(['e', 'E']) && !text.contains(['x', 'X']) {
        (rest, _) = opt((one_of("+-−–"), word())).parse(rest)?;
    }
    match literal(&input[..input.len() - rest.len()], negative) {
        Ok(value) => Ok((rest, value)),
        Err(message) => Spot::between(input, rest).fail(message),
    }
}

fn literal(text: &str, negative: bool) -> Result<Value, &'static str> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'o' | b'O', ..] => (&text[2..], 8),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        _ => (text, 10),
    };
    if !is_integer(digits, radix) {
        return float(text, negative).ok_or(MALFORMED);
    }
    let digits = digits.replace('_', "");
    let size = u64::from_str_radix(&digits, radix).map_err(|_| TOO_LARGE)?;
    if radix == 10 && size != 0 && digits.starts_with('0') {
        return Err("expected no leading zero: 010 is ten to a person and eight to Python 2");
    }
    let integer = if negative { -i128::from(size) } else { i128::from(size) };
    i64::try_from(integer).map(Value::from).map_err(|_| TOO_LARGE)
}

fn is_integer(digits: &str, radix: u32) -> bool {
    let mut groups = digits.strip_prefix('_').unwrap_or(digits).split('_');
    groups.all(|group| !group.is_empty() && group.chars().all(|c| c.is_digit(radix)))
}

fn float(text: &str, negative: bool) -> Option<Value> {
    fn digits(input: &str) -> Parsed<'_, &str> {
        recognize((digit1, many0_count((char('_'), digit1)))).parse(input)
    }
    let exponent = (one_of("eE"), opt(one_of("+-−–")), digits);
    let (rest, _) = (opt(digits), opt((char('.'), opt(digits))), opt(exponent)).parse(text).ok()?;
    let size = text.parse().or_else(|_| text.replace('_', "").replace(MINUS_SIGNS, "-").parse());
    let size: f64 = size.ok().filter(|_| rest.is_empty())?;
    Value::from_f64(if negative { -size } else { size })
}

/// `inf`, `math.inf`, JSON's `Infinity` and their like.
fn infinity(input: &str) -> Parsed<'_, Value> {
    let module = alt((tag("math."), tag("np."), tag("numpy.")));
    let word = alt((tag_no_case("infinity"), tag_no_case("inf"), tag_no_case("nan"), tag("∞")));
    let (rest, word) = delimited(opt(module), word, not(identifier)).parse(input)?;
    if word.eq_ignore_ascii_case("nan") {
        return Spot::between(input, rest).fail(NAN);
    }
    Ok((rest, Value::MAX))
}

/// `float('inf')` or `float('-inf')`.
fn float_call(input: &str) -> Parsed<'_, Value> {
    let blank = |input| Ok((skip_blank(input), ()));
    let argument = terminated(preceded(blank, string), (blank, char(')')));
    let (rest, text) = preceded((tag("float"), blank, char('(')), argument).parse(input)?;
    match text.trim().replace(MINUS_SIGNS, "-").parse().map(Value::from_f64) {
        Ok(Some(value)) if value.to_f64().is_infinite() => Ok((rest, value)),
        Ok(None) => Spot::between(input, rest).fail(NAN),
        _ => Spot::between(input, rest).fail(MALFORMED),
    }
}

/// A word without quotes.
pub(super) fn identifier(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_alphanumeric() || c == '_').parse(input)
}

#[test]
fn the_quick_reader_agrees_with_the_full_one() {
    let mut quick = 0;
    for digits in
        ["", "0", "00", "07", "7", "10", "1_0", "1.5", "99999999999999999", "9223372036854775808"]
    {
        for text in ["", "-"].map(|sign| format!("{sign}{digits}), x")) {
            if let Some(read) = plain_integer(&text) {
                assert_eq!(Some(read), any_number(&text).ok(), "{text}");
                quick += 1;
            }
        }
    }
    assert_eq!(quick, 8);
}
