//! Our sounds as the retail WAV files, and a tune as XMIDI.

use anyhow::Result;
use muster_formats::xmi;
use muster_runtime::lent::FOLDER;
use muster_vfs::FileSystem;
use muster_view::sound::{Deed, Sounds};
use muster_warcraft2::look::sounds::lent;
use muster_warcraft2::look::takes::{self, TAKES};

use super::Stock;
use crate::mock::small_wav;

/// Enough of a piece of music to hear that it plays.
const LONGEST_SECONDS: usize = 6;
/// That of a retail sound.
const RATE: usize = 11_025;
/// Who speaks for a class.
const SPOKESMEN: [(&str, &str); 7] = [
    ("human", "footman"),
    ("orc", "grunt"),
    ("human_ship", "elven_destroyer"),
    ("orc_ship", "troll_destroyer"),
    ("human_building", "farm"),
    ("orc_building", "pig_farm"),
    ("building", "farm"),
];

pub fn add(stock: &mut Stock, files: &FileSystem) -> Result<()> {
    let ours = lent(files)?;
    let wave = |file: &str| {
        let ogg = files.read(&format!("{FOLDER}{}/{file}", Sounds::FOLDER))?;
        small_wav(&ogg, LONGEST_SECONDS, RATE)
    };
    for row @ &(makers, deed, ..) in TAKES {
        let maker = makers.split(' ').next().unwrap_or_default();
        let maker = SPOKESMEN.iter().find(|it| it.0 == maker).map_or(maker, |it| it.1);
        let deed = if deed == Deed::Pestered { Deed::Roused } else { deed };
        let effect = ours.things.get(maker).and_then(|deeds| deeds.get(&deed));
        let own = &ours.effects[effect.map_or("click", String::as_str)];
        for (entry, file) in takes::entries(row).zip(own.iter().cycle()) {
            stock.put(&entry, wave(file)?);
        }
    }
    for (signal, entry) in takes::signals() {
        stock.put(&entry, wave(&ours.effects[&ours.signals[&signal]][0])?);
    }
    for (name, pieces) in takes::playlists() {
        let recording = wave(ours.themes.get(name).unwrap_or(&ours.menu))?;
        pieces.iter().for_each(|it| stock.put_apart(it, tune(it.number), recording.clone()));
    }
    Ok(())
}

/// Four bars for a harp, in a key that tells the pieces apart.
fn tune(number: u16) -> Vec<u8> {
    const HARP: u8 = 46;
    const QUAVER: u8 = 30;
    let bars = [0, 8, 5, 7].into_iter().map(|root| root + 48 + (number % 7) as u8);
    let keys = bars.flat_map(|root| [0, 7, 12, 19, 24, 19, 12, 7].map(|above| root + above));
    let notes = keys.flat_map(|key| [0x90, key, 96, 2 * QUAVER, QUAVER]);
    xmi::wrap(&[0xc0, HARP].into_iter().chain(notes).collect::<Vec<_>>())
}
