//! Where the user's files live, and how they are written.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// A copy with this file beside its executable keeps the user's files there too.
const PORTABLE_MARKER: &str = "portable.txt";

/// The folder that holds one writable folder for each game: `MUSTER_HOME`, else the platform's
/// place for application data, or `user` beside the executable for a portable copy.
pub fn user_folder() -> PathBuf {
    let platform = directories::ProjectDirs::from("", "", "Muster");
    choose(
        env::var_os("MUSTER_HOME").map(PathBuf::from),
        platform.map(|folders| folders.data_dir().to_owned()),
        env::current_exe().unwrap_or_default().parent().unwrap_or(Path::new(".")),
    )
}

fn choose(named: Option<PathBuf>, platform: Option<PathBuf>, beside_executable: &Path) -> PathBuf {
    let portable = beside_executable.join(PORTABLE_MARKER).exists();
    let named = named.filter(|path| !path.as_os_str().is_empty());
    named.or(platform.filter(|_| !portable)).unwrap_or_else(|| beside_executable.join("user"))
}

/// Replaces a file whole or not at all, making its folder if need be. A link is written through.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&path).ok();
    let folder = path.parent().filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file));
    let folder = folder.ok_or_else(|| io::Error::other("not a file"))?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_beats_the_platform_which_a_portable_copy_ignores() {
        let beside = tempfile::tempdir().unwrap();
        let beside = beside.path();
        let platform = || Some(PathBuf::from("platform"));
        assert_eq!(choose(Some("named".into()), platform(), beside), Path::new("named"));
        assert_eq!(choose(Some("".into()), platform(), beside), Path::new("platform"));
        assert_eq!(choose(None, None, beside), beside.join("user"));
        fs::write(beside.join(PORTABLE_MARKER), "").unwrap();
        assert_eq!(choose(None, platform(), beside), beside.join("user"));
    }

    #[cfg(unix)]
    #[test]
    fn a_write_replaces_the_file_behind_a_link_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link, held] = ["real", "link", "held"].map(|name| folder.path().join(name));
        write_atomically(&real, b"old").unwrap();
        fs::hard_link(&real, &held).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::read(&held).unwrap(), b"old", "the old file was written in place");
        assert!(write_atomically(folder.path(), b"new").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
