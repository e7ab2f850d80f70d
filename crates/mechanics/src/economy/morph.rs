//! Units that become others inside a shell, such as an egg.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    Event, Events, Order, Players, Producer, Routes, Rules, Unit, Units, Who, assign, kill,
    relocate,
    rules::{Kind, MorphDef},
    transform,
    unit::in_id_order,
    vitality::bring_to_life,
};

/// A shell, and what it turns back into if its work is cancelled. With nothing, it dies.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Morphing(Option<Kind>);

pub(super) fn enter_shell(world: &mut World, who: Who, morph: &MorphDef) -> Option<()> {
    assign(world, who.id, Order::Stop.into(), false);
    transform(world, who.id, *morph.shell)?;
    world.attach(who.id, Morphing(morph.reverts.then_some(who.kind)));
    Events::report(world, Event::Morphed { who: world.who(who.id)?, from: who.id, shell: true });
    Some(())
}

fn leave_shell(world: &mut World, id: SimId, kind: Kind) -> Option<Who> {
    transform(world, id, kind)?;
    world.detach::<Morphing>(id);
    let (at, mover) = (world.who(id)?.at, world.resource::<Rules>()[kind].mover());
    relocate(world, id, world.resource::<Routes>().nearest_fit(mover, at).unwrap_or(at));
    world.who(id)
}

pub(super) fn hatch(world: &mut World, id: SimId, kind: Kind, morph: &MorphDef) -> Option<()> {
    let first = leave_shell(world, id, kind)?;
    let def = &world.resource::<Rules>()[kind];
    let beside = first.at + Pos::new(2 * def.radius(), 0);
    let at = if world.resource::<Routes>().fits(def.mover(), beside) { beside } else { first.at };
    let unit = Unit { kind, owner: first.owner };
    let others: Vec<_> = (1..morph.brood).filter_map(|_| bring_to_life(world, unit, at)).collect();
    for born in [id].into_iter().chain(others) {
        let who = world.who(born)?;
        world.resource_mut::<Players>().get_mut(who.owner)?.score.trained += 1;
        Events::report(world, Event::Morphed { who, from: id, shell: false });
        Events::report(world, Event::Trained(who));
    }
    Some(())
}

pub(crate) fn break_idle_shells(
    world: &mut World,
    shells: &mut QueryState<&SimId, With<Morphing>>,
) {
    for id in in_id_order(world, shells) {
        if world.unit::<Producer>(id).is_some_and(|it| !it.queue.is_empty()) {
            continue;
        }
        match world.unit::<Morphing>(id).and_then(|it| it.0) {
            Some(kind) => {
                let back = leave_shell(world, id, kind).map(|who| Event::Morphed {
                    who,
                    from: id,
                    shell: false,
                });
                world.resource_mut::<Events>().0.extend(back);
            }
            None => kill(world, id),
        }
    }
}
