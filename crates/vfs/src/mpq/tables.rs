//! The header, the hash table and the block table.

use std::collections::BTreeSet;

use muster_formats::Error as Malformed;

use super::cipher::{self, Hash};
use super::{MAGIC, is_map};
use crate::{Cause, Source};

pub const IMPLODED: u32 = 0x100;
pub const COMPRESSED: u32 = 0x200;
pub const ENCRYPTED: u32 = 0x1_0000;
/// The key depends on the block's place and size too.
pub const SALTED: u32 = 0x2_0000;
/// Later games store small members as one sector. Ours ignore the flag, so maps abuse it.
pub const SINGLE_SECTOR: u32 = 0x100_0000;
pub const CHECKSUMS: u32 = 0x400_0000;
pub const EXISTS: u32 = 0x8000_0000;
/// Marks a slot of the hash table that was never used, and so ends a search.
pub const FREE: u32 = u32::MAX;
pub const HEADER_BYTES: usize = 32;
pub const ALIGNMENT: usize = 512;
pub const HASH_TABLE: &[u8] = b"(hash table)";
pub const BLOCK_TABLE: &[u8] = b"(block table)";

const ROW_BYTES: usize = 16;
/// The games multiply a count or an index by [`ROW_BYTES`], which loses its top four bits.
const ROW_MASK: u32 = 0x0FFF_FFFF;
/// Rows past this many count as absent, like those past the end of the file.
const MAX_ROWS: usize = 1 << 21;
/// How far into a file a header is looked for.
const MAX_HEADER_OFFSET: u64 = 128 << 20;
const SEARCH_BYTES: usize = 8 * ALIGNMENT;

pub struct Block {
    pub offset: u32,
    pub stored_size: u32,
    pub size: u32,
    pub flags: u32,
}

impl Block {
    pub fn has(&self, any_of: u32) -> bool {
        self.flags & any_of != 0
    }

    pub fn is_plain(&self) -> bool {
        !self.has(IMPLODED | COMPRESSED | ENCRYPTED)
    }
}

/// A row of the hash table that leads to a block.
struct Slot {
    name: [u32; 2],
    position: u32,
    /// How many rows back a search can start and still get here without meeting a free one.
    reach: u32,
    locale: u16,
    platform: u8,
    block: usize,
}

pub struct Tables {
    start: u32,
    pub sector_bytes: usize,
    /// The size that the header claims for the hash table.
    rows: u32,
    /// Sorted by name, so that a full table costs no more to search than an empty one.
    slots: Vec<Slot>,
    blocks: Vec<Block>,
}

fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]))
}

impl Tables {
    /// Reads the tables of the first header that the games would accept.
    pub fn search(source: &Source) -> Result<Option<Tables>, Cause> {
        let mut saw_header = false;
        for base in (0..source.size().min(MAX_HEADER_OFFSET)).step_by(SEARCH_BYTES) {
            let bytes = source.read_up_to(base, SEARCH_BYTES).map_err(|error| error.cause)?;
            for (start, page) in (base as u32..).step_by(ALIGNMENT).zip(bytes.chunks(ALIGNMENT)) {
                if page.starts_with(&MAGIC) {
                    saw_header = true;
                    if page.len() >= HEADER_BYTES
                        && let Some(tables) = Tables::read(source, start, words(page))?
                    {
                        return Ok(Some(tables));
                    }
                }
            }
        }
        if saw_header { Err(Malformed::CutShort("its tables").into()) } else { Ok(None) }
    }

