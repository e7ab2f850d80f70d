//! How dead heroes come back, at an altar or a tavern.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Census, Health, Hold, Owner, Phantom, Players, Producer, Refusal, Rules, Site, Stats, Stock,
    Unit, Units, Who, army, context_order, demand, exit, kill, order_units, reappear,
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use super::Hero;
use crate::{
    abilities::{self, Happening, Happenings, earn, ticks},
    data::Catalog,
    items,
    rulebook::{ability_of, measure::part, row_of},
};

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Revival {
    altar: SimId,
    hero: SimId,
    paid: Stock,
    progress: u32,
    time: u32,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Revivals(Vec<Revival>);

/// A hero who dies needs no food until it is revived.
pub fn fall(world: &mut World, id: SimId) -> Option<()> {
    let now = world.resource::<Tick>().0;
    world.unit_mut::<Hero>(id)?.fell = Some(now);
    world.unit_mut::<Health>(id)?.now = 0;
    abilities::lift_buffs(world, id, |_| true);
    world.unit_entity(id)?.insert(Phantom).remove::<muster_mechanics::Expiry>();
    Happenings::report(world, Happening::Revivable(id));
    Some(())
}

/// Heroes who are still aboard a carrier die with it, and so are not lost with its other passengers.
pub fn drown(world: &mut World, carrier: Who) -> Option<()> {
    let aboard = std::mem::take(&mut world.unit_mut::<Hold>(carrier.id)?.passengers);
    let (heroes, others): (Vec<_>, _) =
        aboard.into_iter().partition(|&id| super::is_hero(world, id));
    world.unit_mut::<Hold>(carrier.id)?.passengers = others;
    for hero in heroes {
        reappear(world, hero, carrier.at);
        kill(world, hero);
    }
    Some(())
}

/// Those who are not being revived already.
pub fn fallen(world: &World, owner: Owner) -> Vec<SimId> {
    let under_way = &world.resource::<Revivals>().0;
    let mut fallen = army(world, owner);
    fallen.retain(|&id| {
        world.unit::<Hero>(id).is_some_and(Hero::is_dead)
            && under_way.iter().all(|it| it.hero != id)
    });
    fallen
}

/// At once and for nothing, as a script does.
pub fn revive(world: &mut World, id: SimId, at: Pos) -> Option<()> {
    raise(world, id, at, "Revive")
}

/// `way` is the word by which the constants tell an altar's revival from a tavern's.
fn raise(world: &mut World, id: SimId, at: Pos, way: &str) -> Option<()> {
    world.unit_mut::<Hero>(id)?.fell.take()?;
    world.detach::<Phantom>(id);
    reappear(world, id, at);
    let (constants, stats) = (world.resource::<Catalog>().constants(), world.unit::<Stats>(id)?);
    let share = |amount, of| part(amount, constants.milli(&format!("Hero{way}{of}")));
    let mana = share(stats.mana.into(), "ManaFactor")
        .saturating_add(share(row_of(world, id).int("mana0"), "ManaStart"));
    world.unit_mut::<Health>(id)?.now = share(stats.health, "LifeFactor").max(1);
    abilities::set_mana(world, id, mana);
    Happenings::report(world, Happening::Revived(id));
    Some(())
}

fn price(world: &World, id: SimId, way: &str) -> Stock {
    let (constants, level) =
        (world.resource::<Catalog>().constants(), world.unit::<Hero>(id).map_or(1, |it| it.level));
    let factor = |name: String| constants.milli(&format!("{way}{name}Factor"));
    let cost = |column, sort: &str, cap: &str| {
        let grown = factor(format!("{sort}Level"))
            .saturating_mul(level - 1)
            .saturating_add(factor(format!("Base{sort}")));
        let cost = part(row_of(world, id).int(column), grown.min(factor("Max".into())));
        cost.min(constants.int(&format!("HeroMax{way}Cost{cap}"))).max(0)
    };
    Stock([cost("goldcost", "", "Gold"), cost("lumbercost", "Lumber", "Lumber"), 0, 0])
}

pub fn is_tavern(world: &World, building: SimId) -> bool {
    ability_of(world.resource(), row_of(world, building), "Aawa").is_some()
}

pub fn revival_price(world: &World, altar: SimId, hero: SimId) -> Stock {
    price(world, hero, if is_tavern(world, altar) { "Awaken" } else { "Revive" })
}

fn has_food_for(world: &World, hero: SimId) -> bool {
    world.unit::<Unit>(hero).is_some_and(|unit| {
        unit.owner == Owner::NEUTRAL
            || world.resource::<Census>()[unit.owner]
                .can_feed(world.resource::<Rules>()[unit.kind].supply)
    })
}

pub fn check_revival(world: &World, owner: Owner, altar: Who, hero: SimId) -> Result<(), Refusal> {
    let is_altar = row_of(world, altar.id).flag("Revive") && world.unit::<Site>(altar.id).is_none();
    match () {
        _ if !fallen(world, owner).contains(&hero) => Err(Refusal::BadTarget),
        _ if is_tavern(world, altar.id) => {
            items::patron(world, owner, altar, false).map(drop).ok_or(Refusal::NoPatron)
        }
        _ if altar.owner != owner => Err(Refusal::NotYours),
        _ if is_altar => Ok(()),
        _ => Err(Refusal::Unable),
    }?;
    world.resource::<Players>()[owner].afford(revival_price(world, altar.id, hero))?;
    demand(has_food_for(world, hero), Refusal::Supply)
}

pub fn order_revival(world: &mut World, altar: SimId, hero: SimId) -> Option<()> {
    let (paid, owner) = (revival_price(world, altar, hero), world.unit::<Unit>(hero)?.owner);
    earn(world, owner, Stock::default() - paid);
    if is_tavern(world, altar) {
        return raise(world, hero, door(world, altar, hero)?, "Awaken");
    }
    let (constants, level) =
        (world.resource::<Catalog>().constants(), world.unit::<Hero>(hero)?.level);
    let factor = constants
        .milli("ReviveTimeFactor")
        .saturating_mul(level)
        .min(constants.milli("ReviveMaxTimeFactor"));
    let time = ticks(
        part(row_of(world, hero).milli("bldtm"), factor).min(constants.milli("HeroMaxReviveTime")),
    );
    world.resource_mut::<Revivals>().0.push(Revival {
        altar,
        hero,
        paid,
        progress: 0,
        time: time.max(1),
    });
    Some(())
}

fn door(world: &World, building: SimId, hero: SimId) -> Option<Pos> {
    let (rules, who) = (world.resource::<Rules>(), world.who(building)?);
    let (def, south) = (&rules[world.unit::<Unit>(hero)?.kind], who.at + Pos::new(0, 2048));
    exit(world, def, rules[who.kind].area_around(who.at), south).or(Some(who.at))
}

/// The hero whom an altar is reviving, and how far it has got, in percent.
pub fn revival_at(world: &World, altar: SimId) -> Option<(SimId, u32)> {
    let revival = world.resource::<Revivals>().0.iter().find(|it| it.altar == altar)?;
    Some((revival.hero, 100 * revival.progress / revival.time.max(1)))
}

pub fn cancel_revival(world: &mut World, altar: SimId) -> Option<()> {
    let all = &mut world.resource_mut::<Revivals>().into_inner().0;
    let Revival { hero, paid, .. } = all.remove(all.iter().rposition(|it| it.altar == altar)?);
    earn(world, world.unit::<Unit>(hero)?.owner, paid);
    Some(())
}

/// An altar revives one at a time. One that falls refunds them all.
pub fn tend_altars(world: &mut World) {
    let (mut all, mut busy) = (std::mem::take(&mut world.resource_mut::<Revivals>().0), Vec::new());
    all.retain_mut(|revival| {
        let Revival { altar, hero, paid, .. } = *revival;
        let Some(&Unit { owner, .. }) = world.unit(hero) else { return false };
        if world.who(altar).is_none_or(|it| it.owner != owner)
            || !world.unit::<Hero>(hero).is_some_and(Hero::is_dead)
        {
            earn(world, owner, paid);
            return false;
        }
        revival.progress = (revival.progress + u32::from(!busy.contains(&altar))).min(revival.time);
        busy.push(altar);
        let at = (revival.progress == revival.time && has_food_for(world, hero))
            .then(|| door(world, altar, hero));
        let Some(at) = at.flatten() else { return true };
        revive(world, hero, at);
        let rally =
            world.unit::<Producer>(altar).and_then(|it| context_order(world, hero, it.rally?));
        rally.into_iter().for_each(|order| order_units(world, vec![hero], order, false));
        false
    });
    world.resource_mut::<Revivals>().0 = all;
}
