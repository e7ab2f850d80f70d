//! Scenarios: a map drawn in text, units, timed orders and expectations, run under the twin test.

mod cast;
mod direction;
mod expectation;

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, bail, ensure};
use bevy_ecs::prelude::*;
use cast::Cast;
use direction::Direction;
use expectation::{Expectation, Record};
use muster_formats::text;
use muster_map::{Map, parse_ground};
use muster_mechanics::{Owner, Players, Rules, Terms, Victory};
use muster_triggers::{
    Squad,
    names::{find, player},
};
use serde::Deserialize;

use crate::{Entrant, Game, Level, Match, Setup, Twins};

/// The longest scenario, in ticks.
const MAX_TICKS: u32 = 1_000_000;
/// How many times in a scenario the twin is saved and loaded.
const TWIN_LOADS: u32 = 12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    /// The id of the game whose rules it is written for.
    game: Option<String>,
    /// The game must have them mounted; see [`mods`].
    #[serde(default)]
    mods: Vec<String>,
    map: Vec<String>,
    #[serde(default)]
    seed: u64,
    /// Whether losing every building is a defeat.
    #[serde(default)]
    conquest: bool,
    /// Two opponents, if none are listed.
    #[serde(default)]
    players: Vec<Participant>,
    units: Vec<Squad>,
    #[serde(default)]
    orders: Vec<Direction>,
    expect: Vec<Expectation>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Participant {
    faction: Option<String>,
    team: Option<u8>,
    computer: Option<Level>,
    stock: BTreeMap<String, i32>,
    upgrades: Vec<String>,
    /// Makes it a bystander whom these players can rescue.
    rescuers: Vec<Owner>,
}

fn read(path: &Path) -> Result<Scenario> {
    Ok(muster_vfs::open_path(path)?.decode(text::parse_ron)?)
}

/// The game that a scenario file names, if it names one.
pub fn game_of(path: &Path) -> Result<Option<String>> {
    Ok(read(path)?.game)
}

/// Runs a scenario file, and returns how many ticks that took. The replay is kept, pass or fail.
pub fn run(game: &dyn Game, path: &Path, replay: Option<&Path>) -> Result<u32> {
    read(path)?.run(game, replay).with_context(|| path.display().to_string())
}

/// The mods that a scenario file is to be run with, as it names them.
pub fn mods(path: &Path) -> Result<Vec<String>> {
    Ok(read(path)?.mods)
}

impl Scenario {
    fn run(mut self, game: &dyn Game, replay: Option<&Path>) -> Result<u32> {
        let last = self.expect.iter().map(Expectation::last_tick).max();
        let last = last.context("it expects nothing")?;
        ensure!(last <= MAX_TICKS, "it runs past the limit of {MAX_TICKS} ticks");
        if self.players.is_empty() {
            self.players = vec![Participant::default(); 2];
        }
        let mut cast = Cast::default();
        let mut staged = Match::staged(game, &self.setup(), self.map()?, |world| {
            self.endow(world)?;
            cast = Cast::place(world, &self.units)?;
            Ok(())
        })?;
        replay.map(|path| staged.record(path)).transpose()?;
        let mut twins = Twins::new(game, staged, last / TWIN_LOADS + 1)?;
        let (mut record, mut open) = (Record::default(), Vec::from_iter((1..).zip(&self.expect)));
        let mut orders = Vec::from_iter((1..).zip(&self.orders));
        orders.sort_by_key(|(_, order)| order.tick);
        let mut orders = orders.into_iter().peekable();
        loop {
            let (tick, world) = (twins.current().tick(), twins.current().world());
            twins.current().crew().ensure_running()?;
            record.note(world);
            let mut still_open = Vec::new();
            for (number, expectation) in open {
                let settled = expectation.judge(world, &cast, &record);
                if !settled.with_context(|| format!("expectation {number}, {expectation}"))? {
                    still_open.push((number, expectation));
                }
            }
            open = still_open;
            if open.is_empty() && orders.peek().is_none() {
                return twins.finish().map(|()| tick);
            }
            if let Some((number, _)) = orders.peek().filter(|_| tick >= last) {
                bail!("order {number} comes after the last expectation");
            }
            while let Some((number, order)) = orders.next_if(|(_, order)| order.tick == tick) {
                let commands = order.commands(twins.current().world(), &cast);
                let commands =
                    commands.with_context(|| format!("order {number}, at tick {tick}"))?;
                commands.into_iter().for_each(|command| twins.submit(command));
            }
            twins.advance()?;
        }
    }

    fn map(&self) -> Result<Map> {
        Ok(Map {
            name: "Scenario".into(),
            description: String::new(),
            climate: Default::default(),
            ground: parse_ground(&self.map)?,
            starts: Vec::new(),
            mines: Vec::new(),
        })
    }

    fn setup(&self) -> Setup {
        let entrant = |(slot, player): (usize, &Participant)| Entrant {
            control: player.computer.map_or(crate::Control::Idle, crate::Control::Computer),
            faction: player.faction.clone(),
            team: player.team.unwrap_or(u8::MAX - slot as u8),
            colour: slot as u8,
            ..Entrant::default()
        };
        let victory = if self.conquest { Victory::Conquest } else { Victory::Scripted };
        Setup {
            seed: self.seed,
            players: self.players.iter().enumerate().map(entrant).collect(),
            terms: Terms { victory, cheats: true },
            ..Setup::default()
        }
    }

    fn endow(&self, world: &mut World) -> Result<()> {
        let rules = world.resource::<Rules>().clone();
        for (slot, participant) in (0..).zip(&self.players) {
            for &rescuer in &participant.rescuers {
                let rescuer = player(world, rescuer)?;
                let players = world.resource_mut::<Players>().into_inner();
                players.make_truce(Owner(slot), rescuer);
                players[Owner(slot)].rescuers.insert(rescuer);
                players[Owner(slot)].bystander = true;
            }
            let player = &mut world.resource_mut::<Players>().into_inner()[Owner(slot)];
            for (resource, &amount) in &participant.stock {
                player.stock[find("resource", resource, rules.resource(resource))?] = amount;
            }
            for upgrade in &participant.upgrades {
                player.upgrades.insert(find("upgrade", upgrade, rules.upgrade(upgrade))?);
            }
        }
        Ok(())
    }
}
