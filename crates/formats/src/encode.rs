//! Writes what mock installs hold, and what a game makes in memory from a real one.

use image::{ImageFormat, RgbaImage};

use crate::chk::Trigger;
use crate::palette::Palette;
use crate::pud::{Controller, Pud, Slot};
use crate::wav::Sound;
use crate::{Error, Result};

pub fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Data after its tag and length, as maps, models and sounds store it.
pub fn section(tag: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [tag, &words(&[data.len() as u32])[..], data].concat()
}

/// A table of strings. Each gets a final zero, and may hold others, as a hotkey's string does.
pub fn strings(strings: &[impl AsRef<[u8]>]) -> Result<Vec<u8>> {
    let mut file = (strings.len() as u16).to_le_bytes().to_vec();
    let (start, mut text) = (2 + 2 * strings.len(), Vec::new());
    for string in strings {
        Error::limit("a string's offset", start + text.len(), u16::MAX.into())?;
        file.extend(((start + text.len()) as u16).to_le_bytes());
        text.extend(string.as_ref().iter().chain(&[0]));
    }
    Ok([file, text].concat())
}

/// An `.lo?` file in which every frame has the same points.
pub fn points(frames: u32, points: &[(i8, i8)]) -> Vec<u8> {
    let offsets = std::iter::repeat_n(8 + 4 * frames, frames as usize);
    let header = [frames, points.len() as u32].into_iter().chain(offsets);
    let points = points.iter().flat_map(|&(x, y)| [x as u8, y as u8]);
    header.flat_map(u32::to_le_bytes).chain(points).collect()
}

/// A PCX file of palette indices, which are given row by row.
pub fn pcx(width: u16, pixels: &[u8], palette: &Palette) -> Result<Vec<u8>> {
    let (mut bytes, mut rows) = (Vec::new(), pixels.chunks(usize::from(width).max(1)));
    let size = (width, rows.len() as u16);
    let written = pcx::WriterPaletted::new(&mut bytes, size, (72, 72)).and_then(|mut file| {
        rows.try_for_each(|row| file.write_row(row))?;
        file.write_palette(palette.0.as_flattened())
    });
    written.map(|()| bytes).map_err(Error::invalid)
}

/// A picture with no pixels gives no bytes, which whoever reads them refuses by name.
pub fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    _ = picture.write_to(&mut bytes, ImageFormat::Png);
    bytes.into_inner()
}

pub fn manifest(value: &impl serde::Serialize) -> Vec<u8> {
    ron::to_string(value).expect("a manifest holds only plain data").into_bytes()
}

pub fn wav(sound: &Sound) -> Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: sound.channels,
        sample_rate: sound.rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut bytes, format).and_then(|mut file| {
        sound.samples.iter().try_for_each(|&sample| file.write_sample(sample))?;
        file.finalize()
    });
    written.map(|()| bytes.into_inner()).map_err(Error::invalid)
}

/// A Warcraft II map, without tables or restrictions of its own.
pub fn pud(map: &Pud) -> Vec<u8> {
    let stocks = |amount: fn(Slot) -> u16| shorts(&map.slots.map(amount));
    let controller = |slot: Slot| match slot.controller {
        Controller::Passive => 2,
        Controller::Nobody => 3,
        Controller::Computer => 4,
        Controller::Person => 5,
        Controller::RescuePassive => 6,
        Controller::RescueActive => 7,
    };
    let units = map.units.iter().flat_map(|unit| {
        shorts(&[unit.x, unit.y, u16::from_le_bytes([unit.kind, unit.owner]), unit.value])
    });
    let sections: [(_, Vec<u8>); 14] = [
        (b"TYPE", b"WAR2 MAP\0\0\x0a\xff\0\0\0\0".into()),
        (b"VER ", shorts(&[if map.expansion { 0x13 } else { 0x11 }])),
        (b"DESC", map.description.bytes().take(31).chain([0; 32]).take(32).collect()),
        (b"OWNR", map.slots.map(controller).into()),
        (b"ERA ", shorts(&[map.tileset as u16])),
        (b"DIM ", shorts(&[map.width, map.height])),
        (b"SIDE", map.slots.map(|slot| slot.race as u8).into()),
        (b"SGLD", stocks(|slot| slot.gold)),
        (b"SLBR", stocks(|slot| slot.lumber)),
        (b"SOIL", stocks(|slot| slot.oil)),
        (b"AIPL", map.slots.map(|slot| slot.strategy).into()),
        (b"MTXM", shorts(&map.tiles)),
        (b"SQM ", shorts(map.movement.as_deref().unwrap_or_default())),
        (b"UNIT", units.collect()),
    ];
    let given = sections.iter().filter(|(tag, _)| *tag != b"SQM " || map.movement.is_some());
    given.flat_map(|(tag, data)| section(tag, data)).collect()
}

/// The data of a StarCraft map's `TRIG` or `MBRF` section.
pub fn triggers(triggers: &[Trigger]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut record = |size, words: &[u32], unit: u16, bytes: &[u8]| {
        let words = words.iter().flat_map(|word| word.to_le_bytes());
        let fields = words.chain(unit.to_le_bytes()).chain(bytes.iter().copied());
        file.extend(fields.chain(std::iter::repeat(0)).take(size));
    };
    for trigger in triggers {
        for it in (0..16).map(|place| trigger.conditions.get(place).copied().unwrap_or_default()) {
            let bytes = [it.comparison, it.kind, it.subject, it.flags];
            record(20, &[it.location, it.player, it.amount], it.unit, &bytes);
        }
        for it in (0..64).map(|place| trigger.actions.get(place).copied().unwrap_or_default()) {
            let words = [it.location, it.text, it.sound, it.time, it.player, it.target];
            record(32, &words, it.unit, &[it.kind, it.modifier, it.flags]);
        }
        let [first, second, others @ ..] = trigger.owners.map(u8::from);
        record(32, &[trigger.flags], u16::from_le_bytes([first, second]), &others);
    }
    file
}
