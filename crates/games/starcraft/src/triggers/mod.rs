//! A map's triggers, run as the retail game runs them.
//!
//! Each player takes a turn through the triggers that are theirs, so one trigger may be at a
//! different action for each, and a player's waits hold each other up. Maps depend on that, which
//! is why they are not translated into the shared mission scripts. What they tell the player goes
//! into the shared journals, and so into the same HUD.

mod actions;
pub(crate) mod codes;
mod conditions;
pub(crate) mod draft;
mod lacks;
mod leaderboard;
mod ledger;
mod roll;
mod scripts;
mod sides;
mod state;
mod strings;
mod telling;
#[cfg(test)]
mod tests;
mod turn;
mod units;

use bevy_app::App;
use bevy_ecs::prelude::*;
pub(crate) use lacks::lacks;
use muster_formats::chk::Chk;
use muster_mechanics::{Shared, Terms, Units, Victory};
use muster_sim::{Frozen, Ids, Phase, Rebuild, RegisterState};
use muster_triggers::Quotes;
pub(crate) use sides::audiences;
use state::Runner;
pub use state::{Slot, Triggers};
pub(crate) use strings::string;
pub(crate) use telling::duration;
use turn::Turn;

use crate::{scenario::Scenario, tables::Tables};

pub(crate) fn install(app: &mut App) {
    app.init_saved::<Triggers>("map triggers");
    app.init_saved::<Frozen>("frozen");
    app.register_component::<scripts::Rover>("rover");
    app.add_systems(Phase::Scripts, turn::run_triggers.after(muster_triggers::Scripted));
    app.add_systems(Rebuild, lend_strings.after(Shared));
}

pub(crate) fn lend_strings(world: &mut World) {
    if let Some(chk) = world.resource::<Scenario>().chk.clone() {
        world.insert_resource(Quotes(Box::new(move |number| strings::letters(&chk, number))));
    }
}

/// Puts a map's forces and triggers in force, once its units are placed.
pub(crate) fn begin(world: &mut World, chk: &Chk) {
    let (tables, mut state) = (world.resource::<Tables>().clone(), Triggers::default());
    let mut turn = Turn::new(world, chk, &tables, &mut state);
    turn.join_forces();
    turn.seat_bystanders();
    for id in turn.world.resource::<Ids>().living().collect::<Vec<_>>() {
        turn.world.who(id).into_iter().for_each(|who| turn.credit_making(who));
    }
    // With no triggers nothing would ever end the match, so it is one of conquest.
    if !chk.triggers.is_empty() {
        turn.world.resource_mut::<Terms>().victory = Victory::Decreed;
        turn.state.frames_to_turn = turn::FRAMES_TO_NEXT_TURN;
        for (slot, owner) in turn.sides.contenders().collect::<Vec<_>>() {
            turn.state.runners.push(Runner { slot, ..Runner::default() });
            // The map's own computers do nothing until a trigger runs a script for them.
            if turn.sides.is_computer(slot) && turn.sides.persons > 0 {
                muster_ai::set_level(turn.world, owner, None);
            }
        }
    }
    world.insert_resource(state);
}
