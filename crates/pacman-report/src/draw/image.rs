//! Photographs and screenshots, checked before they go into a PDF.

use std::io::Cursor;

use imagesize::ImageType;
use indexmap::IndexMap;
use krilla::geom::{Size, Transform};
use krilla::image::Image as Pixels;
use krilla::surface::Surface;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

/// These allow for a photograph from a phone, and bound the time and memory that notes can take.
pub(crate) const MAX_BYTES: usize = 16 << 20;
const MAX_PIXELS: usize = 50_000_000;
pub(crate) const MAX_IMAGES: usize = 50;

/// As in a browser, which has 96 pixels to the inch.
const POINTS_PER_PIXEL: f32 = 0.75;

/// Why an image of the [notes](crate::Notes) is not shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ImageError {
    /// It is a file, and [`Notes::with_images`](crate::Notes::with_images) was not called.
    #[error("the notes are not a file, so they have no folder to read it from")]
    NoFolder,
    #[error("nothing is fetched from the network; save it in the notes' folder")]
    Remote,
    #[error("only the notes' folder is read, so a path must be relative and have no \"..\"")]
    Outside,
    /// Its file cannot be read, for this reason.
    #[error("{0}")]
    Unreadable(String),
    #[error("it is not a PNG, JPEG, GIF or WebP image")]
    Format,
    #[error("it is damaged, or uses a rare feature of its format; save it again as PNG")]
    Damaged,
    #[error("it is over the limit of {} MiB or {} million pixels", MAX_BYTES >> 20, MAX_PIXELS / 1_000_000)]
    TooLarge,
    #[error("a report shows only the first {MAX_IMAGES} images")]
    TooMany,
}

/// By address.
pub(crate) type Images = IndexMap<String, Result<Image, ImageError>>;

#[derive(Clone, Debug)]
pub(crate) struct Image {
    pixels: Pixels,
    /// The matrix that turns a unit square of the pixels the right way up.
    upright: [f32; 6],
}

impl Image {
    pub(crate) fn new(bytes: Vec<u8>) -> Result<Self, ImageError> {
        let decode: fn(Vec<u8>) -> Option<Pixels> = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => |bytes| Pixels::from_png(bytes.into(), false).ok(),
            Ok(ImageType::Webp) => |bytes| Pixels::from_webp(bytes.into(), false).ok(),
            Ok(ImageType::Jpeg) => jpeg,
            Ok(ImageType::Gif) => gif,
            _ => return Err(ImageError::Format),
        };
        // The header is read first, since a small file can unpack to gigabytes.
        let size = imagesize::blob_size(&bytes).map_err(|_| ImageError::Damaged)?;
        if bytes.len() > MAX_BYTES || size.width.saturating_mul(size.height) > MAX_PIXELS {
            return Err(ImageError::TooLarge);
        }
        let upright = upright(&bytes);
        let image = decode(bytes).map(|pixels| Self { pixels, upright });
        image.filter(Self::can_be_written).ok_or(ImageError::Damaged)
    }

    /// The width and height in points, the right way up.
    pub(crate) fn size(&self) -> (f32, f32) {
        let (width, height) = self.pixels.size();
        let width = width as f32 * POINTS_PER_PIXEL;
        let height = height as f32 * POINTS_PER_PIXEL;
        let is_on_its_side = self.upright[0] == 0.0;
        if is_on_its_side { (height, width) } else { (width, height) }
    }

    pub(crate) fn draw(&self, surface: &mut Surface<'_>, (x, y): (f32, f32), size: (f32, f32)) {
        let Some(unit) = Size::from_wh(1.0, 1.0) else { return };
        let [a, b, c, d, e, f] = self.upright;
        surface.push_transform(&Transform::from_row(size.0, 0.0, 0.0, size.1, x, y));
        surface.push_transform(&Transform::from_row(a, b, c, d, e, f));
        surface.draw_image(self.pixels.clone(), unit);
        surface.pop();
        surface.pop();
    }

    /// The PDF writer tells of damaged pixels only when a document is finished, and then fails it.
    fn can_be_written(&self) -> bool {
        let mut trial = krilla::Document::new();
        self.draw(&mut trial.start_page().surface(), (0.0, 0.0), (1.0, 1.0));
        self.size().0 * self.size().1 > 0.0 && trial.finish().is_ok()
    }
}

/// A JPEG goes into the PDF undecoded, so a damaged one would show only in the viewer.
fn jpeg(bytes: Vec<u8>) -> Option<Pixels> {
    let strict = DecoderOptions::default().set_strict_mode(true);
    // The PDF writer reads a slice too, so the decoder is compiled only once.
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes.as_slice()), strict);
    decoder.decode().ok()?;
    Pixels::from_jpeg(bytes.into(), false).ok()
}

/// The first frame. The PDF writer would garble one that is smaller than the whole picture.
fn gif(bytes: Vec<u8>) -> Option<Pixels> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(bytes)).ok()?;
    let frame = decoder.read_next_frame().ok()??;
    Some(Pixels::from_rgba8(frame.buffer.to_vec(), frame.width.into(), frame.height.into()))
}

/// A camera stores the pixels as its sensor lay, and notes in Exif how to turn them.
fn upright(bytes: &[u8]) -> [f32; 6] {
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes)).ok();
    let field =
        exif.as_ref().and_then(|it| it.get_field(exif::Tag::Orientation, exif::In::PRIMARY));
    match field.and_then(|field| field.value.get_uint(0)) {
        Some(2) => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Some(3) => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Some(4) => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Some(5) => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Some(6) => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Some(7) => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        Some(8) => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
        _ => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
    }
}
