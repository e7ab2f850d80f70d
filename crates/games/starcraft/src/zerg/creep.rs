//! Creep is the shared cover, in the retail shape. It outlasts its source, and then shrinks.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Health, Landform, Owner, Spread, Unit, Units, in_id_order, remove, set_spread,
};
use muster_sim::{SimId, Tick};

use crate::{ids::unit::MAP_REVEALER, scenario::Scenario, sprite::PIXEL, troops::raise};

/// So many steps make the ellipse of OpenBW's `spread_creep`: 320 pixels to a side, and 200 down.
pub(crate) const REACH: u8 = 8;
pub(crate) const STEPS: [u16; 2] = [40 * PIXEL as u16, 25 * PIXEL as u16];
/// Frames for a step back. `recede_creep` takes a tile in every tenth frame, and a patch has 200.
const EBB: u32 = 250;

/// What holds the patch of a fallen source is a map revealer that is nobody's, and so sees nothing.
const REMNANT: Unit = Unit { kind: MAP_REVEALER, owner: Owner::NEUTRAL };

/// What is part of a map's tiles stays for good: OpenBW's reading of `MTXM`.
pub(crate) fn lay_lasting(world: &mut World) {
    let land = world.resource::<Scenario>().land.clone();
    if land.creep.values().contains(&true) {
        world
            .insert_resource(Landform { ground: land.ground.clone(), covered: land.creep.clone() });
    }
}

pub(crate) fn recede(world: &mut World, spreaders: &mut QueryState<&SimId, With<Spread>>) {
    for id in in_id_order(world, spreaders) {
        tend(world, id);
    }
}

fn tend(world: &mut World, id: SimId) -> Option<()> {
    let radius = world.unit::<Spread>(id)?.radius;
    if world.unit::<Health>(id)?.now <= 0 {
        let remnant = raise(world, REMNANT, world.who(id)?.at)?;
        world.attach(remnant, Spread::default());
        set_spread(world, remnant, radius);
    } else if world.unit(id) == Some(&REMNANT) && world.resource::<Tick>().turn_of(id, EBB) {
        match radius {
            ..=1 => remove(world, id),
            _ => set_spread(world, id, radius - 1)?,
        }
    }
    Some(())
}
