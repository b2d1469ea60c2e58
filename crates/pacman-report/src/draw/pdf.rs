//! Pages as a PDF.

use krilla::Document;
use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::error::KrillaResult;
use krilla::geom::{PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use super::document::Pages;
use super::font;
use super::palette::Color;
use super::scene::{Path, Pen, Segment, Shape};
use super::text::{Face, Style, spell_out};

/// The file holds no date, so the same pages give the same bytes.
pub(crate) fn write(
    pages: &Pages,
    title: &str,
    author: Option<&str>,
    own_fonts: &[font::Font],
) -> KrillaResult<Vec<u8>> {
    let font = |face: Face| Font::new(face.data().into(), 0).expect("the embedded font is valid");
    let fonts = Face::ALL.map(font);
    let own_fonts: Vec<_> = own_fonts.iter().filter_map(font::Font::embedded).collect();
    let mut document = Document::new();
    for scene in &pages.scenes {
        let settings = PageSettings::from_wh(scene.width, scene.height).unwrap_or_default();
        let mut page = document.start_page_with(settings);
        let mut surface = page.surface();
        for shape in &scene.shapes {
            match shape {
                Shape::Path { path, fill: color, pen } => {
                    surface.set_fill(color.map(fill));
                    surface.set_stroke(pen.map(stroke));
                    draw_path(&mut surface, path);
                }
                Shape::Text { at, text, style } => {
                    let face = &fonts[style.face as usize];
                    draw_text(&mut surface, face, &own_fonts, *at, text, *style);
                }
                Shape::Image { at, size, image } => image.draw(&mut surface, *at, *size),
            }
        }
    }
    let mut outline = Outline::new();
    for (heading, page, y) in &pages.bookmarks {
        let place = XyzDestination::new(*page, Point::from_xy(0.0, *y));
        outline.push_child(OutlineNode::new(heading.clone(), place));
    }
    document.set_outline(outline);
    let plain = |text| spell_out(text, |c| !c.is_control());
    let metadata = Metadata::new().title(plain(title)).language("en".into());
    document.set_metadata(metadata.authors(author.into_iter().map(plain).collect()));
    document.finish()
}

fn draw_path(surface: &mut Surface<'_>, path: &Path) {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move((x, y)) => builder.move_to(x, y),
            Segment::Line((x, y)) => builder.line_to(x, y),
            Segment::Curve(a, b, (x, y)) => builder.cubic_to(a.0, a.1, b.0, b.1, x, y),
            Segment::Close => builder.close(),
        }
    }
    if let Some(path) = builder.finish() {
        surface.draw_path(&path);
    }
}

fn draw_text(
    surface: &mut Surface<'_>,
    face: &Font,
    own_fonts: &[Font],
    (x, y): (f32, f32),
    text: &str,
    style: Style,
) {
    let text = spell_out(text, |c| style.face.can_set(c));
    let mut x = x - style.width(&text) * style.align.share();
    surface.set_fill(Some(fill(style.color)));
    surface.set_stroke(None);
    for (number, run) in style.face.runs(&text) {
        let unshaped = |(at, c): (usize, char)| {
            let (id, advance) = style.face.glyph(c)?;
            let source = at..at + c.len_utf8();
            Some(font::Glyph { id: id.to_u32(), advance, offset: (0.0, 0.0), source })
        };
        let (font, glyphs) = match number {
            Some(number) => (&own_fonts[number], font::shape(number, run)),
            None => (face, run.char_indices().filter_map(unshaped).collect()),
        };
        let glyph = |font::Glyph { id, advance, offset, source }| {
            KrillaGlyph::new(GlyphId::new(id), advance, offset.0, offset.1, 0.0, source, None)
        };
        let glyphs: Vec<_> = glyphs.into_iter().map(glyph).collect();
        surface.draw_glyphs(Point::from_xy(x, y), &glyphs, font.clone(), run, style.size, false);
        x += glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>() * style.size;
    }
}

fn paint(Color([red, green, blue]): Color) -> Paint {
    rgb::Color::new(red, green, blue).into()
}

fn fill(color: Color) -> Fill {
    Fill { paint: paint(color), ..Fill::default() }
}

fn stroke(pen: Pen) -> Stroke {
    Stroke {
        paint: paint(pen.color),
        width: pen.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: pen.dash().map(|dash| StrokeDash { array: vec![dash, dash], offset: 0.0 }),
        ..Stroke::default()
    }
}
