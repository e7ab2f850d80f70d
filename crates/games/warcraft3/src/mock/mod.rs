//! An install of our own making, in the retail formats and under the retail ids and paths.
//!
//! Here are its sheets, scripts and maps. `cargo xtask mock-install` adds a model, an icon or a
//! sound at every path that they name.

pub mod art;
pub mod interface;
pub mod maps;
pub mod scenery;
pub mod scripts;
pub mod sheets;
pub mod sketch;

use std::sync::{Arc, LazyLock};

use muster_vfs::{Archive, FileSystem, Level, Mount, Source};

/// Paths and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// Every file.
pub fn contents() -> Files {
    [sheets::files(), scripts::files(), maps::files(), scenery::files(), interface::files()]
        .concat()
}

/// An archive. Like the retail ones, it lists only its maps.
pub fn pack(files: &Files) -> Vec<u8> {
    let mut members: Vec<_> = files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
    let names = members.iter().map(|member| member.0);
    let maps: Vec<_> = names.filter(|name| name.to_lowercase().starts_with("maps")).collect();
    let list = maps.join("\r\n");
    members.push(("(listfile)", list.as_bytes()));
    muster_vfs::mock::mpq(&members)
}

/// The whole install, in memory.
pub fn mount() -> Mount {
    static ARCHIVE: LazyLock<Arc<dyn Archive>> = LazyLock::new(|| {
        let packed = Source::memory("mock Warcraft III", pack(&contents()));
        packed.into_archive().expect("the mock's own archive is sound")
    });
    Mount::new(Level::Retail, ARCHIVE.clone())
}

pub fn files() -> FileSystem {
    FileSystem::new(vec![mount()])
}
