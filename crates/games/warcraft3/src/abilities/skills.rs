//! The abilities that one unit has, and where its gifts come from.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Owner, Statuses, Unit, Units, refresh_stats,
    rules::{Kind, StatusId},
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{Gifts, Grimoire, Trait, buffs::borne, is, lift_buffs, recipes::code_of};
use crate::{
    data::{Catalog, Id, Sort},
    items::{self, ItemId},
    races,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Skill {
    pub ability: Id,
    pub level: u8,
    /// It goes when the unit changes its kind.
    pub innate: bool,
    pub switched_on: bool,
}

/// Every unit has this.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Skills {
    /// The kind that it was equipped as.
    pub(super) kind: Kind,
    pub known: Vec<Skill>,
    /// The ticks on which each cooldown began and ends.
    pub(super) cooling: Vec<(Id, [u32; 2])>,
    pub(super) gained: Vec<(Trait, i32)>,
    /// The life and mana beyond its kind's that it has been given.
    pub(super) vigour: [i32; 2],
    /// Spell damage that it can still bear unhurt.
    pub(super) shell: i32,
    /// The blows that its club is still good for.
    pub(super) blows: i32,
    /// The tick of its last blow.
    pub(super) struck: u32,
    /// Who called it up, and with what.
    pub(super) summoner: Option<(SimId, Id)>,
}

/// An ability of a unit's own or of an item that it carries.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub skill: Skill,
    pub item: Option<ItemId>,
}

pub(super) struct Source<'a> {
    pub gifts: &'a Gifts,
    pub held: Held,
    /// The buff that it is, and whose.
    pub status: Option<(StatusId, Owner)>,
}

impl Skill {
    pub fn new(ability: Id, level: u8) -> Skill {
        Skill { ability, level, innate: false, switched_on: false }
    }
}

pub(super) fn equip(world: &mut World, entity: Entity, book: &Grimoire, kind: Kind) {
    let catalog = world.resource::<Catalog>().clone();
    let row = catalog.unit(book.nature(kind).id);
    let mut unit = world.entity_mut(entity);
    let only_form = unit.get::<Skills>().is_some_and(|it| book.nature(it.kind).id == row.id);
    let skills = unit.entry::<Skills>().or_default().into_mut().into_inner();
    skills.kind = kind;
    if only_form {
        return;
    }
    skills.known.retain(|skill| !skill.innate || row.ids("abilList").any(|it| it == skill.ability));
    for ability in row.ids("abilList") {
        if skills.known.iter().all(|skill| skill.ability != ability) {
            // The sheets name it by its code, and the editor by its id.
            let names = [ability, code_of(catalog.ability(ability))];
            let switched_on = row.first_id("auto").is_some_and(|it| names.contains(&it));
            skills.known.push(Skill { ability, level: 1, innate: true, switched_on });
        }
    }
}

fn own(world: &World, id: SimId) -> impl Iterator<Item = Skill> + Clone {
    world.unit::<Skills>(id).into_iter().flat_map(|skills| skills.known.iter().copied())
}

/// Whether its owner has the upgrades that an ability needs.
pub(super) fn is_researched(world: &World, book: &Grimoire, id: SimId, ability: Id) -> bool {
    let known = book.ability(ability).zip(world.unit::<Unit>(id));
    known.is_some_and(|(ability, unit)| {
        ability
            .needs
            .iter()
            .all(|&(it, level)| i32::from(races::tech::level(world, unit.owner, it)) >= level)
    })
}

/// Its own abilities and then, if it can use them, its items'. A spell book's follow it.
pub fn held<'a>(
    world: &'a World,
    book: &'a Grimoire,
    id: SimId,
) -> impl Iterator<Item = Held> + 'a {
    let mut levels = own(world, id).filter_map(|it| Some(book.ability(it.ability)?.at(it.level)));
    let uses_items = book.born_with_pockets && crate::heroes::is_hero(world, id)
        || levels.any(|level| {
            level.recipe.gifts.traits.iter().any(|&(of, it)| of == Trait::UsesItems && it > 0)
        });
    let carried = items::pockets(world, id).iter().flatten().filter(move |_| uses_items);
    let lent = carried.flat_map(|&item| {
        let lend = move |ability| Held { skill: Skill::new(ability, 1), item: Some(item) };
        items::row(world, item).ids("abilList").map(lend)
    });
    let studied = move |mut skill: Skill| {
        skill.level = skill
            .level
            .saturating_add(book.ability(skill.ability).map_or(0, |it| it.studied(world, id)));
        Held { skill, item: None }
    };
    own(world, id).map(studied).chain(lent).flat_map(move |held| {
        let level = book.ability(held.skill.ability).map(|it| it.at(held.skill.level));
        let pages = level.into_iter().flat_map(|it| &it.recipe.gifts.abilities);
        let page = |&ability| Held { skill: Skill::new(ability, 1), item: None };
        std::iter::once(held).chain(pages.map(page))
    })
}

