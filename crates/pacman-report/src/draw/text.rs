//! Measuring and wrapping text in the embedded font.

use std::ops::Range;
use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_linebreak::linebreaks;

use super::font;
use super::palette::{Color, INK, MUTED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    Regular,
    Bold,
    Mono,
    Italic,
    BoldItalic,
}

struct Tables {
    charmap: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    units_per_em: f32,
}

static TABLES: LazyLock<[Tables; 5]> = LazyLock::new(|| {
    Face::ALL.map(|face| {
        let font = FontRef::new(face.data()).expect("the embedded font is valid");
        let size = Size::unscaled();
        let location = LocationRef::default();
        let units_per_em = font.metrics(size, location).units_per_em.into();
        let metrics = font.glyph_metrics(size, location);
        Tables { charmap: font.charmap(), metrics, units_per_em }
    })
});

impl Face {
    pub(crate) const ALL: [Self; 5] =
        [Self::Regular, Self::Bold, Self::Mono, Self::Italic, Self::BoldItalic];

    pub(crate) fn data(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
            Self::Mono => dejavu::sans_mono::regular(),
            Self::Italic => dejavu::sans_condensed::oblique(),
            Self::BoldItalic => dejavu::sans_condensed::bold_oblique(),
        }
    }

    /// A character's glyph and its width in ems, if it can be set.
    pub(crate) fn glyph(self, c: char) -> Option<(GlyphId, f32)> {
        // Glyphs are set one by one from the left, which would garble right-to-left scripts.
        let right_to_left =
            matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
        let tables = &TABLES[self as usize];
        let id = tables.charmap.map(c).filter(|_| !c.is_control() && !right_to_left)?;
        Some((id, tables.metrics.advance_width(id)? / tables.units_per_em))
    }

    /// Whether this face or a font of the user's has the character.
    pub(crate) fn can_set(self, c: char) -> bool {
        self.glyph(c).is_some() || font::find(c).is_some()
    }

    fn width(self, c: char) -> f32 {
        let own = self.glyph(c).map(|glyph| glyph.1);
        let known = own.or_else(|| font::find(c).map(|found| found.1));
        known.unwrap_or_else(|| code(c).chars().map(|c| self.width(c)).sum())
    }

    /// Splits text into the runs for this face, and those for each font of the user's. Spaces and
    /// joiners stay inside such a run, so that a right-to-left phrase keeps the order of its words.
    pub(crate) fn runs(self, text: &str) -> Vec<(Option<usize>, &str)> {
        let mut runs: Vec<(Option<usize>, Range<usize>)> = Vec::new();
        for (at, c) in text.char_indices() {
            let font = self.glyph(c).is_none().then(|| font::find(c)).flatten().map(|it| it.0);
            let is_glue = |c| matches!(c, ' ' | '\u{200c}' | '\u{200d}');
            if let [.., (before, _), (None, gap)] = &runs[..]
                && font.is_some()
                && *before == font
                && text[gap.clone()].chars().all(is_glue)
            {
                runs.pop();
            }
            match runs.last_mut().filter(|run| run.0 == font) {
                Some(run) => run.1.end = at + c.len_utf8(),
                None => runs.push((font, at..at + c.len_utf8())),
            }
        }
        runs.into_iter().map(|(font, range)| (font, &text[range])).collect()
    }
}

fn code(c: char) -> String {
    format!("[U+{:04X}]", u32::from(c))
}

/// The lines of a text, whichever way they end.
pub(crate) fn typed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}']))
}

/// The text, with each character that is not `shown` written as its code.
pub(crate) fn spell_out(text: &str, shown: impl Fn(char) -> bool) -> String {
    text.chars().map(|c| if shown(c) { c.to_string() } else { code(c) }).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How much of a width lies to the left of the anchor.
    pub(crate) fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) face: Face,
    pub(crate) size: f32,
    pub(crate) color: Color,
    pub(crate) align: Align,
}

pub(crate) const BODY: Style =
    Style { face: Face::Regular, size: 10.0, color: INK, align: Align::Left };
