//! Who plays which of a map's slots.

use anyhow::{Context, Result, ensure};
use bevy_ecs::prelude::*;
use muster_formats::pud::{Controller, PLAYABLE_SLOTS, Pud, SLOTS};
use muster_mechanics::{Owner, Players, Stock};
use muster_runtime::{Control, Entrant, Level, Setup};

use super::{restrictions::restrict, troops};
use crate::numbers::faction;

/// The computer's script that does nothing.
const PASSIVE_SCRIPT: u8 = 1;

/// The players of a match, in the order of their [`Owner`]s. The map's bystanders come last.
#[derive(Default)]
pub struct Seating {
    pub entrants: Vec<Entrant>,
    pub slots: Vec<u8>,
}

/// The slots for a person or a computer that have anything on the map: one for each of its starts.
fn playable(pud: &Pud) -> Vec<u8> {
    let open = |&slot: &u8| {
        matches!(pud.slots[usize::from(slot)].controller, Controller::Person | Controller::Computer)
            && pud.units.iter().any(|unit| unit.owner == slot)
    };
    (0..PLAYABLE_SLOTS as u8).filter(open).collect()
}

impl Seating {
    /// Each player with a start takes that playable slot, and the rest of them stay empty.
    pub fn skirmish(setup: &Setup, pud: &Pud) -> Result<Seating> {
        let (open, mut seating) = (playable(pud), Seating::default());
        // Those with none are the bystanders of an earlier match on this map.
        let given = setup.players.iter().filter_map(|entrant| Some((entrant, entrant.start?)));
        let (room, count) = (open.len(), given.clone().count());
        for (entrant, start) in given {
            let too_few = || format!("the map has {room} starts, too few for {count} players");
            let slot = *open.get(start).with_context(too_few)?;
            ensure!(!seating.slots.contains(&slot), "two players have start {}", start + 1);
            seating.seat(pud, slot, entrant.clone());
        }
        Ok(seating.with_bystanders(pud))
    }

    /// The first player of the setup takes the first slot for a person, against the map's computers.
    pub fn as_mapped(setup: &Setup, pud: &Pud) -> Result<Seating> {
        let (open, mut seating) = (playable(pud), Seating::default());
        let of = |wanted| {
            let slots = open.iter().copied().enumerate();
            slots.filter(move |&(_, slot)| pud.slots[usize::from(slot)].controller == wanted)
        };
        let (start, slot) =
            of(Controller::Person).next().context("the map has no slot for a person")?;
        let person = Entrant { control: Control::Person, ..figure(pud, slot, 1) };
        let (name, control) = setup
            .players
            .first()
            .map_or((&person.name, person.control), |it| (&it.name, it.control));
        seating.seat(
            pud,
            slot,
            Entrant { name: name.clone(), control, start: Some(start), ..person.clone() },
        );
        for (start, slot) in of(Controller::Computer) {
            seating.seat(pud, slot, Entrant { start: Some(start), ..figure(pud, slot, 2) });
        }
        Ok(seating.with_bystanders(pud))
    }

    fn seat(&mut self, pud: &Pud, slot: u8, mut entrant: Entrant) {
        entrant.faction.get_or_insert_with(|| faction(pud.slots[usize::from(slot)].race).into());
        self.entrants.push(entrant);
        self.slots.push(slot);
    }

    fn with_bystanders(mut self, pud: &Pud) -> Seating {
        for slot in 0..SLOTS as u8 - 1 {
            let watches = match pud.slots[usize::from(slot)].controller {
                Controller::Nobody => false,
                Controller::Person | Controller::Computer => usize::from(slot) >= PLAYABLE_SLOTS,
                _ => true,
            };
            if watches && troops::owned_by(pud, slot).next().is_some() {
                let unused = |first: u8, used: fn(&Entrant) -> u8| {
                    let mut numbers = std::iter::once(first).chain(0..=u8::MAX);
                    numbers
                        .find(|&it| self.entrants.iter().all(|other| used(other) != it))
                        .unwrap_or(first)
                };
                let (team, colour) =
                    (unused(u8::MAX - slot, |it| it.team), unused(slot, |it| it.colour));
                self.seat(pud, slot, Entrant { colour, ..figure(pud, slot, team) });
            }
        }
        self
    }

    /// Gives each player their slot's stock, restrictions and standing with the others.
    pub(super) fn endow(&self, world: &mut World, pud: &Pud) {
        let seats =
            || (0..).map(Owner).zip(self.slots.iter().map(|&slot| &pud.slots[usize::from(slot)]));
        let entrant = |owner: Owner| &self.entrants[owner.index()];
        for (owner, slot) in seats() {
            let players = world.resource_mut::<Players>().into_inner();
            players[owner].stock = Stock([slot.gold, slot.lumber, slot.oil, 0].map(i32::from));
            players[owner].bystander = entrant(owner).start.is_none();
            if matches!(slot.controller, Controller::RescuePassive | Controller::RescueActive) {
                for (other, theirs) in seats().filter(|&(other, _)| other != owner) {
                    let rescues = entrant(other).start.is_some()
                        && (entrant(other).control == Control::Person
                            || theirs.controller == Controller::Person);
                    if rescues {
                        players[owner].rescuers.insert(other);
                    }
                    if rescues || slot.controller == Controller::RescuePassive {
                        players.make_truce(owner, other);
                    }
                }
            }
            slot.restrictions.into_iter().for_each(|allowed| restrict(world, owner, allowed));
        }
    }
}

/// A player that the map brings.
fn figure(pud: &Pud, slot: u8, team: u8) -> Entrant {
    let own = &pud.slots[usize::from(slot)];
    let thinks = matches!(own.controller, Controller::Computer | Controller::RescueActive)
        && own.strategy != PASSIVE_SCRIPT
        && usize::from(slot) < PLAYABLE_SLOTS;
    Entrant {
        name: format!("Player {}", slot + 1),
        control: if thinks { Control::Computer(Level::Normal) } else { Control::Idle },
        team,
        colour: slot,
        ..Entrant::default()
    }
}
