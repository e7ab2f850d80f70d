//! What a script knows of each slot beyond the shared [`Player`](muster_mechanics::Player).

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Crowd, Item, Outcome, Owner, Owners, Players, Producer, Refusal, Rules, Sight, Unit, defeat,
    rules::Kind,
};
use muster_runtime::{Control, Level, Setup};
use muster_sim::Tick;
use serde::{Deserialize, Serialize};

use super::{
    events::{self, Subject},
    food::Food,
    run::Run,
    things::{Thing, Things},
};
use crate::{
    data::Id,
    opening::control,
    rulebook,
    slots::Slots,
    space::{Space, TICKS},
};

/// As `playergameresult` numbers them.
const VICTORY: i32 = 0;
const DEFEAT: i32 = 1;
/// Also what a player who has given up is left with.
pub(super) const NO_RESULT: i32 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Side {
    pub control: i32,
    pub start: Option<i32>,
    pub team: i32,
    pub race_preference: i32,
    pub race_is_selectable: bool,
    pub result: Option<i32>,
    /// The values of `playerstate` that only scripts read.
    pub states: BTreeMap<i32, i32>,
    /// For each `alliancetype` that only scripts read, a bit for each slot that it is granted to.
    pub grants: BTreeMap<i32, u32>,
    /// The most that it may have of some units and upgrades.
    pub limits: BTreeMap<Id, i32>,
    /// Who is shown its buildings.
    pub exposed_to: Owners,
    pub food: Food,
    /// The share of their life that its units have, in thousandths.
    pub handicap: Option<i32>,
    /// That of its computer player, while that is paused.
    pub resting: Option<Level>,
}

impl Side {
    pub fn of(world: &World, owner: Owner) -> Option<&Side> {
        world.resource::<Sides>().all.get(usize::from(world.resource::<Slots>().slot(owner)))
    }
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Sides {
    /// By slot.
    pub all: Vec<Side>,
    /// The slots of the people, or with none, the first.
    pub viewers: Vec<u8>,
    pub starts: BTreeMap<i32, [f32; 2]>,
    /// `config` is running, and what the lobby has settled stands.
    pub in_lobby: bool,
    pub sounds_made: u32,
    /// What scripts have set and only read back, by the native that reads it.
    pub settings: BTreeMap<String, i32>,
}

pub(super) fn seat(run: &mut Run) {
    let (slots, setup) = (run.get::<Slots>().clone(), run.get::<Setup>().clone());
    let entrant = |slot| setup.players.get(slots.owner(slot).index());
    let side = |slot: u8| Side {
        control: match slot.checked_sub(slots.players) {
            Some(Slots::HOSTILE) => control::CREEP,
            Some(_) => control::NEUTRAL,
            None if entrant(slot).is_some_and(|it| it.control.level().is_some()) => {
                control::COMPUTER
            }
            None if entrant(slot).is_some_and(|it| it.start.is_some()) => control::PERSON,
            None => control::NONE,
        },
        team: entrant(slot).map_or(slot.into(), |it| i32::from(it.team) - 1),
        ..Side::default()
    };
    let is_person = |&slot: &u8| entrant(slot).is_some_and(|it| it.control == Control::Person);
    let mut viewers: Vec<_> = (0..slots.players).filter(is_person).collect();
    viewers.extend(viewers.is_empty().then(|| slots.slot(Owner(0))));
    let all = (0..slots.count()).map(side).collect();
    *run.get_mut() = Sides { all, viewers, in_lobby: true, ..Sides::default() };
    run.get_mut::<Things>().players =
        (0..slots.count()).filter_map(|slot| run.make(Thing::Player(slot))).collect();
    run.tell(run.audience(), |_| {});
}

pub(super) fn leave_lobby(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Sides>().in_lobby) {
        return;
    }
    for (owner, slot) in (0..).map(Owner).zip(world.resource::<Slots>().slots.clone()) {
        let sides = world.resource::<Sides>();
        let start = sides.all.get(usize::from(slot)).and_then(|it| sides.starts.get(&it.start?));
        if let Some(home) = start.map(|&[x, y]| world.resource::<Space>().pos(x, y).cell()) {
            world.resource_mut::<Players>()[owner].home = home;
        }
    }
}

