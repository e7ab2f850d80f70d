use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    Customs, Deposit, Event, Events, Hold, Owner, Players, Position, Rules, Unit, Units, remove,
    spawn, withdraw,
};

/// Who dies in this tick, and at whose hand.
#[derive(Resource, Default)]
pub(crate) struct Fallen(pub Vec<(SimId, Option<Owner>)>);

/// Where the dead lie who can be raised, and until which tick.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Corpses(pub Vec<(Pos, u32)>);

/// Kills a unit at once, with no killer. Call it before `Phase::Sight`.
pub fn kill(world: &mut World, id: SimId) {
    bury(world, id, None);
}

pub(crate) fn bury_the_fallen(world: &mut World) {
    for (id, killer) in std::mem::take(&mut world.resource_mut::<Fallen>().0) {
        bury(world, id, killer);
    }
}

fn bury(world: &mut World, id: SimId, killer: Option<Owner>) {
    let (Some(who), Some(&Position { facing, .. })) = (world.who(id), world.unit(id)) else {
        return;
    };
    if let Some(killer) = killer {
        let dead = 1 + world.unit::<Hold>(id).map_or(0, |hold| hold.passengers.len() as u32);
        let mut players = world.resource_mut::<Players>();
        if players.foes(killer).contains(who.owner) {
            players[killer].score.kills += dead;
        }
        players.get_mut(who.owner).into_iter().for_each(|player| player.score.losses += dead);
    }
    Events::report(world, Event::Died { who, facing, killer });
    let (rules, now) = (world.resource::<Rules>().clone(), world.resource::<Tick>().0);
    let (def, left) = (&rules[who.kind], world.unit::<Deposit>(id).map_or(0, |it| it.left));
    let customs = world.get_resource::<Customs>().copied();
    if customs.is_some_and(|it| (it.dying)(world, who, killer)) {
        withdraw(world, id);
        return;
    }
    remove(world, id);
    if def.corpse > 0 {
        let corpses = &mut world.resource_mut::<Corpses>().into_inner().0;
        corpses.drain(..corpses.iter().take_while(|&&(_, until)| until <= now).count());
        corpses.push((who.at, now + u32::from(def.corpse)));
    }
    if let Some(&kind) =
        def.founded_on.as_deref().filter(|_| left > 0 || def.deposit.iter().any(|it| it.dregs > 0))
        && let Some(uncovered) = spawn(world, Unit { kind, owner: Owner::NEUTRAL }, who.at)
        && let Some(deposit) = world.unit_mut::<Deposit>(uncovered)
    {
        deposit.left = left;
    }
}
