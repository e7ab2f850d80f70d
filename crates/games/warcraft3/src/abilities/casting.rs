//! Who may cast what, and what follows once the shared rules have cast it.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Census, Event, Events, Order, Players, Refusal, Site, Stats, Stock, Target, Units, Verdict,
    Who, demand, rules::AbilityId,
};
use muster_sim::SimId;

use super::{
    Aiming, Chore, Effect, Grimoire, Happening, Happenings, Held, Spell, Trait,
    buffs::bears,
    earn,
    effects::Cast,
    grimoire::Level,
    held, is,
    mana::{give_mana, mana},
    reflexes,
};
use crate::{data::Catalog, items, races, rulebook::type_of, slots::Slots};

pub(super) fn spell_of(book: &Grimoire, held: Held) -> Option<(&Level, &Spell)> {
    let level = book.ability(held.skill.ability)?.at(held.skill.level);
    Some((level, level.recipe.spell.as_ref()?))
}

/// It is on, and would be turned off.
pub(super) fn is_active(world: &World, id: SimId, spell: &Spell) -> bool {
    match spell.effects[..] {
        [Effect::Toggle(status)] => bears(world, id, status),
        [Effect::Morph(_, other)] => type_of(world, id) == Some(other),
        _ => false,
    }
}

/// Whether a unit could use an ability now, on a fit target.
pub(super) fn check_caster(world: &World, who: Who, held: Held) -> Verdict {
    let (level, spell) = spell_of(Grimoire::of(world), held).ok_or(Refusal::Unable)?;
    let player = world.resource::<Players>().get(who.owner);
    let banned = player.zip(level.def).is_some_and(|(it, def)| it.bans.abilities.contains(&def));
    let spent =
        matches!(spell.effects[..], [Effect::Become(it)] if type_of(world, who.id) == Some(it));
    demand(!banned && !spent, Refusal::Forbidden)?;
    let stunned = world.unit::<Stats>(who.id).is_none_or(|stats| stats.flags.stunned);
    let hushed = held.item.is_none() && is(world, who.id, Trait::Silenced);
    demand(!stunned && !hushed && world.unit::<Site>(who.id).is_none(), Refusal::Unable)?;
    // Creeps and neutral buildings research nothing.
    let row = world.resource::<Catalog>().ability(held.skill.ability);
    if held.item.is_none()
        && super::recipes::heeds_requirements(row)
        && world.resource::<Slots>().is_playing(who.owner)
    {
        races::tech::check(world, who.owner, row, 0)?;
    }
    if let Some(player) = player.filter(|_| spell.price != Stock::default()) {
        player.afford(spell.price)?;
        demand(world.resource::<Census>()[who.owner].can_feed(spell.food), Refusal::Supply)?;
    }
    let toggled = spell.instant && is_active(world, who.id, spell);
    demand(toggled || held.cooling(world, who.id)[0] == 0, Refusal::NotReady)?;
    demand(toggled || mana(world, who.id) >= level.mana.into(), Refusal::Mana)
}

pub(super) fn begin(world: &World, id: SimId, held: Held, target: Option<Target>) -> Option<Cast> {
    let book = Grimoire::of(world);
    let (ability, (_, spell)) = (book.ability(held.skill.ability)?, spell_of(book, held)?);
    let magic = !(spell.physical || ability.ultimate);
    let cast = Cast { magic, shown: true, ..Cast::new(world, id, held.skill.ability)? };
    let aimed = |aim: Pos, target| Cast { aim, at: aim, target, ..cast };
    Some(match (spell.aiming, target) {
        (Aiming::Nothing, _) => cast,
        (Aiming::Unit, Some(Target::Unit(other))) => aimed(world.who(other)?.at, Some(other)),
        (Aiming::Point, Some(Target::Unit(other))) => aimed(world.who(other)?.at, None),
        (Aiming::Point, Some(Target::Ground(at))) => aimed(at, None),
        _ => return None,
    })
}

