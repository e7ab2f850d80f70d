//! How the game looks and sounds. All of it is put together in memory from the install's own files.

// Nothing here decides anything in a match.
#![allow(clippy::float_arithmetic)]

pub mod console;
mod diorama;
pub mod interface;
pub mod stand_ins;
mod steward;

use std::sync::Arc;

use anyhow::{Error, Result};
use bevy_ecs::world::World;
use muster_view::art::{TEAM_SHADES, TeamColour};
use muster_view::face::Assets;
use muster_view::look::{Look, Scenery};

/// The players' colours in their order. Patch 1.29 added the second dozen.
const TEAMS: &str = "red ff0303 blue 0042ff teal 1ce6b9 purple 540081 yellow fffc01 orange fe8a0e \
    green 20c000 pink e55bb0 grey 959697 sky 7ebff1 forest 106246 brown 4e2a04 maroon 9b0000 \
    navy 0000c3 turquoise 00eaff violet be00fe wheat ebcd87 peach f8a48b mint bfff80 \
    lavender dcb9eb coal 282828 snow ebf0ff emerald 00781e peanut a46f33";

/// With no world, it is the menus'.
pub(crate) fn look(assets: Assets, world: Option<&World>) -> Result<Look> {
    let mut look = Look::read(assets, Default::default()).map_err(Error::msg)?;
    let art = &mut look.art;
    (art.sheets, art.team_colours) = (Default::default(), team_colours());
    for file in [&mut art.palette.file, &mut art.icons.file, &mut art.portraits.file] {
        file.insert_str(0, muster_runtime::lent::FOLDER);
    }
    if let Some(world) = world {
        look.scenery = Scenery::Solid(Arc::new(diorama::Vista::new(world)));
        interface::furnish(&mut look, world);
    }
    Ok(look)
}

/// Whether a map lets its unexplored ground be made out.
fn is_mask_thin(land: &crate::world::Landscape) -> bool {
    land.map.info.flags & 0x10 != 0
}

fn team_colours() -> Vec<TeamColour> {
    let words: Vec<_> = TEAMS.split_whitespace().collect();
    let teams = words.as_chunks().0.iter().map(|&[name, colour]| {
        let [_, colour @ ..] = u32::from_str_radix(colour, 16).unwrap_or_default().to_be_bytes();
        TeamColour { name: name.into(), shades: [colour; TEAM_SHADES] }
    });
    teams.collect()
}
