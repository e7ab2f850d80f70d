//! Levels, and who gains what from a death. The numbers are the gameplay constants'.

use bevy_ecs::prelude::*;
use muster_mechanics::{Crowd, Owner, Players, Units, Who, in_id_order, refresh_stats};
use muster_sim::SimId;

use super::{Hero, Tallies};
use crate::{
    abilities::{self, Grimoire, Happening, Happenings},
    data::Catalog,
    rulebook::{self, measure::part},
    slots::Slots,
    space,
};

/// The editor's highest.
const HIGHEST_LEVEL: i32 = 10_000;

/// A table of constants from a first level on. Past its end, each is A times the last, plus B times
/// the level, plus C.
fn table<'a>(catalog: &'a Catalog, name: &str, first: i32) -> impl Iterator<Item = i32> + use<'a> {
    let constants = catalog.constants();
    let [a, b, c] = ["A", "B", "C"].map(|it| constants.milli(&format!("{name}Formula{it}")));
    let mut listed = constants.millis(name);
    (first..=HIGHEST_LEVEL).scan(0, move |last, level| {
        let next = || part(*last, a).saturating_add(part(level, b)).saturating_add(c / 1000);
        *last = listed.next().map_or_else(next, |it| it / 1000);
        Some(*last)
    })
}

fn highest(catalog: &Catalog) -> i32 {
    catalog.constants().int("MaxHeroLevel").clamp(1, HIGHEST_LEVEL)
}

fn xp_for_level(catalog: &Catalog, level: i32) -> i32 {
    table(catalog, "NeedHeroXP", 2).take(level.max(1) as usize - 1).last().unwrap_or(0)
}

/// The experience at which a level begins.
pub fn level_xp(world: &World, level: i32) -> i32 {
    xp_for_level(world.resource(), level)
}

pub fn next_level_xp(world: &World, id: SimId) -> i32 {
    world.unit::<Hero>(id).map_or(0, |hero| xp_for_level(world.resource(), hero.level + 1))
}

/// Levels are gained by this, and never lost.
pub fn set_xp(world: &mut World, id: SimId, xp: i32) -> Option<()> {
    let catalog = world.resource::<Catalog>();
    let steps = table(catalog, "NeedHeroXP", 2).take(highest(catalog) as usize - 1);
    let level = 1 + steps.take_while(|&needed| needed <= xp).count() as i32;
    let most = if level == highest(catalog) { xp_for_level(catalog, level) } else { i32::MAX };
    let hero = world.unit_mut::<Hero>(id)?;
    hero.xp = xp.min(most).max(0);
    if level > hero.level {
        hero.skill_points = hero.skill_points.saturating_add(level - hero.level);
        hero.level = level;
        refresh_stats(world, id);
        Happenings::report(world, Happening::LevelGained(id));
    }
    Some(())
}

pub fn add_xp(world: &mut World, id: SimId, more: i32) -> Option<()> {
    set_xp(world, id, world.unit::<Hero>(id)?.xp.saturating_add(more))
}

/// Lowering it takes unspent points away, but no skill.
pub fn set_level(world: &mut World, id: SimId, level: i32) -> Option<()> {
    let level = level.clamp(1, highest(world.resource()));
    let xp = xp_for_level(world.resource(), level);
    let hero = world.unit_mut::<Hero>(id).filter(|hero| hero.level != level)?;
    if level < hero.level {
        hero.skill_points = (hero.skill_points - (hero.level - level)).max(0);
        hero.level = level;
        refresh_stats(world, id);
    }
    set_xp(world, id, xp)
}

/// The killer's heroes and their allies' who are near share it, or else all of the killer's.
pub fn reward(world: &mut World, victim: Who, killer: Owner) -> Option<()> {
    let mut heroes = world.query_filtered::<&SimId, With<Hero>>();
    let heroes = in_id_order(world, &mut heroes);
    let (catalog, players) = (world.resource::<Catalog>(), world.resource::<Players>());
    let constants = catalog.constants();
    let built = rulebook::traits(world, victim.kind).is_structure
        && !constants.flag("BuildingKillsGiveExp");
    let (name, level) = match world.unit::<Hero>(victim.id) {
        _ if built || !players.foes(killer).contains(victim.owner) => return None,
        Some(hero) => ("GrantHeroXP", hero.level),
        None => ("GrantNormalXP", Grimoire::of(world).nature(victim.kind).level),
    };
    let mut xp = table(catalog, name, 1).take(level.max(0) as usize).last()?;
    if abilities::is_summoned(world, victim.id) {
        xp = part(xp, constants.milli("SummonedKillFactor"));
    }
    let learns = |id| {
        let drains =
            |hero: &Hero| hero.level < highest(catalog) || constants.flag("MaxLevelHeroesDrainExp");
        world.unit::<Hero>(id).is_some_and(|it| !it.is_dead() && !it.suspended && drains(it))
            && !abilities::is_illusion(world, id)
    };
    let (crowd, allies) = (world.resource::<Crowd>(), players.allies(killer));
    let range = space::length(constants.int("HeroExpRange").min(1 << 16));
    let able = heroes.iter().filter(|&&id| learns(id)).filter_map(|&id| crowd.body(id));
    let near = able.clone().filter(|it| allies.contains(it.owner) && it.within(range, victim.at));
    let mut pupils: Vec<_> = near.collect();
    if pupils.is_empty() && constants.flag("GlobalExperience") {
        pupils.extend(able.filter(|it| it.owner == killer));
    }
    let shares = pupils.iter().map(|pupil| {
        let level = world.unit::<Hero>(pupil.id).map_or(1, |hero| hero.level);
        let of_creeps =
            constants.millis("HeroFactorXP").take(level as usize).last().unwrap_or(100_000) / 100;
        let factor =
            if victim.owner == world.resource::<Slots>().hostile() { of_creeps } else { 1000 };
        let handicap = world.resource::<Tallies>()[pupil.owner].xp_percent.saturating_mul(10);
        (pupil.id, part(part(xp / pupils.len() as i32, factor), handicap))
    });
    shares.collect::<Vec<_>>().into_iter().try_for_each(|(id, share)| add_xp(world, id, share))
}
