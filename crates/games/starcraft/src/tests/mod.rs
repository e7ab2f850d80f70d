//! Scenarios on the mock install, each under the twin test. A value that is expected names its
//! source: a function of OpenBW's `bwgame.h`, or a table of BWAPI.

mod alarms;
mod combat;
mod computer;
mod economy;
mod installations;
mod maps;
mod movement;
mod natures;
mod protoss;
mod real;
mod spells;
mod terran;
mod zerg;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;
use muster_math::{Cell, Pos};
use muster_mechanics::{
    Action, Caster, Cheat, Command, Event, Health, Item, Order, Owner, Players, Refusal, Shield,
    Site, Stock, Target, Terms, Unit, Units, Victory, Vision, check, research,
    rules::{AbilityId, Kind, StatusId, UpgradeId},
};
use muster_runtime::{Control, Match, Opening, Setup, Twins};
use muster_sim::{Ids, SimId};
use muster_vfs::Source;

use crate::{
    Starcraft,
    ids::{ability, status, tech, unit::*, upgrade},
    mock,
    scenario::{Mode, Properties, create},
    sprite::PIXEL,
    troops::Troops,
    weapons::{damage::hit_points, kills::kills},
};

static GAME: LazyLock<Starcraft> = LazyLock::new(|| Starcraft::over(real::overlaid()).unwrap());

const US: Owner = Owner(0);
const THEM: Owner = Owner(1);
const NOBODY: Owner = Owner::NEUTRAL;
const RICH: i32 = 5000;
/// Ticks between two loads of the twin.
const RELOAD: u32 = 211;

fn px(x: i32, y: i32) -> Pos {
    Pos::new(x * PIXEL, y * PIXEL)
}

/// A kind, its owner, and its centre in pixels.
type Placing = (Kind, Owner, i32, i32);

/// What a scenario is set up with.
struct Plan {
    game: &'static Starcraft,
    map: mock::Scenario,
    research: Vec<UpgradeId>,
    properties: Vec<(usize, Properties)>,
    fog: bool,
    /// They only stand there.
    harmless: Option<Owner>,
    /// Who plays for us.
    control: Control,
    /// Their slot's byte in `OWNR`: 6 for a person, and 5 for a computer.
    rival: u8,
}

fn plan() -> Plan {
    let (research, properties) = Default::default();
    Plan {
        game: &GAME,
        map: mock::Scenario::flat(28, 20),
        research,
        properties,
        fog: false,
        harmless: Some(THEM),
        control: Control::Idle,
        rival: 6,
    }
}

impl Plan {
    fn on(self, picture: &str) -> Plan {
        Plan { map: mock::Scenario::drawn(picture), ..self }
    }

    fn knowing(self, research: &[UpgradeId]) -> Plan {
        Plan { research: research.into(), ..self }
    }

    fn with(mut self, unit: usize, properties: Properties) -> Plan {
        self.properties.push((unit, properties));
        self
    }

    fn at_health(self, unit: usize, percent: u8) -> Plan {
        self.with(unit, Properties { health: Some(percent), ..Properties::default() })
    }

    fn in_fog(self) -> Plan {
        Plan { fog: true, ..self }
    }

    fn at_war(self) -> Plan {
        Plan { harmless: None, ..self }
    }

    fn place<const N: usize>(self, units: [Placing; N]) -> (Field, [SimId; N]) {
        let (game, (opened, ids)) = (self.game, self.open(units));
        (Field::of(game, opened), ids)
    }

    /// Both sides are rich and know the research, and every caster is full.
    fn open<const N: usize>(mut self, units: [Placing; N]) -> (Match, [SimId; N]) {
        (self.map.owners[0], self.map.owners[1], self.map.races) = (6, self.rival, [1; 12]);
        let mut setup = Setup::free_for_all("test.chk", 1, &[self.control, Control::Idle]);
        setup.terms = Terms { victory: Victory::Scripted, cheats: true };
        setup.options.insert(Mode::OPTION.into(), "ums".into());
        let opening =
            self.game.opening_of(&Source::memory("test.chk", self.map.chk()), &setup).unwrap();
        let mut ids = [SimId(0); N];
        let populate = |world: &mut World| {
            (opening.populate)(world)?;
            for owner in [US, THEM] {
                let player = &mut world.resource_mut::<Players>().into_inner()[owner];
                (player.stock, player.sees_all) = (Stock([RICH, RICH, 0, 0]), !self.fog);
                self.research.iter().for_each(|&upgrade| research(world, owner, upgrade));
            }
            let full = Properties { energy: Some(100), ..Properties::default() };
            ids = units.map(|(kind, owner, x, y)| {
                create(world, Unit { kind, owner }, px(x, y), &full).unwrap()
            });
            self.properties.iter().for_each(|(unit, it)| _ = it.apply(world, ids[*unit]));
            for (&id, _) in ids.iter().zip(units).filter(|(_, unit)| Some(unit.1) == self.harmless)
            {
                world.set_status(id, status::DISABLED, true);
            }
            Ok(())
        };
        let Opening { setup, rules, map, .. } = opening;
        let opened =
            Match::opened(self.game, Opening { setup, rules, map, populate: Box::new(populate) })
                .unwrap();
        (opened, ids)
    }
}

struct Field {
    twins: Twins<'static>,
    /// Every event so far, with its tick.
    log: Vec<(u32, Event)>,
}

