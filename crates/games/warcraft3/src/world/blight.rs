//! Blight that the map or its script has laid. Buildings spread theirs as the shared cover.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_math::Cell;
use muster_mechanics::{Landform, set_cover};
use serde::{Deserialize, Serialize};

/// The cells that play has changed.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Blight(pub(super) BTreeMap<Cell, bool>);

pub fn set_blight(world: &mut World, cell: Cell, on: bool) {
    if world.resource::<Landform>().covered.get(cell) == Some(&!on) {
        world.resource_mut::<Blight>().0.insert(cell, on);
        set_cover(world, cell, on);
    }
}
