//! Measuring and wrapping text in the embedded font.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_linebreak::linebreaks;

use super::palette::{Color, INK, MUTED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    Regular,
    Bold,
    Mono,
}

struct Tables {
    charmap: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    units_per_em: f32,
}

static TABLES: LazyLock<[Tables; 3]> = LazyLock::new(|| {
    Face::ALL.map(|face| {
        let font = FontRef::new(face.data()).expect("the embedded font is valid");
        let (size, location) = (Size::unscaled(), LocationRef::default());
        let units_per_em = font.metrics(size, location).units_per_em.into();
        Tables {
            charmap: font.charmap(),
            metrics: font.glyph_metrics(size, location),
            units_per_em,
        }
    })
});

impl Face {
    pub(crate) const ALL: [Self; 3] = [Self::Regular, Self::Bold, Self::Mono];

    pub(crate) fn data(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
            Self::Mono => dejavu::sans_mono::regular(),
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

    fn width(self, c: char) -> f32 {
        self.glyph(c).map_or_else(|| code(c).chars().map(|c| self.width(c)).sum(), |it| it.1)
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
        text.chars().map(|c| self.face.width(c)).sum::<f32>() * self.size
    }

    /// Breaks text into lines, keeping its own line breaks. A word too long for a line is split.
    pub(crate) fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for typed in typed_lines(text) {
            let typed = typed.replace('\t', "    ");
            let (mut line, mut used, mut start) = (String::new(), 0.0, 0);
            // Names and flags hold hyphens, and read badly when broken there.
            let is_kept = |end: usize| end == typed.len() || !typed[..end].ends_with('-');
            for end in linebreaks(&typed).map(|(end, _)| end).filter(|&end| is_kept(end)) {
                let word = &typed[start..end];
                let needed = self.width(word.trim_end());
                for (at, c) in word.char_indices() {
                    let advance = self.face.width(c) * self.size;
                    let next = if at == 0 && needed <= width { needed } else { advance };
                    if used + next > width && c != ' ' && advance > 0.0 && !line.is_empty() {
                        lines.push(line.trim_end().to_owned());
                        (line, used) = (String::new(), 0.0);
                    }
                    line.push(c);
                    used += advance;
                }
                start = end;
            }
            lines.push(line.trim_end().to_owned());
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
