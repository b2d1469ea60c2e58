//! Reading maps, notes and fonts, and making folders.

use std::fs;
use std::io::Read;
use std::path::Path;

use cli_support::{Failure, Input, is_standard_stream, note, open, printable};
use pacman_engine::Map;
use pacman_report::{Font, Notes, Report, image_folder};

/// Far above the largest map, so that a map too large is refused for its rows and columns.
const MAX_MAP_MIB: u64 = 4;
/// Some hundreds of pages.
const MAX_NOTES_MIB: u64 = 1;
/// Above the largest collections of Chinese, Japanese and Korean fonts.
const MAX_FONT_MIB: u64 = 256;

/// A built-in name comes first: write `./open` for a file of that name.
pub(crate) fn read_map(name: &Path, fit: bool) -> Result<Map, Failure> {
    if let Some(map) = name.to_str().and_then(Map::builtin) {
        return Ok(map);
    }
    let input = Input::read(name, MAX_MAP_MIB).map_err(|failure| {
        let builtin = format!("the built-in maps are {}", Map::BUILTIN.join(", "));
        if name.exists() || is_standard_stream(name) { failure } else { failure.with_help(builtin) }
    })?;
    let (map, adjustments) = Map::fit(&input.text).map_err(|it| input.error_at(it.span(), it))?;
    if let (false, Err(error)) = (fit, input.text.parse::<Map>()) {
        let help = "this is a game of one ghost and one pill; --fit adapts the map to that";
        return Err(input.error_at(error.span(), error).with_help(help));
    }
    if !adjustments.is_empty() {
        let changes: Vec<_> = adjustments.iter().map(ToString::to_string).collect();
        note(format_args!("note: {}: {}", printable(&input.name), changes.join("; ")));
    }
    Ok(map)
}

/// A file's words, as Markdown if its name says so.
pub(crate) enum Words {
    Plain(String),
    Markdown(Box<Notes>),
}

impl Words {
    pub(crate) fn read(file: &Path) -> Result<Self, Failure> {
        let Input { name, text } = Input::read(file, MAX_NOTES_MIB)?;
        let (name, extension) = (printable(&name), file.extension().unwrap_or_default());
        if !["md", "markdown"].iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            if text
                .lines()
                .any(|line| line.trim_start_matches('#').starts_with(' ') && line.starts_with('#'))
            {
                note(format_args!(
                    "note: {name} is read as plain text; Markdown needs a name that ends in .md"
                ));
            }
            return Ok(Self::Plain(text));
        }
        let folder = file.parent().unwrap_or(Path::new(""));
        let notes = Notes::from_markdown(&text).with_images(image_folder(folder));
        if let [first, rest @ ..] = notes.other_headings() {
            let more =
                if rest.is_empty() { String::new() } else { format!(", like {} more", rest.len()) };
            note(format_args!(
                "note: {name}: the heading {first:?}{more} names no part of the report, so it goes into the last part"
            ));
        }
        for (address, cause) in notes.missing_images() {
            note(format_args!("warning: {name}: the image {address:?} is not shown: {cause}"));
        }
        Ok(Self::Markdown(Box::new(notes)))
    }

    pub(crate) fn add_to(self, report: Report) -> Report {
        match self {
            Self::Plain(text) => report.notes(text),
            Self::Markdown(notes) => report.with_notes(*notes),
        }
    }
}

pub(crate) fn read_font(file: &Path) -> Result<Font, Failure> {
    let ((name, reader), mut bytes) = (open(file)?, Vec::new());
    let fault = |what: &dyn std::fmt::Display| Failure::new(format_args!("{name}: {what}"));
    reader.take((MAX_FONT_MIB << 20) + 1).read_to_end(&mut bytes).map_err(|error| fault(&error))?;
    if bytes.len() as u64 > MAX_FONT_MIB << 20 {
        return Err(fault(&format_args!("the font is over the limit of {MAX_FONT_MIB} MiB")));
    }
    Font::new(bytes).map_err(|error| fault(&error))
}

pub(crate) fn make_folder(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| {
        Failure::new(format_args!("cannot make the folder {}: {error}", folder.display()))
    })
}
