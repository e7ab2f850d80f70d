//! Warcraft III and The Frozen Throne, from their retail files.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

pub mod abilities;
mod chart;
mod counsel;
pub mod creeps;
pub mod data;
pub mod daylight;
mod game;
pub mod heroes;
pub mod items;
pub mod look;
pub mod mock;
mod opening;
pub mod races;
pub mod rulebook;
mod saga;
pub mod script;
pub mod slots;
pub mod space;
mod stored;
#[cfg(test)]
mod tests;
pub mod text;
pub mod world;

use bevy_app::App;
pub use game::Warcraft3;

fn install(app: &mut App) {
    stored::install(app);
    world::install(app);
    daylight::install(app);
    races::install(app);
    abilities::install(app);
    counsel::install(app);
    script::install(app);
}