impl Field {
    fn of(game: &'static Starcraft, opened: Match) -> Field {
        Field {
            twins: Twins::new(game, opened, RELOAD).unwrap().comparing_every(7),
            log: Vec::new(),
        }
    }

    fn world(&self) -> &World {
        self.twins.current().world()
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let now = self.world().now();
            self.twins.advance().unwrap();
            self.log.extend(self.twins.current().events().iter().map(|event| (now, event.clone())));
        }
    }

    /// Runs until something is so, and says how many ticks that took.
    #[track_caller]
    fn until(&mut self, limit: u32, done: impl Fn(&Field) -> bool) -> u32 {
        for ticks in 0..=limit {
            if done(self) {
                return ticks;
            }
            self.run(1);
        }
        let refusals = self.log.iter().filter(|(_, event)| matches!(event, Event::Refused { .. }));
        panic!("not so after {limit} ticks; {:?}", refusals.collect::<Vec<_>>());
    }

    fn attempt(&mut self, by: SimId, action: Action) -> Result<(), Refusal> {
        let command = Command { owner: self.get::<Unit>(by).owner, action };
        check(self.world(), &command).map(|()| self.twins.submit(command))
    }

    fn try_order(&mut self, id: SimId, order: Order) -> Result<(), Refusal> {
        self.attempt(id, Action::Order { units: vec![id], order, queued: false })
    }

    #[track_caller]
    fn order(&mut self, id: SimId, order: Order) {
        self.try_order(id, order).unwrap();
    }

    fn try_make(&mut self, at: SimId, item: Item) -> Result<(), Refusal> {
        self.attempt(at, Action::Produce { at, item })
    }

    #[track_caller]
    fn make(&mut self, at: SimId, item: Item) {
        self.try_make(at, item).unwrap();
    }

    #[track_caller]
    fn cast(&mut self, id: SimId, ability: AbilityId, target: SimId) {
        self.order(id, Order::Cast { ability, target: Target::Unit(target) });
    }

    #[track_caller]
    fn cast_at(&mut self, id: SimId, ability: AbilityId, at: Pos) {
        self.order(id, Order::Cast { ability, target: Target::Ground(at) });
    }

    fn try_build(&mut self, id: SimId, kind: Kind, x: i32, y: i32) -> Result<(), Refusal> {
        self.try_order(id, Order::Build { kind, at: Cell::new(x, y) })
    }

    fn kill(&mut self, id: SimId) {
        self.twins.submit(Command { owner: US, action: Action::Cheat(Cheat::Kill(id)) });
    }

    #[track_caller]
    fn get<T: Component>(&self, id: SimId) -> &T {
        self.world().unit(id).expect("it is alive and has that")
    }

    fn alive(&self, id: SimId) -> bool {
        self.world().kind_of(id).is_some()
    }

    fn at(&self, id: SimId) -> Pos {
        self.world().who(id).expect("it is on the map").at
    }

    fn health(&self, id: SimId) -> i32 {
        self.world().unit::<Health>(id).map_or(0, |health| health.now)
    }

    /// The hit points that it lacks, in 256ths.
    fn wounds(&self, id: SimId) -> i32 {
        let full = self.twins.current().rules()[self.get::<Unit>(id).kind].health;
        i32::from(full) * 256 - hit_points(self.world(), id).unwrap()
    }

    fn shields(&self, id: SimId) -> i32 {
        self.get::<Shield>(id).points()
    }

    fn energy(&self, id: SimId) -> u16 {
        self.get::<Caster>(id).mana
    }

    fn has(&self, id: SimId, status: StatusId) -> bool {
        self.world().has(id, status)
    }

    fn sees(&self, owner: Owner, id: SimId) -> bool {
        let body = self.world().resource::<muster_mechanics::Crowd>().body(id);
        body.is_some_and(|body| Vision::of(self.world(), owner).sees(body))
    }

    /// The minerals and gas that we have gained.
    fn gained(&self) -> [i32; 2] {
        [0, 1].map(|sort| self.world().resource::<Players>()[US].stock.0[sort] - RICH)
    }

    fn all(&self, kind: Kind) -> Vec<SimId> {
        self.world()
            .resource::<Ids>()
            .living()
            .filter(|&id| self.world().kind_of(id) == Some(kind))
            .collect()
    }

    fn finished(&self, kind: Kind) -> usize {
        self.all(kind).into_iter().filter(|&id| self.world().unit::<Site>(id).is_none()).count()
    }

    /// The ticks on which a unit fired or struck.
    fn shots(&self, id: SimId) -> Vec<u32> {
        self.log
            .iter()
            .filter(|(_, it)| matches!(it, Event::Struck(who) if who.id == id))
            .map(|it| it.0)
            .collect()
    }

    /// What the next hit takes off a unit's hit points, in 256ths.
    #[track_caller]
    fn next_wound(&mut self, id: SimId) -> i32 {
        for _ in 0..400 {
            let before = self.wounds(id);
            self.run(1);
            if self.wounds(id) > before {
                return self.wounds(id) - before;
            }
        }
        panic!("it was not hit");
    }

    /// For how many ticks a unit has a status, once it has got it.
    #[track_caller]
    fn bears(&mut self, id: SimId, status: StatusId) -> u32 {
        self.until(200, |it| it.has(id, status));
        self.until(1400, |it| !it.has(id, status)) + 1
    }
}
