//! Statuses that follow from what a unit is and does, and so are kept in step with that.

use bevy_ecs::prelude::*;
use muster_mechanics::{Order, Orders, Owner, Stats, Statuses, Unit};
use muster_sim::SimId;

use crate::{
    ids::{status, unit::*},
    tables::{Tables, flag},
    tech::{Boon, born_with},
    troops::{Troops, holds},
    zerg::larvae::Parent,
};

type Bearer<'a> = (&'a SimId, &'a Unit, &'a Stats, &'a Orders, Option<&'a Statuses>, Has<Parent>);

pub(crate) fn keep_natures(world: &mut World, units: &mut QueryState<Bearer<'static>>) {
    let (tables, mut changes) = (world.resource::<Tables>(), Vec::new());
    for (&id, &Unit { kind, owner }, stats, orders, statuses, in_brood) in units.iter(world) {
        // OpenBW's `unit_target_acquisition_range`: a cloaked ghost does not give itself away.
        let spying = orders.current.order == Order::Stop
            && holds(statuses, status::CLOAKED)
            && !tables.unit(kind).is(flag::FLYER);
        // `unit_target_attack_priority` puts larvae and their eggs after even the buildings.
        let ignored = in_brood || stats.flags.invulnerable && owner != Owner::NEUTRAL;
        let natures = [
            (status::SWIFT, born_with(kind) == Some(Boon::Speed)),
            (status::IGNORED, ignored),
            (status::HOLDING_FIRE, spying),
        ];
        // The table leaves these mortal, since the retail game never lets anybody find them.
        let mere_eye = matches!(kind, SCANNER_SWEEP | MAP_REVEALER);
        let natures = natures.into_iter().chain(mere_eye.then_some((status::INVINCIBLE, true)));
        let stale = natures.filter(|&(status, on)| holds(statuses, status) != on);
        changes.extend(stale.map(|(status, on)| (id, status, on)));
    }
    changes.into_iter().for_each(|(id, status, on)| world.set_status(id, status, on));
}
