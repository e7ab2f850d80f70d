//! The rules of play that games share: orders, movement, sight, combat, economy and victory.
//!
//! [`install`] lists the state and shows a whole tick. Change a match only by putting a [`Command`]
//! in the [`Inbox`]; scripts that run inside a tick may also call [`place`], [`kill`] and the like.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod ability;
mod census;
mod change;
mod combat;
mod command;
mod crowd;
mod customs;
mod death;
mod diplomacy;
mod economy;
mod event;
mod gate;
mod landform;
mod movement;
mod opening;
mod order;
mod outcome;
mod player;
mod routes;
pub mod rules;
mod score;
mod sight;
mod stats;
mod status;
mod stock;
mod terrain;
mod transport;
mod unit;
mod veto;
mod vitality;

pub use ability::{
    Caster,
    hazard::{Hazard, Hazards},
};
use bevy_app::App;
use bevy_ecs::prelude::*;
pub use census::{Census, Phantom, Tally};
pub use change::{hand_over, promoted, reappear, relocate, research, transform, withdraw};
pub use combat::{
    Attacker,
    damage::{Blow, Blows},
    missile::{Landed, Missile, Missiles},
};
pub use command::{
    Action, Cheat, Command, Inbox, Refusal, Signal, Verdict, can_obey, check, check_ability,
    check_item, check_requirements, context_order, demand, order_units,
};
pub use crowd::{Body, Crowd};
pub use customs::{Bonus, Customs, Deed, price_for};
pub use death::{Corpses, kill};
pub use economy::{
    Load, Worker,
    cover::{Spread, set_spread},
    doors::{evict, exit},
    harvest::Deposit,
    morph::Morphing,
    placement::{DEPOT_GAP, check_site, snap_site, survey_site},
    production::{Item, Producer, available},
    site::{Site, found_site},
};
use economy::{construction, cover, harvest, production, site};
pub use event::{Event, Events, Who};
pub use gate::{Gates, Harm, Spell, admit_harm};
pub use landform::{Landform, set_cover, set_ground, set_walkable};
pub use movement::{Gait, Goal, Motion, Stride};
use muster_sim::{Phase, Rebuild, RegisterState};
pub use opening::{base_site, found_base, place, survey_map};
pub use order::{Order, Orders, Source, Target, Task, assign, finish_order, interject};
pub use outcome::{Outcome, Terms, Victory, defeat};
pub use player::{Bans, Owner, Owners, Player, Players};
pub use routes::{Relief, Routes};
use rules::Locomotion;
pub use rules::Rules;
pub use score::{History, Sample, Score};
pub use sight::{MAX_SIGHT, Memory, Remembered, Sight, Vision, set_heights};
pub use stats::{Stats, refresh_stats};
pub use status::{Status, Statuses, inflict, inflict_for, lift, lift_all};
pub use stock::Stock;
pub use terrain::{Battlefield, Terrain, Tile};
pub use transport::Hold;
pub use unit::{Health, Position, Unit, Units, army, in_id_order, remove, spawn};
pub use veto::Vetoes;
pub use vitality::{Expiry, Shield};

/// The removal of the dead, in `Phase::Deaths`. Their [`Event::Died`] follows it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Burial;

/// A game may put systems here, in `Phase::Combat`, to change the [`Blows`] just before they fall.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Weighing;

/// Where a game turns what has [`Landed`] into [`Blows`], in `Phase::Combat`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Impacts;

/// The shared systems of a phase. A game puts its own before or after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shared;

