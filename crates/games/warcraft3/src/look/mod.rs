//! How the game looks and sounds. All of it is put together in memory from the install's own files.

// Nothing here decides anything in a match.
#![allow(clippy::float_arithmetic)]

pub mod console;
pub mod interface;
pub mod stand_ins;

use anyhow::{Error, Result};
use bevy_ecs::world::World;
use muster_view::{face::Assets, look::Look};

/// With no world, it is the menus'.
pub(crate) fn look(assets: Assets, world: Option<&World>) -> Result<Look> {
    let mut look = Look::read(assets, Default::default()).map_err(Error::msg)?;
    if let Some(world) = world {
        interface::furnish(&mut look, world);
    }
    Ok(look)
}
