//! Which file stands for a sheet or a profile, given the edition and the map's data set.

use anyhow::{Context, Result};
use muster_formats::{slk, text, w3map::info::Info};
use muster_vfs::FileSystem;

use super::{Edition, profile::Profiles};

/// Of a map's flags.
const MELEE_MAP: u32 = 4;

pub(super) struct Source<'a> {
    files: &'a FileSystem,
    /// The folder whose files stand in for those of the same name at the root.
    overlay: String,
    /// Of all that has been read.
    pub digest: blake3::Hasher,
}

impl<'a> Source<'a> {
    pub fn new(files: &'a FileSystem, edition: Edition, map: Option<&Info>) -> Source<'a> {
        let custom = |map: &Info| match map.data_set {
            0 => map.flags & MELEE_MAP == 0,
            chosen => chosen == 1,
        };
        let set = if map.is_some_and(custom) { "Custom" } else { "Melee" };
        let version = u8::from(edition == Edition::FrozenThrone);
        Source { files, overlay: format!("{set}_V{version}"), digest: blake3::Hasher::new() }
    }

    /// A map's or a mod's copy of the plain file beats the install's overlay.
    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let overlaid = format!("{}/{name}", self.overlay);
        let level = |name: &str| self.files.which(name).next().map(|mount| mount.level);
        let name = match (level(name), level(&overlaid)) {
            (None, None) => return Ok(None),
            (plain, overlay) if plain > overlay => name,
            _ => &overlaid,
        };
        let bytes = self.files.read(name)?;
        self.digest.update(&bytes);
        Ok(Some(bytes))
    }

    pub fn sheet(&mut self, name: &str) -> Result<slk::Sheet> {
        // Optimisers leave empty files in a map to hide the install's.
        let bytes = self.read(name)?.filter(|bytes| !bytes.trim_ascii().is_empty());
        let sheet = bytes.map(|bytes| slk::decode(&bytes)).transpose();
        Ok(sheet.with_context(|| name.to_owned())?.unwrap_or_default())
    }

    pub fn profiles(&mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Profiles> {
        let mut profiles = Profiles::default();
        for name in names {
            profiles.add(&text::decode(&self.read(name.as_ref())?.unwrap_or_default()));
        }
        Ok(profiles)
    }
}
