//! How many heroes a player may have, and which are free.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Item, Owner, Producer, Refusal, Rules, Unit, Units, Verdict, Who, army, rules::Kind,
};

use super::Tallies;
use crate::{abilities, data::Catalog, races, rulebook::id_of};

/// The kinds of a player's heroes: living, dead and in training.
fn roll(world: &World, owner: Owner) -> Vec<Kind> {
    let (rules, mut kinds) = (world.resource::<Rules>(), Vec::new());
    for id in army(world, owner) {
        let real = super::is_hero(world, id) && !abilities::is_illusion(world, id);
        kinds.extend(world.unit::<Unit>(id).filter(|_| real).map(|unit| unit.kind));
        let queue = world.unit::<Producer>(id).into_iter().flat_map(|it| &it.queue);
        kinds.extend(queue.filter_map(|&item| hero_kind(rules, item)));
    }
    kinds
}

fn hero_kind(rules: &Rules, item: Item) -> Option<Kind> {
    if let Item::Unit(kind) = item { id_of(rules, kind).is_hero().then_some(kind) } else { None }
}

pub fn has_token(world: &World, owner: Owner) -> bool {
    let tokens = world.resource::<Tallies>()[owner].hero_tokens;
    tokens > 0 && (roll(world, owner).len() as i32) < tokens
}

pub fn is_free(world: &World, owner: Owner, item: Item) -> bool {
    hero_kind(world.resource(), item).is_some() && has_token(world, owner)
}

/// Whether a player may have one more hero of a kind. Each further one has its own requirements.
pub fn check_hire(world: &World, owner: Owner, kind: Kind) -> Verdict {
    crate::script::within_limit(world, owner, kind)?;
    let (roll, tally) = (roll(world, owner), world.resource::<Tallies>()[owner]);
    if tally.hero_limit.is_some_and(|most| (0..=roll.len() as i32).contains(&most)) {
        return Err(Refusal::Forbidden);
    }
    let row = world.resource::<Catalog>().unit(id_of(world.resource::<Rules>(), kind));
    let tier = (roll.len() as i32).min(row.int("Requirescount") - 1).clamp(0, 255);
    races::tech::check(world, owner, row, tier as _)
}

pub fn veto_item(world: &World, who: Who, item: Item) -> Verdict {
    hero_kind(world.resource(), item).map_or(Ok(()), |kind| check_hire(world, who.owner, kind))
}
