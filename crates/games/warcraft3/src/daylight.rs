//! Day and night.

use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_mechanics::{Shared, refresh_stats};
use muster_sim::{Ids, Phase, RegisterState};
use serde::{Deserialize, Serialize};

use crate::{data::Catalog, space::TICKS};

/// The clock counts millionths of an hour.
pub const HOUR: i64 = 1_000_000;

#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Clock {
    /// Since midnight. Any value is brought within the day on the next tick.
    pub now: i64,
    /// Of the usual pace, in thousandths.
    pub pace: i32,
    pub suspended: bool,
    /// As units have last been told.
    night: bool,
}

impl Default for Clock {
    /// Noon, as in a map whose script sets no time.
    fn default() -> Clock {
        Clock { now: 12 * HOUR, pace: 1000, suspended: false, night: false }
    }
}

pub fn is_night(world: &World) -> bool {
    world.resource::<Clock>().night
}

/// The systems that move the clock, in `Phase::Production`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Daylight;

pub fn install(app: &mut App) {
    app.init_saved::<Clock>("clock");
    app.add_systems(Phase::Production, turn_the_clock.in_set(Daylight).before(Shared));
}

fn turn_the_clock(world: &mut World) {
    let catalog = world.resource::<Catalog>().clone();
    let hours = |name| i64::from(catalog.constants().milli(name)) * HOUR / 1000;
    let (day, length) = (hours("DayHours").max(HOUR), catalog.constants().milli("DayLength"));
    let ticks = (i64::from(length) * i64::from(TICKS) / 1000).max(1);
    let clock = world.resource_mut::<Clock>().into_inner();
    let step =
        if clock.suspended { 0 } else { (day / ticks).saturating_mul(clock.pace.into()) / 1000 };
    clock.now = clock.now.saturating_add(step).rem_euclid(day);
    let night = !(hours("Dawn")..hours("Dusk")).contains(&clock.now);
    if std::mem::replace(&mut clock.night, night) != night {
        for id in world.resource::<Ids>().living().collect::<Vec<_>>() {
            refresh_stats(world, id);
        }
    }
}
