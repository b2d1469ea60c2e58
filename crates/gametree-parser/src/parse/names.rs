//! Lists of names, as students type them.

use nom::Parser;
use nom::combinator::opt;

use super::ParseError;
use super::blank::is_blank;
use super::error::Fault;
use super::string::literal;

/// Reads names that are parted by spaces, commas or arrows. A name may be a quoted string.
///
/// ```
/// let names = gametree_parser::parse_names("A, B -> 'left child'")?;
/// assert_eq!(names, ["A", "B", "left child"]);
/// # Ok::<(), gametree_parser::ParseError>(())
/// ```
///
/// # Errors
/// If a quoted name is not closed, or has a bad escape.
pub fn parse_names(text: &str) -> Result<Vec<String>, ParseError> {
    let mut names = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        if let Some(after) = separator(rest) {
            rest = after;
            continue;
        }
        let (after, quoted) = opt(literal).parse(rest).map_err(|e| Fault::from(e).within(text))?;
        let (name, after) = quoted.map_or_else(|| word(rest), |name| (name.into_owned(), after));
        names.push(name);
        rest = after;
    }
    Ok(names)
}

fn separator(input: &str) -> Option<&str> {
    let arrow = ["->", "-->", "=>"].into_iter().find_map(|arrow| input.strip_prefix(arrow));
    arrow.or_else(|| input.strip_prefix(|c| is_blank(c) || ",，、;；>→⇒⟶➔[](){}".contains(c)))
}

fn word(input: &str) -> (String, &str) {
    let end = input.char_indices().find(|&(at, _)| separator(&input[at..]).is_some());
    let (word, rest) = input.split_at(end.map_or(input.len(), |(at, _)| at));
    (word.into(), rest)
}
