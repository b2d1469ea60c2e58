//! Markdown as blocks of a document.
//!
//! Nothing in it is fetched or run, and no text is left out but comments. A link shows its address,
//! and HTML its own source.

mod html;
mod read;
mod repair;
mod write;

use pulldown_cmark::{Options, Parser};

pub(crate) use self::read::read;
pub(crate) use self::write::write;

fn parser(source: &str) -> Parser<'_> {
    Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES)
}

/// An address without the bytes of a file that it holds, which would fill many pages.
pub(crate) fn abridged(address: &str) -> &str {
    match address.split_once(";base64,") {
        Some((kind, _)) if kind.contains("data:") => kind,
        _ => address,
    }
}
