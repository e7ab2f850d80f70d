//! Heroes: their attributes, levels and skills, and how they are hired and revived.

mod attributes;
mod experience;
mod hiring;
mod lessons;
mod revival;
mod tallies;

pub use attributes::{Attribute, add_attributes, attribute, primary, set_attribute};
use bevy_ecs::prelude::*;
pub use experience::{add_xp, level_xp, next_level_xp, reward, set_level, set_xp};
pub use hiring::{check_hire, has_token, is_free, veto_item};
pub use lessons::{Lesson, learn, retrain, skills};
use muster_mechanics::Units;
use muster_sim::{Dice, Ids, SimId};
pub use revival::{
    Revivals, cancel_revival, check_revival, drown, fall, fallen, is_tavern, order_revival,
    revival_at, revival_price, revive, tend_altars,
};
use serde::{Deserialize, Serialize};
pub use tallies::Tallies;

use crate::rulebook::{row_of, type_of};

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hero {
    pub level: i32,
    pub xp: i32,
    pub skill_points: i32,
    /// It gains no experience.
    pub suspended: bool,
    /// What tomes and scripts have added to each attribute.
    gained: [i32; 3],
    /// Picks one of its kind's proper names.
    name: u32,
    /// The tick of its death.
    fell: Option<u32>,
}

impl Hero {
    pub fn is_dead(&self) -> bool {
        self.fell.is_some()
    }
}

pub fn is_hero(world: &World, id: SimId) -> bool {
    world.unit::<Hero>(id).is_some()
}

pub fn equip(world: &mut World, id: SimId) -> Option<()> {
    let entity = world.resource::<Ids>().entity(id).filter(|_| !is_hero(world, id))?;
    type_of(world, id).filter(|id| id.is_hero())?;
    let name = world.resource_mut::<Dice>().below(1 << 16);
    world.entity_mut(entity).insert(Hero { level: 1, skill_points: 1, name, ..Hero::default() });
    Some(())
}

pub fn proper_name(world: &World, id: SimId) -> &str {
    let names = row_of(world, id).list("Propernames");
    let pick =
        world.unit::<Hero>(id).and_then(|it| (it.name as usize).checked_rem(names.clone().count()));
    pick.and_then(|pick| names.clone().nth(pick)).unwrap_or_default()
}
