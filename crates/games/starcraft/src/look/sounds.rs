//! The index of sounds, from `sfxdata.dat` and the voices in `units.dat`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use muster_formats::{dat, encode, tbl};
use muster_mechanics::rules::Kind;
use muster_vfs::{FileSystem, Result, name};
use muster_view::sound::{Deed, Signal, Sounds};

use crate::ids::{faction, unit};
use crate::rulebook::id_of;
use crate::tables::{Tables, flag};

/// Rows of `sfxdata.dat`, as PyMS's `Sfxdata.txt` names them.
const SIGNALS: [(Signal, u16); 5] = [
    (Signal::Click, 15),
    (Signal::Refusal, 2),
    (Signal::Message, 23),
    (Signal::Victory, 21),
    (Signal::Defeat, 22),
];
/// The Zerg's row of each. The Terrans' and the Protoss' follow it.
const ADVICE: [(Signal, u16); 8] = [
    (Signal::Place, 4),
    (Signal::UnderAttack, 117),
    (Signal::Researched, 123),
    (Signal::Warning, crate::terran::nuke::WARNING_SOUND),
    (Signal::Lacks(0), 147),
    (Signal::Lacks(1), 150),
    (Signal::LacksSupply, 153),
    (Signal::LacksMana, 156),
];
const FORCES_UNDER_ATTACK: u16 = 120;
const SCV_HAS_FINISHED: u16 = 136;
const ADDON_COMPLETE: u16 = 126;
const RESCUE: u16 = 32;
/// The retail music lies beside the folder of sounds.
const MUSIC: &str = "music/";

/// The name of the effect that plays one row.
pub fn effect(row: u16) -> String {
    row.to_string()
}

pub fn file(files: &FileSystem, tables: &Tables, name: &str) -> Option<Result<Vec<u8>>> {
    if name == Sounds::PATH {
        return Some(index(files, tables).map(|sounds| encode::manifest(&sounds)));
    }
    let piece =
        name.strip_prefix("sound/").filter(|it| it.starts_with(MUSIC) && it.ends_with(".wav"))?;
    Some(files.read(piece))
}

fn index(files: &FileSystem, tables: &Tables) -> Result<Sounds> {
    let rows = files.open("arr/sfxdata.dat")?.decode(|bytes| dat::decode("sfxdata", bytes))?;
    let names = files.open("arr/sfxdata.tbl")?.decode(tbl::decode)?;
    let is_there = |path: &str| files.has(path);
    let file_of = |row: u16| {
        let listed =
            names.get((*rows.get("file", row.into())?.first()? as usize).checked_sub(1)?)?;
        Some(name::fold(&listed)).filter(|file| is_there(&format!("sound/{file}")))
    };
    let mut sounds = Sounds::default();
    let mut effects: BTreeMap<_, Vec<_>> =
        (0..rows.rows as u16).filter_map(|row| Some((effect(row), vec![file_of(row)?]))).collect();
    let mut takes = |rows: RangeInclusive<u16>| {
        let name = format!("{rows:?}");
        let found = rows.take(32).filter_map(|row| effects.get(&effect(row))).flatten();
        let found: Vec<_> = found.cloned().collect();
        (!found.is_empty()).then(|| effects.entry(name.clone()).insert_entry(found)).map(|_| name)
    };
    for kind in (0..unit::COUNT).map(Kind) {
        let row = tables.unit(kind);
        let ready = match row.is(flag::BUILDING) && row.is_terran() {
            true if row.is(flag::ADDON) => ADDON_COMPLETE,
            true => SCV_HAS_FINISHED,
            false => row.ready_sound,
        };
        let race = row.race();
        let alarm = if row.is(flag::BUILDING) { 0 } else { FORCES_UNDER_ATTACK + race };
        let deeds = [
            (Deed::Selected, row.first_what_sound..=row.last_what_sound),
            (Deed::Pestered, row.first_annoyed_sound..=row.last_annoyed_sound),
            (Deed::Ordered, row.first_yes_sound..=row.last_yes_sound),
            (Deed::Roused, row.first_yes_sound..=row.last_yes_sound),
            (Deed::Ready, ready..=ready),
            (Deed::Alarm, alarm..=alarm),
            (Deed::Rescued, RESCUE + race..=RESCUE + race),
        ];
        let voiced = deeds.into_iter().filter_map(|(deed, rows)| Some((deed, takes(rows)?)));
        let voiced: BTreeMap<_, _> = voiced.collect();
        sounds.things.extend(unit::lifted(kind).map(|lifted| (id_of(lifted), voiced.clone())));
        sounds.things.insert(id_of(kind), voiced);
    }
    sounds.signals = SIGNALS.map(|(signal, row)| (signal, effect(row))).into();
    // The music is on the disc, which an install may lack.
    let piece = |name: &str| Some(format!("{MUSIC}{name}.wav")).filter(|path| is_there(path));
    for race in 0..faction::COUNT {
        let id = faction::id(race);
        sounds.advisers.insert(id.clone(), ADVICE.map(|(it, row)| (it, effect(row + race))).into());
        let themes = (1..=3).filter_map(|number| piece(&format!("{id}{number}"))).collect();
        for (verdict, name) in [("victory", "vict"), ("defeat", "defeat")] {
            let ending = piece(&format!("{}{name}", &id[..1])).into_iter().collect();
            sounds.playlists.insert(format!("{id}/{verdict}"), ending);
        }
        sounds.playlists.insert(id, themes);
    }
    Ok(Sounds { effects, menu: piece("title").unwrap_or_default(), ..sounds })
}
