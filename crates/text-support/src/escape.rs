//! Keeping a user's words as text.

/// Whether a character would control a terminal, or is one that XML forbids.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// Text for one line of a terminal. [Unprintable](is_unprintable) characters are spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => safe.push(' '),
            c if is_unprintable(c) => safe.extend(c.escape_default()),
            c => safe.push(c),
        }
    }
    safe
}

/// The first `most` characters of a text, made [`printable`], and an ellipsis if there are more.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// Text for an element or a quoted attribute of a web page.
pub fn html_text(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Text for a cell of a CSV file. What a spreadsheet would take for a formula gets an apostrophe.
pub fn spreadsheet_text(text: &str) -> String {
    let is_negative = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative;
    if is_formula { format!("'{}", printable(text)) } else { printable(text) }
}

#[test]
fn words_stay_words() {
    assert_eq!(printable("a\u{1b}[2J\tb\n"), "a\\u{1b}[2J b\\n");
    assert_eq!(html_text("<a b=\"&\">"), "&lt;a b=&quot;&amp;&quot;&gt;");
    let cells = ["=1", " @a", "-1+2", "-inf", "-1.5", "a"].map(spreadsheet_text);
    assert_eq!(cells, ["'=1", "' @a", "'-1+2", "'-inf", "-1.5", "a"]);
}
