//! Web pages that stand alone: each is one file, and makes no request.

use crate::html_text;

/// The style that pages for the screen begin with. It covers the [`player`].
pub const SCREEN_STYLE: &str = include_str!("screen.css");

/// The style of exam sheets. Each `section` is a printed page, and a `span` in a `p` is a line to write on.
pub const SHEET_STYLE: &str = include_str!("sheet.css");

/// A whole page. `title` is text, `styles` are CSS, and `body` is HTML.
pub fn page(title: &str, styles: &[&str], body: &str) -> String {
    let title = html_text(title);
    format!(include_str!("page.html"), title = title, style = styles.concat(), body = body)
}

/// The buttons, slider and keys that play something step by step, as HTML.
///
/// `script` defines `draw(step)`, for each step from 0 to `last`, and may call `go(step)`. `delays` are
/// the milliseconds between two steps at the slow, the normal and the fast speed.
pub fn player(last: usize, delays: [u32; 3], script: &str) -> String {
    let [slow, normal, fast] = delays;
    let script = [script, include_str!("player.js")].concat();
    format!(
        include_str!("player.html"),
        last = last,
        slow = slow,
        normal = normal,
        fast = fast,
        script = script
    )
}
