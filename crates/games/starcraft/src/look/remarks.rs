//! What a unit's own side is told of it, beyond what every game shows.

use bevy_ecs::world::World;
use muster_mechanics::rules::StatusId;
use muster_mechanics::{Rules, Unit, Units};
use muster_sim::SimId;

use crate::ids::{status, unit};
use crate::protoss::hangar::{capacity, stocked};
use crate::troops::{Ammunition, Troops};
use crate::weapons::kills::kills;
use crate::zerg::larvae::spare_larvae;

/// Those that never wear off. The rest of that sort are the rules' own affair.
const STATES: [StatusId; 7] = [
    status::HALLUCINATION,
    status::PARASITE,
    status::BLIND,
    status::CLOAKED,
    status::BURROWED,
    status::UNPOWERED,
    status::DISABLED,
];

pub fn on(world: &World, id: SimId) -> Vec<(String, String)> {
    let hangar = |name, unit| (name, format!("{} / {}", stocked(world, id), capacity(world, unit)));
    let count = world.unit::<Unit>(id).and_then(|&unit| {
        Some(match unit.kind {
            unit::CARRIER | unit::GANTRITHOR => hangar("Interceptors", unit),
            unit::REAVER | unit::WARBRINGER => hangar("Scarabs", unit),
            unit::HATCHERY | unit::LAIR | unit::HIVE => {
                ("Larvae", spare_larvae(world, id).to_string())
            }
            _ => ("Mines", world.unit::<Ammunition>(id)?.0.to_string()),
        })
    });
    let states = STATES.into_iter().filter(|&state| world.has(id, state));
    let states = states.map(|state| (world.resource::<Rules>()[state].name.clone(), String::new()));
    let kills = Some(kills(world, id)).filter(|&it| it > 0).map(|it| ("Kills", it.to_string()));
    count.into_iter().chain(kills).map(|(name, value)| (name.into(), value)).chain(states).collect()
}
