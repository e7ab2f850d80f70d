//! Saves and replays that were changed beneath their checksums. Each is played or refused by name,
//! within a cap on memory and on time.

use std::collections::BTreeMap;

use muster_math::Rng;
use serde_bytes::ByteBuf;
use twox_hash::XxHash3_64;

use crate::{program::mutation_seeds, stored::released};

const SNAPSHOT: u32 = 1;
const LIMITS: &str = "ulimit -v 2000000; ulimit -t 20";
const NUMBERS: [i64; 14] = [
    0,
    1,
    -1,
    2,
    31,
    127,
    255,
    1000,
    32_767,
    65_535,
    1 << 20,
    (1 << 31) - 1,
    -(1 << 31),
    (1 << 32) - 1,
];

struct Chunk {
    part: u32,
    tick: u32,
    body: Vec<u8>,
}

/// By the description in docs/stored-data.md.
fn unpack(file: &[u8]) -> Vec<Chunk> {
    let (mut rest, mut chunks) = (&file[12..], Vec::new());
    while !rest.is_empty() {
        let [part, tick, size] =
            [0, 4, 8].map(|at| u32::from_le_bytes(rest[at..][..4].try_into().unwrap()));
        let body;
        (body, rest) = rest[24..].split_at(size as usize);
        chunks.push(Chunk {
            part,
            tick,
            body: lz4_flex::block::decompress_size_prepended(body).unwrap(),
        });
    }
    chunks
}

fn pack(Chunk { part, tick, body }: Chunk) -> Vec<u8> {
    let body = lz4_flex::block::compress_prepend_size(&body);
    let mut head = [part, tick, body.len() as u32].map(u32::to_le_bytes).concat();
    head.extend(XxHash3_64::oneshot(&body).to_le_bytes());
    head.extend((XxHash3_64::oneshot(&head) as u32).to_le_bytes());
    [head, body].concat()
}

fn repack(file: &[u8], chunks: Vec<Chunk>) -> Vec<u8> {
    file[..12].iter().copied().chain(chunks.into_iter().flat_map(pack)).collect()
}

/// Where the whole numbers of some MessagePack lie.
fn numbers_in(bytes: &[u8]) -> Vec<std::ops::Range<usize>> {
    let (mut at, mut numbers) = (0, Vec::new());
    while let Some(&mark) = bytes.get(at) {
        let text = |width: usize| {
            width + bytes[at + 1..][..width].iter().fold(0, |size, &it| size << 8 | usize::from(it))
        };
        let rest = match mark {
            0xa0..=0xbf => usize::from(mark & 31),
            0xc4..=0xc6 => text(1 << (mark - 0xc4)),
            0xd9..=0xdb => text(1 << (mark - 0xd9)),
            0xcc..=0xd3 => 1 << (mark & 3),
            0xdc..=0xdf | 0xca | 0xcb => (if mark < 0xdc { 4 } else { 2 }) << (mark & 1),
            _ => 0,
        };
        if matches!(mark, 0..=0x7f | 0xcc..=0xd3 | 0xe0..) {
            numbers.push(at..at + 1 + rest);
        }
        at += 1 + rest;
    }
    numbers
}

/// A changed number still decodes, and so reaches the rules. A changed byte tries the decoder.
fn mutate(bytes: &mut Vec<u8>, dice: &mut Rng) -> String {
    let numbers = numbers_in(bytes);
    let mut pick = |count: usize| dice.below(count as u32) as usize;
    if numbers.is_empty() || pick(8) == 0 {
        let at = pick(bytes.len());
        bytes[at] = pick(256) as u8;
        return format!("byte {at}");
    }
    let (place, number) = (numbers[pick(numbers.len())].clone(), NUMBERS[pick(NUMBERS.len())]);
    let before = bytes[place.start.saturating_sub(30)..place.start].iter();
    let before: String =
        before.filter(|it| it.is_ascii_graphic()).map(|&it| char::from(it)).collect();
    bytes.splice(place, rmp_serde::to_vec(&number).unwrap());
    format!("{number} after {before:?}")
}

/// The file with one thing changed, and what that was.
fn forge(file: &[u8], dice: &mut Rng) -> (Vec<u8>, String) {
    let mut chunks = unpack(file);
    let any = dice.below(chunks.len() as u32) as usize;
    let first_snapshot = chunks.iter().position(|it| it.part == SNAPSHOT).unwrap();
    let chunk = &mut chunks[if dice.below(4) == 0 { any } else { first_snapshot }];
    let change = if dice.below(30) == 0 {
        chunk.tick = NUMBERS[dice.below(NUMBERS.len() as u32) as usize] as u32;
        format!("tick {} of part {}", chunk.tick, chunk.part)
    } else if chunk.part == SNAPSHOT {
        let mut sections: BTreeMap<String, ByteBuf> = rmp_serde::from_slice(&chunk.body).unwrap();
        let mut full: Vec<_> = sections.iter_mut().filter(|(_, it)| it.len() > 1).collect();
        let (name, section) = full.swap_remove(dice.below(full.len() as u32) as usize);
        let change = format!("{name}: {}", mutate(section, dice));
        chunk.body = rmp_serde::to_vec(&sections).unwrap();
        change
    } else {
        format!("part {}: {}", chunk.part, mutate(&mut chunk.body, dice))
    };
    (repack(file, chunks), change)
}

#[test]
fn forged_files_are_played_or_refused() {
    let sandbox = released();
    let originals = [
        ("marches", "saves/Fight.save", "match --max-ticks 6540 --load"),
        ("marches", "saves/Tutorial.save", "match --max-ticks 240 --load"),
        ("marches", "replays/Played.replay", "replay"),
        ("warcraft2", "saves/Fight.save", "match --max-ticks 21040 --load"),
        ("starcraft", "saves/Fight.save", "match --max-ticks 8040 --load"),
    ];
    let (mut endings, mut faults) = (BTreeMap::<_, u32>::new(), Vec::new());
    for seed in mutation_seeds(40) {
        let (game, file, play) = originals[seed as usize % originals.len()];
        let (forged, change) =
            forge(&sandbox.read(&format!("home/{game}/{file}")), &mut Rng::new(seed));
        sandbox.write("forged", forged);
        let output = sandbox.run_limited(LIMITS, &format!("{play} forged --game {game}"));
        let error = String::from_utf8_lossy(&output.stderr);
        let ending = match output.status.code() {
            Some(0) => "played",
            Some(1) if error.contains("muster: forged: the match broke down") => "broke down",
            Some(1) if error.starts_with("muster: forged: ") => "refused",
            _ => "failed",
        };
        *endings.entry(ending).or_default() += 1;
        let news = format!("{seed}, {game}, {change}: {}: {error:.300}", output.status);
        match ending {
            "failed" => faults.push(news),
            "broke down" => println!("{news}"),
            _ => {}
        }
    }
    println!("{endings:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(endings.contains_key("played") && endings.contains_key("refused"), "{endings:?}");
}

#[test]
fn a_replay_that_claims_to_last_for_years_is_refused() {
    let sandbox = released();
    let file = sandbox.read("home/marches/replays/Played.replay");
    let mut chunks = unpack(&file);
    chunks.last_mut().unwrap().tick = u32::MAX;
    sandbox.write("long", repack(&file, chunks));
    let error = sandbox.refusal("replay long");
    assert!(error.contains("long: the replay is damaged after tick 42"), "{error}");
}
