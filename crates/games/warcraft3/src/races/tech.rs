//! What a player has researched and owns, and whether that meets an object's requirements.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Census, Item, Owner, Players, Refusal, Rules, army, refresh_stats, research,
    rules::{Kind, UpgradeId},
};

use crate::{
    data::{Catalog, Id, Row, Sort},
    rulebook::{self, id_of, requirement_column, upgrade_of},
};

/// Of an upgrade.
pub fn level(world: &World, owner: Owner, id: Id) -> u8 {
    let ladder = world.resource::<Catalog>().digest().ladders.get(&id);
    let known = ladder.zip(world.resource::<Players>().get(owner));
    known.map_or(0, |(ladder, player)| ladder.level_of(player))
}

/// Raises or lowers an upgrade at once.
pub fn set_level(world: &mut World, owner: Owner, id: Id, level: u8) -> Option<()> {
    let ladder = *world.resource::<Catalog>().digest().ladders.get(&id)?;
    let known = &mut world.resource_mut::<Players>().into_inner().get_mut(owner)?.upgrades;
    ladder.keys().for_each(|key| _ = known.remove(&key));
    known.extend(ladder.keys().take(level.into()));
    match level {
        0 => army(world, owner).into_iter().for_each(|unit| refresh_stats(world, unit)),
        _ => research(world, owner, ladder.first),
    }
    super::study::take_effect(world, owner);
    Some(())
}

/// The units that stand in for one in requirements, besides what it can become.
fn equivalents(catalog: &Catalog, id: Id) -> impl Iterator<Item = Id> {
    let row = catalog.find(Sort::Unit, id).unwrap_or_else(|| catalog.section(&id.to_string()));
    row.ids("DependencyOr")
}

/// An upgrade's level, or how many finished units there are of a type or of its equivalents.
pub fn count(world: &World, owner: Owner, id: Id) -> u32 {
    let (catalog, rules) = (world.resource::<Catalog>(), world.resource::<Rules>());
    if catalog.digest().ladders.contains_key(&id) || owner == Owner::NEUTRAL {
        return level(world, owner, id).into();
    }
    let tally = &world.resource::<Census>()[owner];
    let ids = equivalents(catalog, id).chain([id]).filter_map(|id| rulebook::kind(rules, id));
    let mut kinds: Vec<Kind> = ids.flat_map(|kind| rules.line_of(kind)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds.into_iter().map(|kind| tally.finished(kind)).sum()
}

/// Whether a player meets what a unit, upgrade, ability or item requires. The tier counts from 0:
/// an upgrade's levels, or the heroes that the player has.
pub fn check(world: &World, owner: Owner, object: Row, tier: u8) -> Result<(), Refusal> {
    let (catalog, rules) = (world.resource::<Catalog>(), world.resource::<Rules>());
    let mut amounts = object.millis(&requirement_column(true, tier));
    for id in object.ids(&requirement_column(false, tier)) {
        let wanted = amounts.next().map_or(1, |milli| (milli / 1000).max(1) as u32);
        if count(world, owner, id) >= wanted {
            continue;
        }
        if let Some(ladder) = catalog.digest().ladders.get(&id) {
            let level = wanted.min(ladder.levels.into()) as u16;
            return Err(Refusal::RequiresUpgrade(UpgradeId(ladder.first.0 + level - 1)));
        }
        // Of several equivalents, that of the player's own race is the one to name.
        let race = world.resource::<Players>().get(owner).map(|it| &rules[it.faction].id);
        let kinds = [id].into_iter().chain(equivalents(catalog, id));
        let kinds = kinds.filter_map(|id| rulebook::kind(rules, id));
        let foreign = |&kind: &Kind| race.is_none_or(|race| !rules[kind].has_tag(race));
        // What the sheets do not know cannot be had, and so is not asked for.
        kinds.min_by_key(foreign).map_or(Ok(()), |kind| Err(Refusal::Requires(kind)))?;
    }
    Ok(())
}

/// The same for something that is built or queued.
pub fn check_item(world: &World, owner: Owner, item: Item) -> Result<(), Refusal> {
    let (catalog, rules) = (world.resource::<Catalog>(), world.resource::<Rules>());
    match item {
        Item::Unit(kind) | Item::Become(kind) => {
            check(world, owner, catalog.unit(id_of(rules, kind)), 0)
        }
        Item::Upgrade(upgrade) => {
            let (id, level) = upgrade_of(rules, upgrade);
            check(world, owner, catalog.upgrade(id), level - 1)
        }
    }
}
