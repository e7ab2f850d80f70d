//! The commands that take no time and interrupt no order.

use bevy_ecs::prelude::*;
use muster_mechanics::{Deed, Owner, Refusal, Units, demand};
use muster_sim::SimId;

use super::{Grimoire, Held, casting, held, skills::skill_mut};
use crate::{data::Id, heroes, items};

/// Replays hold these numbers, so they must never change.
const LEARN: u8 = 0;
const AUTOCAST: u8 = 1;
const CAST: u8 = 2;
const USE: u8 = 3;
const SWAP: u8 = 4;
const BUY: u8 = 5;
const REVIVE: u8 = 6;
const CANCEL: u8 = 7;

/// Makes them.
pub struct Deeds;

fn about(unit: SimId, verb: u8, id: Id) -> Deed {
    Deed { unit, verb, object: i32::from(id) as u32, with: None }
}

impl Deeds {
    pub fn learn(hero: SimId, ability: Id) -> Deed {
        about(hero, LEARN, ability)
    }

    /// Switches it on or off.
    pub fn autocast(unit: SimId, ability: Id) -> Deed {
        about(unit, AUTOCAST, ability)
    }

    pub(super) fn cast(unit: SimId, ability: Id) -> Deed {
        about(unit, CAST, ability)
    }

    pub fn use_item(unit: SimId, slot: usize) -> Deed {
        Deed { unit, verb: USE, object: slot as u32, with: None }
    }

    pub fn swap(unit: SimId, from: usize, to: usize) -> Deed {
        Deed { unit, verb: SWAP, object: (from << 8 | to) as u32, with: None }
    }

    /// For the buyer's fit unit that is nearest the shop, unless the deed's `with` names one.
    pub fn buy(shop: SimId, ware: Id) -> Deed {
        about(shop, BUY, ware)
    }

    /// At an altar, or at once and dearer at a tavern.
    pub fn revive(altar: SimId, hero: SimId) -> Deed {
        Deed { unit: altar, verb: REVIVE, object: 0, with: Some(hero) }
    }

    pub fn cancel_revival(altar: SimId) -> Deed {
        Deed { unit: altar, verb: CANCEL, object: 0, with: None }
    }
}

/// The instant spell that a deed would cast.
fn instant(world: &World, Deed { unit, verb, object, .. }: Deed) -> Option<Held> {
    let (book, item) = (Grimoire::of(world), items::slots(world, unit).get(object as usize));
    held(world, book, unit).find(|&held| {
        let meant = match verb {
            USE => held.item.is_some() && Some(&held.item) == item,
            _ => held.item.is_none() && held.skill.ability == Id::from(object as i32),
        };
        meant && casting::spell_of(book, held).is_some_and(|(_, spell)| spell.instant)
    })
}

pub fn check(world: &World, owner: Owner, deed: Deed) -> Result<(), Refusal> {
    let (who, id) = (world.who(deed.unit).ok_or(Refusal::BadTarget)?, Id::from(deed.object as i32));
    let able = |can: bool| demand(can, Refusal::Unable);
    match deed.verb {
        BUY => items::check_purchase(world, owner, who, id, deed.with).map(drop),
        REVIVE => heroes::check_revival(world, owner, who, deed.with.ok_or(Refusal::Malformed)?),
        _ if who.owner != owner => Err(Refusal::NotYours),
        LEARN => able(heroes::skills(world, who.id).iter().any(|it| it.ability == id && it.open)),
        AUTOCAST => able(
            super::powers(world, who.id).iter().any(|it| it.ability == id && it.autocast.is_some()),
        ),
        CAST | USE => {
            casting::check(world, who, instant(world, deed).ok_or(Refusal::Unable)?, None)
        }
        SWAP => able(
            ((deed.object >> 8).max(deed.object & 255) as usize)
                < items::slots(world, who.id).len(),
        ),
        CANCEL => able(heroes::revival_at(world, who.id).is_some()),
        _ => Err(Refusal::Malformed),
    }
}

pub fn obey(world: &mut World, owner: Owner, deed: Deed) {
    let (Deed { unit, object, with, .. }, id) = (deed, Id::from(deed.object as i32));
    let _done = match deed.verb {
        LEARN => heroes::learn(world, unit, id),
        AUTOCAST => skill_mut(world, unit, id).map(|skill| skill.switched_on ^= true),
        CAST | USE => {
            instant(world, deed).and_then(|held| casting::cast_at_once(world, unit, held, None))
        }
        SWAP => items::swap(world, unit, object as usize >> 8, object as usize & 255),
        BUY => items::purchase(world, owner, unit, id, with),
        REVIVE => with.and_then(|hero| heroes::order_revival(world, unit, hero)),
        _ => heroes::cancel_revival(world, unit),
    };
}
