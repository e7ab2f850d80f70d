//! Warcraft II in three layouts, a folder each: `dos`, `battle.net` as installed or from GOG, and
//! the Battle.net Edition's `disc`.

mod interface;
mod paints;
mod sounds;
mod sprites;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Error, Result};
use muster_formats::pud::{Controller, Pud, Race, Unit};
use muster_formats::{encode, pud::movement};
use muster_map::{Climate, Ground, Map};
use muster_runtime::lent::FOLDER;
use muster_vfs::{FileSystem, Folder, Level, Mount, mock};
use muster_view::look::Look;
use muster_warcraft2::campaign::{self, mock::File};
use muster_warcraft2::look::entry::{Entry, TILESETS};
use muster_warcraft2::look::{menus::BUILT_IN, stand_ins, tiles::paint};
use muster_warcraft2::numbers::kind;

use super::Files;
use crate::oven::Oven;
use paints::Paints;

/// Each DOS archive's file, the number in its header and its stand-in on the Battle.net disc.
const ARCHIVES: [(&str, u16, Option<u8>); 6] = [
    ("MAINDAT.WAR", 1000, Some(1)),
    ("REZDAT.WAR", 3000, Some(2)),
    ("SNDDAT.WAR", 2000, Some(3)),
    ("STRDAT.WAR", 4000, Some(4)),
    ("SFXDAT.SUD", 5000, None),
    ("MUDDAT.CUD", 6000, None),
];
/// One of Marches' maps for each tileset.
const MAPS: [&str; 4] = ["greywater-ford", "herring-sound", "cinder-gap", "wolfs-throat"];

/// The files of both editions.
#[derive(Default)]
struct Stock {
    numbered: BTreeMap<(String, u16), Vec<u8>>,
    named: BTreeMap<String, Vec<u8>>,
}

impl Stock {
    fn put(&mut self, entry: &Entry, bytes: Vec<u8>) {
        self.put_apart(entry, bytes.clone(), bytes);
    }

    /// The first to be put under a number or a name stays.
    fn put_apart(&mut self, entry: &Entry, numbered: Vec<u8>, named: Vec<u8>) {
        self.numbered.entry((entry.archive.into(), entry.number)).or_insert(numbered);
        if !entry.name.is_empty() {
            self.named.entry(entry.name.clone()).or_insert(named);
        }
    }

    fn archive(&self, file: &str, id: u16) -> Vec<u8> {
        let stem = file[..file.len() - ".WAR".len()].to_lowercase();
        let own = self.numbered.iter().filter(|((archive, _), _)| *archive == stem);
        let mut entries = vec![&[][..]];
        for (&(_, number), bytes) in own {
            entries.resize(usize::from(number), &[]);
            entries.push(bytes);
        }
        mock::war(id, &entries)
    }
}

/// Marches' files, as the game is handed them.
fn lent() -> Mount {
    let folder = Arc::new(Folder::new(&Oven::new(Vec::new()).folder));
    Mount { prefix: FOLDER.into(), ..Mount::new(Level::Defaults, folder) }
}

pub fn files() -> Result<Files> {
    let lent = FileSystem::new(vec![lent()]);
    let look =
        |climate| -> Result<Look> { stand_ins::look(lent.reader(), climate).map_err(Error::msg) };
    let (art, mut stock) = (look(Climate::Summer)?, Stock::default());
    let paints = Paints::of_art(&art)?;
    let climates = [Climate::Summer, Climate::Winter, Climate::Wasteland, Climate::Wasteland];
    for (tileset, climate) in TILESETS.into_iter().zip(climates) {
        tiles::add(&mut stock, &look(climate)?, paints.clone(), tileset)?;
    }
    sprites::add(&mut stock, &art, &paints)?;
    interface::add(&mut stock, &lent, &paints)?;
    sounds::add(&mut stock, &lent)?;
    let names = muster_warcraft2::numbers::UNITS.iter().map(|row| row.name).collect::<Vec<_>>();
    stock.put(&Entry::new("strdat", 1, "rez/stat_txt.tbl"), encode::strings(&names)?);
    for File { path, archive, entry, bytes } in campaign::mock::files(true) {
        stock.put(&Entry::new(archive, entry as u16, path), bytes);
    }
    let map = |(tileset, name)| -> Result<_> {
        let file = lent.open(&format!("{FOLDER}maps/{name}.ron"))?;
        let map = file.decode(Map::from_text)?;
        Ok((map.name.clone(), encode::pud(&Pud { tileset, ..pud(&map) })))
    };
    let maps: Files = TILESETS.into_iter().zip(MAPS).map(map).collect::<Result<_>>()?;
    stock.put(&Entry::main(*BUILT_IN.start(), ""), maps[0].1.clone());
    Ok(lay_out(&stock, &maps))
}