pub(super) fn check(world: &World, who: Who, held: Held, target: Option<Target>) -> Verdict {
    check_caster(world, who, held)?;
    let book = Grimoire::of(world);
    let (_, spell) = spell_of(book, held).ok_or(Refusal::Unable)?;
    let cast = begin(world, who.id, held, target).ok_or(Refusal::BadTarget)?;
    if let Some(other) =
        cast.target.filter(|_| spell.aiming == Aiming::Unit).and_then(|it| world.who(it))
    {
        let too_strong = other.owner == world.resource::<Slots>().hostile()
            && (1..book.nature(other.kind).level).contains(&spell.creep_level);
        let fit =
            cast.admits(world, spell.targets, other.id) && cast.would_touch(world, &spell.effects);
        demand(fit && !too_strong, Refusal::BadTarget)?;
    }
    match spell.effects.first() {
        Some(&Effect::Corpses { radius, targets, .. }) => {
            demand(!cast.corpses(world, radius, targets).is_empty(), Refusal::NoCorpses)
        }
        Some(&Effect::Trees { radius, .. }) => {
            demand(!cast.trees(world, radius).is_empty(), Refusal::BadTarget)
        }
        Some(Effect::Homeward(_)) => demand(cast.nearest_hall(world).is_some(), Refusal::BadTarget),
        Some(Effect::Erect { units, .. }) => cast.site(world, units),
        _ => Ok(()),
    }
}

impl Cast {
    /// False where each effect has a condition that the target fails, as for holy light on a living foe.
    fn would_touch(self, world: &World, effects: &[Effect]) -> bool {
        let Some(id) = self.target.filter(|_| !effects.is_empty()) else { return true };
        effects.iter().any(|effect| match effect {
            Effect::If(targets, _, otherwise) => {
                !otherwise.is_empty() || self.admits(world, *targets, id)
            }
            Effect::IfKind(kind, _) => type_of(world, id) == Some(*kind),
            Effect::Missile(_, effects) => self.would_touch(world, effects),
            _ => true,
        })
    }
}

/// The unit's own ability or its item's that a definition stands for: one that is ready, if any is.
pub(super) fn holder(world: &World, who: Who, def: AbilityId) -> Option<Held> {
    let book = Grimoire::of(world);
    let fitting = held(world, book, who.id)
        .filter(|&it| spell_of(book, it).is_some_and(|it| it.0.def == Some(def)));
    fitting.min_by_key(|&held| check_caster(world, who, held).is_err())
}

pub fn veto_order(world: &World, who: Who, order: Order) -> Verdict {
    let (Order::Cast { ability, target }, book) = (order, Grimoire::of(world)) else {
        return Ok(());
    };
    match book.chore(ability) {
        Some(Chore::Channel) => demand(!is(world, who.id, Trait::Silenced), Refusal::Unable),
        Some(chore) => items::check_chore(world, who, chore, target),
        None if book.defined_by(ability).is_none() => Ok(()),
        None => {
            check(world, who, holder(world, who, ability).ok_or(Refusal::Unable)?, Some(target))
        }
    }
}

pub(super) fn answer_casts(world: &mut World) {
    let casts = world.resource::<Events>().0.iter().filter_map(|event| match *event {
        Event::Cast { who, ability, target, .. } => Some((who, ability, target)),
        _ => None,
    });
    for (who, def, target) in casts.collect::<Vec<_>>() {
        if let Some(chore) = Grimoire::of(world).chore(def) {
            items::do_chore(world, who, chore, target);
        } else if let Some(held) = holder(world, who, def) {
            perform(world, who.id, held, Some(target));
        }
    }
}

/// Sets off a spell that has been paid for.
pub fn perform(world: &mut World, id: SimId, held: Held, target: Option<Target>) -> Option<()> {
    let book = Grimoire::of(world).clone();
    let ((level, spell), cast) = (spell_of(&book, held)?, begin(world, id, held, target)?);
    let target = target.filter(|_| spell.aiming != Aiming::Nothing);
    Happenings::report(world, Happening::Cast { caster: id, ability: cast.ability, target });
    held.start_cooling(world, id, level.cooldown);
    earn(world, cast.owner, Stock::default() - spell.price);
    if !(spell.aiming == Aiming::Unit && reflexes::parry(world, &book, cast)) {
        cast.work(world, &spell.effects);
    }
    held.item.into_iter().for_each(|item| items::spend(world, id, item));
    reflexes::answer_cast(world, id, level.mana.into());
    Some(())
}

/// Pays for a spell and sets it off, with no order.
pub(super) fn cast_at_once(
    world: &mut World,
    id: SimId,
    held: Held,
    target: Option<Target>,
) -> Option<()> {
    let (level, spell) = spell_of(Grimoire::of(world), held)?;
    let price = if is_active(world, id, spell) { 0 } else { level.mana };
    give_mana(world, id, -i32::from(price));
    perform(world, id, held, target)
}
