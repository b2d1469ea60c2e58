//! Fonts of the user's own, for the characters that the embedded font lacks.
//!
//! Text is measured wherever a figure is laid out, by styles that are plain constants. So the fonts
//! are not passed to each of those places, but are in force on one thread for the length of a call to
//! [`with_fonts`].

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustybuzz::UnicodeBuffer;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

thread_local! {
    static IN_FORCE: RefCell<Vec<Font>> = const { RefCell::new(Vec::new()) };
}

/// A TrueType or OpenType font for a [report](crate::ReportOptions::fonts).
#[derive(Clone)]
pub struct Font(pub(crate) Arc<Vec<u8>>);

/// Bytes that are not a font with outlines.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this is not a font that a report can use; expected a .ttf, .otf or .ttc file with outlines"
)]
#[non_exhaustive]
pub struct FontError;

/// A shaped glyph. Lengths are in ems.
pub(crate) struct Glyph {
    pub(crate) id: u32,
    pub(crate) advance: f32,
    pub(crate) offset: (f32, f32),
    /// The bytes of the text that it stands for.
    pub(crate) source: Range<usize>,
}

impl Font {
    /// Reads a font file. Of a collection, it takes the first font.
    ///
    /// # Errors
    /// If the bytes are not such a font.
    pub fn new(bytes: Vec<u8>) -> Result<Self, FontError> {
        let has_outlines =
            FontRef::from_index(&bytes, 0).is_ok_and(|it| it.outline_glyphs().format().is_some());
        let font = Self(Arc::new(bytes));
        let is_usable = has_outlines && rustybuzz::Face::from_slice(&font.0, 0).is_some();
        (is_usable && font.embedded().is_some()).then_some(font).ok_or(FontError)
    }

    pub(crate) fn embedded(&self) -> Option<krilla::text::Font> {
        krilla::text::Font::new(self.0.clone().into(), 0)
    }

    /// A character's width in ems before shaping, if the font has it.
    fn advance(&self, c: char) -> Option<f32> {
        let font = FontRef::from_index(&self.0, 0).ok()?;
        font.glyph_metrics(Size::new(1000.0), LocationRef::default())
            .advance_width(font.charmap().map(c)?)
            .map(|width| width / 1000.0)
    }

    /// The glyphs from left to right, joined and reordered as the script requires.
    fn shape(&self, text: &str) -> Vec<Glyph> {
        let Some(face) = rustybuzz::Face::from_slice(&self.0, 0) else { return Vec::new() };
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        let shaped = rustybuzz::shape(&face, &[], buffer);
        let ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let starts = || shaped.glyph_infos().iter().map(|info| info.cluster as usize);
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyph = |(info, place): (&rustybuzz::GlyphInfo, &rustybuzz::GlyphPosition)| {
            let start = info.cluster as usize;
            let end = starts().filter(|&other| other > start).min().unwrap_or(text.len());
            let offset = (ems(place.x_offset), ems(place.y_offset));
            Glyph { id: info.glyph_id, advance: ems(place.x_advance), offset, source: start..end }
        };
        glyphs.map(glyph).collect()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", self.0.len())
    }
}

/// Does some layout and writing with these fonts in force.
pub(crate) fn with_fonts<T>(fonts: &[Font], work: impl FnOnce() -> T) -> T {
    IN_FORCE.set(fonts.to_vec());
    let result = work();
    IN_FORCE.take();
    result
}

/// The number of the first font in force that has a character, and its width there in ems.
pub(crate) fn find(c: char) -> Option<(usize, f32)> {
    IN_FORCE.with_borrow(|fonts| {
        let mut fonts = fonts.iter().enumerate().filter(|_| !c.is_control());
        fonts.find_map(|(number, font)| Some((number, font.advance(c)?)))
    })
}

/// Shapes text in a font that [`find`] gave.
pub(crate) fn shape(number: usize, text: &str) -> Vec<Glyph> {
    IN_FORCE.with_borrow(|fonts| fonts.get(number).map_or(Vec::new(), |font| font.shape(text)))
}
