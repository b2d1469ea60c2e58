//! What a confined program may read outside its own folder.
//!
//! `/proc` is left out, since it shows the teacher's command line, and so is most of `/etc`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::confine::tools::installation_of;
use crate::folder::entries;
use crate::shell::{COMPILERS, INTERPRETERS, find_on_path};
use crate::{Confinement, Error};

const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_PARTS: &str = "bin include lib lib32 lib64 libexec sbin share";
const OTHER_SYSTEM_PATHS: &str = "/dev/random /dev/urandom /dev/zero /etc/ssl/openssl.cnf /nix/store \
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu";
/// How the names begin of what tools need in `/etc`.
const SETTINGS: &str = "crypto-policies group java ld.so locale localtime mime.types nsswitch.conf \
    passwd perl python timezone";
/// Never the whole of an installation, which may be a folder such as `~/.local`.
const INSTALLATION_PARTS: &str = "Cellar bin conf include jmods lib lib64 libexec plugins pyenv.d \
    pyvenv.cfg release shims version versions";

/// The system, the usual tools, those that are `named`, and what the teacher allows, as true paths.
pub(super) fn paths(confinement: &Confinement, named: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let usual = COMPILERS.into_iter().chain(INTERPRETERS).filter_map(find_on_path);
    let tools = Vec::from_iter(usual.chain(named.iter().cloned()));
    let mut roots = system();
    roots.extend(tools.iter().flat_map(|tool| installed_with(tool)));

    let private = confinement.private_paths();
    let mut readable = Vec::from_iter(tools.iter().flat_map(fs::canonicalize));
    for root in roots.iter().flat_map(fs::canonicalize) {
        add_without(root, &private, &mut readable);
    }
    for path in &confinement.readable {
        let root =
            fs::canonicalize(path).map_err(|error| Error::Unreadable(path.clone(), error))?;
        let others = Vec::from_iter(private.iter().filter(|&it| *it != root).cloned());
        add_without(root, &others, &mut readable);
    }
    readable.sort();
    readable.dedup();
    Ok(readable)
}

/// The folders of `PATH` that have something to run.
pub(super) fn search_path(readable: &[PathBuf]) -> OsString {
    let is_of_use = |folder: &PathBuf| {
        let Ok(own) = fs::canonicalize(folder) else { return false };
        let has_tool = || {
            let tools = entries(folder).unwrap_or_default();
            tools.iter().flat_map(fs::canonicalize).any(|it| readable.binary_search(&it).is_ok())
        };
        folder.is_absolute() && (readable.iter().any(|it| own.starts_with(it)) || has_tool())
    };
    let path = env::var_os("PATH").unwrap_or_default();
    env::join_paths(env::split_paths(&path).filter(is_of_use)).unwrap_or_default()
}

fn system() -> Vec<PathBuf> {
    let is_setting = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        SETTINGS.split(' ').any(|start| name.starts_with(start)) && !name.ends_with('-')
    };
    let settings = entries(Path::new("/etc")).unwrap_or_default().into_iter().filter(is_setting);
    let parts = SYSTEM_PREFIXES.iter().flat_map(|prefix| parts(Path::new(prefix), SYSTEM_PARTS));
    parts.chain(settings).chain(OTHER_SYSTEM_PATHS.split(' ').map(PathBuf::from)).collect()
}

/// The installation of a tool, that of the file it links to, and the Python under a virtual environment.
fn installed_with(tool: &Path) -> Vec<PathBuf> {
    let mut files = Vec::from_iter([tool.to_owned()].into_iter().chain(fs::canonicalize(tool)));
    let base_python = |file: &PathBuf| {
        let settings = fs::read_to_string(installation_of(file)?.join("pyvenv.cfg")).ok()?;
        let folder = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
        Some(Path::new(folder).join("python3"))
    };
    files.extend(Vec::from_iter(files.iter().filter_map(base_python)));
    let installations = files.iter().filter_map(|file| installation_of(file));
    let own =
        installations.filter(|prefix| !SYSTEM_PREFIXES.iter().any(|it| *prefix == Path::new(it)));
    own.flat_map(|prefix| parts(prefix, INSTALLATION_PARTS)).collect()
}

fn parts(prefix: &Path, names: &'static str) -> impl Iterator<Item = PathBuf> {
    names.split(' ').map(|name| prefix.join(name))
}

/// Landlock only allows, so a folder with something private in it is allowed piece by piece.
fn add_without(root: PathBuf, private: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !private.iter().any(|it| it.starts_with(&root)) {
        readable.push(root);
    } else if !private.contains(&root) {
        for piece in entries(&root).unwrap_or_default().into_iter().filter(|it| !it.is_symlink()) {
            add_without(piece, private, readable);
        }
    }
}
