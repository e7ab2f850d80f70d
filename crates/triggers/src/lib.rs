//! Mission scripts, as data that any game can write or translate its own triggers into.
//!
//! A trigger waits for its condition and then takes its steps in order. A step may hold it up, so
//! one trigger can tell a whole story while others watch for defeat. Triggers take their turns in
//! the order written. Where each has got to is saved and hashed like any other state, and what the
//! player is told is kept in the [`Journal`], so saves and replays show the same words.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod condition;
mod journal;
pub mod names;
mod script;
mod squad;
mod step;
mod troops;
mod words;

use bevy_app::App;
use bevy_ecs::prelude::*;
pub use condition::Condition;
pub use journal::{
    Countdown, Journal, Journals, Leaderboard, Line, Mark, Message, Objective, Speaker,
};
use muster_sim::{Phase, RegisterState};
pub use script::{Script, Trigger};
pub use squad::{Group, Squad};
pub use step::Step;
pub use troops::{Role, Troops};
pub use words::{Letter, Quotes, Words};

/// The turn of the script, in `Phase::Scripts`. A game's own triggers follow it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scripted;

pub fn install(app: &mut App) {
    app.init_resource::<Script>().register_constant::<Script>("script");
    app.init_saved::<script::Progress>("triggers");
    app.init_saved::<Journal>("journal");
    app.init_saved::<Journals>("journals");
    app.register_component::<Group>("group");
    app.add_systems(Phase::Scripts, script::run_triggers.in_set(Scripted));
}
