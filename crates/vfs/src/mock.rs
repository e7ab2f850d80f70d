//! Writes small archives, and puts the readers through their paces, for tests and the fuzzer.

use std::io::{Cursor, Write};

use muster_formats::palette::Palette;
use muster_formats::{Asset, w3map};

use crate::iso::SECTOR;
use crate::mpq::cipher::{self, Hash};
use crate::mpq::tables::{
    BLOCK_TABLE, COMPRESSED, ENCRYPTED, EXISTS, FREE, HASH_TABLE, HEADER_BYTES, SALTED,
};
use crate::{Content, Source, mpq, name, war};

const SECTOR_SHIFT: u32 = 3;

fn bytes_of(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// An MPQ archive with no listfile, compressed with zlib and encrypted.
pub fn mpq(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let files = files.iter().map(|(name, bytes)| (name.as_ref().as_bytes(), 0, bytes.as_ref()));
    mpq_with_locales(&files.collect::<Vec<_>>())
}

/// A disc's installer: a program, and after it an archive on a boundary of 512 bytes.
pub fn installer(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    [&b"MZ"[..], &[0; 1022], &mpq(files)].concat()
}

/// Takes each member's name, locale and content.
pub(crate) fn mpq_with_locales(files: &[(&[u8], u16, &[u8])]) -> Vec<u8> {
    let mut slots = vec![[FREE; 4]; (files.len() * 2).next_power_of_two()];
    let (mut archive, mut blocks) = (vec![0; HEADER_BYTES], Vec::new());
    for &(name, locale, content) in files {
        let name: Vec<u8> = name.iter().map(|&c| if c == b'/' { b'\\' } else { c }).collect();
        let [mut slot, a, b] =
            [Hash::Slot, Hash::NameA, Hash::NameB].map(|h| cipher::hash(&name, h));
        let mask = slots.len() as u32 - 1;
        while slots[(slot & mask) as usize][3] != FREE {
            slot = slot.wrapping_add(1);
        }
        slots[(slot & mask) as usize] = [a, b, locale.into(), blocks.len() as u32];
        let (offset, size) = (archive.len() as u32, content.len() as u32);
        let base = name.rsplit(|&c| c == b'\\').next().unwrap_or_default();
        let stored = sectors(content, cipher::hash(base, Hash::Key).wrapping_add(offset) ^ size);
        blocks.push([offset, stored.len() as u32, size, EXISTS | COMPRESSED | ENCRYPTED | SALTED]);
        archive.extend(stored);
    }
    let [slots_at, blocks_at] =
        [(&slots, HASH_TABLE), (&blocks, BLOCK_TABLE)].map(|(rows, name)| {
            let at = archive.len();
            archive.extend(bytes_of(rows.concat()));
            cipher::encrypt(&mut archive[at..], cipher::hash(name, Hash::Key));
            at as u32
        });
    let start = [u32::from_le_bytes(mpq::MAGIC), HEADER_BYTES as u32, archive.len() as u32];
    let rest = [SECTOR_SHIFT << 16, slots_at, blocks_at, slots.len() as u32, blocks.len() as u32];
    archive[..HEADER_BYTES].copy_from_slice(&bytes_of(start.into_iter().chain(rest)));
    archive
}

fn sectors(content: &[u8], key: u32) -> Vec<u8> {
    let sectors = content.chunks(512 << SECTOR_SHIFT);
    let (mut bounds, mut data) = (vec![(sectors.len() as u32 + 1) * 4], Vec::new());
    let mut deflater = flate2::Compress::new(flate2::Compression::default(), true);
    for (number, plain) in (0..).zip(sectors) {
        let mut packed = Vec::with_capacity(plain.len() + 64);
        packed.push(mpq::codec::ZLIB);
        deflater.reset();
        let status = deflater.compress_vec(plain, &mut packed, flate2::FlushCompress::Finish);
        let mut stored =
            if status.is_ok() && packed.len() < plain.len() { packed } else { plain.into() };
        cipher::encrypt(&mut stored, key.wrapping_add(number));
        data.extend(stored);
        bounds.push(bounds[0] + data.len() as u32);
    }
    let mut table = bytes_of(bounds);
    cipher::encrypt(&mut table, key.wrapping_sub(1));
    [table, data].concat()
}

/// A Warcraft II archive. Odd entries are packed, though only as literals.
pub fn war(id: u16, entries: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut table =
        [&war::MAGIC[..], &(entries.len() as u16).to_le_bytes(), &id.to_le_bytes()].concat();
    let (data_start, mut data) = (table.len() + entries.len() * 4, Vec::new());
    for (number, entry) in entries.iter().map(AsRef::as_ref).enumerate() {
        table.extend(bytes_of([(data_start + data.len()) as u32]));
        data.extend(&entry.len().to_le_bytes()[..3]);
        if number % 2 == 0 {
            data.extend([&[0], entry].concat());
        } else {
            data.push(war::PACKED);
            data.extend(entry.chunks(8).flat_map(|literals| [&[0xff], literals].concat()));
        }
    }
    [table, data].concat()
}

pub fn pk3(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let write = || {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in files {
            zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default())?;
            zip.write_all(content.as_ref())?;
        }
        zip.finish()
    };
    write().expect("the names are distinct").into_inner()
}

