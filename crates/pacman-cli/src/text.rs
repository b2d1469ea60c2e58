//! Keeping users' text as text.

/// Spells out control characters, so that a name or a reason cannot drive the terminal.
pub(crate) fn one_line(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// As [`one_line`], and a spreadsheet will not take it for a formula.
pub(crate) fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", one_line(text))
}
