//! What a retail game borrows from the free one.

use muster_vfs::{FileSystem, Result};

/// Where all of the free game's files appear, so that its art can stand in.
pub const FOLDER: &str = "standin/";

/// A game's `config.cfg`: the usual keys, over them a letter for each button, and then its own.
pub fn keys(files: &FileSystem, own: &[u8]) -> Result<Vec<u8>> {
    let lent = |name| files.read(&format!("{FOLDER}{name}"));
    Ok([lent("config.cfg")?, lent("letters.cfg")?, own.into()].concat())
}
