//! What research does to a unit, by the effects that the upgrades' rows name.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Bonus, Hold, Owner, Players, Rules, Unit, Units, army,
    rules::{Boost, Flags},
    transform,
};
use muster_sim::SimId;

use super::tech;
use crate::{
    data::{Catalog, Id},
    daylight,
    rulebook::{
        Form, Study, form_of,
        measure::{cells, pace, share, short},
        traits,
    },
    space::length,
};

/// The effects with a code, such as `rarm`, that a unit's owner has researched, each with its level.
pub(super) fn lessons<'a>(
    world: &'a World,
    unit: Unit,
    code: &str,
) -> impl Iterator<Item = (&'a Study, i32)> + use<'a> {
    let (code, player) = (Id::of(code), world.resource::<Players>().get(unit.owner));
    let studies = traits(world, unit.kind).studies.iter().filter(move |it| it.effect == code);
    studies
        .filter_map(move |it| Some((it, it.ladder.level_of(player?).into())))
        .filter(|it| it.1 > 0)
}

/// The sum of those effects, in thousandths.
pub(super) fn sum(world: &World, unit: Unit, code: &str) -> i32 {
    let amounts = lessons(world, unit, code)
        .map(|(study, level)| study.base.saturating_add(study.step.saturating_mul(level - 1)));
    amounts.fold(0, i32::saturating_add)
}

/// The same for a unit in play.
pub fn studied(world: &World, id: SimId, code: &str) -> i32 {
    world.unit::<Unit>(id).map_or(0, |&unit| sum(world, unit, code))
}

/// What a unit has beyond its shared definition by research, the hour and its garrison.
pub fn bonus(world: &World, id: SimId) -> Bonus {
    let Some(&unit) = world.unit::<Unit>(id) else { return Bonus::default() };
    let (def, traits) = (&world.resource::<Rules>()[unit.kind], traits(world, unit.kind));
    let milli = |code| sum(world, unit, code);
    let whole = |code| milli(code) / 1000;
    let levels = |code| lessons(world, unit, code).map(|(_, level)| level).sum::<i32>();

    let catalog = world.resource::<Catalog>();
    let gifted = |ability| {
        catalog.ability(ability).ids("Requires").all(|it| tech::level(world, unit.owner, it) > 0)
    };
    let dark =
        daylight::is_night(world) && levels("rauv") == 0 && !traits.ultravision.is_some_and(gifted);
    // Each peon in a burrow throws its own spears.
    let crew = traits.shelters.map(|_| world.unit::<Hold>(id).map_or(0, |it| it.passengers.len()));
    let step = traits.weapons.first().map_or(0, |weapon| weapon.step);
    let armour = traits.armour + levels("rarm") * traits.armour_step;
    let boost = Boost {
        damage: short(whole("ratx").saturating_add(levels("ratt").saturating_mul(step))),
        steps: short(whole("ratd")),
        armour: short(armour - i32::from(def.armour)),
        range: short(length(whole("ratr"))),
        sight: short(cells(whole("rsig")) - if dark { traits.night_blindness } else { 0 }),
        speed_percent: short(milli("rmov") / 10),
        haste_percent: short(milli("rats") / 10 + 100 * (crew.unwrap_or(1).max(1) as i32 - 1)),
        mana: short(whole("rmnx") + share(def.mana.into(), milli("rman"))),
        wood: short(whole("rlum")),
        ..Boost::default()
    };
    let beyond =
        if traits.health > u16::MAX.into() { traits.health - i32::from(def.health) } else { 0 };
    Bonus {
        boost,
        flags: Flags { disarmed: crew == Some(0), ..Flags::default() },
        health: (beyond + whole("rhpx")).saturating_add(share(traits.health, milli("rhpo"))),
        speed: match () {
            _ if traits.is_fixed => -1,
            _ if def.is_building() => 0,
            _ => pace(whole("rmvx")),
        },
    }
}

/// Gives a unit the weapons that its owner's research has enabled.
pub(super) fn refit(world: &mut World, id: SimId) -> Option<()> {
    let unit = *world.unit::<Unit>(id)?;
    let (now, enabled) = (traits(world, unit.kind).form, lessons(world, unit, "renw").count() > 0);
    let wanted = if enabled { Form::Refitted } else { Form::Plain };
    if now == wanted || now == Form::Uprooted {
        return None;
    }
    transform(world, id, form_of(world, unit.kind, wanted)?)
}

/// Does what is left to do once a player's research has changed.
pub(super) fn take_effect(world: &mut World, owner: Owner) {
    army(world, owner).into_iter().for_each(|id| _ = refit(world, id));
    // Scripts bar the unit that an upgrade puts in another's place until then.
    let rules = world.resource::<Rules>().clone();
    if let Some(player) = world.resource_mut::<Players>().into_inner().get_mut(owner) {
        for (_, successor) in player.upgrades.iter().flat_map(|&it| &rules[it].converts) {
            player.bans.kinds.remove(successor);
        }
    }
}
