//! Where a file lies in each edition: under a number in the DOS archives, and under a name in those
//! of the Battle.net Edition.

use muster_formats::grp::{self, Grp};
use muster_formats::palette::{self, Palette};
use muster_formats::pud::Tileset;
use muster_vfs::{FileSystem, Result, Source};

pub const TILESETS: [Tileset; 4] =
    [Tileset::Forest, Tileset::Winter, Tileset::Wasteland, Tileset::Swamp];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The DOS archive, in lower case and without its extension.
    pub archive: &'static str,
    pub number: u16,
    pub name: String,
}

impl Entry {
    pub fn new(archive: &'static str, number: u16, name: impl Into<String>) -> Entry {
        Entry { archive, number, name: name.into() }
    }

    pub fn main(number: u16, name: impl Into<String>) -> Entry {
        Entry::new("maindat", number, name)
    }

    /// A tileset's palette, tiles, pixels and groups. The wasteland's files are called `swamp`.
    pub fn of_tileset(tileset: Tileset) -> [Entry; 4] {
        let (first, name) =
            [(2, "forest"), (18, "iceland"), (10, "swamp"), (438, "xswamp")][tileset as usize];
        [(0, "ppl"), (1, "vx4"), (2, "vr4"), (3, "cv4")].map(|(after, extension)| {
            Entry::main(first + after, format!("art/bgs/{name}/{name}.{extension}"))
        })
    }

    fn numbered(&self) -> String {
        format!("{}/{}", self.archive, self.number)
    }

    /// Its path in this install, if it is there. The Battle.net disc has both kinds of archive.
    pub fn find(&self, files: &FileSystem) -> Option<String> {
        [self.name.clone(), self.numbered()].into_iter().find(|it| files.has(it))
    }

    pub fn open(&self, files: &FileSystem) -> Result<Source> {
        let is_dos = || files.has("maindat/2");
        let missed = || if is_dos() { self.numbered() } else { self.name.clone() };
        files.open(&self.find(files).unwrap_or_else(missed))
    }

    pub fn palette(&self, files: &FileSystem) -> Result<Palette> {
        self.open(files)?.decode(palette::decode)
    }

    /// The interface's sheets are not compressed.
    pub fn plain_sheet(&self, files: &FileSystem) -> Result<Grp> {
        self.open(files)?.decode(grp::decode_uncompressed)
    }
}

/// A sheet of sprites, of which each tileset may have its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// A folder under `art/unit` and a stem. The other tilesets' files have a prefix before that
    /// stem, or before a shorter one that follows it; or else all four stems are given.
    pub names: &'static str,
    /// In `MAINDAT.WAR`, for each of the [`TILESETS`].
    pub numbers: [u16; 4],
}

impl Sprite {
    pub const fn one(names: &'static str, number: u16) -> Sprite {
        Sprite { names, numbers: [number; 4] }
    }

    pub fn entry(self, tileset: Tileset) -> Entry {
        let (folder, stems) = self.names.split_once('/').unwrap_or_default();
        let (stems, place) = (Vec::from_iter(stems.split(' ')), tileset as usize);
        let stem = match stems[..] {
            [_, _, _, _] => stems[place].to_owned(),
            _ if self.numbers[place] == self.numbers[0] => stems[0].to_owned(),
            _ => format!("{}_{}", ["", "s", "l", "x"][place], stems[stems.len() - 1]),
        };
        Entry::main(self.numbers[place], format!("art/unit/{folder}/{stem}.grp"))
    }

    pub fn read(self, files: &FileSystem, tileset: Tileset) -> Result<Grp> {
        self.entry(tileset).open(files)?.decode(grp::decode)
    }
}

/// Whether there is an install, or with the swamp, whether it has the expansion.
pub fn has_tileset(files: &FileSystem, tileset: Tileset) -> bool {
    Entry::of_tileset(tileset)[0].find(files).is_some()
}
