//! How the game looks and sounds. All of it is put together in memory from the install's own files.

mod actors;
mod card;
mod colours;
pub(crate) mod creep;
mod faces;
mod films;
mod ground;
pub(crate) mod menus;
pub(crate) mod noises;
mod pictures;
mod remarks;
mod skin;
mod sounds;
pub(crate) mod stars;
mod stills;
#[cfg(test)]
mod tests;
mod warps;

use std::sync::Arc;

use anyhow::{Error, Result};
use bevy_ecs::world::World;
use muster_mechanics::Rules;
use muster_vfs::{FileSystem, Mount};
use muster_view::art::Art;
use muster_view::face::Assets;
use muster_view::look::Look;

use crate::ids::faction;
use crate::scenario::Scenario;
use crate::tables::Tables;
use actors::Actors;
use colours::Colours;
use films::Films;
pub use skin::{POINTERS, dock};

/// Marches' keys, and over them a letter for each button.
const KEYS: [&str; 2] = ["standin/config.cfg", "standin/letters.cfg"];

/// Adds the files that the shell reads by name, made from the install's: skins, sounds and keys.
pub(crate) fn furnished(files: FileSystem, tables: &Tables) -> FileSystem {
    let mut mounts: Vec<_> = files.mounts().iter().rev().cloned().collect();
    let tables = tables.clone();
    mounts.push(Mount::derived("made from the install", move |name| {
        if name == "config.cfg" {
            let parts = KEYS.map(|part| files.read(part));
            return Some(parts.into_iter().collect::<Result<Vec<_>, _>>().map(|it| it.concat()));
        }
        skin::file(&files, name).or_else(|| sounds::file(&files, &tables, name))
    }));
    FileSystem::new(mounts)
}

/// With no world, it is the menus'.
pub(crate) fn look(files: &FileSystem, tables: &Tables, world: Option<&World>) -> Result<Look> {
    let chk = world.and_then(|world| world.resource::<Scenario>().chk.as_deref());
    let colours = Colours::read(files, chk.map_or(0, |chk| chk.tileset))?;
    let art = Art {
        palette: colours.for_units(),
        team_colours: colours.teams(files)?,
        faces: faces::all(files, tables)?,
        ..Art::default()
    };
    let mut look = Look::new(assets(files), art);
    look.skins =
        (0..faction::COUNT).map(faction::id).map(|id| (id.clone(), skin::path(&id))).collect();
    let Some(rules) = world.map(World::resource::<Rules>) else { return Ok(look) };

    match chk {
        Some(chk) => ground::lay(&mut look, files, &colours, chk)?,
        None => {
            let lent = Look::read(look.assets.clone(), Default::default());
            look.scenery = lent.map_err(Error::msg)?.scenery;
        }
    }
    let sheets = stills::gather(&mut look, files, tables, rules, colours.tileset);
    let films = Films::read(files, &colours)?;
    look.art.glows = films.fires.clone();
    look.animator = Some(Arc::new(Actors { tables: tables.clone(), sheets, films }));
    pictures::hang(&mut look, files, rules)?;
    card::deal(&mut look, tables, rules);
    Ok(look)
}

fn assets(files: &FileSystem) -> Assets {
    let files = files.clone();
    Arc::new(move |path| files.read(path).map_err(|error| error.to_string()))
}
