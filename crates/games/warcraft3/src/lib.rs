//! Warcraft III and The Frozen Throne, from their retail files.
//!
//! `game` is what the engine sees. To open a match, `chart` reads a map with the install: `data`
//! gives every object's row, `rulebook` turns the rows into shared rules, and `world` lays the ground.
//! `opening` then seats the players and starts the map's `script`.
//!
//! In play, `races`, `abilities`, `heroes`, `items` and `creeps` add what the shared rules lack, and
//! `customs` answers the questions that those rules ask. `look` only reads.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod abilities;
mod chart;
mod counsel;
mod creeps;
mod customs;
pub mod data;
mod daylight;
mod game;
mod heroes;
mod items;
pub mod look;
pub mod mock;
mod opening;
mod races;
mod rulebook;
mod saga;
pub mod script;
mod slots;
mod space;
mod stored;
#[cfg(test)]
mod tests;
mod text;
mod world;

use bevy_app::App;
pub use game::Warcraft3;

/// State is hashed in the order in which it is registered, so that order must not change.
fn install(app: &mut App) {
    stored::install(app);
    world::install(app);
    daylight::install(app);
    races::install(app);
    abilities::install(app);
    customs::install(app);
    counsel::install(app);
    script::install(app);
}
