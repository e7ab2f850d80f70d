//! Strength, agility and intelligence, and what they bring.

use bevy_ecs::prelude::*;
use muster_mechanics::{Units, refresh_stats};
use muster_sim::SimId;

use super::{Hero, is_hero};
use crate::{
    abilities::{self, Trait, Traits},
    data::Catalog,
    rulebook::{measure::part, row_of},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Strength,
    Agility,
    Intelligence,
}

impl Attribute {
    pub const ALL: [Attribute; 3] =
        [Attribute::Strength, Attribute::Agility, Attribute::Intelligence];

    pub fn as_trait(self) -> Trait {
        [Trait::Strength, Trait::Agility, Trait::Intelligence][self as usize]
    }

    /// Its columns: at the first level, and for each further one.
    fn columns(self) -> [&'static str; 2] {
        [["STR", "STRplus"], ["AGI", "AGIplus"], ["INT", "INTplus"]][self as usize]
    }
}

pub fn primary(world: &World, id: SimId) -> Option<Attribute> {
    Attribute::ALL.into_iter().find(|it| row_of(world, id).lists("Primary", it.columns()[0]))
}

/// It is 0 for a unit that is no hero.
pub fn attribute(world: &World, id: SimId, of: Attribute, with_bonuses: bool) -> i32 {
    let Some(hero) = world.unit::<Hero>(id) else { return 0 };
    if with_bonuses {
        return abilities::amount(world, id, of.as_trait()) / 1000;
    }
    let (row, [first, each]) = (row_of(world, id), of.columns());
    let grown = row.int(first).saturating_add(part(hero.level - 1, row.milli(each)));
    grown.saturating_add(hero.gained[of as usize])
}

/// Without bonuses.
pub fn set_attribute(world: &mut World, id: SimId, of: Attribute, to: i32) -> Option<()> {
    let change = to.clamp(0, 1 << 20).saturating_sub(attribute(world, id, of, false));
    let gained = &mut world.unit_mut::<Hero>(id)?.gained[of as usize];
    *gained = gained.saturating_add(change);
    refresh_stats(world, id);
    Some(())
}

/// Adds a hero's own attributes to its bonuses, and then what they all bring.
pub fn add_attributes(world: &World, id: SimId, traits: &mut Traits) {
    if !is_hero(world, id) {
        return;
    }
    let constants = world.resource::<Catalog>().constants();
    let totals = Attribute::ALL.map(|of| {
        traits.add(of.as_trait(), attribute(world, id, of, false).saturating_mul(1000));
        traits.get(of.as_trait()) / 1000
    });
    let [strength, agility, intelligence] = totals;
    let gains = [
        (Trait::Life, strength, "StrHitPointBonus"),
        (Trait::Healing, strength, "StrRegenBonus"),
        (Trait::Armour, 1, "AgiDefenseBase"),
        (Trait::Armour, agility, "AgiDefenseBonus"),
        (Trait::Haste, agility, "AgiAttackSpeedBonus"),
        (Trait::Energy, intelligence, "IntManaBonus"),
        (Trait::OwnManaFlow, intelligence, "IntRegenBonus"),
        (Trait::Force, primary(world, id).map_or(0, |it| totals[it as usize]), "StrAttackBonus"),
    ];
    for (of, points, each) in gains {
        traits.add(of, points.saturating_mul(constants.milli(each)));
    }
}