pub(crate) const SMALL: Style = BODY.size(8.5);
pub(crate) const LABEL: Style = BODY.size(7.5).color(MUTED);

impl Style {
    pub(crate) const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(crate) const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(crate) const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { face: Face::Bold, ..self }
    }

    pub(crate) const fn mono(self) -> Self {
        Self { face: Face::Mono, ..self }
    }

    pub(crate) fn line_height(self) -> f32 {
        self.size * if self.size > 14.0 { 1.25 } else { 1.4 }
    }

    pub(crate) fn width(self, text: &str) -> f32 {
        let ems = |(font, run): (Option<usize>, &str)| match font {
            Some(font) => font::shape(font, run).iter().map(|glyph| glyph.advance).sum(),
            None => run.chars().map(|c| self.face.width(c)).sum::<f32>(),
        };
        self.face.runs(text).into_iter().map(ems).sum::<f32>() * self.size
    }

    /// The width of one character, without shaping.
    pub(crate) fn advance(self, c: char) -> f32 {
        self.face.width(c) * self.size
    }

    /// Breaks text into lines, keeping its own line breaks. A word too long for a line is split.
    pub(crate) fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for typed in typed_lines(text) {
            let typed = typed.replace('\t', "    ");
            let ranges = break_line(&typed, width, |_, c| self.advance(c));
            lines.extend(ranges.into_iter().map(|line| typed[line].to_owned()));
        }
        lines
    }

    /// As `wrap`, but an ellipsis stands for whatever goes beyond `most` lines.
    pub(crate) fn clamp(self, text: &str, width: f32, most: usize) -> Vec<String> {
        let mut lines = self.wrap(text, width);
        if lines.len() > most {
            lines.truncate(most);
            let last = &mut lines[most - 1];
            while self.width(last) + self.width("…") > width && last.pop().is_some() {}
            last.push('…');
        }
        lines
    }

    /// As much as fits on one line.
    pub(crate) fn shorten(self, text: &str, width: f32) -> String {
        self.clamp(text, width, 1).concat()
    }
}

/// The bytes of each line that a typed line makes, without trailing spaces. `advance` gives the width
/// of the character at a byte.
pub(crate) fn break_line(
    text: &str,
    width: f32,
    advance: impl Fn(usize, char) -> f32,
) -> Vec<Range<usize>> {
    let trimmed = |start: usize, end| start..start + text[start..end].trim_end().len();
    let mut lines = Vec::new();
    let mut line_start = 0;
    let mut used = 0.0;
    let mut start = 0;
    // Names and flags hold hyphens, and read badly when broken there.
    let is_kept = |end: usize| end == text.len() || !text[..end].ends_with('-');
    for end in linebreaks(text).map(|(end, _)| end).filter(|&end| is_kept(end)) {
        let word = text[trimmed(start, end)].char_indices();
        let needed: f32 = word.map(|(at, c)| advance(start + at, c)).sum();
        for (at, c) in text[start..end].char_indices().map(|(at, c)| (start + at, c)) {
            let advance = advance(at, c);
            let next = if at == start && needed <= width { needed } else { advance };
            if used + next > width && c != ' ' && advance > 0.0 && line_start < at {
                lines.push(trimmed(line_start, at));
                line_start = at;
                used = 0.0;
            }
            used += advance;
        }
        start = end;
    }
    lines.push(trimmed(line_start, text.len()));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_character_within_the_width() {
        let text = format!("Zoë\tran 中文 שלום {} on\r\n\r\nnext \u{1b}[0m", "x".repeat(200));
        let lines = BODY.wrap(&text, 90.0);
        assert!(lines.iter().all(|line| BODY.width(line) <= 90.0));
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(ink(&lines.concat()), ink(&text));
        assert!(lines.contains(&String::new()), "the blank line is kept");
    }

    #[test]
    fn what_cannot_be_set_is_spelled_out() {
        let spelled = spell_out("é中ש\u{7}Ж", |c| Face::Regular.glyph(c).is_some());
        assert_eq!(spelled, "é[U+4E2D][U+05E9][U+0007]Ж");
    }
}
