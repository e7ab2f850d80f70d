//! What abilities do unasked: auras, burning, and answers to spells and to death.

use bevy_ecs::prelude::*;
use muster_mechanics::{Crowd, Motion, Players, Site, Unit, Units};
use muster_sim::{SimId, Tick};

use super::{Effect, Grimoire, Held, Skills, Traits, When, effects::Cast, skills::sources};
use crate::{daylight, items, space::TICKS};

/// No reflex hears a spell from further off.
const EARSHOT: i32 = crate::space::length(1000);

pub(super) struct Reflex<'a> {
    pub when: When,
    pub effects: &'a [Effect],
    pub cast: Cast,
    pub held: Held,
}

/// A unit's, of a sort. A buff's are the work of whoever put it on.
pub(super) fn of<'a>(
    world: &World,
    book: &'a Grimoire,
    id: SimId,
    wanted: impl Fn(When) -> bool,
) -> Vec<Reflex<'a>> {
    let mut found = Vec::new();
    if !world.unit::<Traits>(id).is_some_and(|traits| traits.has_reflexes) {
        return found;
    }
    for source in sources(world, book, id) {
        let Some(mut cast) = Cast::new(world, id, source.held.skill.ability) else { break };
        if let Some((status, owner)) = source.status {
            (cast.status, cast.owner) = (Some(status), owner);
        }
        let fitting = source.gifts.reflexes.iter().filter(|(when, _)| wanted(*when));
        found.extend(fitting.map(|(when, effects)| Reflex {
            when: *when,
            effects,
            cast,
            held: source.held,
        }));
    }
    found
}

pub(super) fn pulse(world: &mut World, units: &mut QueryState<(&SimId, &Traits), Without<Site>>) {
    let (book, tick) = (Grimoire::of(world).clone(), *world.resource::<Tick>());
    let pulsing = units.iter(world).filter(|(id, it)| it.pulse > 0 && tick.turn_of(**id, it.pulse));
    let mut pulsing: Vec<_> = pulsing.map(|(&id, _)| id).collect();
    pulsing.sort_unstable();
    for id in pulsing {
        let is_due = |when: When| when.period().is_some_and(|period| tick.turn_of(id, period));
        for reflex in of(world, &book, id, is_due) {
            if let When::Calm { time, by_night } = reflex.when {
                let struck = world.unit::<Skills>(id).map_or(0, |skills| skills.struck);
                let still = world.unit::<Motion>(id).is_some_and(|it| it.goal.is_none());
                if tick.0 < struck + time || by_night && !(still && daylight::is_night(world)) {
                    continue;
                }
            }
            // An illusion only seems to burn.
            if !super::is_illusion(world, id) {
                reflex.cast.work(world, reflex.effects);
            }
        }
    }
}

impl When {
    pub(super) fn period(self) -> Option<u32> {
        match self {
            When::Every(period) => Some(period.max(1)),
            When::Calm { .. } => Some(TICKS / 2),
            _ => None,
        }
    }
}

pub(super) fn answer_cast(world: &mut World, caster: SimId, mana: i32) -> Option<()> {
    let (book, who) = (Grimoire::of(world).clone(), world.who(caster).filter(|_| mana > 0)?);
    let foes = world.resource::<Players>().foes(who.owner);
    let near = world.resource::<Crowd>().near(who.at, EARSHOT).filter(|it| foes.contains(it.owner));
    let hearing = near.flat_map(|body| {
        of(
            world,
            &book,
            body.id,
            |when| matches!(when, When::FoeCasts(it) if body.within(it, who.at)),
        )
    });
    for reflex in hearing.collect::<Vec<_>>() {
        Cast { blow: mana, shown: true, ..reflex.cast.on(world, caster) }
            .work(world, reflex.effects);
    }
    Some(())
}

pub fn answer_death(world: &mut World, id: SimId) {
    let book = Grimoire::of(world).clone();
    for reflex in of(world, &book, id, |when| matches!(when, When::Died)) {
        reflex.cast.work(world, reflex.effects);
    }
}

/// Sets off the first that is ready of some of a unit's reflexes, for its cooldown and a charge.
fn spend(
    world: &mut World,
    book: &Grimoire,
    id: SimId,
    wanted: impl Fn(When) -> bool,
) -> Option<()> {
    let mut all = of(world, book, id, wanted).into_iter();
    let Reflex { effects, cast, held, when } = all.find(|it| it.held.cooling(world, id)[0] == 0)?;
    held.start_cooling(world, id, book.ability(cast.ability)?.at(held.skill.level).cooldown);
    if let When::Dying(_) = when {
        super::lift_buffs(world, id, |_| true);
    }
    let cast = Cast { shown: true, ..cast };
    cast.show(world);
    cast.work(world, effects);
    held.item.into_iter().for_each(|item| items::spend(world, id, item));
    Some(())
}

/// Says whether an ability has saved a unit from a deadly blow.
pub(super) fn cheat_death(world: &mut World, book: &Grimoire, id: SimId) -> bool {
    let real = world.unit::<Unit>(id).filter(|_| !super::is_illusion(world, id));
    real.map(|unit| book.nature(unit.kind).targets).is_some_and(|nature| {
        spend(world, book, id, |when| matches!(when, When::Dying(it) if it.fit(nature))).is_some()
    })
}

/// Says whether an ability of a foe's has stopped a spell that was cast at it.
pub(super) fn parry(world: &mut World, book: &Grimoire, cast: Cast) -> bool {
    let foes = world.resource::<Players>().foes(cast.owner);
    let foe = cast.target.and_then(|id| world.who(id)).filter(|it| foes.contains(it.owner));
    foe.is_some_and(|it| spend(world, book, it.id, |when| matches!(when, When::Targeted)).is_some())
}
