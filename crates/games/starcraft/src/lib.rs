//! StarCraft and Brood War, from their retail files.
//!
//! The install's [`tables`] and the [`tech`] tree become the shared rulebook, so orders, routes,
//! sight, the economy and the computer player are the engine's. [`install`] shows what this game
//! adds to a tick: its own movement, its scripts, its weapons and its spells.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod animate;
mod bounds;
mod campaign;
mod change;
mod costume;
mod detection;
mod game;
pub mod ids;
mod instincts;
mod locomotion;
pub mod look;
pub mod mock;
mod natures;
mod powerups;
mod protoss;
mod revision;
mod rulebook;
mod scenario;
mod spells;
mod sprite;
mod stored;
pub mod tables;
mod tech;
mod terran;
#[cfg(test)]
mod tests;
mod traps;
mod triggers;
mod troops;
mod vetoes;
mod weapons;
mod zerg;

use bevy_app::App;
use bevy_ecs::prelude::*;
pub use game::Starcraft;
use instincts::{bunkers, lurkers, stances};
use muster_mechanics::{Shared, Weighing};
use muster_sim::{Phase, Rebuild, RegisterState};
use protoss::hangar::{capacity, stocked};
use protoss::{archon, battery, hangar, psi, recall, warp};
use revision::{Revision, since_0_2, since_0_3};
use spells::upkeep;
use terran::{addons, bunker, flight, medic, mines, nuke};
use troops::{Ammunition, teleport};
use zerg::{ambush, creep, larvae, nydus};

fn install(app: &mut App) {
    register_state(app);
    triggers::install(app);
    app.insert_resource(vetoes::VETOES).insert_resource(Revision::LATEST);
    app.add_systems(
        Phase::Commands,
        (
            animate::forget_noises,
            stances::take_stances,
            (bunkers::keep_bunkers, lurkers::breed_lurkers).chain().run_if(since_0_2),
        )
            .chain()
            .before(Shared),
    );
    app.add_systems(
        Phase::Orders,
        (
            troops::welcome_newcomers,
            bunker::man_bunkers,
            (natures::keep_natures, traps::spring_traps).chain().run_if(since_0_2),
        )
            .chain()
            .before(Shared),
    );
    app.add_systems(
        Phase::Orders,
        (
            medic::rest_medics.run_if(since_0_2),
            (spells::work_spells, change::finish_changes, weapons::attack).chain(),
            (mines::lurk, nuke::guide_missiles, flight::land_buildings, nydus::pass_through)
                .chain(),
            (hangar::fly_sorties, archon::merge_templar, recall::recall).chain(),
        )
            .chain()
            .after(Shared),
    );
    app.add_systems(
        Phase::Movement,
        (locomotion::travel, flight::rise_and_sink, powerups::carry_powerups).chain().after(Shared),
    );
    app.add_systems(
        Phase::Combat,
        (
            (animate::animate_units, animate::perform_deeds, spells::loose_spells).chain(),
            (weapons::bullet::fly_bullets, animate::animate_loose).chain(),
            (upkeep::cast_auras, upkeep::wear_spells, upkeep::heal_and_burn, battery::recharge)
                .chain(),
        )
            .chain()
            .before(Shared),
    );
    app.add_systems(Phase::Combat, weapons::kills::count_kills.run_if(since_0_3).in_set(Weighing));
    app.add_systems(
        Phase::Production,
        (
            (warp::fade_flashes, ambush::surface, larvae::crack_eggs).chain().run_if(since_0_2),
            psi::power_buildings,
            larvae::tend_larvae,
            larvae::starve_orphans,
            addons::raise_addons,
            hangar::stow_munitions,
        )
            .chain()
            .before(Shared),
    );
    app.add_systems(Phase::Production, larvae::greet_hatchlings.after(Shared));
    app.add_systems(Phase::Production, bunker::flee_ruins.after(larvae::greet_hatchlings));
    app.add_systems(Phase::Deaths, creep::recede.run_if(since_0_2).before(Shared));
    app.add_systems(Phase::Deaths, addons::join_and_part.after(Shared));
    app.add_systems(
        Phase::Sight,
        (animate::release_the_dead, troops::welcome_newcomers, costume::dress_units)
            .chain()
            .before(Shared),
    );
    app.add_systems(Phase::Sight, detection::detect.run_if(since_0_2).after(Shared));
    app.add_systems(Rebuild, detection::detect.run_if(since_0_2).after(triggers::lend_strings));
    app.add_systems(
        Rebuild,
        (scenario::refine_drawn_map, creep::lay_lasting.run_if(since_0_3)).chain().before(Shared),
    );
}

fn register_state(app: &mut App) {
    app.register_reference::<stored::Amendments>("rules")
        .register_reference::<stored::Chart>("map");
    app.init_resource::<scenario::Scenario>();
    app.init_saved::<sprite::Sprites>("sprites")
        .register_component::<costume::Guise>("guise")
        .register_component::<weapons::damage::Vitals>("vitals")
        .register_component::<locomotion::Drive>("drive")
        .register_component::<weapons::Gun>("gun")
        .register_component::<Ammunition>("ammunition")
        .register_component::<change::Change>("change")
        .register_component::<spells::Casting>("casting")
        .register_component::<powerups::Powerup>("powerup")
        .register_component::<addons::Annex>("annex")
        .register_component::<flight::Descent>("descent")
        .register_component::<mines::Mine>("mine")
        .register_component::<nuke::Strike>("nuclear strike")
        .register_component::<larvae::Nursery>("nursery")
        .register_component::<larvae::Parent>("parent")
        .register_component::<nydus::Link>("nydus link")
        .register_component::<hangar::Hangar>("hangar")
        .register_component::<hangar::Fighter>("fighter")
        .register_component::<battery::Battery>("battery")
        .register_component::<archon::Merging>("merging")
        .register_component::<recall::Recalling>("recalling");
}
