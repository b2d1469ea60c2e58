//! Tests of the public interface.

mod class;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod harness;
mod marks;

use std::fs;

use coursework::{Class, Intake};
use tempfile::TempDir;

/// A scratch folder that holds these files, each a path and its contents.
fn folder_of(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

fn class_of(files: &[(&str, impl AsRef<[u8]>)]) -> Class {
    Class::read(folder_of(files).path(), &Intake::default()).unwrap()
}
