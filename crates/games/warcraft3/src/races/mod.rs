//! How the four races work, build, research and fight, where that is not as the shared rules have it.

mod ancients;
pub mod arms;
mod burrows;
mod impact;
mod leave;
mod militia;
mod regeneration;
mod rites;
mod study;
pub mod tech;
mod unsummon;
mod upkeep;

use bevy_app::App;
use bevy_ecs::prelude::*;
pub use militia::Levied;
use muster_mechanics::{
    Burial, Event, Events, Impacts, Order, Refusal, Rules, Shared, Spread, Unit, Units, Who,
    demand, set_spread,
};
use muster_sim::{Phase, RegisterState, SimId, Tick};
pub use rites::{CODES, Rite, by_order, enrich, rites};
pub use study::{bonus, studied};
pub use upkeep::{Upkeep, upkeep};

use crate::{daylight::Daylight, rulebook::traits};

pub fn install(app: &mut App) {
    app.register_component::<leave::Leave>("leave")
        .register_component::<militia::Reporting>("reporting")
        .register_component::<Levied>("levied")
        .register_component::<ancients::Entangled>("entangled")
        .register_component::<ancients::Entangles>("entangles")
        .register_component::<unsummon::Unsummoning>("unsummoning");
    app.add_systems(Phase::Production, burrows::tend_holds.after(Daylight).before(Shared));
    app.add_systems(Phase::Combat, impact::land_strikes.in_set(Impacts));
    app.add_systems(
        Phase::Deaths,
        (
            upkeep::levy,
            regeneration::regenerate,
            follow_up,
            militia::muster,
            ancients::free_mines,
            unsummon::take_down,
            spread_blight,
        )
            .chain()
            .after(Burial)
            .in_set(Shared),
    );
}

pub fn veto_order(world: &World, who: Who, order: Order) -> Result<(), Refusal> {
    let own = traits(world, who.kind);
    match order {
        Order::Move(_)
        | Order::AttackMove(_)
        | Order::Patrol(_)
        | Order::Follow(_)
        | Order::Board(_)
            if own.is_fixed =>
        {
            Err(Refusal::Unable)
        }
        Order::Cast { ability, target } if let Some(rite) = Rite::of(ability) => {
            rites::check(world, who, rite, target)
        }
        // A burrow has an order of its own for that.
        Order::Unload(_) if own.is_structure => Err(Refusal::Unable),
        Order::Board(carrier) => {
            let shelters =
                world.unit::<Unit>(carrier).and_then(|it| traits(world, it.kind).shelters);
            demand(shelters.is_none_or(|id| id == own.id), Refusal::BadTarget)
        }
        _ => Ok(()),
    }
}

fn follow_up(world: &mut World) {
    let events = world.resource::<Events>().0.iter();
    let telling = events.filter(|it| !matches!(it, Event::Hurt { .. } | Event::Struck(_)));
    for event in telling.cloned().collect::<Vec<_>>() {
        match event {
            Event::Researched { who, .. } => study::take_effect(world, who.owner),
            Event::Trained(who) => _ = study::refit(world, who.id),
            Event::Built(who) => _ = ancients::entangle(world, who, None, false),
            Event::Cast { who, ability, target, .. } if let Some(rite) = Rite::of(ability) => {
                rites::perform(world, who.id, rite, target);
            }
            _ => {}
        }
    }
}

/// Blight spreads a cell in every other tick, which is far quicker than the shared cover does.
fn spread_blight(world: &mut World, spreaders: &mut QueryState<(&SimId, &Unit, &Spread)>) {
    let rules = world.resource::<Rules>();
    let growing =
        spreaders.iter(world).filter(|(_, unit, it)| it.radius < rules[unit.kind].spreads);
    let mut growing: Vec<_> = growing.map(|(&id, _, spread)| (id, spread.radius)).collect();
    if world.resource::<Tick>().every(2) {
        growing.sort_unstable();
        growing.into_iter().for_each(|(id, radius)| _ = set_spread(world, id, radius + 1));
    }
}
