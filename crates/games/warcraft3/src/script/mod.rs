//! The world as a map's JASS script reaches it.
//!
//! The machine is `muster_jass`. `natives` answers its calls, `things` knows what each handle stands
//! for, `events` fires its triggers, and whatever it puts before the eye is state in `shown`.

// A script's reals are `f32`, and meet only operations that IEEE 754 fixes.
#![allow(clippy::float_arithmetic)]

mod alliances;
mod captives;
mod events;
mod fog;
mod food;
pub mod library;
mod native;
mod natives;
mod panels;
mod run;
mod shown;
mod sides;
mod story;
mod things;
mod tweaks;
mod waygates;
mod wounds;

use std::{sync::Arc, time::Duration};

use bevy_app::App;
use bevy_ecs::prelude::*;
pub(crate) use library::Lacks;
use muster_jass::{Cause, Program, State, Vm};
use muster_mechanics::{Shared, Signal};
use muster_sim::{Dice, Frozen, Phase, Rebuild, RegisterState, Tick};
use muster_triggers::Scripted;
use run::Run;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub(crate) use shown::{Air, Appearance, Bolt, Effect, Lens, Move, Quest, Shown, Tag, Words};
pub(crate) use sides::within_limit;
pub(crate) use tweaks::add_tweaks;

use crate::{chart::Chart, space::TICKS};

/// Ticks between two searches for what scripts can no longer reach.
const TIDYING: u32 = 200;

#[derive(Resource, Default)]
enum Machine {
    /// The match has no script, or the machine is out and running.
    #[default]
    Absent,
    /// It has been loaded, and waits for its program.
    Stored(Box<State>),
    Ready(Box<Vm>),
}

impl Serialize for Machine {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Machine::Absent => None,
            Machine::Stored(state) => Some(&**state),
            Machine::Ready(vm) => Some(vm.state()),
        }
        .serialize(out)
    }
}

impl<'de> Deserialize<'de> for Machine {
    fn deserialize<D: Deserializer<'de>>(saved: D) -> Result<Machine, D::Error> {
        Ok(Option::deserialize(saved)?.map_or(Machine::Absent, Machine::Stored))
    }
}

/// What has gone wrong in the script since the match was opened or loaded, each place once.
#[derive(Resource, Default)]
pub(crate) struct Faults(pub Vec<String>);

pub(crate) fn install(app: &mut App) {
    app.init_saved::<Machine>("jass");
    app.init_saved::<things::Things>("handles");
    app.init_saved::<events::Listeners>("listeners");
    app.init_saved::<sides::Sides>("sides");
    app.init_saved::<fog::Fog>("fog modifiers");
    app.init_saved::<wounds::Wounds>("scripted wounds");
    app.init_saved::<natives::orders::Postponed>("postponed orders");
    app.init_saved::<Shown>("shown");
    app.init_saved::<Frozen>("frozen");
    app.register_component::<Appearance>("appearance")
        .register_component::<tweaks::Tweaks>("tweaks");
    app.register_component::<waygates::Waygate>("waygate")
        .register_component::<captives::Captive>("captive")
        .register_component::<tweaks::Ghostly>("ghostly");
    app.init_resource::<Faults>()
        .init_resource::<events::Backlog>()
        .init_resource::<run::Failure>();
    app.add_systems(Rebuild, (wake, food::amend_census).chain().after(Shared));
    app.add_systems(Phase::Sight, food::amend_census.after(Shared));
    app.add_systems(
        Phase::Movement,
        tweaks::let_ghosts_through.after(crate::world::Wrecking).before(Shared),
    );
    app.add_systems(
        Phase::Commands,
        events::overhear_commands.before(Shared).before(crate::world::Aiming),
    );
    app.add_systems(
        Phase::Movement,
        (wounds::deal_wounds, waygates::carry_through, captives::rescue).chain().after(Shared),
    );
    app.add_systems(Phase::Scripts, take_turn.after(Scripted));
}

pub(crate) fn is_running(world: &World) -> bool {
    !matches!(world.resource::<Machine>(), Machine::Absent)
}

/// Whether a signal could matter to the script.
pub(crate) fn heeds(world: &World, signal: &Signal) -> bool {
    match signal {
        Signal::Said(_) => world.resource::<events::Listeners>().hears_chat(),
        Signal::Skipped => world.resource::<events::Listeners>().hears_escape(),
        Signal::Selected(_) => is_running(world) && !world.resource::<Chart>().lobby.is_melee,
        Signal::Pressed(_) => true,
    }
}

/// Runs `config` and `main`.
pub(crate) fn begin(world: &mut World, program: Arc<Program>) {
    let seed = world.resource_mut::<Dice>().below(u32::MAX);
    let vm = Vm::new(program.clone(), natives::names(), seed.into());
    world.insert_resource(Machine::Ready(Box::new(vm)));
    with_machine(world, |run| {
        sides::seat(run);
        run.script(|vm, host| vm.initialise(host));
        for name in library::ENTRY_POINTS {
            let function = program.function(name).unwrap_or_default();
            run.script(|vm, host| vm.spawn(host, function, &[]));
            sides::leave_lobby(run.world);
        }
        events::raise_reported(run);
    });
    fog::lift(world);
    // A loaded match would not hear them again in its first tick.
    world.insert_resource(crate::abilities::Happenings::default());
    events::end_tick(world);
}

fn wake(world: &mut World) {
    let Some(chart) = world.get_resource::<Chart>().cloned() else { return };
    story::quote(world, &chart);
    let machine = world.resource_mut::<Machine>().into_inner();
    *machine = match (std::mem::take(machine), chart.script.program()) {
        (Machine::Stored(state), Some(program)) => Vm::restore(program, natives::names(), *state)
            .inspect_err(|error| log::warn!("the script stops: {error}"))
            .map_or(Machine::Absent, |vm| Machine::Ready(Box::new(vm))),
        (other, _) => other,
    };
}

fn with_machine(world: &mut World, act: impl FnOnce(&mut Run)) {
    let Machine::Ready(mut vm) = std::mem::take(&mut *world.resource_mut::<Machine>()) else {
        return;
    };
    act(&mut Run { world, vm: &mut vm });
    // Natives that we lack were listed when the map was opened.
    for fault in vm.take_faults().iter().filter(|it| !matches!(it.cause, Cause::MissingNative(_))) {
        run::complain(world, &fault.to_string());
    }
    world.insert_resource(Machine::Ready(vm));
}

fn take_turn(world: &mut World) {
    let now = *world.resource::<Tick>();
    with_machine(world, |run| {
        story::age(run, now.0);
        events::raise_reported(run);
        natives::orders::issue_postponed(run);
        run.script(|vm, host| vm.advance(host, Duration::from_secs(1) / TICKS));
        events::raise_watched(run);
        events::raise_reported(run);
        fog::lift(run.world);
        sides::reveal_the_crippled(run.world);
        panels::time_dialogs(run);
        if now.every(TIDYING) {
            things::tidy(run);
            events::tidy(run);
        }
    });
    events::end_tick(world);
}
