//! What may lie between tokens.

/// Skips white space, comments, line continuations, and the fences and invisible marks that come
/// with pasting.
#[inline(always)]
pub(super) fn skip_blank(input: &str) -> &str {
    let input = input.strip_prefix(' ').unwrap_or(input);
    match input.as_bytes().first() {
        Some(b'$'..=b'.' | b'0'..=b'[' | b']'..=b'_' | b'a'..=b'~' | b'"') | None => input,
        Some(_) => skip_any_blank(input),
    }
}

fn skip_any_blank(mut input: &str) -> &str {
    loop {
        input = input.trim_start_matches(is_blank);
        if ["#", "//", "```"].iter().any(|mark| input.starts_with(mark)) {
            input = input.trim_start_matches(|c| c != '\n' && c != '\r');
        } else if input.starts_with("\\\n") || input.starts_with("\\\r") {
            input = &input[2..];
        } else {
            return input;
        }
    }
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}
