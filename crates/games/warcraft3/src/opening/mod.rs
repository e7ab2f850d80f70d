//! From a map to the first frame of a match.

mod bare;
mod config;
mod lobby;
mod seating;

use anyhow::{Context, Error, Result};
use bevy_ecs::prelude::*;
pub(crate) use lobby::{Lobby, RACES, control};
use muster_mechanics::{Terms, Victory};
use muster_runtime::{Opening, Setup};
use muster_sim::Rebuild;

use crate::{
    abilities,
    chart::Chart,
    rulebook,
    script::{self, Lacks},
};

/// The lobby option that leaves a map's script out, and the value with which it does.
pub(crate) const GAME_TYPE: &str = "game_type";
pub(crate) const PLAIN_MELEE: &str = "melee";

pub(crate) fn open<'a>(chart: Chart, setup: &Setup) -> Result<Opening<'a>> {
    let is_plain =
        setup.options.get(GAME_TYPE).is_some_and(|it| it.eq_ignore_ascii_case(PLAIN_MELEE));
    let mut lobby = (*chart.lobby).clone();
    let program = (!is_plain).then(|| chart.script.0.clone()).transpose().map_err(Error::msg)?;
    if let Some(lacks) = program.as_deref().map(Lacks::of) {
        lacks.to_string().lines().for_each(|line| log::warn!("{}: {line}", chart.map.name));
    }
    if is_plain {
        (lobby.is_melee, lobby.fixes_races, lobby.fixes_teams) = (true, false, false);
    }
    lacking_abilities(&chart).iter().for_each(|line| log::warn!("{}: {line}", chart.map.name));
    let victory = match (&program, lobby.is_melee) {
        (None, _) => Victory::Conquest,
        (Some(_), true) => Victory::Scripted,
        (Some(_), false) => Victory::Decreed,
    };
    let (players, slots) =
        seating::cast(&lobby, &setup.players).with_context(|| setup.map.clone())?;
    let setup = Setup { players, terms: Terms { victory, ..setup.terms }, ..setup.clone() };
    let (rules, map) = (chart.rules.get().clone(), (*chart.map).clone());
    let populate = Box::new(move |world: &mut World| {
        chart.settle(world);
        world.insert_resource(slots);
        seating::seat(world, &lobby);
        world.run_schedule(Rebuild);
        match program {
            Some(program) => script::begin(world, program),
            None => bare::populate(world, &chart),
        }
        Ok(())
    });
    Ok(Opening { setup, rules, map, populate })
}

/// A line that names the abilities in the map that do nothing, if there are any.
pub(crate) fn lacking_abilities(chart: &Chart) -> Option<String> {
    let factions = chart.rules.get().factions.iter().filter(|_| chart.lobby.is_melee);
    let bases = factions.map(|faction| rulebook::id_of(chart.rules.get(), *faction.base));
    let lacking = abilities::shortfalls(&chart.catalog, bases).into_iter();
    let names: Vec<_> =
        lacking.map(|(id, name)| format!("{id} {name}").trim_end().to_owned()).collect();
    (!names.is_empty()).then(|| format!("These abilities do nothing: {}", names.join(", ")))
}
