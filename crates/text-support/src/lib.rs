#![doc = include_str!("../README.md")]

mod error;
mod escape;
mod latex;
mod mark;
mod names;
mod page;
mod place;
mod sheet;
mod test_file;
mod tidy;

pub use error::ParseError;
pub use escape::{html_text, is_unprintable, printable, shortened, spreadsheet_text};
pub use latex::{latex_document, latex_text};
pub use mark::{Mark, Unmarkable};
pub use names::UnknownName;
pub use page::{SCREEN_STYLE, SHEET_STYLE, page, player};
pub use place::{Place, span_of};
pub use sheet::{SheetCode, question_heading, typed_code};
pub use test_file::TestFile;
pub use tidy::{Extent, tidy_tree};
