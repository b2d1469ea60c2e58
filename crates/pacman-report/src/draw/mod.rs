//! Drawing that knows nothing of Pac-Man: scenes, text, pages, and their file formats.

pub(crate) mod document;
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod markdown;
pub(crate) mod palette;
pub(crate) mod pdf;
pub(crate) mod scene;
pub(crate) mod svg;
pub(crate) mod table;
pub(crate) mod text;