fn lay_out(stock: &Stock, maps: &Files) -> Files {
    let mut files = Files::new();
    for (file, id, tome) in ARCHIVES {
        let bytes = stock.archive(file, id);
        files.extend(tome.map(|tome| (format!("disc/Support/TOMES/TOME.{tome}"), bytes.clone())));
        files.push((format!("dos/DATA/{file}"), bytes));
    }
    let members = stock.named.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    let (mut on_disc, installed): (Vec<_>, Vec<_>) = members
        .partition(|(name, _)| ["music/", "speech/"].iter().any(|folder| name.starts_with(folder)));
    let main = mock::mpq(&installed);
    files.push(("battle.net/Install.mpq".into(), mock::mpq(&on_disc)));
    // The disc's maps are found only by their retail names.
    on_disc.extend([("files/War2Dat.mpq", &main[..]), ("maps/Skirmish BNE.pud", &maps[0].1[..])]);
    let program = mock::installer(&on_disc);
    files.extend([("disc/INSTALL.EXE".into(), program), ("battle.net/War2Dat.mpq".into(), main)]);
    for (name, bytes) in maps {
        let short: String = name.chars().filter(char::is_ascii_alphabetic).take(8).collect();
        files.push((format!("dos/{}.PUD", short.to_uppercase()), bytes.clone()));
        files.push((format!("battle.net/Maps/{name}.pud"), bytes.clone()));
    }
    files
}

/// Each start has a hall and a worker.
fn pud(map: &Map) -> Pud {
    let flags = map.ground.map(|ground| match ground {
        Ground::Grass | Ground::Dirt => movement::LAND,
        Ground::Ford => movement::LAND | movement::NO_BUILDING,
        Ground::Water => movement::WATER,
        Ground::Rock | Ground::Forest => movement::LAND | movement::BLOCKED,
    });
    let mut pud = Pud {
        description: map.name.clone(),
        width: map.ground.width() as u16,
        height: map.ground.height() as u16,
        tiles: paint(&map.ground).values().into(),
        movement: Some(flags.values().into()),
        ..Pud::default()
    };
    let unit = |id: &str, owner: usize, at: muster_math::Cell, value: u32| Unit {
        x: at.x as u16,
        y: at.y as u16,
        kind: kind(id).0 as u8,
        owner: owner as u8,
        value: value as u16,
    };
    let mines = map.mines.iter().map(|mine| unit("gold_mine", 15, mine.at, mine.gold / Unit::LOT));
    pud.units.extend(mines);
    for (number, (slot, &at)) in pud.slots.iter_mut().zip(&map.starts).enumerate() {
        let (race, [start, hall, worker]) = match number % 2 {
            0 => (Race::Human, ["human_start", "town_hall", "peasant"]),
            _ => (Race::Orc, ["orc_start", "great_hall", "peon"]),
        };
        (slot.controller, slot.race) = (Controller::Person, race);
        (slot.gold, slot.lumber, slot.oil) = (2000, 1000, 1000);
        let placed = [(start, at), (hall, at), (worker, at.offset(1, 4))];
        pud.units.extend(placed.map(|(id, at)| unit(id, number, at, 1)));
    }
    pud
}
