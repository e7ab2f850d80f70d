//! MPQ archives, read as Warcraft II, StarCraft and Warcraft III read them.
//!
//! An archive keeps hashes of names rather than names. A hash table leads to a block table, and a
//! block to sectors that are each compressed and encrypted on their own. Map protectors falsify
//! every field that the games ignore, so this reader ignores the same ones.

mod adpcm;
mod bits;
pub(crate) mod cipher;
pub(crate) mod codec;
mod explode;
mod huffman;
mod sectors;
pub(crate) mod tables;
mod weights;

use std::collections::BTreeMap;

use muster_formats::{Error as Malformed, chk, text, w3map};

use self::cipher::Hash;
use self::sectors::Sectors;
use self::tables::{Block, Tables};
use crate::{Archive, Cause, Error, Kind, Member, Result, Source, name};

/// The Windows number for US English, which the games ask for unless they were translated.
pub const ENGLISH: u16 = 0x409;
pub(crate) const MAGIC: [u8; 4] = *b"MPQ\x1a";
pub(crate) const LISTFILE: &str = "(listfile)";
/// The folder that members with no known name are listed in, by number.
pub const UNNAMED: &str = "(unnamed)/";
const MAX_LISTFILE_BYTES: usize = 16 << 20;

pub struct Mpq {
    source: Source,
    tables: Tables,
    locale: u16,
}

pub(crate) fn is_map(path: &str) -> bool {
    matches!(name::extension(path).as_str(), "scm" | "scx" | "w3m" | "w3x" | "w3n")
}

impl Mpq {
    /// Opens an archive that prefers one locale's members to the neutral ones.
    pub fn with_locale(source: &Source, locale: u16) -> Result<Mpq> {
        let found = Mpq::search(source.clone(), locale).map_err(|cause| source.error(cause))?;
        found.ok_or_else(|| source.error(Malformed::WrongKind("an MPQ archive")))
    }

    /// `None` if the file has no header.
    pub(crate) fn search(source: Source, locale: u16) -> Result<Option<Mpq>, Cause> {
        Ok(Tables::search(&source)?.map(|tables| Mpq { source, tables, locale }))
    }

    /// A member's number in the block table, and the key that its name gives.
    fn look_up(&self, name: &str) -> Option<(usize, Option<u32>)> {
        let by_spelling = |spelling: &[u8]| {
            let number = self.tables.look_up(spelling, self.locale)?;
            let base = spelling.rsplit(|byte| b"/\\".contains(byte)).next()?;
            Some((number, Some(cipher::hash(base, Hash::Key))))
        };
        let usual = name.replace('/', "\\");
        by_spelling(usual.as_bytes())
            .or_else(|| by_spelling(name.as_bytes()))
            .or_else(|| text::legacy_spellings(&usual).find_map(|bytes| by_spelling(&bytes)))
            .or_else(|| {
                let number = name.strip_prefix(UNNAMED)?.parse().ok()?;
                self.tables.block(number).map(|_| (number, None))
            })
    }

    fn open_block(&self, name: &str, block: &Block, key: Option<u32>) -> Result<Source> {
        let start = self.tables.absolute(block.offset);
        if block.is_plain() || block.size == 0 {
            return self.source.slice(name, start.min(self.source.size()), block.size.into());
        }
        let path = self.source.path_of(name);
        let sectors = Sectors::new(&self.source, start, self.tables.sector_bytes, block, key)
            .map_err(|cause| Error::new(&path, cause))?;
        Ok(Source::new(path, sectors, block.size.into()))
    }

    /// The names in the listfile, which is optional and which protectors remove or spoil.
    fn listfile(&self) -> Option<String> {
        let bytes = self.find(LISTFILE).ok()??.read_up_to(0, MAX_LISTFILE_BYTES).ok()?;
        Some(text::decode_legacy(&bytes))
    }
}

impl Archive for Mpq {
    fn kind(&self) -> Kind {
        Kind::Mpq
    }

    fn path(&self) -> &str {
        self.source.path()
    }

    fn members(&self) -> Result<Vec<Member>> {
        let listfile = self.listfile().unwrap_or_default();
        let usual = [LISTFILE, "(attributes)", "(signature)", chk::MEMBER];
        let imports = self.open(w3map::IMPORTS).and_then(|list| list.decode(w3map::decode_imports));
        let imports = imports.unwrap_or_default();
        let guesses = usual.into_iter().chain(w3map::MEMBERS.iter().copied());
        let guesses = guesses.chain(imports.iter().map(String::as_str));
        let mut named = BTreeMap::new();
        for name in listfile.split(['\r', '\n']).flat_map(split_line).chain(guesses) {
            if let Some((number, _)) = self.look_up(name) {
                named.entry(name::fold(name)).or_insert((name.to_owned(), number));
            }
        }
        let mut unnamed = self.tables.chosen_blocks(self.locale);
        for (_, number) in named.values() {
            unnamed.remove(number);
        }
        let unnamed = unnamed.into_iter().map(|number| (format!("{UNNAMED}{number}"), number));
        let member =
            |(name, number)| Some(Member { name, size: self.tables.block(number)?.size.into() });
        Ok(named.into_values().chain(unnamed).filter_map(member).collect())
    }

    fn contains(&self, name: &str) -> bool {
        self.look_up(name).is_some()
    }

    fn find(&self, name: &str) -> Result<Option<Source>> {
        let found = self.look_up(name).and_then(|(at, key)| Some((self.tables.block(at)?, key)));
        found.map(|(block, key)| self.open_block(name, block, key)).transpose()
    }
}

/// A semicolon may part two names or belong to one.
fn split_line(line: &str) -> impl Iterator<Item = &str> {
    line.split(';').chain(line.contains(';').then_some(line)).filter(|name| !name.is_empty())
}
