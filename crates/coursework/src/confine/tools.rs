//! Telling an installed tool from someone's own file.

use std::path::Path;

/// A folder that has one of these is an installation: a virtual environment, a Conda environment, a JDK,
/// a version manager such as pyenv, or something built with a prefix.
const SIGNS: [&str; 5] = ["pyvenv.cfg", "conda-meta", "release", "shims", "include"];

/// The installation in whose `bin` a tool lies.
pub(crate) fn installation_of(tool: &Path) -> Option<&Path> {
    let folder = tool.parent().filter(|it| it.ends_with("bin") || it.ends_with("shims"))?;
    let is_system =
        |prefix: &Path| ["/", "/usr", "/usr/local"].iter().any(|it| prefix == Path::new(it));
    let has_sign = |prefix: &Path| SIGNS.iter().any(|sign| prefix.join(sign).exists());
    folder.parent().filter(|prefix| is_system(prefix) || has_sign(prefix))
}