/// Whether a script's limit leaves room for one more of a kind. Those in training count.
/// A limit of none is among the player's bans instead, where research can lift it.
pub fn within_limit(world: &World, owner: Owner, kind: Kind) -> Result<(), Refusal> {
    let side = Side::of(world, owner);
    let id = rulebook::id_of(world.resource::<Rules>(), kind);
    let Some(&most) = side.and_then(|it| it.limits.get(&id)).filter(|&&most| most > 0) else {
        return Ok(());
    };
    // One that has changed its form or its shape counts as what it was.
    let shapes = world.resource::<crate::data::Catalog>().unit(id).ids("DependencyOr").chain([id]);
    let is_alike = |kind| shapes.clone().any(|it| it == rulebook::traits(world, kind).id);
    let Some(mut units) = world.try_query::<(&Unit, Option<&Producer>)>() else { return Ok(()) };
    let counts =
        units.iter(world).filter(|(unit, _)| unit.owner == owner).map(|(unit, producer)| {
            let queued = producer.iter().flat_map(|it| &it.queue);
            let coming =
                queued.filter(|&&item| item == Item::Unit(kind) || item == Item::Become(kind));
            usize::from(is_alike(unit.kind)) + coming.count()
        });
    if counts.sum::<usize>() < most as usize { Ok(()) } else { Err(Refusal::Forbidden) }
}

pub(super) fn reveal_the_crippled(world: &mut World) {
    let (now, slots) = (*world.resource::<Tick>(), world.resource::<Slots>());
    let sides = &world.resource::<Sides>().all;
    if !now.every(TICKS) || sides.iter().all(|side| side.exposed_to.0 == 0) {
        return;
    }
    let sightings = world.resource::<Crowd>().buildings().flat_map(|body| {
        let watchers =
            sides.get(usize::from(slots.slot(body.owner))).map_or(Owners(0), |it| it.exposed_to);
        watchers.iter().map(|owner| (owner, body.at.cell()))
    });
    for (owner, cell) in sightings.collect::<Vec<_>>() {
        world.resource_mut::<Sight>().reveal(owner, cell, 4, now.0 + TICKS);
    }
}

impl Run<'_> {
    pub fn side(&mut self, slot: u8) -> Option<&mut Side> {
        self.get_mut::<Sides>().all.get_mut(usize::from(slot))
    }

    pub fn player(&mut self, slot: u8) -> Option<&mut muster_mechanics::Player> {
        let owner = self.owner(slot);
        self.get_mut::<Players>().get_mut(owner)
    }

    /// Settles the match for one player.
    pub fn retire(&mut self, slot: u8, result: i32) -> Option<()> {
        let owner = Some(self.owner(slot)).filter(|&it| self.get::<Slots>().is_playing(it))?;
        self.side(slot).filter(|side| side.result.is_none())?.result = Some(result);
        if result == VICTORY {
            // All who win do so as one team.
            let team = match *self.get::<Outcome>() {
                Outcome::Won { team } => team,
                _ => self.player(slot)?.team,
            };
            (self.player(slot)?.team, *self.get_mut()) = (team, Outcome::Won { team });
            events::raise_for_player(self, events::PLAYER_VICTORY, slot, &[]);
            events::raise(self, events::GAME_VICTORY, Subject::Game, &[]);
            return Some(());
        }
        defeat(self.world, owner);
        let entrants = self.get::<Setup>().players.iter().zip(self.get::<Players>().iter());
        let left: Vec<_> = entrants.filter(|(_, (_, it))| !it.defeated && !it.bystander).collect();
        // With only the map's own sides left, nobody is there to play on.
        if *self.get::<Outcome>() == Outcome::Open
            && left.iter().all(|(entrant, _)| entrant.start.is_none())
        {
            let victor = left.first().filter(|_| result == DEFEAT).map(|(_, (_, it))| it.team);
            *self.get_mut() = victor.map_or(Outcome::Drawn, |team| Outcome::Won { team });
        }
        if result == DEFEAT {
            events::raise_for_player(self, events::PLAYER_DEFEAT, slot, &[]);
        }
        Some(())
    }
}
