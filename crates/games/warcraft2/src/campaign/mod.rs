//! The four campaigns. The install has their maps, words and speech; what the retail program has
//! compiled in, their objectives and restrictions, is in [`tides`] and [`portal`].

mod briefing;
mod chapter;
pub mod mock;
mod plan;
mod portal;
mod script;
#[cfg(test)]
mod tests;
mod tides;

use anyhow::{Context, Result};
use bevy_ecs::prelude::*;
use chapter::{BOOKS, Book, Chapter};
use muster_formats::pud::{self, Controller, PLAYABLE_SLOTS, Pud, Restrictions};
use muster_mechanics::{Owner, Rules, Unit, Units, Victory, army};
use muster_runtime::{Briefing, Campaign, Control, Level, Opening, Saga, Sentry, Setup};
use muster_vfs::Source;
use plan::{Change, Plan};
use script::Cast;

use crate::{Seating, Warcraft2, numbers::kind};

/// Fireball and death coil, which every caster knows from the start.
const INBORN_SPELLS: u32 = 0x4020;
/// In the first so many missions of Tides of Darkness the computer plays gently.
const GENTLE_MISSIONS: usize = 7;

impl Warcraft2 {
    fn map_of(&self, chapter: Chapter) -> muster_vfs::Result<Source> {
        self.files.open(&chapter.map().name(&self.files, "maindat"))
    }
}

fn chapter(name: &str) -> Result<Chapter> {
    Chapter::named(name).with_context(|| format!("there is no mission {name:?}"))
}

impl Saga for Warcraft2 {
    fn campaigns(&self) -> Vec<Campaign> {
        let is_installed = |&book: &&'static Book| self.map_of(Chapter { book, index: 0 }).is_ok();
        let campaign = |book: &'static Book| {
            let mut missions: Vec<_> = book.chapters().map(Chapter::name).collect();
            let epilogue = missions.pop();
            Campaign { open: 1, epilogue, ..Campaign::free(book.title, missions) }
        };
        BOOKS.iter().filter(is_installed).map(campaign).collect()
    }

    fn tells(&self, name: &str) -> bool {
        Chapter::named(name).is_some()
    }

    fn briefing(&self, name: &str) -> Result<Briefing> {
        briefing::read(&self.files, chapter(name)?)
    }

    fn mission_title(&self, name: &str) -> Result<String> {
        Ok(briefing::title(&self.files, chapter(name)?))
    }

    fn begin(&self, name: &str, setup: &Setup) -> Result<Opening<'_>> {
        let chapter = chapter(name)?;
        let plan =
            chapter.plan().with_context(|| format!("{name} is only a story, not a mission"))?;
        let needed = if chapter.book.expansion { "Beyond the Dark Portal" } else { "Warcraft II" };
        let file =
            self.map_of(chapter).with_context(|| format!("{name} needs an install of {needed}"))?;
        let mut pud = file.decode(pud::decode)?;
        let mut setup =
            Setup { map: chapter.name(), mission: Some(chapter.name()), ..setup.clone() };
        setup.terms.victory = Victory::Scripted;

        amend(&mut pud, plan);
        let mut seating =
            Seating::as_mapped(&setup, &pud).with_context(|| file.path().to_owned())?;
        if !chapter.book.expansion && chapter.index < GENTLE_MISSIONS {
            let computers = seating.entrants.iter_mut().filter(|it| it.control.level().is_some());
            computers.for_each(|entrant| entrant.control = Control::Computer(Level::Easy));
        }
        let cast = cast(&seating, &pud);
        let opening = seating.open(&setup, &chapter.label(), &pud)?;
        let member = chapter.map().name(&self.files, "maindat");
        let opening = crate::stored::with_origin(opening, &self.files, &member)?;
        let populate = Box::new(move |world: &mut World| {
            (opening.populate)(world)?;
            cast.foes.iter().chain(&cast.captives).for_each(|&owner| post_sentries(world, owner));
            script::write(plan, &cast, world)?.begin(world)
        });
        Ok(Opening { populate, ..opening })
    }

    fn sound(&self, _: &str, sound: &str) -> Result<Source> {
        Ok(self.files.open(sound)?)
    }
}

/// Gives a map the restrictions and changes of its mission.
fn amend(pud: &mut Pud, plan: &Plan) {
    let [units, spells_allowed, upgrades_allowed] = plan.allowed;
    let allowed =
        Restrictions { units, spells_known: INBORN_SPELLS, spells_allowed, upgrades_allowed };
    // A map's own restrictions win, though no retail map has any.
    pud.slots.iter_mut().for_each(|slot| _ = slot.restrictions.get_or_insert(allowed));
    let person = pud.slots.iter().position(|slot| slot.controller == Controller::Person);
    let place = |slot: Option<u8>| slot.map(usize::from).or(person).unwrap_or(0);
    for &change in plan.changes {
        match change {
            Change::Knows(slot, spells) => {
                pud.slots[place(slot)]
                    .restrictions
                    .iter_mut()
                    .for_each(|it| it.spells_known |= spells);
            }
            Change::Become(slot, from, to) => {
                let own = pud.units.iter_mut().filter(|it| usize::from(it.owner) == place(slot));
                let turned = own.filter(|unit| u16::from(unit.kind) == kind(from).0);
                turned.for_each(|unit| unit.kind = kind(to).0 as u8);
            }
            Change::Revolts(slot) => pud.slots[usize::from(slot)].controller = Controller::Computer,
            Change::Health(..) => {}
        }
    }
}

fn cast(seating: &Seating, pud: &Pud) -> Cast {
    let slots = || seating.slots.iter().copied().zip((0..).map(Owner));
    let those = |wanted: [Controller; 2]| {
        let players = slots().filter(|&(slot, _)| usize::from(slot) < PLAYABLE_SLOTS);
        let is_wanted =
            |&(slot, _): &(u8, _)| wanted.contains(&pud.slots[usize::from(slot)].controller);
        players.filter(is_wanted).map(|(_, owner)| owner).collect()
    };
    Cast {
        person: Owner(0),
        foes: those([Controller::Computer, Controller::Passive]),
        captives: those([Controller::RescuePassive, Controller::RescueActive]),
        slots: slots().collect(),
    }
}

/// The maps are balanced for garrisons that hold their ground, and waves of new soldiers.
fn post_sentries(world: &mut World, owner: Owner) {
    let rules = world.resource::<Rules>().clone();
    for id in army(world, owner) {
        let def = world.unit::<Unit>(id).map(|unit| &rules[unit.kind]);
        if def.is_some_and(|def| !def.is_building() && !def.is_worker() && def.weapon.is_some()) {
            world.attach(id, Sentry);
        }
    }
}
