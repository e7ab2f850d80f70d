use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Owner, Target};
use muster_sim::{SimId, Tick};

use crate::{data::Id, items::ItemId};

/// What scripts and the view hear of, beside the shared events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Cast {
        caster: SimId,
        ability: Id,
        target: Option<Target>,
    },
    /// The last of these before a death names the killer.
    Damaged {
        target: SimId,
        source: Option<SimId>,
        amount: i32,
    },
    Summoned {
        summoner: SimId,
        unit: SimId,
    },
    LevelGained(SimId),
    Learned {
        hero: SimId,
        ability: Id,
        level: u8,
    },
    Revivable(SimId),
    Revived(SimId),
    PickedUp {
        unit: SimId,
        item: ItemId,
    },
    Dropped {
        unit: SimId,
        item: ItemId,
    },
    Used {
        unit: SimId,
        item: ItemId,
    },
    Pawned {
        unit: SimId,
        shop: SimId,
        item: ItemId,
    },
    ItemSold {
        shop: SimId,
        buyer: SimId,
        item: ItemId,
    },
    UnitSold {
        shop: SimId,
        buyer: SimId,
        unit: SimId,
    },
    /// A spell touched a unit or a place.
    Shown {
        ability: Id,
        at: Pos,
        on: Option<SimId>,
    },
    /// A spell that lasts on the ground struck once more.
    Pulsed {
        ability: Id,
        at: Pos,
    },
    /// A spell's missile left, and lands in so many ticks.
    Launched {
        ability: Id,
        from: Pos,
        to: Pos,
        target: Option<SimId>,
        time: u32,
    },
    Bounty {
        owner: Owner,
        at: Pos,
        gold: i32,
    },
}

/// Those of one tick. They are not saved, so rules may read only the present tick's.
#[derive(Resource, Default)]
pub struct Happenings {
    tick: u32,
    list: Vec<Happening>,
}

impl Happenings {
    pub fn report(world: &mut World, happening: Happening) {
        let now = world.resource::<Tick>().0;
        let all = world.resource_mut::<Happenings>().into_inner();
        if std::mem::replace(&mut all.tick, now) != now {
            all.list.clear();
        }
        all.list.push(happening);
    }

    /// Those of the tick under way, so far.
    pub fn now(world: &World) -> &[Happening] {
        Happenings::of(world, world.resource::<Tick>().0)
    }

    /// Those of the tick that has just ended.
    pub fn last(world: &World) -> &[Happening] {
        Happenings::of(world, world.resource::<Tick>().0.wrapping_sub(1))
    }

    fn of(world: &World, tick: u32) -> &[Happening] {
        let all = world.resource::<Happenings>();
        if all.tick == tick { &all.list } else { &[] }
    }
}
