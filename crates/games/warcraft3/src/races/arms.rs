//! Types of attack and armour, and what armour takes off a blow.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Rules, Stats, Unit, Units,
    rules::{Kind, Realm},
};
use muster_sim::SimId;

use super::study;
pub use crate::rulebook::{Armour, Attack};
use crate::{
    data::Catalog,
    rulebook::{Delivery, Targets, Weapon, traits},
};

/// Below this many points, less armour makes no difference.
const LEAST_ARMOUR: i64 = -20;
const MILLION: i64 = 1_000_000;

/// The weapon that a kind uses on a target, which may be gone.
pub(super) fn weapon_for(world: &World, shooter: Kind, target: SimId) -> Option<&Weapon> {
    let sort = world.unit::<Unit>(target).map_or(Targets::GROUND, |it| traits(world, it.kind).sort);
    let own = traits(world, shooter);
    own.weapon_against(sort).or(own.main_weapon(false)).or(own.main_weapon(true))
}

pub fn attack_of(world: &World, shooter: Kind, target: SimId) -> Attack {
    weapon_for(world, shooter, target).map_or(Attack::Normal, |weapon| weapon.attack)
}

pub fn is_ranged(world: &World, kind: Kind) -> bool {
    let own = traits(world, kind);
    let weapon = own.main_weapon(false).or(own.main_weapon(true));
    weapon.is_some_and(|weapon| weapon.delivery != Delivery::Melee)
}

pub fn armour_of(world: &World, id: SimId) -> Armour {
    let Some(&unit) = world.unit::<Unit>(id) else { return Armour::default() };
    let changed = study::lessons(world, unit, "rart").next().and_then(|(study, _)| {
        // A guess from the one use in the sheets, where 1 makes burrows fortified.
        Armour::numbered(study.base / 1000 + 2)
    });
    changed.unwrap_or(traits(world, unit.kind).armour_type)
}

/// The millionths of a blow that get through so many thousandths of a point of armour.
fn let_through(armour: i64, worth: i64) -> i64 {
    if armour >= 0 {
        return MILLION * MILLION / (MILLION + worth * armour);
    }
    // Each missing point adds a little less than the one before: 2 - (1 - worth) ^ points.
    let missing = -armour.max(LEAST_ARMOUR * 1000);
    let whole = (0..missing / 1000).fold(MILLION, |kept, _| kept * (1000 - worth) / 1000);
    2 * MILLION - whole * (MILLION - worth * (missing % 1000)) / MILLION
}

/// The health that a blow takes. `extra_armour` is in thousandths. Spells ignore armour's points.
pub fn dealt(world: &World, amount: i32, attack: Attack, target: SimId, extra_armour: i32) -> i32 {
    let digest = world.resource::<Catalog>().digest();
    let points = world.unit::<Stats>(target).map_or(0, |stats| stats.armour);
    let armour = i64::from(points) * 1000 + i64::from(extra_armour);
    let armour = if attack == Attack::Spells { 0 } else { armour };
    let factor = digest.factor(attack, armour_of(world, target));
    let exact = i128::from(amount.max(0))
        * i128::from(factor)
        * i128::from(let_through(armour, digest.armour_worth.into()));
    // Health is whole, so the least of blows counts for one.
    let whole = i128::from(1000 * MILLION);
    ((exact + whole / 2) / whole).clamp(exact.signum(), 1 << 30) as i32
}

/// What is certain of a strike's damage, and how many dice are thrown on top of that.
/// `nominal` is what the shared combat made of the strike, boosts included.
pub(super) fn terms(
    world: &World,
    by: Unit,
    weapon: &Weapon,
    realm: Realm,
    nominal: i32,
) -> (i32, i32) {
    let def = &world.resource::<Rules>()[by.kind];
    let shared = def.weapon_against(realm).or(def.weapon.as_ref());
    let more = (study::sum(world, by, "ratd") / 1000).clamp(0, 1 << 10);
    let counted = shared.map_or(0, |it| i32::from(it.step) * more);
    // A mod's change to the shared damage stays in, as a boost does.
    let main = traits(world, by.kind).main_weapon(realm == Realm::Air).unwrap_or(weapon);
    (nominal - i32::from(main.nominal()) - counted + weapon.base, weapon.dice + more)
}

/// The least and the most that a unit's main weapon deals, and its type.
pub fn damage_span(world: &World, id: SimId) -> Option<(i32, i32, Attack)> {
    let (&unit, stats) = (world.unit::<Unit>(id)?, world.unit::<Stats>(id)?);
    let own = traits(world, unit.kind);
    let realm = if own.main_weapon(false).is_some() { Realm::Land } else { Realm::Air };
    let weapon = own.main_weapon(realm == Realm::Air)?;
    let (sure, dice) = terms(world, unit, weapon, realm, stats.damage_against(realm));
    Some((sure + dice * weapon.sides.min(1), sure + dice * weapon.sides, weapon.attack))
}
