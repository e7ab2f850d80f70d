//! Scenarios on the mock install, each under the twin test.
//!
//! Places are in world units from the map's south-west corner.

mod arms;
mod casting;
mod computer;
mod console;
mod creeps;
mod desk;
mod dummies;
mod first_edition;
mod heroes;
mod items;
mod maps;
mod melee;
mod natives;
mod picture;
mod script;
mod shops;
mod trials;
mod work;
mod world;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Action, Command, Deed, Event, Health, Order, Owner, Players, Refusal, Rules, Stats, Stock,
    Terms, Unit, Units, check, rules::Kind, spawn,
};
use muster_runtime::{Control, Match, Opening, Setup, Twins};
use muster_sim::{Ids, SimId};
use muster_vfs::Source;

use crate::{
    Warcraft3,
    data::{Edition, Id},
    mock::{self, sketch::Sketch},
    rulebook,
    space::Space,
};

pub(crate) static GAME: LazyLock<Warcraft3> =
    LazyLock::new(|| Warcraft3::over(crate::data::tests::install(), Edition::FrozenThrone));

pub(crate) const US: Owner = Owner(0);
pub(crate) const THEM: Owner = Owner(1);
/// Stands for the creeps' owner in a placing.
pub(crate) const CREEPS: Owner = Owner(200);
pub(crate) const NOBODY: Owner = Owner::NEUTRAL;
pub(crate) const RICH: i32 = 5000;
/// Ticks between two loads of the twin.
const RELOAD: u32 = 211;

/// An id, an owner, and x and y.
pub(crate) type Placing<'a> = (&'a str, Owner, i32, i32);

/// What a scenario is set up with.
pub(crate) struct Plan {
    pub game: &'static Warcraft3,
    pub map: Sketch,
    pub controls: Vec<Control>,
    pub factions: Vec<&'static str>,
    pub fog: bool,
}

/// Two idle players on a meadow of 3,072 by 2,048.
pub(crate) fn plan() -> Plan {
    let (controls, factions) = (vec![Control::Idle; 2], vec!["human", "orc"]);
    Plan { game: &GAME, map: Sketch::flat(24, 16), controls, factions, fog: false }
}

impl Plan {
    pub fn on(self, map: Sketch) -> Plan {
        Plan { map, ..self }
    }

    fn opening(&self) -> anyhow::Result<Opening<'static>> {
        let mut setup = Setup::free_for_all("sketch.w3x", 1, &self.controls);
        setup.terms = Terms { cheats: true, ..setup.terms };
        setup
            .players
            .iter_mut()
            .zip(&self.factions)
            .for_each(|it| it.0.faction = Some((*it.1).into()));
        self.game.opening_of(&Source::memory("sketch.w3x", self.map.to_bytes()), &setup)
    }

    /// The map as its script starts it, with nothing added.
    pub fn open(self) -> anyhow::Result<Field> {
        Ok(Field::of(self.game, Match::opened(self.game, self.opening()?)?))
    }

    /// Both sides are rich.
    pub fn place<const N: usize>(self, units: [Placing; N]) -> (Field, [SimId; N]) {
        self.stage(units, |_, _| {})
    }

    /// The same, and `prepare` may change the world before the first tick.
    pub fn stage<const N: usize>(
        self,
        units: [Placing; N],
        prepare: impl FnOnce(&mut World, [SimId; N]),
    ) -> (Field, [SimId; N]) {
        let (opening, mut ids) = (self.opening().unwrap(), [SimId(0); N]);
        let populate = Box::new(|world: &mut World| {
            (opening.populate)(world)?;
            for owner in [US, THEM] {
                let player = &mut world.resource_mut::<Players>().into_inner()[owner];
                (player.stock, player.sees_all) = (Stock([RICH, RICH, 0, 0]), !self.fog);
            }
            ids = units.map(|(id, owner, x, y)| {
                let hostile = world.resource::<crate::slots::Slots>().hostile();
                let owner = if owner == CREEPS { hostile } else { owner };
                let at = world.resource::<Space>().pos(x as f32, y as f32);
                spawn(world, Unit { kind: kind_of(world.resource(), id), owner }, at).unwrap()
            });
            prepare(world, ids);
            Ok(())
        });
        let opened = Match::opened(self.game, Opening { populate, ..opening }).unwrap();
        (Field::of(self.game, opened), ids)
    }
}

fn kind_of(rules: &Rules, id: &str) -> Kind {
    rulebook::kind(rules, Id::of(id)).unwrap_or_else(|| panic!("the sheets lack {id}"))
}

pub(crate) struct Field {
    pub twins: Twins<'static>,
    /// All so far.
    pub events: Vec<Event>,
}

impl Field {
    pub fn of(game: &'static Warcraft3, opened: Match) -> Field {
        let twins = Twins::new(game, opened, RELOAD).unwrap().comparing_every(20);
        Field { twins, events: Vec::new() }
    }

    pub fn world(&self) -> &World {
        self.twins.current().world()
    }

    pub fn pos(&self, x: i32, y: i32) -> Pos {
        self.world().resource::<Space>().pos(x as f32, y as f32)
    }

    pub fn kind(&self, id: &str) -> Kind {
        kind_of(self.world().resource(), id)
    }

    /// Sends a command, unless it would be refused.
    pub fn act(&mut self, owner: Owner, action: Action) -> Result<(), Refusal> {
        let command = Command { owner, action };
        check(self.world(), &command).map(|()| self.twins.submit(command))
    }

    /// As the unit's owner.
    pub fn order(&mut self, unit: SimId, order: Order) -> Result<(), Refusal> {
        let owner = self.world().unit::<Unit>(unit).unwrap().owner;
        self.act(owner, Action::Order { units: vec![unit], order, queued: false })
    }

    pub fn deed(&mut self, deed: Deed) -> Result<(), Refusal> {
        self.act(US, Action::Deed(deed)).map(|()| self.run(1))
    }

    pub fn stats(&self, unit: SimId) -> Stats {
        *self.world().unit(unit).unwrap()
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.twins.advance().unwrap();
            self.events.extend_from_slice(self.twins.current().events());
        }
    }

    /// How many ticks it took, which must be no more than `limit`.
    #[track_caller]
    pub fn until(&mut self, limit: u32, done: impl Fn(&Field) -> bool) -> u32 {
        let took = (0..=limit).find(|_| done(self) || (self.run(1), false).1);
        took.unwrap_or_else(|| panic!("it did not happen in {limit} ticks"))
    }

    /// Zero for the dead.
    pub fn health(&self, unit: SimId) -> i32 {
        self.world().unit::<Health>(unit).map_or(0, |health| health.now)
    }

    pub fn at(&self, unit: SimId) -> Pos {
        self.world().who(unit).unwrap().at
    }

    /// Gold and lumber.
    pub fn stock(&self, owner: Owner) -> [i32; 2] {
        let [gold, lumber, ..] = self.world().resource::<Players>()[owner].stock.0;
        [gold, lumber]
    }

    pub fn all(&self, owner: Owner, id: &str) -> Vec<SimId> {
        let (wanted, world) = (Unit { kind: self.kind(id), owner }, self.world());
        world.resource::<Ids>().living().filter(|&it| world.unit(it) == Some(&wanted)).collect()
    }
}