pub(super) fn sources<'a: 'w, 'w>(
    world: &'w World,
    book: &'a Grimoire,
    id: SimId,
) -> impl Iterator<Item = Source<'a>> + 'w {
    let usable =
        held(world, book, id).filter(move |it| is_researched(world, book, id, it.skill.ability));
    let lasting = usable.filter_map(|held| {
        let gifts = &book.ability(held.skill.ability)?.at(held.skill.level).recipe.gifts;
        Some(Source { gifts, held, status: None })
    });
    let statuses = world.unit::<Statuses>(id).into_iter().flat_map(|all| &all.0);
    lasting.chain(statuses.filter_map(|it| {
        let buff = book.buff(it.status)?;
        let held = Held { skill: Skill::new(buff.ability, buff.level), item: None };
        Some(Source { gifts: &buff.gifts, held, status: Some((it.status, it.by)) })
    }))
}

pub(super) fn knows_a_spell(world: &World, book: &Grimoire, id: SimId) -> bool {
    held(world, book, id)
        .any(|it| book.ability(it.skill.ability).is_some_and(|it| it.at(1).def.is_some()))
}

/// Says whether the unit lacked it, and the sheets have it.
pub fn add(world: &mut World, id: SimId, ability: Id) -> bool {
    let is_new = level(world, id, ability) == 0
        && world.resource::<Catalog>().find(Sort::Ability, ability).is_some();
    let Some(skills) = world.unit_mut::<Skills>(id).filter(|_| is_new) else { return false };
    skills.known.push(Skill::new(ability, 1));
    refresh_stats(world, id);
    true
}

/// Removes an ability or a buff, and says whether the unit had it.
pub fn remove(world: &mut World, id: SimId, ability: Id) -> bool {
    let had = level(world, id, ability) > 0;
    if let Some(skills) = world.unit_mut::<Skills>(id).filter(|_| had) {
        skills.known.retain(|skill| skill.ability != ability);
        lift_buffs(world, id, |buff| buff.id == ability);
        refresh_stats(world, id);
    }
    had
}

/// Of an ability or a buff. It is 0 if the unit lacks it.
pub fn level(world: &World, id: SimId, ability: Id) -> u8 {
    let buff = || borne(world, id).find(|buff| buff.id == ability).map(|buff| buff.level);
    own(world, id).find(|it| it.ability == ability).map(|it| it.level).or_else(buff).unwrap_or(0)
}

pub fn set_level(world: &mut World, id: SimId, ability: Id, level: i32) -> Option<()> {
    let most = world.resource::<Catalog>().ability(ability).int("levels").clamp(1, 255);
    skill_mut(world, id, ability)?.level = level.clamp(1, most) as u8;
    refresh_stats(world, id);
    Some(())
}

pub(super) fn skill_mut(world: &mut World, id: SimId, ability: Id) -> Option<&mut Skill> {
    world.unit_mut::<Skills>(id)?.known.iter_mut().find(|skill| skill.ability == ability)
}

impl Held {
    /// Items of a group share a cooldown.
    fn clock(self, world: &World) -> Id {
        let group = self.item.and_then(|item| items::row(world, item).first_id("cooldownID"));
        group.unwrap_or(self.skill.ability)
    }

    /// The ticks that are left of its cooldown, and those that the whole takes.
    pub fn cooling(self, world: &World, id: SimId) -> [u32; 2] {
        let (clock, now) = (self.clock(world), world.resource::<Tick>().0);
        let mut all = world.unit::<Skills>(id).into_iter().flat_map(|skills| &skills.cooling);
        let running = all.find(|&&(of, [_, end])| of == clock && end > now);
        running.map_or([0; 2], |&(_, [start, end])| [end - now, end - start])
    }

    pub(super) fn start_cooling(self, world: &mut World, id: SimId, time: u32) {
        let (clock, now) = (self.clock(world), world.resource::<Tick>().0);
        if let Some(skills) = world.unit_mut::<Skills>(id).filter(|_| time > 0) {
            skills.cooling.retain(|&(of, [_, end])| of != clock && end > now);
            skills.cooling.push((clock, [now, now.saturating_add(time)]));
        }
    }
}

pub fn reset_cooldowns(world: &mut World, id: SimId) {
    world.unit_mut::<Skills>(id).into_iter().for_each(|skills| skills.cooling.clear());
}

pub fn is_illusion(world: &World, id: SimId) -> bool {
    is(world, id, Trait::Illusion)
}

pub fn is_summoned(world: &World, id: SimId) -> bool {
    world.unit::<Skills>(id).is_some_and(|skills| skills.summoner.is_some())
}
