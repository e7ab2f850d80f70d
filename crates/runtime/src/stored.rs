//! The container of saves and replays: a signature, a version, and checksummed chunks.
//!
//! A chunk is a head of 24 bytes and a body of LZ4-packed MessagePack with named fields. The head
//! holds, little-endian, the part, the tick and the body's length (`u32` each), the body's XXH3
//! (`u64`), and the low half of the XXH3 of those 20 bytes. So a file that was cut short can always
//! be told from one that was damaged.

use std::{fs::File, io::Read, ops::Range, path::Path};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twox_hash::XxHash3_64;

use crate::{Game, Match, Setup};

const VERSION: u32 = 1;
const PREAMBLE: usize = 12;
const HEAD: usize = 24;
const MAX_FILE: u64 = 1 << 30;
/// LZ4 cannot pack tighter than this, so a body that claims to is refused before it is unpacked.
const MAX_RATIO: usize = 256;
const MAX_HEADER: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Save,
    Replay,
}

impl Sort {
    fn signature(self) -> &'static [u8; 8] {
        match self {
            Sort::Save => b"MUSTERSV",
            Sort::Replay => b"MUSTERRP",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Sort::Save => "save",
            Sort::Replay => "replay",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Header,
    /// A snapshot. Each but the first leaves out the sections that the first has too.
    State,
    /// The commands that were submitted for a tick.
    Turn,
    /// The hash of the state.
    Check,
    /// A last check, which says that the replay is whole.
    End,
    /// What is no part of the match.
    Notes,
}

impl Part {
    const ALL: [Part; 6] =
        [Part::Header, Part::State, Part::Turn, Part::Check, Part::End, Part::Notes];
}

/// What a list of saves or replays shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    /// The map's own name.
    pub map: String,
    /// When the save was made, or the replay begins.
    pub tick: u32,
    pub ticks_per_second: u32,
    pub setup: Setup,
}

impl Header {
    pub(crate) fn of(current: &Match) -> Header {
        Header {
            game: current.game.to_owned(),
            map: current.map().name.clone(),
            tick: current.tick(),
            ticks_per_second: current.rules().ticks_per_second,
            setup: current.setup().clone(),
        }
    }

    /// Reads only the start of a save or a replay.
    pub fn read(path: &Path) -> Result<Header> {
        let read = || {
            let bytes = read_up_to(path, MAX_HEADER)?;
            let replay = bytes.starts_with(Sort::Replay.signature());
            Container::parse(bytes, if replay { Sort::Replay } else { Sort::Save })?.header()
        };
        read().with_context(|| path.display().to_string())
    }

    /// The first bytes of a file.
    pub(crate) fn begin(&self, sort: Sort) -> Vec<u8> {
        let mut bytes = [&sort.signature()[..], &VERSION.to_le_bytes()].concat();
        append(&mut bytes, Part::Header, self.tick, self);
        bytes
    }
}

pub(crate) fn append(bytes: &mut Vec<u8>, part: Part, tick: u32, value: &impl Serialize) {
    let body = lz4_flex::block::compress_prepend_size(
        &rmp_serde::to_vec_named(value).expect("state serialises"),
    );
    let mut head = [part as u32, tick, body.len() as u32].map(u32::to_le_bytes).concat();
    head.extend(XxHash3_64::oneshot(&body).to_le_bytes());
    head.extend((XxHash3_64::oneshot(&head) as u32).to_le_bytes());
    bytes.extend(head);
    bytes.extend(body);
}

pub(crate) struct Chunk {
    pub part: Part,
    pub tick: u32,
    body: Range<usize>,
}

pub(crate) struct Container {
    bytes: Vec<u8>,
    sort: Sort,
    pub chunks: Vec<Chunk>,
    /// It ends within a chunk.
    pub cut_short: bool,
}

impl Container {
    pub fn read(path: &Path, sort: Sort, game: &dyn Game) -> Result<Container> {
        ensure!(path.metadata()?.len() <= MAX_FILE, "it is over the limit of 1 GiB");
        Container::new(read_up_to(path, MAX_FILE)?, sort, game)
    }

    pub fn new(bytes: Vec<u8>, sort: Sort, game: &dyn Game) -> Result<Container> {
        let container = Container::parse(bytes, sort)?;
        let made_by = container.header()?.game;
        ensure!(made_by == game.id(), "it belongs to the game {made_by:?}");
        Ok(container)
    }

    fn parse(bytes: Vec<u8>, sort: Sort) -> Result<Container> {
        let noun = sort.noun();
        ensure!(bytes.starts_with(sort.signature()), "it is not a {noun}");
        ensure!(bytes.len() >= PREAMBLE, "the {noun} is cut short");
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
        let version = word(8);
        ensure!(
            version == VERSION,
            "the {noun} has format {version}; this release reads {VERSION}"
        );

        let (mut chunks, mut at) = (Vec::<Chunk>::new(), PREAMBLE);
        while at + HEAD <= bytes.len() {
            let (tick, body) = (word(at + 4), at + HEAD..at + HEAD + word(at + 8) as usize);
            let head_sound = XxHash3_64::oneshot(&bytes[at..at + 20]) as u32 == word(at + 20);
            if head_sound && body.end > bytes.len() {
                break;
            }
            let sound = head_sound
                && XxHash3_64::oneshot(&bytes[body.clone()]).to_le_bytes()
                    == bytes[at + 12..at + 20]
                && chunks.last().is_none_or(|last| last.tick <= tick);
            let Some(&part) = Part::ALL.get(word(at) as usize).filter(|_| sound) else {
                bail!("the {noun} is damaged: the checksum at byte {at} is wrong");
            };
            at = body.end;
            chunks.push(Chunk { part, tick, body });
        }
        Ok(Container { cut_short: at < bytes.len(), bytes, sort, chunks })
    }

    fn header(&self) -> Result<Header> {
        self.decode(
            self.chunks
                .first()
                .with_context(|| format!("the {} is cut short", self.sort.noun()))?,
        )
    }

    pub fn decode<T: DeserializeOwned>(&self, chunk: &Chunk) -> Result<T> {
        let decode = || -> Result<T> {
            let (size, packed) =
                lz4_flex::block::uncompressed_size(&self.bytes[chunk.body.clone()])?;
            ensure!(size <= packed.len() * MAX_RATIO, "its size is wrong");
            Ok(rmp_serde::from_slice(&lz4_flex::block::decompress(packed, size)?)?)
        };
        decode().with_context(|| {
            format!("the {} is damaged at byte {}", self.sort.noun(), chunk.body.start)
        })
    }
}

fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>> {
    ensure!(path.metadata()?.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
