//! Damage that a script deals.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::Crowd;
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    abilities,
    races::arms::{self, Attack},
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Victims {
    One(SimId),
    Around(Pos, i32),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Wound {
    pub due: u32,
    pub source: SimId,
    pub victims: Victims,
    pub amount: i32,
    /// An `attacktype`, unless no armour is to lessen it.
    pub attack: Option<i32>,
}

/// Scripts run after the blows of their tick have fallen, so theirs wait for the next.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Wounds(pub Vec<Wound>);

pub(super) fn deal_wounds(world: &mut World) {
    use Attack::*;
    let now = world.resource::<Tick>().0;
    let due: Vec<_> = world.resource_mut::<Wounds>().0.extract_if(.., |it| it.due <= now).collect();
    for Wound { source, victims, amount, attack, .. } in due {
        let victims = match victims {
            Victims::One(id) => vec![id],
            Victims::Around(at, reach) => world
                .resource::<Crowd>()
                .near(at, reach)
                .map(|it| it.id)
                .filter(|&it| it != source)
                .collect(),
        };
        let attack = attack.and_then(|it| {
            [Spells, Normal, Pierce, Siege, Magic, Chaos, Hero].get(it as usize).copied()
        });
        for id in victims {
            let amount = attack.map_or(amount, |attack| arms::dealt(world, amount, attack, id, 0));
            abilities::wound(world, source, id, amount);
        }
    }
}
