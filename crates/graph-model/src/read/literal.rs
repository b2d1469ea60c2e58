//! The values of Python and JSON that a graph is written in.

use super::Read;
use super::token::{Cursor, Token};

pub(super) enum Value<'a> {
    Atom(Token<'a>),
    /// A list, a tuple or a set.
    List(Vec<Value<'a>>),
    Dict(Vec<(Token<'a>, Literal<'a>)>),
}

/// A value and where it begins, with any function that it is given to.
pub(super) struct Literal<'a> {
    pub(super) value: Value<'a>,
    pub(super) spot: &'a str,
    pub(super) wrapper: Option<Token<'a>>,
}

pub(super) fn literal<'a>(cursor: &mut Cursor<'_, 'a>) -> Read<'a, Literal<'a>> {
    let Some(first) = cursor.take_if(|it| it.is_name() || it.is_mark("([{")) else {
        return cursor.expected("a name, a number or a bracket");
    };
    let plain = |value| Literal { value, spot: first.spot, wrapper: None };
    if !first.is_name() {
        let closer = match first.spot {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        return cursor.nested(|cursor| items(cursor, closer)).map(plain);
    }
    if first.is_among("math.inf np.inf numpy.inf") {
        return Ok(plain(Value::Atom(Token { text: "inf".into(), ..first.clone() })));
    }
    let is_call = first.spot.len() > 2 && first.spot == first.text && cursor.skip("(");
    if !is_call {
        return Ok(plain(Value::Atom(first.clone())));
    }
    // What `dict(A=1)`, `float('inf')` and `UndirectedGraph({...})` are given is their value.
    let value = match cursor.nested(|cursor| items(cursor, ")"))? {
        Value::List(mut arguments) if arguments.len() == 1 => arguments.remove(0),
        value => value,
    };
    Ok(Literal { wrapper: Some(first.clone()), ..plain(value) })
}

/// What stands before a closing bracket: items, or keys and their values.
fn items<'a>(cursor: &mut Cursor<'_, 'a>, closer: &str) -> Read<'a, Value<'a>> {
    let mut list = Vec::new();
    let mut dict = Vec::new();
    while !cursor.skip(closer) {
        let has_key = cursor.peek(1).is_some_and(|it| it.is_mark(":="));
        if has_key && list.is_empty() {
            let key = cursor.name()?.clone();
            cursor.skip(":=");
            dict.push((key, literal(cursor)?));
        } else if dict.is_empty() {
            list.push(literal(cursor)?.value);
        } else {
            return cursor.expected("a key and a colon");
        }
        if !cursor.skip(",") && !cursor.peek(0).is_some_and(|it| it.is_mark(closer)) {
            return cursor.expected(&format!("a comma or {closer}"));
        }
    }
    Ok(if dict.is_empty() { Value::List(list) } else { Value::Dict(dict) })
}
