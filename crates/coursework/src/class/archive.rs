//! Zip files, which hold a whole class or one student's work.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use zip::ZipArchive;

use crate::folder::{Allowance, is_clutter};

/// Unpacks into a new folder. A link becomes a plain file, so that nothing is written through one.
pub(super) fn unpack(file: &Path, folder: &Path, allowance: &mut Allowance) -> io::Result<()> {
    let mut archive = ZipArchive::new(File::open(file)?)?;
    fs::create_dir(folder)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let path =
            entry.enclosed_name().ok_or(io::Error::other("a name in it leads outside it"))?;
        if path.iter().any(is_clutter) {
            continue;
        }
        if entry.is_dir() {
            allowance.spend(0)?;
            fs::create_dir_all(folder.join(path))?;
        } else {
            allowance.write(&folder.join(path), entry)?;
        }
    }
    Ok(())
}
