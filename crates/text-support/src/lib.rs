#![doc = include_str!("../README.md")]

mod error;
mod escape;
mod names;
mod page;
mod place;

pub use error::ParseError;
pub use escape::{html_text, is_unprintable, printable, shortened, spreadsheet_text};
pub use names::UnknownName;
pub use page::{SCREEN_STYLE, page, player};
pub use place::Place;
