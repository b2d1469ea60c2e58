//! Reading maps, notes and fonts, and making folders.

use std::fs;
use std::io::Read;
use std::path::Path;

use cli_support::{Failure, Input, is_standard_stream, note, open, printable};
use pacman_agents::Options;
use pacman_engine::{Game, Map};
use pacman_report::{Font, Notes};

/// Far above the largest map, so that a map too large is refused for its rows and columns.
const MAX_MAP_MIB: u64 = 4;
/// Some hundreds of pages.
const MAX_NOTES_MIB: u64 = 1;
/// Above the largest collections of Chinese, Japanese and Korean fonts.
const MAX_FONT_MIB: u64 = 256;

/// A built-in name comes first: write `./open` for a file of that name.
pub(crate) fn load_game(map: &Path, options: &Options) -> Result<Game, Failure> {
    let input = match map.to_str().filter(|name| Map::BUILTIN.contains(name)) {
        Some(name) => Input { name: name.into(), text: name.into() },
        None => Input::read(map, MAX_MAP_MIB).map_err(|failure| {
            let builtin = format!("the built-in maps are {}", Map::BUILTIN.join(", "));
            failure.with_help((!map.exists() && !is_standard_stream(map)).then_some(&*builtin))
        })?,
    };
    let (game, remarks) = options.load(&input.text).map_err(|error| {
        let help = "this is a game of one ghost and one pill; --fit adapts the map to that";
        input.blame(&error).with_help(error.setting().and(Some(help)))
    })?;
    if !remarks.is_empty() {
        let changes: Vec<_> = remarks.iter().map(ToString::to_string).collect();
        note(format_args!("note: {}: {}", printable(&input.name), changes.join("; ")));
    }
    Ok(game)
}

/// How results name a map. They never show where it lies on this machine.
pub(crate) fn map_name(map: &Path) -> String {
    let file = map.file_name().filter(|_| map.is_absolute());
    file.unwrap_or(map.as_os_str()).to_string_lossy().into()
}

pub(crate) fn read_notes(file: &Path) -> Result<Notes, Failure> {
    Ok(Notes::of_file(file, &Input::read(file, MAX_NOTES_MIB)?.text))
}

pub(crate) fn read_font(file: &Path) -> Result<Font, Failure> {
    let (name, reader) = open(file)?;
    let mut bytes = Vec::new();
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
