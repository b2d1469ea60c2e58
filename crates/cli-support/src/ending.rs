//! An output's name must not promise another kind of file than it gets.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

/// The endings that promise a kind of file. Any other, as a temporary file has, promises nothing.
const KNOWN: &str = "bmp csv doc docx dot eps gif gv htm html jpeg jpg json jsonl md mp4 odt pdf png \
                     ppt pptx ps rtf svg svgz tex tif tiff tikz tsv txt webm webp xls xlsx xml zip gz";

/// For a flag that names a file whose contents suit these endings, of which the first is the usual one.
pub fn output_file(endings: &'static [&'static str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| check_ending(&path, endings).map(|()| path))
}

/// Checks the name of such a file.
///
/// # Errors
/// If it promises another kind.
pub fn check_ending(path: &Path, endings: &[&str]) -> Result<(), String> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if endings.contains(&&*ending) || KNOWN.split(' ').all(|known| known != ending) {
        return Ok(());
    }
    let endings = endings.join(" or .");
    Err(format!("this is not written as a .{ending} file; end its name in .{endings}"))
}

/// Whether a sheet of this name is written as LaTeX, and not as HTML.
pub fn is_latex(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tex"))
}
