//! Heroes: their attributes and skills.

mod altars;
mod experience;

pub use altars::{Revivals, fallen, revival_at, revival_price, revive};
pub(crate) use altars::{
    cancel_revival, check_hire, check_revival, fall, has_token, is_free, order_revival,
    tend_altars, veto_item,
};
use bevy_ecs::prelude::*;
pub(crate) use experience::reward;
pub use experience::{add_xp, level_xp, next_level_xp, set_level, set_xp};
use muster_mechanics::{Owner, Units, refresh_stats};
use muster_sim::{Dice, Ids, SimId};
use serde::{Deserialize, Serialize};

use crate::{
    abilities::{self, Happening, Happenings, Skills, Trait, Traits, id_of, part},
    data::{Catalog, Id, Row},
};

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hero {
    pub level: i32,
    pub xp: i32,
    pub skill_points: i32,
    /// It gains no experience.
    pub suspended: bool,
    /// What tomes and scripts have added to each attribute.
    gained: [i32; 3],
    /// Picks one of its kind's proper names.
    name: u32,
    /// The tick of its death.
    fell: Option<u32>,
}

/// What scripts set for one player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tally {
    /// So many of its heroes cost nothing.
    pub hero_tokens: i32,
    /// With none, only the creeps' units do.
    pub gives_bounty: Option<bool>,
    pub xp_percent: i32,
    /// The most heroes that it may have, and of each kind.
    pub hero_limit: Option<i32>,
    pub kind_limit: Option<i32>,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Tallies(std::collections::BTreeMap<Owner, Tally>);

const USUAL: Tally = Tally {
    hero_tokens: 0,
    gives_bounty: None,
    xp_percent: 100,
    hero_limit: None,
    kind_limit: None,
};

impl std::ops::Index<Owner> for Tallies {
    type Output = Tally;
    fn index(&self, owner: Owner) -> &Tally {
        self.0.get(&owner).unwrap_or(&USUAL)
    }
}

impl std::ops::IndexMut<Owner> for Tallies {
    fn index_mut(&mut self, owner: Owner) -> &mut Tally {
        self.0.entry(owner).or_insert(USUAL)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Strength,
    Agility,
    Intelligence,
}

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

impl Hero {
    pub fn is_dead(&self) -> bool {
        self.fell.is_some()
    }
}

impl Attribute {
    pub const ALL: [Attribute; 3] =
        [Attribute::Strength, Attribute::Agility, Attribute::Intelligence];

    pub(crate) fn as_trait(self) -> Trait {
        [Trait::Strength, Trait::Agility, Trait::Intelligence][self as usize]
    }

    /// Its columns: at the first level, and for each further one.
    fn columns(self) -> [&'static str; 2] {
        [["STR", "STRplus"], ["AGI", "AGIplus"], ["INT", "INTplus"]][self as usize]
    }
}

pub fn is_hero(world: &World, id: SimId) -> bool {
    world.unit::<Hero>(id).is_some()
}

fn row(world: &World, id: SimId) -> Row<'_> {
    world.resource::<Catalog>().unit(id_of(world, id).unwrap_or_default())
}

pub(crate) fn equip(world: &mut World, id: SimId) -> Option<()> {
    let entity = world.resource::<Ids>().entity(id).filter(|_| !is_hero(world, id))?;
    id_of(world, id).filter(|id| id.is_hero())?;
    let name = world.resource_mut::<Dice>().below(1 << 16);
    world.entity_mut(entity).insert(Hero { level: 1, skill_points: 1, name, ..Hero::default() });
    Some(())
}

pub fn proper_name(world: &World, id: SimId) -> &str {
    let names = row(world, id).list("Propernames");
    let pick =
        world.unit::<Hero>(id).and_then(|it| (it.name as usize).checked_rem(names.clone().count()));
    pick.and_then(|pick| names.clone().nth(pick)).unwrap_or_default()
}

pub fn primary(world: &World, id: SimId) -> Option<Attribute> {
    Attribute::ALL.into_iter().find(|it| row(world, id).lists("Primary", it.columns()[0]))
}

/// It is 0 for a unit that is no hero.
pub fn attribute(world: &World, id: SimId, of: Attribute, with_bonuses: bool) -> i32 {
    let Some(hero) = world.unit::<Hero>(id) else { return 0 };
    if with_bonuses {
        return abilities::amount(world, id, of.as_trait()) / 1000;
    }
    let (row, [first, each]) = (row(world, id), of.columns());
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
pub(crate) fn add_attributes(world: &World, id: SimId, traits: &mut Traits) {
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
    row(world, id).ids("heroAbilList").map(lesson).collect()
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
pub(crate) fn retrain(world: &mut World, id: SimId) -> Option<()> {
    for Lesson { ability, level, .. } in skills(world, id) {
        world.unit_mut::<Hero>(id)?.skill_points += i32::from(level);
        world.unit_mut::<Skills>(id)?.known.retain(|skill| skill.ability != ability);
    }
    refresh_stats(world, id);
    Some(())
}
