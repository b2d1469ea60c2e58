//! Where the images of the notes come from.
//!
//! A teacher may make the report from a student's notes, so these can name no file but the student's.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};

use crate::draw::image::{Image, ImageError, Images, MAX_BYTES, MAX_IMAGES};

/// Reads images for [`Notes::with_images`](crate::Notes::with_images) from a folder and those below
/// it. It refuses a link that leads out of the folder, and anything but an ordinary file.
pub fn image_folder(folder: impl AsRef<Path>) -> impl Fn(&Path) -> io::Result<Vec<u8>> {
    // The folder of a bare file name is the empty path, which cannot be resolved.
    let folder = Path::new(".").join(folder);
    move |path| {
        let file = folder.join(path).canonicalize()?;
        if !file.starts_with(folder.canonicalize()?) {
            return Err(io::Error::other("it leads out of the notes' folder"));
        }
        if !file.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        File::open(file)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Every image of the notes. Only those that hold their own bytes can be shown so far.
pub(super) fn find(events: &[Event<'_>]) -> Images {
    let mut images = Images::new();
    for event in events {
        let Event::Start(Tag::Image { dest_url: address, .. }) = event else { continue };
        let is_full = images.len() >= MAX_IMAGES;
        images.entry(address.to_string()).or_insert_with(|| match address.strip_prefix("data:") {
            _ if is_full => Err(ImageError::TooMany),
            Some(data) => embedded(data),
            None => path(address).and(Err(ImageError::NoFolder)),
        });
    }
    images
}

pub(super) fn read_files(images: &mut Images, mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>) {
    let mut file = |address: &str| {
        let bytes = read(&path(address)?);
        Image::new(bytes.map_err(|error| ImageError::Unreadable(error.to_string()))?)
    };
    for (address, image) in images {
        if matches!(image, Err(ImageError::NoFolder | ImageError::Unreadable(_))) {
            *image = file(address);
        }
    }
}

fn embedded(data: &str) -> Result<Image, ImageError> {
    let (_, text) = data.split_once(";base64,").ok_or(ImageError::Format)?;
    let digits = percent_decode_str(text).filter(|&it| !it.is_ascii_whitespace() && it != b'=');
    Image::new(STANDARD_NO_PAD.decode(Vec::from_iter(digits)).map_err(|_| ImageError::Damaged)?)
}

/// The path from the notes' folder. It is the same on every system, wherever the notes were written.
fn path(address: &str) -> Result<PathBuf, ImageError> {
    if address.starts_with("//") || (address.contains("://") && !address.starts_with("file:")) {
        return Err(ImageError::Remote);
    }
    let (name, _query) = address.split_once('?').unwrap_or((address, ""));
    let name = percent_decode_str(name).decode_utf8_lossy().replace('\\', "/");
    let has_drive = name.contains(":/");
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    match !has_drive && Path::new(&name).components().all(is_inside) {
        true => Ok(name.into()),
        false => Err(ImageError::Outside),
    }
}
