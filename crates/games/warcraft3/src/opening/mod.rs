//! From a map to the first frame of a match.

mod bare;
mod lobby;
mod seating;

use anyhow::Result;
use bevy_ecs::prelude::*;
pub(crate) use lobby::Lobby;
use muster_runtime::{Opening, Setup};
use muster_sim::Rebuild;

use crate::chart::Chart;

pub(crate) fn open<'a>(chart: Chart, setup: &Setup) -> Result<Opening<'a>> {
    let (players, slots) = seating::cast(&chart.lobby, &setup.players)?;
    let (rules, map) = (chart.rules.get().clone(), (*chart.map).clone());
    let populate = Box::new(move |world: &mut World| {
        chart.settle(world);
        world.insert_resource(slots);
        seating::seat(world, &chart.lobby);
        world.run_schedule(Rebuild);
        bare::populate(world, &chart);
        Ok(())
    });
    Ok(Opening { setup: Setup { players, ..setup.clone() }, rules, map, populate })
}
