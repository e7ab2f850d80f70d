//! Spending skill points.

use bevy_ecs::prelude::*;
use muster_mechanics::{Units, refresh_stats};
use muster_sim::SimId;

use super::Hero;
use crate::{
    abilities::{self, Happening, Happenings, Skills},
    data::{Catalog, Id},
    rulebook::row_of,
};

/// A skill of a hero's, and the level that it has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub ability: Id,
    pub level: u8,
    /// The hero's level that the next needs. With none, there is no next.
    pub needs: Option<i32>,
    /// The next can be learnt now.
    pub open: bool,
}

pub fn skills(world: &World, id: SimId) -> Vec<Lesson> {
    let (Some(hero), catalog) = (world.unit::<Hero>(id), world.resource::<Catalog>()) else {
        return Vec::new();
    };
    let lesson = |ability| {
        let (row, level) = (catalog.ability(ability), abilities::level(world, id, ability));
        let skip = Some(row.int("levelSkip")).filter(|&it| it > 0);
        let skip = skip.unwrap_or(catalog.constants().int("HeroAbilityLevelSkip"));
        let needs = row.int("reqLevel").saturating_add(skip.saturating_mul(level.into()));
        let needs = (i32::from(level) < row.int("levels")).then_some(needs);
        let able = hero.skill_points > 0 && !abilities::is_illusion(world, id);
        Lesson { ability, level, needs, open: able && needs.is_some_and(|it| it <= hero.level) }
    };
    row_of(world, id).ids("heroAbilList").map(lesson).collect()
}

/// Spends a skill point, if the next level of the skill is open.
pub fn learn(world: &mut World, id: SimId, ability: Id) -> Option<()> {
    let lesson = skills(world, id).into_iter().find(|it| it.ability == ability && it.open)?;
    let level = lesson.level.checked_add(1)?;
    world.unit_mut::<Hero>(id)?.skill_points -= 1;
    abilities::add(world, id, ability);
    abilities::set_level(world, id, ability, level.into());
    Happenings::report(world, Happening::Learned { hero: id, ability, level });
    Some(())
}

/// Gives back the points of all its skills.
pub fn retrain(world: &mut World, id: SimId) -> Option<()> {
    for Lesson { ability, level, .. } in skills(world, id) {
        world.unit_mut::<Hero>(id)?.skill_points += i32::from(level);
        world.unit_mut::<Skills>(id)?.known.retain(|skill| skill.ability != ability);
    }
    refresh_stats(world, id);
    Some(())
}
