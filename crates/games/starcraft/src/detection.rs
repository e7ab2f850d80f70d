//! Who sees through a cloak or into the ground, after OpenBW's `unit_calculate_detected_flags`.
//! It takes the place of the shared verdict, by which a detector reaches as far as it sees.

use bevy_ecs::prelude::*;
use muster_math::CELL;
use muster_mechanics::{Body, Crowd, Owners, Sight, Statuses, Units, rules::StatusId};

use crate::{ids::status::*, troops::Troops};

/// In tiles.
const TOWER_RANGE: i32 = 7;
/// What clings to a unit shows it to everybody.
const TELLTALES: [StatusId; 8] = [
    DEFENSIVE_MATRIX,
    LOCKED_DOWN,
    IN_MAELSTROM,
    IRRADIATED,
    ENSNARED,
    IN_STASIS,
    PLAGUED,
    ACID_SPORES,
];

pub(crate) fn detect(world: &mut World) {
    world.resource_scope(|world, mut sight: Mut<Sight>| {
        let crowd = world.resource::<Crowd>();
        let mut cloaked = crowd.bodies().iter().filter(|body| body.cloaked).peekable();
        if cloaked.peek().is_none() {
            return;
        }
        for body in cloaked {
            sight.detectors_of(body.id).into_iter().for_each(|it| *it = betrayed_to(world, body));
        }
        for eye in crowd.bodies().iter().filter(|it| it.detects && !world.has(it.id, HALLUCINATION))
        {
            let tiles = if eye.building { TOWER_RANGE } else { eye.sight.into() };
            let near = crowd.near(eye.at, tiles * CELL + i32::from(eye.radius));
            for body in near.filter(|body| body.cloaked) {
                sight.detectors_of(body.id).into_iter().for_each(|it| it.insert(eye.owner));
            }
        }
    });
}

fn betrayed_to(world: &World, body: &Body) -> Owners {
    let statuses = world.unit::<Statuses>(body.id).into_iter().flat_map(|all| &all.0);
    statuses.fold(Owners(0), |all, held| match held.status {
        PARASITE => Owners(all.0 | Owners::of(held.by).0),
        status if TELLTALES.contains(&status) => Owners(!0),
        _ => all,
    })
}
