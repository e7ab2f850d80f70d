//! Warcraft III and The Frozen Throne, from their retail files.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod chart;
pub mod data;
mod game;
pub mod mock;
mod opening;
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
}

mod rulebook {
    use muster_mechanics::{Rules, rules::Kind};

    pub fn rules(_: &crate::data::Catalog) -> anyhow::Result<Rules> {
        anyhow::bail!("the sheets cannot be made into rules yet")
    }

    pub fn kind(rules: &Rules, id: crate::data::Id) -> Option<Kind> {
        rules.kind(&id.to_string())
    }
}
