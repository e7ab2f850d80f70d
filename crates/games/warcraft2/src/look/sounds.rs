//! The index of sounds: the install's own, and Marches' wherever it has none.

use std::collections::BTreeMap;

use muster_formats::{encode, text, wav};
use muster_runtime::lent::FOLDER;
use muster_vfs::{FileSystem, Result};
use muster_view::sound::{Deed, Signal, Sounds};

use super::buttons::LORE;
use super::cast::{self, Actor, Build};
use super::effects::EFFECTS;
use super::entry::Entry;
use super::music::Band;
use super::takes::{self, MENU, TAKES};

/// In the folder of sounds, this and a path in the install, and `.wav`, name a retail sound.
pub const RETAIL: &str = "retail/";

/// `critter` is the number of the tileset whose animal is heard.
pub fn index(files: &FileSystem, band: &Band, critter: usize) -> Result<Sounds> {
    let mut sounds = lent(files)?;
    let file = |entry: Entry| Some(format!("{RETAIL}{}.wav", entry.find(files)?));
    let mut heard = BTreeMap::<&str, BTreeMap<Deed, String>>::new();
    for row @ &(makers, deed, stem, _) in TAKES {
        let found: Vec<_> = takes::entries(row).filter_map(file).collect();
        if !found.is_empty() {
            sounds.effects.insert(stem.into(), found);
            makers
                .split(' ')
                .for_each(|it| _ = heard.entry(it).or_default().insert(deed, stem.into()));
        }
    }
    let animal = format!("critter_{critter}");
    if !heard.is_empty() {
        sounds.things = heard.iter().map(|(&id, deeds)| (id.into(), deeds.clone())).collect();
        for (id, actor, _) in cast::kinds() {
            let line: Vec<_> = cast::lineage(id)
                .chain(classes(actor))
                .map(|it| -> &str { it })
                .chain((id == "critter").then_some(&*animal))
                .collect();
            let mut deeds = BTreeMap::new();
            line.iter()
                .rev()
                .for_each(|it| deeds.extend(heard.get(it).cloned().unwrap_or_default()));
            deeds.extend(deeds.get(&Deed::Ordered).cloned().map(|it| (Deed::Roused, it)));
            sounds.things.insert(id.into(), deeds);
        }
    }
    for (signal, entry) in takes::signals() {
        if let Some(found) = file(entry) {
            sounds.signals.insert(signal, found.clone());
            sounds.effects.insert(found.clone(), vec![found]);
        }
    }
    for (name, pieces) in takes::playlists() {
        let playable = pieces.into_iter().filter(|piece| band.can_play(piece, files));
        let mut pieces: Vec<_> = playable.filter_map(file).collect();
        // The DOS game's sixth is its first again.
        pieces.truncate(
            pieces.len() - usize::from(pieces.len() > 1 && pieces.first() == pieces.last()),
        );
        match (name, pieces.first()) {
            (_, None) => {}
            (MENU, Some(piece)) => sounds.menu = piece.clone(),
            _ => {
                sounds.signals.retain(|it, _| !matches!(it, Signal::Victory | Signal::Defeat));
                sounds.playlists.insert(name.into(), pieces);
            }
        }
    }
    Ok(sounds)
}

/// The classes whose sounds a kind has, the narrowest first.
fn classes(actor: &Actor) -> Vec<&'static str> {
    let race = actor.sprite.names.split('/').next().unwrap_or_default();
    match (&actor.build, race) {
        (Build::Unit(_), _) if ["skeleton", "eye_of_kilrogg"].contains(&actor.id) => Vec::new(),
        (Build::Unit(_), "human") if actor.is_ship() => vec!["human_ship", race],
        (Build::Unit(_), "orc") if actor.is_ship() => vec!["orc_ship", race],
        (Build::Unit(_), _) => vec![race],
        (_, "human") => vec!["human_building", "building"],
        (_, "orc") => vec!["orc_building", "building"],
        _ => vec!["building"],
    }
}

/// Marches' sounds under this game's names.
pub fn lent(files: &FileSystem) -> Result<Sounds> {
    let mut sounds: Sounds =
        files.open(&format!("{FOLDER}{}", Sounds::PATH))?.decode(text::parse_ron)?;
    let things = sounds.things.clone();
    let spells = LORE.iter().map(|it| (it.0, it.4));
    let effects = EFFECTS.iter().map(|it| (it.id, it.stand_in));
    for (id, stand_in) in spells.chain(effects).chain(cast::kinds().map(|it| (it.0, it.2))) {
        sounds.things.extend(things.get(stand_in).map(|deeds| (id.into(), deeds.clone())));
    }
    for (race, faction) in [("human", "crown"), ("orc", "briar")] {
        sounds.themes.extend(sounds.themes.get(faction).cloned().map(|it| (race.into(), it)));
    }
    Ok(sounds)
}

/// A retail sound or piece of music as a WAV file that any player takes.
pub fn wave(files: &FileSystem, band: &Band, path: &str) -> Result<Vec<u8>> {
    let file = files.open(path)?;
    if file.read_up_to(0, 4)? == b"FORM" {
        return band.perform(&file);
    }
    file.decode(|bytes| encode::wav(&wav::decode(bytes)?))
}
