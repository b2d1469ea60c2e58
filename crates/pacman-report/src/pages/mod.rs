//! Web pages.

mod player;

pub use player::player_html;

use text_support::{SCREEN_STYLE, html_text};

/// A whole page under a heading. `title` is text, and `body` is HTML.
pub(crate) fn page(title: &str, body: &str) -> String {
    let body = format!("<h1>{}</h1>\n{body}", html_text(title));
    text_support::page(title, &[SCREEN_STYLE, include_str!("page.css")], &body)
}
