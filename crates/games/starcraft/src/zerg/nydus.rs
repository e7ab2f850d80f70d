//! Nydus canals. Whoever boards one comes straight out of the other.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Rules, Site, Unit, Units, Who, found_site, in_id_order, kill};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::troops::{Troops, put_out};

const SOUND: u16 = 19;

/// The canal's other end.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Link(pub SimId);

pub(crate) fn link(world: &mut World, one: SimId, other: SimId) {
    world.attach(one, Link(other));
    world.attach(other, Link(one));
}

pub(crate) fn dig_exit(world: &mut World, canal: Who, at: Pos) -> Option<()> {
    let area = world.resource::<Rules>()[canal.kind].area_around(at);
    let exit =
        found_site(world, Unit { kind: canal.kind, owner: canal.owner }, area, Site::gratis())?;
    link(world, canal.id, exit);
    Some(())
}

pub(crate) fn is_open(world: &World, canal: SimId) -> bool {
    world.unit::<Link>(canal).is_some_and(|link| world.unit::<Site>(link.0).is_none())
}

pub(crate) fn pass_through(world: &mut World, canals: &mut QueryState<&SimId, With<Link>>) {
    for id in in_id_order(world, canals) {
        match world.unit::<Link>(id).and_then(|link| world.who(link.0)) {
            Some(exit) if put_out(world, id, exit) > 0 => world.sound(SOUND, exit.at),
            Some(_) => {}
            // Neither end outlives the other.
            None => kill(world, id),
        }
    }
}
