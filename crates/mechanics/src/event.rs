use bevy_ecs::prelude::*;
use muster_math::{Angle, Pos};
use muster_sim::SimId;

use crate::{
    Owner, Refusal, Signal, Stock, Target, Unit,
    rules::{AbilityId, HazardId, Kind, UpgradeId},
};

/// A unit as it was when something happened to it. It may be gone by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Who {
    pub id: SimId,
    pub kind: Kind,
    pub owner: Owner,
    pub at: Pos,
}

impl Who {
    pub(crate) fn new(id: SimId, unit: Unit, at: Pos) -> Who {
        Who { id, kind: unit.kind, owner: unit.owner, at }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A blow fell or a missile left.
    Struck(Who),
    /// The missile of a unit of this kind came down.
    Impact {
        shooter: Kind,
        at: Pos,
    },
    Hurt {
        who: Who,
        by: Owner,
        damage: i32,
    },
    /// Also a cancelled building site and an exhausted deposit, which have no killer.
    Died {
        who: Who,
        facing: Angle,
        killer: Option<Owner>,
    },
    Trained(Who),
    Founded(Who),
    /// A unit went into its shell, or came out of the one that had this id.
    Morphed {
        who: Who,
        from: SimId,
        shell: bool,
    },
    /// A building was finished, or became this kind.
    Built(Who),
    Researched {
        who: Who,
        upgrade: UpgradeId,
    },
    Delivered {
        who: Who,
        load: Stock,
    },
    Cast {
        who: Who,
        ability: AbilityId,
        target: Target,
        at: Pos,
    },
    Burst {
        hazard: HazardId,
        at: Pos,
    },
    /// A unit went over to whoever came next to it, and is shown as theirs.
    Rescued {
        who: Who,
        from: Owner,
    },
    Boarded(Who),
    Landed(Who),
    /// A command was refused, or an order turned out to be impossible.
    Refused {
        owner: Owner,
        why: Refusal,
    },
    /// One player offered another an alliance, which may have come of it; or ended one.
    Overture {
        from: Owner,
        to: Owner,
        friendly: bool,
    },
    Gift {
        from: Owner,
        to: Owner,
        stock: Stock,
    },
    /// A player asked the computer to play for them, or to stop.
    Delegated {
        owner: Owner,
        on: bool,
    },
    Signal {
        owner: Owner,
        signal: Signal,
    },
    Defeated(Owner),
}

/// What happened in the last tick, in a fixed order.
///
/// It is not saved, so rules may read it only in the tick that wrote it, never in `Phase::Think`.
#[derive(Resource, Default)]
pub struct Events(pub Vec<Event>);

impl Events {
    pub fn report(world: &mut World, event: Event) {
        world.resource_mut::<Events>().0.push(event);
    }
}

pub(crate) fn forget_events(mut events: ResMut<Events>) {
    events.0.clear();
}
