//! What the shared computer player needs to be told of heroes, creeps and the races' defences.

use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_ai::Counsel;
use muster_math::Pos;
use muster_mechanics::{
    Action, Crowd, Order, Owner, Rules, Stock, Target, Unit, Units, Vision, Who, can_obey,
};
use muster_sim::SimId;

use crate::{
    abilities::{Deeds, best_cast},
    data::Catalog,
    heroes::{self, Hero},
    items::{self, Items},
    races::{Levied, Rite},
    rulebook::traits,
    slots::Slots,
    space::length,
};

/// No tree entangles a mine that is further from its middle.
const BESIDE: i32 = length(1200);

pub(crate) fn install(app: &mut App) {
    let counsel = Counsel {
        is_hero: |def| def.has_tag("hero"),
        is_levied: |world, id| world.unit::<Levied>(id).is_some(),
        creeps: |world| world.resource::<Slots>().hostile(),
        learn,
        cast: best_cast,
        revive,
        loot,
        claim,
        alarm,
    };
    muster_ai::install_counsel(app, counsel);
}

/// The skill that opened last, which is an ultimate or a higher level of one that it knows. Of
/// equals, one that can be cast before a passive one.
fn learn(world: &World, hero: SimId) -> Option<Action> {
    world.unit::<Hero>(hero).filter(|it| it.skill_points > 0)?;
    let catalog = world.resource::<Catalog>();
    let open = heroes::skills(world, hero).into_iter().filter(|it| it.open);
    let best = open.rev().max_by_key(|lesson| {
        let row = catalog.ability(lesson.ability).at(1);
        (lesson.needs, row.int("Cost") > 0)
    })?;
    Some(Action::Deed(Deeds::learn(hero, best.ability)))
}

/// The hero of the highest level first.
fn revive(world: &World, altar: Who) -> Option<(Action, Stock, u8)> {
    let row = world.resource::<Catalog>().unit(traits(world, altar.kind).id);
    (row.flag("Revive") && heroes::revival_at(world, altar.id).is_none()).then_some(())?;
    let fallen = heroes::fallen(world, altar.owner).into_iter();
    let hero = fallen.max_by_key(|&id| world.unit::<Hero>(id).map(|it| it.level))?;
    let supply = world.resource::<Rules>()[world.unit::<Unit>(hero)?.kind].supply;
    let price = heroes::revival_price(world, altar.id, hero);
    Some((Action::Deed(Deeds::revive(altar.id, hero)), price, supply))
}

fn loot(world: &World, hero: Who, reach: i32) -> Vec<(Pos, Order)> {
    let (vision, lying) = (Vision::of(world, hero.owner), world.resource::<Items>().lying());
    let seen = lying.filter(|(_, at)| at.within(reach, hero.at) && vision.sees_cell(at.cell()));
    let orders = seen.filter_map(|(item, at)| Some((at, items::pick_up(world, item)?)));
    orders.filter(|&(_, order)| can_obey(world, hero.id, order).is_ok()).collect()
}

fn claim(world: &World, tree: Who) -> Option<Action> {
    let near = world.resource::<Crowd>().near(tree.at, BESIDE);
    let mines = near.filter(|it| it.building && it.owner == Owner::NEUTRAL);
    first_cast(world, tree, mines.map(|mine| (Rite::Entangle, Target::Unit(mine.id))))
}

fn alarm(world: &World, building: Who, on: bool) -> Option<Action> {
    let calls = if on { [Rite::Bell, Rite::Stations] } else { [Rite::AllClear, Rite::StandDown] };
    first_cast(world, building, calls.into_iter().map(|rite| (rite, Target::Ground(building.at))))
}

fn first_cast(
    world: &World,
    by: Who,
    casts: impl Iterator<Item = (Rite, Target)>,
) -> Option<Action> {
    let mut orders = casts.map(|(rite, target)| Order::Cast { ability: rite.ability(), target });
    let order = orders.find(|&it| can_obey(world, by.id, it).is_ok())?;
    Some(Action::Order { units: vec![by.id], order, queued: false })
}
