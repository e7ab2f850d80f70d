//! Mods inside the simulation. A match without any pays one check at each end of a tick.

mod gates;
mod notices;
mod watch;

use anyhow::{Result, anyhow};
use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_mechanics::{Outcome, Owners, Players, Rules, Terms, Victory, place};
use muster_sim::{Ids, Phase, Rebuild, RegisterState, Tick};
use watch::Watch;

use crate::{
    Crew, Mods,
    crew::Setting,
    events::{self, Realm},
    script::{Birth, Effects},
};

pub fn install(app: &mut App) {
    app.init_resource::<Mods>().register_constant::<Mods>("mods");
    app.init_saved::<Crew>("mod state");
    app.init_resource::<Watch>().add_systems(Phase::Mods, hear_the_tick);
}

/// Starts the scripts of a match that is otherwise ready for its first tick.
pub fn begin(world: &mut World, mods: Mods, seed: u64, persons: Owners) -> Result<()> {
    if mods.packages.is_empty() {
        return Ok(());
    }
    let usual_victory = world.resource::<Terms>().victory;
    world.insert_resource(Crew { usual_victory, ..Crew::new(&mods, Realm::Match, seed, persons)? });
    world.insert_resource(mods);
    with_crew(world, |crew, world| {
        crew.refuel(world);
        crew.tell(world, || events::MatchStart {});
        gates::man(crew, world);
        settle_victory(crew, world);
    });
    world.run_schedule(Rebuild);
    world.run_schedule(Phase::Sight);
    Ok(())
}

/// Compiles the scripts that a loaded match has brought with it.
pub fn resume(world: &mut World) -> Result<()> {
    let mods = world.resource::<Mods>().clone();
    let equipped = with_crew(world, |crew, world| {
        crew.equip(&mods, Realm::Match).map(|()| gates::man(crew, world))
    });
    equipped.unwrap_or_else(|| {
        mods.packages.is_empty().then_some(()).ok_or(anyhow!("its mods have no state"))
    })
}

pub fn before_tick(world: &mut World) {
    with_crew(world, |crew, world| {
        crew.tidings.clear();
        crew.refuel(world);
        settle_victory(crew, world);
        let watch = Watch::begin(crew, world);
        world.insert_resource(watch);
    });
}

/// A game mode that has been disabled must not leave a match that nobody can win.
fn settle_victory(crew: &Crew, world: &mut World) {
    let mods = crew.kit.packages.iter().zip(&crew.standings);
    let mut modes = mods.filter(|(package, _)| package.manifest.own_victory).peekable();
    if modes.peek().is_some() {
        let running = modes.any(|(_, standing)| standing.fault.is_none());
        world.resource_mut::<Terms>().victory =
            if running { Victory::Scripted } else { crew.usual_victory };
    }
}

fn hear_the_tick(world: &mut World) {
    with_crew(world, |crew, world| {
        notices::catch_up(crew, world);
        let (tick, rate) = (world.resource::<Tick>().0, world.resource::<Rules>().ticks_per_second);
        crew.tell(world, || events::Tick { tick: tick.into() });
        if (tick + 1).is_multiple_of(rate) {
            crew.tell(world, || events::Second { second: ((tick + 1) / rate).into() });
        }
        notices::catch_up(crew, world);
        world.resource_mut::<Watch>().changed = false;
    });
}

/// Tells of defeats and the outcome, which are settled after the mods' own phase.
pub fn after_tick(world: &mut World) {
    with_crew(world, |crew, world| {
        notices::catch_up(crew, world);
        let outcome = *world.resource::<Outcome>();
        if outcome != world.resource::<Watch>().outcome {
            let mut players = world.resource::<Players>().iter();
            let winner = players.find(|(_, it)| outcome == Outcome::Won { team: it.team });
            let winner = winner.map(|(owner, _)| owner);
            drop(players);
            crew.tell(world, || events::MatchEnd { winner });
            notices::catch_up(crew, world);
        }
        // Sight and the indices are past for this tick, and must agree with what a load would make.
        if world.resource::<Watch>().changed {
            world.run_schedule(Rebuild);
        }
    });
}

/// None if the match has no mods.
fn with_crew<T>(world: &mut World, work: impl FnOnce(&mut Crew, &mut World) -> T) -> Option<T> {
    let mut held = world.resource_mut::<Crew>();
    let mut crew = (!held.standings.is_empty()).then(|| std::mem::take(&mut *held))?;
    let outcome = work(&mut crew, world);
    *world.resource_mut::<Crew>() = crew;
    Some(outcome)
}

impl Setting for World {
    fn world(&self) -> Option<&World> {
        Some(self)
    }

    fn commit(&mut self, Effects { births, changes, .. }: Effects) {
        if births.is_empty() && changes.is_empty() {
            return;
        }
        // The ids of those who find no room are used up, so that the rest keep theirs.
        let mut stillborn = Vec::new();
        for Birth { unit, at, count } in births {
            let born = place(self, unit, at, count).len();
            stillborn.extend((born..count).filter_map(|_| Ids::spawn(self, ())));
        }
        stillborn.into_iter().for_each(|(id, _)| Ids::despawn(self, id));
        changes.into_iter().for_each(|change| change(self));
        let mut watch = self.resource_mut::<Watch>();
        (watch.changed, watch.stale) = (true, true);
    }
}
