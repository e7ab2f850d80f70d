//! The ground that is played on: heights, the pathing map, destructables and blight.
//!
//! A [`Landscape`] is the map as it was made. [`Destructables`] and [`Blight`] save what play has
//! changed, and `pathing` works the engine's ground out from the three.

mod blight;
mod destructables;
mod footprint;
mod landscape;
mod pathing;
mod wrecking;

use bevy_app::App;
use bevy_ecs::prelude::*;
pub use blight::{Blight, set_blight};
pub use destructables::{
    Destructable, Destructables, Felled, create, fell, hurt, remove, set_life,
};
pub use landscape::{Landscape, bar};
use muster_mechanics::Shared;
use muster_sim::{Phase, Rebuild, RegisterState};
pub use pathing::{Closures, bars_at, first_ground, set_bars};
pub use wrecking::set_wrecker;

/// Looks over the commands, in `Phase::Commands`, before they are obeyed.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aiming;

/// Strikes at destructables, in `Phase::Movement`, before anybody moves.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wrecking;

pub fn install(app: &mut App) {
    app.init_saved::<Destructables>("destructables");
    app.init_saved::<Blight>("blight");
    app.init_saved::<Closures>("closures");
    app.init_resource::<Felled>().register_component::<wrecking::Wrecker>("wrecker");
    app.add_systems(Phase::Commands, wrecking::take_aim.in_set(Aiming).before(Shared));
    app.add_systems(Phase::Movement, wrecking::wreck.in_set(Wrecking).before(Shared));
    app.add_systems(Rebuild, pathing::lay_ground.before(Shared));
    app.add_systems(Phase::Deaths, destructables::take_cuts.before(Shared));
}