    /// `None` if the header is a decoy.
    fn read(source: &Source, start: u32, header: [u32; 8]) -> Result<Option<Tables>, Cause> {
        let [_, header_bytes, archive_bytes, format, slots_at, blocks_at, rows, blocks] = header;
        let (rows, block_rows) = (rows & ROW_MASK, blocks & ROW_MASK);
        let places = [(slots_at, rows), (blocks_at, block_rows)];
        let outside = |(at, _): (u32, u32)| u64::from(start.wrapping_add(at)) > source.size();
        // StarCraft gives up on tables that it cannot allocate.
        let vast = rows.max(block_rows) >= 1 << 24 && source.extension().starts_with("sc");
        if (header_bytes as usize) < HEADER_BYTES || places.into_iter().any(outside) || vast {
            return Ok(None);
        }
        // A protector's table may run off the end, but not to just where the header says it ends.
        let ends = places.map(|(at, rows)| u64::from(at) + u64::from(rows) * ROW_BYTES as u64);
        let archive_bytes = u64::from(archive_bytes);
        if ends.contains(&archive_bytes) && u64::from(start) + archive_bytes > source.size() {
            return Err(Malformed::CutShort("its tables").into());
        }
        let table = |(at, rows): (u32, u32), name| {
            let (at, size) = (start.wrapping_add(at), (rows as usize).min(MAX_ROWS) * ROW_BYTES);
            let mut bytes = source.read_up_to(at.into(), size).map_err(|error| error.cause)?;
            cipher::decrypt(&mut bytes, cipher::hash(name, Hash::Key));
            Ok::<Vec<[u32; 4]>, Cause>(bytes.chunks_exact(ROW_BYTES).map(words).collect())
        };
        let ignored = if is_map(source.path()) { SINGLE_SECTOR } else { 0 };
        let block = |[offset, stored_size, size, flags]: [u32; 4]| Block {
            offset,
            stored_size,
            size,
            flags: flags & !ignored,
        };
        // The processor takes a shift modulo 32. One that overflows gives the usual size.
        let shift = format >> 16 & 31;
        let mut tables = Tables {
            start,
            sector_bytes: ALIGNMENT << if shift > 22 { 3 } else { shift },
            rows,
            slots: Vec::new(),
            blocks: table(places[1], BLOCK_TABLE)?.into_iter().map(block).collect(),
        };
        tables.index(&table(places[0], HASH_TABLE)?);
        Ok(Some(tables))
    }

    fn index(&mut self, rows: &[[u32; 4]]) {
        let last_free = rows.iter().rposition(|row| row[3] == FREE);
        let mut reach = self.rows - last_free.map_or(0, |position| position as u32 + 1);
        for (position, &[a, b, variant, block]) in (0..).zip(rows) {
            let number = (block & ROW_MASK) as usize;
            if self.block(number).is_some() {
                let (locale, platform) = (variant as u16, (variant >> 16) as u8);
                let name = [a, b];
                self.slots.push(Slot { name, position, reach, locale, platform, block: number });
            }
            reach = if block == FREE { 0 } else { reach + 1 };
        }
        self.slots.sort_by_key(|slot| slot.name);
    }

    pub fn block(&self, number: usize) -> Option<&Block> {
        self.blocks.get(number).filter(|block| block.has(EXISTS))
    }

    /// Offsets wrap, so a protector can put data before the header.
    pub fn absolute(&self, offset: u32) -> u64 {
        self.start.wrapping_add(offset).into()
    }

    /// The number of a name's block.
    pub fn look_up(&self, name: &[u8], locale: u16) -> Option<usize> {
        let wanted = [Hash::NameA, Hash::NameB].map(|kind| cipher::hash(name, kind));
        let first = cipher::hash(name, Hash::Slot) & self.rows.checked_sub(1)?;
        let steps = |slot: &Slot| (slot.position + self.rows - first) % self.rows;
        let alike = self.slots[self.slots.partition_point(|slot| slot.name < wanted)..].iter();
        let alike = alike.take_while(|slot| slot.name == wanted).take(MAX_VARIANTS);
        let reached = alike.filter(|slot| steps(slot) <= slot.reach);
        reached.max_by_key(|slot| slot.rank(locale, steps(slot))).map(|slot| slot.block)
    }

    /// The block that each name leads to, as far as that can be told without the names.
    pub fn chosen_blocks(&self, locale: u16) -> BTreeSet<usize> {
        let variants = self.slots.chunk_by(|a, b| a.name == b.name);
        let best = variants.filter_map(|all| all.iter().max_by_key(|s| s.rank(locale, s.position)));
        best.map(|slot| slot.block).collect()
    }
}

/// The most rows with one name that a search compares.
const MAX_VARIANTS: usize = 1024;

impl Slot {
    /// The first row in the wanted locale wins, then the last neutral one, then the last of any.
    fn rank(&self, locale: u16, steps: u32) -> (u8, u32) {
        match (self.locale, self.platform) {
            (0, 0) => (1, steps),
            (own, 0) if own == locale => (2, !steps),
            _ => (0, steps),
        }
    }
}
