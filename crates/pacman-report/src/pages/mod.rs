//! Web pages that stand alone: each is one file, and makes no request.

mod player;

pub use player::player_html;

use crate::draw::text::spell_out;

/// Text that stays text in an element or a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    let text = spell_out(text, |c| !c.is_control());
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A whole page. `title` is text, and `body` is HTML.
pub(crate) fn page(title: &str, body: &str) -> String {
    format!(
        include_str!("page.html"),
        title = escape(title),
        style = include_str!("page.css"),
        body = body
    )
}
