//! An install of our own making, in the retail formats and under the retail names and numbers.
//!
//! Its rules come from the tables beside this file, and its scripts are assembled from
//! `tables/scripts.txt`. Its pictures are dots and its sounds are silent, until
//! `cargo xtask mock-install` dresses it. Any map is flat on it, unless it is a [`Scenario`].

mod assembler;
pub mod colours;
mod console;
mod ground;
mod images;
mod maps;
mod rules;
mod scenario;
mod sounds;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use muster_vfs::{Archive, FileSystem, Kind, Layout, Level, Member, Mount, Source, name};

pub use images::{Picture, Shape, pictures};
pub use scenario::Scenario;
pub use sounds::effects;

const LABEL: &str = "mock StarCraft";

type Made = LazyLock<Arc<[u8]>, Box<dyn FnOnce() -> Arc<[u8]> + Send>>;

/// Files that are each made when first read, so that a test pays only for those it needs.
#[derive(Default)]
struct Catalogue(BTreeMap<String, Made>);

static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    let mut catalogue = Catalogue::default();
    for part in
        [rules::add, images::add, sounds::add, colours::add, console::add, ground::add, maps::add]
    {
        part(&mut catalogue);
    }
    for (name, make) in crate::campaign::mock::files() {
        catalogue.add(name, move || Ok(make()));
    }
    Arc::new(catalogue)
});

/// The whole install, in memory.
pub fn mount() -> Mount {
    Mount::new(Level::Retail, CATALOGUE.clone())
}

pub fn layout() -> Layout {
    Layout { fixed: vec![mount()], ..Layout::default() }
}

pub fn files() -> FileSystem {
    FileSystem::new(vec![mount()])
}

/// The same under a mod that replaces some of its files.
#[cfg(test)]
pub(crate) fn patched(files: &[(&str, Vec<u8>)]) -> FileSystem {
    let patch = Source::memory("patch.mpq", muster_vfs::mock::mpq(files)).into_archive().unwrap();
    FileSystem::new(vec![mount(), Mount::new(Level::Mod, patch)])
}

pub fn names() -> impl Iterator<Item = &'static str> {
    CATALOGUE.0.keys().map(String::as_str)
}

impl Catalogue {
    fn add(
        &mut self,
        name: impl Into<String>,
        make: impl FnOnce() -> muster_formats::Result<Vec<u8>> + Send + 'static,
    ) {
        let make = || make().expect("the mock's own files fit their formats").into();
        self.0.insert(name.into(), LazyLock::new(Box::new(make)));
    }
}

impl Archive for Catalogue {
    fn kind(&self) -> Kind {
        Kind::Mpq
    }

    fn path(&self) -> &str {
        LABEL
    }

    /// Like a retail archive it has no list of its members, though it owns up to its maps.
    fn members(&self) -> muster_vfs::Result<Vec<Member>> {
        let maps = self.0.iter().filter(|(name, _)| name.starts_with("maps/"));
        Ok(maps.map(|(name, map)| Member { name: name.clone(), size: map.len() as u64 }).collect())
    }

    fn contains(&self, name: &str) -> bool {
        self.0.contains_key(&name::fold(name))
    }

    fn find(&self, name: &str) -> muster_vfs::Result<Option<Source>> {
        let file = self.0.get(&name::fold(name));
        Ok(file.map(|bytes| Source::memory(&format!("{LABEL}/{name}"), Arc::clone(bytes))))
    }
}
