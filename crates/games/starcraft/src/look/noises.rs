//! The sounds of a tick: those that scripts and spells have played, and those that the retail
//! program plays by itself. The rows are OpenBW's.

use bevy_ecs::world::World;
use muster_math::{CELL, Pos};
use muster_mechanics::{Crowd, Event, Events, Rules, Who};
use muster_view::animator::Noise;

use super::sounds::effect;
use crate::ids::unit::NYDUS_CANAL;
use crate::sprite::Sprites;
use crate::tables::Tables;
use crate::terran::nuke::WARNING_SOUND;

/// The Zerg's rows. The Terrans' and the Protoss' follow them.
const LOADING: u16 = 40;
const UNLOADING: u16 = 43;
const WARP_BEGINS: u16 = 528;
const WARP_ENDS: u16 = 529;
const ZERG_BUILDING_READY: u16 = 135;

pub fn all(world: &World) -> Vec<Noise> {
    let scripted = world.resource::<Sprites>().noises().iter().map(|it| (it.sound, it.at));
    let events = world.resource::<Events>().0.iter().filter_map(|event| of(world, event));
    let heard = scripted.chain(events).filter(|&(row, _)| row != WARNING_SOUND);
    heard.map(|(row, at)| Noise { at, effect: effect(row), maker: None }).collect()
}

fn of(world: &World, event: &Event) -> Option<(u16, Pos)> {
    let row = |who: Who| world.resource::<Tables>().unit(who.kind);
    Some(match *event {
        Event::Founded(who) if row(who).is_protoss() => (WARP_BEGINS, who.at),
        Event::Built(who) if row(who).is_protoss() => (WARP_ENDS, who.at),
        Event::Built(who) if row(who).is_zerg() => (ZERG_BUILDING_READY, who.at),
        Event::Boarded(who) => (LOADING + carriers_race(world, who)?, who.at),
        Event::Landed(who) => (UNLOADING + carriers_race(world, who)?, who.at),
        _ => return None,
    })
}

/// A canal has a sound of its own.
fn carriers_race(world: &World, passenger: Who) -> Option<u16> {
    let near = world.resource::<Crowd>().near(passenger.at, 4 * CELL);
    let carriers = near
        .filter(|it| it.owner == passenger.owner && world.resource::<Rules>()[it.kind].hold > 0);
    let kind = carriers.min_by_key(|it| it.at.distance(passenger.at))?.kind;
    (kind != NYDUS_CANAL).then(|| world.resource::<Tables>().unit(kind).race())
}
