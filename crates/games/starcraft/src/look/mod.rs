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
pub(crate) mod stills;
#[cfg(test)]
mod tests;
mod warps;

use std::sync::Arc;

use anyhow::{Error, Result};
use bevy_ecs::world::World;
use muster_mechanics::Rules;
use muster_runtime::lent;
use muster_vfs::{FileSystem, Mount};
use muster_view::art::Art;
use muster_view::look::Look;

use crate::ids::faction;
use crate::scenario::Scenario;
use crate::tables::Tables;
use actors::Actors;
use colours::Colours;
use films::Films;
pub use skin::{POINTERS, dock};

/// Adds the files that the shell reads by name, made from the install's: skins, sounds and keys.
pub(crate) fn furnished(files: FileSystem, tables: &Tables) -> FileSystem {
    let tables = tables.clone();
    files.clone().with([Mount::derived("made from the install", move |name| match name {
        "config.cfg" => Some(lent::keys(&files, &[])),
        _ => skin::file(&files, name).or_else(|| sounds::file(&files, &tables, name)),
    })])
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
    let mut look = Look::new(files.reader(), art);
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