/// A disc image. Each of its directories must fit in one sector.
pub fn iso(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let files =
        files.iter().map(|(name, bytes)| (name::parts(name.as_ref()).collect(), bytes.as_ref()));
    let mut image = vec![0; 18 * SECTOR as usize];
    let root = iso_directory(&mut image, "\0", &files.collect::<Vec<_>>());
    for (sector, kind) in [(16, 1), (17, 255)] {
        image[sector * SECTOR as usize..][..7]
            .copy_from_slice(&[&[kind][..], b"CD001\x01"].concat());
    }
    image[16 * SECTOR as usize + 156..][..root.len()].copy_from_slice(&root);
    image
}

/// Appends a directory and all that it holds, and returns its record.
fn iso_directory(image: &mut Vec<u8>, name: &str, files: &[(Vec<&str>, &[u8])]) -> Vec<u8> {
    let mut listing = Vec::new();
    for group in files.chunk_by(|a, b| a.0[0] == b.0[0]) {
        let (path, content) = &group[0];
        let inside: Vec<_> =
            group.iter().map(|(path, bytes)| (path[1..].to_vec(), *bytes)).collect();
        listing.extend(match path[..] {
            [file] => iso_extent(image, &format!("{file};1"), 0, content),
            _ => iso_directory(image, path[0], &inside),
        });
    }
    iso_extent(image, name, 2, &listing)
}

fn iso_extent(image: &mut Vec<u8>, name: &str, flags: u8, content: &[u8]) -> Vec<u8> {
    let place = [image.len() as u32 / SECTOR as u32, content.len() as u32];
    image.extend(content);
    image.resize(image.len().next_multiple_of(SECTOR as usize), 0);
    let mut record = vec![0; (33 + name.len()).next_multiple_of(2)];
    (record[0], record[25], record[32]) = (record.len() as u8, flags, name.len() as u8);
    record[2..18].copy_from_slice(&bytes_of(place.into_iter().flat_map(|n| [n, n.swap_bytes()])));
    record[33..][..name.len()].copy_from_slice(name.as_bytes());
    record
}

/// Does all that `inspect`, `export` and `archive extract` do, and says whether the file loaded.
/// A part of a Warcraft III map is read inside an otherwise sound map.
pub fn explore(name: &str, bytes: Vec<u8>) -> bool {
    let source = Source::memory(name, bytes.clone());
    let content = if w3map::MEMBERS.contains(&name) {
        let members = [vec![(name, bytes)], muster_formats::mock::w3map()].concat();
        let read = |name: &str| Ok(members.iter().find(|it| it.0 == name).map(|it| it.1.clone()));
        let Ok(map) = w3map::decode(&read) else { return false };
        Content { asset: Some(Asset::W3Map(map.into())), archive: None }
    } else {
        let Ok(content) = Content::load(name, &|_| Ok(source.clone())) else { return false };
        content
    };
    if let Some(asset) = content.asset {
        assert!(asset.facts().is_object());
        assert_eq!(asset.picture(0, &Palette::default()).is_some(), asset.frames() > 0);
    }
    if let Some(archive) = content.archive {
        for member in archive.members().unwrap_or_default() {
            _ = archive.open(&member.name).and_then(|member| member.read_up_to(0, 1 << 16));
        }
    }
    true
}
