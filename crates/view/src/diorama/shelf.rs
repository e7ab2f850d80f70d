//! Finds the files that models and sheets name.

use std::{collections::BTreeSet, fmt::Display, sync::Mutex};

use image::RgbaImage;
use muster_formats::{blp, mdx, tga};

use super::Library;
use crate::face::Assets;

/// It logs each file that is absent or damaged once.
pub struct Shelf {
    assets: Assets,
    /// For those that are absent.
    level: log::Level,
    reported: Mutex<BTreeSet<String>>,
}

impl Shelf {
    pub fn new(assets: Assets, level: log::Level) -> Shelf {
        Shelf { assets, level, reported: Mutex::default() }
    }

    /// The game ignores the extension that a name has. Loose files often lose their folder.
    fn open<T, E: Display>(
        &self,
        wanted: &str,
        extensions: &[&str],
        decode: impl Fn(&[u8]) -> Result<T, E>,
    ) -> Option<T> {
        let stem = stem_of(Some(wanted).filter(|it| !it.is_empty())?);
        let stems = [stem, stem.rsplit(['/', '\\']).next()?].into_iter();
        let mut names =
            stems.flat_map(|stem| extensions.iter().map(move |it| format!("{stem}.{it}")));
        let (level, fault) =
            match names.find_map(|name| (self.assets)(&name).ok()).map(|it| decode(&it)) {
                Some(Ok(decoded)) => return Some(decoded),
                Some(Err(cause)) => (log::Level::Warn, cause.to_string()),
                None => (self.level, "not found".into()),
            };
        if self.reported.lock().is_ok_and(|mut all| all.insert(wanted.to_lowercase())) {
            log::log!(level, "{wanted}: {fault}");
        }
        None
    }
}

/// A path without its extension.
pub fn stem_of(path: &str) -> &str {
    let split =
        path.rsplit_once('.').filter(|(_, end)| end.len() == 3 && !end.contains(['/', '\\']));
    split.map_or(path, |(stem, _)| stem)
}

impl Library for Shelf {
    fn model(&self, path: &str) -> Option<mdx::Model> {
        self.open(path, &["mdx"], mdx::decode)
    }

    fn picture(&self, path: &str) -> Option<RgbaImage> {
        let decode = |bytes: &[u8]| match bytes.starts_with(b"BLP") {
            true => blp::decode(bytes),
            false => tga::decode(bytes),
        };
        self.open(path, &["blp", "tga"], decode)
    }
}
