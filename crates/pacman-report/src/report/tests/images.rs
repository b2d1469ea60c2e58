use std::io;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::notes::{pages, text};
use super::*;
use crate::draw::image::ImageError;
use crate::draw::scene::Shape;

// Each stores 16 by 8 pixels.
const PNG: &[u8] = include_bytes!("../../../tests/images/flag.png");
const GIF: &[u8] = include_bytes!("../../../tests/images/flag.gif");
const WEBP: &[u8] = include_bytes!("../../../tests/images/flag.webp");
const SIDEWAYS_JPEG: &[u8] = include_bytes!("../../../tests/images/sideways.jpg");

fn with_file(markdown: &str, name: &str, bytes: &[u8]) -> Notes {
    Notes::from_markdown(markdown).with_images(|path| {
        (path == Path::new(name)).then(|| bytes.to_vec()).ok_or(io::Error::other("absent"))
    })
}

fn sizes(notes: &Notes) -> Vec<(f32, f32)> {
    let size = |shape| match shape {
        Shape::Image { size, .. } => Some(size),
        _ => None,
    };
    pages(notes).into_iter().flat_map(|page| page.shapes).filter_map(size).collect()
}

#[test]
fn an_image_is_shown_however_it_is_spelled() {
    let data = format!("![A](data:image/png;base64,{})", STANDARD.encode(PNG));
    for (markdown, words) in [
        ("B ![A](<to/my (1).png> 'T') C", "B A – T  C"),
        ("![A](to/my%20(1).png?raw=true)", "A"),
        ("![A](to/my (1).png \"T\")", "A – T"),
        ("![A][b]\n\n[b]: <to\\my (1).png>", "A"),
        ("<p align=center>\n<IMG width=9 alt='A > B'\n src=\"to/my (1).png\"/>\n</p>", "A > B"),
        ("|B|\n|-|\n|![A](to/my (1).png)|", "B [image: A] A"),
        ("# Design ![](to/my (1).png)", "Design [image: ]"),
        (&data, "A"),
    ] {
        let notes = with_file(markdown, "to/my (1).png", PNG);
        assert_eq!((sizes(&notes), &*text(&notes)), (vec![(12.0, 6.0)], words), "{markdown}");
    }
}

#[test]
fn each_format_is_written_upright_and_always_alike() {
    let wide = (12.0, 6.0);
    for (bytes, size) in [(PNG, wide), (GIF, wide), (WEBP, wide), (SIDEWAYS_JPEG, (6.0, 12.0))] {
        let notes = || with_file("![](a)", "a", bytes);
        assert_eq!(sizes(&notes()), [size]);
        let pdf = || short_report(5, notes()).pdf().unwrap().bytes;
        assert!(pdf() == pdf() && pdf().windows(8).any(|it| it == b"/XObject"));
    }
}

#[test]
fn a_large_image_is_made_to_fit() {
    for (width, height) in [(4000, 10), (10, 4000)] {
        let mut bytes = Vec::new();
        let frame = gif::Frame::from_indexed_pixels(width, height, vec![0; 40_000], None);
        gif::Encoder::new(&mut bytes, width, height, &[0; 6]).unwrap().write_frame(&frame).unwrap();
        let (width, height) = sizes(&with_file("![](a)", "a", &bytes))[0];
        assert!((400.0..484.0).contains(&width.max(height)) && width.min(height) < 2.0);
    }
}

#[test]
fn an_image_that_cannot_be_shown_is_described_and_has_a_cause() {
    let missing = |address: &str, cause: &ImageError| Remark::MissingImage {
        address: address.into(),
        cause: cause.to_string(),
    };
    let huge = [&PNG[..16], &[0, 1, 0, 0, 0, 1, 0, 0], &PNG[24..]].concat();
    let heavy = [PNG, &vec![0; 16 << 20]].concat();
    for (address, bytes, cause) in [
        ("https://example.invalid/a", PNG, ImageError::Remote),
        ("/a", PNG, ImageError::Outside),
        ("file:///a", PNG, ImageError::Outside),
        ("C:/a", PNG, ImageError::Outside),
        ("b/../../a", PNG, ImageError::Outside),
        ("%2e%2e%5ca", PNG, ImageError::Outside),
        ("b", PNG, ImageError::Unreadable("absent".to_owned())),
        ("a", &b"<svg xmlns='http://www.w3.org/2000/svg'/>"[..], ImageError::Format),
        ("a", &PNG[..PNG.len() - 30], ImageError::Damaged),
        ("a", &SIDEWAYS_JPEG[..SIDEWAYS_JPEG.len() - 20], ImageError::Damaged),
        ("a", &huge, ImageError::TooLarge),
        ("a", &heavy, ImageError::TooLarge),
    ] {
        let notes = with_file(&format!("![A]({address})"), "a", bytes);
        assert_eq!(notes.remarks(), [missing(address, &cause)]);
        assert_eq!(text(&notes), format!("[image: A ({address})]"));
    }
    let many: String = (0..=50).map(|at| format!("![](a?{at})")).collect();
    let notes = with_file(&many, "a", PNG);
    assert_eq!(notes.remarks(), [missing("a?50", &ImageError::TooMany)]);
}

#[test]
fn no_damage_to_an_image_panics() {
    for bytes in [PNG, GIF, WEBP, SIDEWAYS_JPEG] {
        for (at, byte) in (0..bytes.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
            sizes(&with_file("![](a)", "a", &[&bytes[..at], &[byte], &bytes[at + 1..]].concat()));
            sizes(&with_file("![](a)", "a", &bytes[..at]));
        }
    }
}