pub fn install(app: &mut App) {
    register_state(app);
    let take_stock = || {
        (crowd::index_crowd, sight::look_around, sight::detect_cloaked, census::take_census).chain()
    };
    app.add_systems(
        Phase::Commands,
        (event::forget_events, command::obey_commands).chain().in_set(Shared),
    );
    app.add_systems(
        Phase::Orders,
        (
            ability::cast_spells,
            combat::fight,
            combat::bombard::bombard,
            movement::stroll::stroll,
            movement::march,
            harvest::harvest,
            construction::build_and_repair,
            transport::ferry,
        )
            .chain()
            .in_set(Shared),
    );
    let moves = |way| move |rules: Res<Rules>| rules.policy.locomotion == way;
    app.add_systems(
        Phase::Movement,
        (
            movement::set_courses.run_if(not(moves(Locomotion::Tiled))),
            movement::move_units.run_if(moves(Locomotion::Free)),
            movement::tiles::step_units.run_if(moves(Locomotion::Tiled)),
        )
            .chain()
            .in_set(Shared),
    );
    app.add_systems(
        Phase::Combat,
        (
            status::wear_statuses,
            combat::missile::deliver_strikes,
            ability::hazard::stir_hazards,
            gate::admit_blows,
            combat::damage::take_blows,
        )
            .chain()
            .in_set(Shared),
    );
    app.configure_sets(
        Phase::Combat,
        Impacts
            .after(combat::missile::deliver_strikes)
            .before(ability::hazard::stir_hazards)
            .in_set(Shared),
    );
    app.configure_sets(
        Phase::Combat,
        Weighing.after(gate::admit_blows).before(combat::damage::take_blows).in_set(Shared),
    );
    app.add_systems(
        Phase::Production,
        (
            site::raise_buildings,
            production::produce,
            economy::morph::break_idle_shells,
            cover::spread_cover,
            cover::heal_on_cover,
            vitality::regenerate,
            vitality::restore_shields,
            vitality::expire,
            change::rescue,
        )
            .chain()
            .in_set(Shared),
    );
    app.add_systems(
        Phase::Deaths,
        (death::bury_the_fallen, outcome::disband_the_defeated)
            .chain()
            .in_set(Burial)
            .in_set(Shared),
    );
    app.add_systems(
        Phase::Sight,
        (sight::burn_flares, take_stock(), sight::remember).chain().in_set(Shared),
    );
    app.add_systems(Phase::Outcome, (score::sample_scores, outcome::judge).chain());
    app.add_systems(
        Rebuild,
        (
            terrain::lay_terrain,
            cover::lay_cover,
            stats::refresh_all_stats,
            sight::close_eyes,
            take_stock(),
        )
            .chain()
            .in_set(Shared),
    );
}

fn register_state(app: &mut App) {
    app.register_constant::<Rules>("rules")
        .register_constant::<Battlefield>("map")
        .register_constant::<Terms>("terms");

    app.register_resource::<Players>("players")
        .init_saved::<Inbox>("inbox")
        .init_saved::<command::Backlog>("backlog")
        .init_saved::<Terrain>("terrain")
        .init_saved::<Sight>("sight")
        .register_resource::<Memory>("memory")
        .init_saved::<Missiles>("missiles")
        .init_saved::<Hazards>("hazards")
        .init_saved::<Corpses>("corpses")
        .init_saved::<History>("history")
        .init_saved::<Outcome>("outcome");

    app.register_component::<Unit>("unit")
        .register_component::<Position>("position")
        .register_component::<Health>("health")
        .register_component::<Orders>("orders")
        .register_component::<Motion>("motion")
        .register_component::<Attacker>("attacker")
        .register_component::<Worker>("worker")
        .register_component::<Site>("site")
        .register_component::<Producer>("producer")
        .register_component::<Deposit>("deposit")
        .register_component::<Caster>("caster")
        .register_component::<Statuses>("statuses")
        .register_component::<Hold>("hold")
        .register_component::<Spread>("spread")
        .register_component::<Stride>("stride")
        .register_component::<movement::stroll::Stroller>("stroller")
        .register_component::<Expiry>("expiry")
        .register_component::<Shield>("shield")
        .register_component::<Morphing>("morphing")
        .register_component::<Phantom>("phantom");

    // Derived from the above, or empty between ticks.
    app.init_resource::<Routes>()
        .init_resource::<Crowd>()
        .init_resource::<movement::tiles::Floor>()
        .init_resource::<Census>()
        .init_resource::<Events>()
        .init_resource::<Gates>()
        .init_resource::<Vetoes>()
        .init_resource::<Relief>()
        .init_resource::<combat::Strikes>()
        .init_resource::<Landed>()
        .init_resource::<combat::damage::Blows>()
        .init_resource::<death::Fallen>();
}
