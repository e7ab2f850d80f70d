//! The game's interface, as data for the shared HUD, menus and mixer.

mod card;
mod skins;
pub mod sounds;
pub(super) mod words;

use std::sync::{Arc, OnceLock};

use bevy_ecs::world::World;
use muster_formats::encode::manifest;
use muster_mechanics::Rules;
use muster_runtime::lent;
use muster_vfs::{FileSystem, Mount};
use muster_view::look::Look;
use muster_view::sound::Sounds;

use crate::data::{Catalog, Edition};
use crate::world::Landscape;
use skins::{RACES, Skins};

const OWN_KEYS: &[u8] = include_bytes!("../../../../../../assets/warcraft3/config.cfg");

/// Adds the files that the shell reads by name, made from the install's: skins, sounds and keys.
pub(crate) fn furnished(files: FileSystem, edition: Edition) -> FileSystem {
    let skins = OnceLock::new();
    files.clone().with([Mount::derived("made from the install", move |name| {
        let skins = || skins.get_or_init(|| Skins::read(&files, edition));
        match name.split_once('/') {
            None if name == "config.cfg" => Some(lent::keys(&files, OWN_KEYS)),
            _ if name == Sounds::PATH => Some(sounds::index(skins(), None).map(|it| manifest(&it))),
            Some((Sounds::FOLDER, _)) => Some(files.read(sounds::within_install(name)?)),
            Some(("skin", _)) => skins().file(name),
            _ => None,
        }
    })])
}

/// Adds a match's consoles, command card and sounds, with whatever its map has changed in them.
pub(crate) fn furnish(look: &mut Look, world: &World) {
    let (catalog, rules) = (world.resource::<Catalog>(), world.resource::<Rules>());
    let skins = Skins::read(&world.resource::<Landscape>().files, catalog.edition());
    look.skins = RACES.map(|(faction, _)| (faction.into(), format!("skin/{faction}.ron"))).into();
    look.card = Some(card::deal(catalog, &skins, rules));
    let (catalog, rules) = (catalog.clone(), rules.clone());
    look.assets = Arc::new(move |path| {
        let made = match path {
            Sounds::PATH => {
                Some(sounds::index(&skins, Some((&catalog, &rules))).map(|it| manifest(&it)))
            }
            _ if let Some(own) = sounds::within_install(path) => Some(skins.files.read(own)),
            _ if path.ends_with(".png") => skins.file(path),
            _ => None,
        };
        made.unwrap_or_else(|| skins.files.read(path)).map_err(|error| error.to_string())
    });
}
