//! The computer player, shared by all games.
//!
//! It names no unit: `role` works out from the rules what each kind is good for. It sees the match
//! only through a `Turn`, which holds what its player's fog lets through, and it acts only by
//! putting commands in the inbox. The map as the lobby previews it counts as common knowledge.
//! `Mind::think` shows one whole turn.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod adviser;
mod chart;
mod counsel;
mod crossing;
mod economy;
mod intel;
mod level;
mod lore;
mod mind;
mod own;
mod purpose;
mod role;
mod roster;
mod search;
mod turn;
mod war;

use std::collections::BTreeMap;

pub use adviser::Adviser;
use bevy_app::App;
use bevy_ecs::prelude::*;
pub use counsel::Counsel;
pub use level::Level;
use lore::Lore;
use mind::Mind;
use muster_math::Pos;
use muster_mechanics::{Command, Inbox, Owner, Players};
use muster_sim::{Dice, Phase, RegisterState};
use serde::{Deserialize, Serialize};
use war::Ventures;

#[derive(Resource, Default, Serialize, Deserialize)]
struct Computers {
    minds: BTreeMap<Owner, Mind>,
    /// Derived from the rules, which never change.
    #[serde(skip)]
    lore: Option<Lore>,
}

#[derive(Resource, Default, Serialize, Deserialize)]
struct AllVentures(BTreeMap<Owner, Ventures>);

/// A guard that a map has posted. The computer gives it no orders, and it only defends itself.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Sentry;

pub fn install(app: &mut App) {
    app.register_component::<Sentry>("sentry");
    app.init_saved::<Computers>("computers");
    app.add_systems(Phase::Think, think);
    app.add_systems(
        Phase::Deaths,
        stand_in.in_set(muster_mechanics::Shared).before(muster_mechanics::Burial),
    );
}

/// For a game with heroes and creeps.
pub fn install_counsel(app: &mut App, counsel: Counsel) {
    app.insert_resource(counsel);
    app.init_saved::<AllVentures>("ventures");
}

fn stand_in(world: &mut World) {
    let requests =
        world.resource::<muster_mechanics::Events>().0.iter().filter_map(|event| match *event {
            muster_mechanics::Event::Delegated { owner, on } => {
                Some((owner, on.then_some(Level::Normal)))
            }
            _ => None,
        });
    for (owner, level) in requests.collect::<Vec<_>>() {
        set_level(world, owner, level);
    }
}

/// Hands a player to the computer, or takes it back. Call it after seeding the dice.
pub fn set_level(world: &mut World, owner: Owner, level: Option<Level>) {
    let mind = level.map(|level| Mind::new(level, world.resource_mut::<Dice>().below(u32::MAX)));
    let minds = &mut world.resource_mut::<Computers>().into_inner().minds;
    match mind {
        Some(mind) => minds.insert(owner, mind),
        None => minds.remove(&owner),
    };
}

pub fn level(world: &World, owner: Owner) -> Option<Level> {
    world.resource::<Computers>().minds.get(&owner).map(|mind| mind.level)
}

/// What a computer player means to do, and where.
pub fn plans(world: &World, owner: Owner) -> Vec<(Pos, String)> {
    let mind = world.resource::<Computers>().minds.get(&owner);
    let ventures = world.get_resource::<AllVentures>().and_then(|all| all.0.get(&owner));
    let plans = mind.map_or(Vec::new(), |mind| mind.plans(world.resource()));
    plans.into_iter().chain(ventures.and_then(Ventures::plan)).collect()
}

fn think(world: &mut World) {
    // Taken out for the while, so that the minds can change as they read the world.
    let mut computers = std::mem::take(&mut *world.resource_mut::<Computers>());
    let kept = world.get_resource_mut::<AllVentures>().map(|mut all| std::mem::take(&mut *all));
    let mut ventures = kept.unwrap_or_default();
    for (&owner, mind) in &mut computers.minds {
        let playing = world.resource::<Players>().get(owner).is_some_and(|it| !it.defeated);
        if playing && mind.is_due(world, owner) {
            let lore = computers.lore.get_or_insert_with(|| Lore::of(world));
            let actions = mind.think(world, lore, owner, ventures.0.entry(owner).or_default());
            let commands = actions.into_iter().map(|action| Command { owner, action });
            world.resource_mut::<Inbox>().0.extend(commands);
        }
    }
    *world.resource_mut() = computers;
    if let Some(mut kept) = world.get_resource_mut() {
        *kept = ventures;
    }
}
