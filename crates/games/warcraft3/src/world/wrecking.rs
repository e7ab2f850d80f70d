//! Attacks on destructables. They are no units, so an order names only the ground that they stand on.

use bevy_ecs::prelude::*;
use muster_math::{Angle, CELL};
use muster_mechanics::{
    Action, Attacker, Event, Events, Inbox, Order, Orders, Position, Rules, Stats, Units, assign,
    check, in_id_order,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{Destructables, hurt};
use crate::{data::Catalog, rulebook};

/// The destructable that a unit has been sent to break.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wrecker(u32);

/// Sets a unit on a destructable if its weapons can harm that, and otherwise takes it off any.
pub fn set_wrecker(world: &mut World, id: SimId, target: Option<u32>) -> Option<()> {
    let (catalog, who) = (world.resource::<Catalog>(), world.who(id)?);
    let unit = catalog.unit(rulebook::id_of(world.resource::<Rules>(), who.kind));
    let can_harm = |number: &u32| {
        let it = world.resource::<Destructables>().get(*number).filter(|it| !it.invulnerable);
        let mut sorts = it.into_iter().flat_map(|it| catalog.destructable(it.id).list("targType"));
        sorts.any(|sort| unit.lists("targs1", sort) || unit.lists("targs2", sort) && sort != "tree")
    };
    let target = target.filter(can_harm).filter(|_| world.unit::<Attacker>(id).is_some());
    let mut unit = world.unit_entity(id)?;
    match target {
        Some(number) => unit.insert(Wrecker(number)),
        None => unit.remove::<Wrecker>(),
    };
    Some(())
}

/// A plain click breaks only what can be selected, as gates and crates can.
pub(super) fn take_aim(world: &mut World) {
    let commands = world.resource::<Inbox>().0.iter();
    let aims = commands.filter_map(|command| {
        let Action::Order { ref units, order, queued: false } = command.action else { return None };
        let all = world.resource::<Destructables>();
        let is_selectable = |&it: &u32| {
            all.get(it).is_some_and(|it| {
                world.resource::<Catalog>().destructable(it.id).flag("selectable")
            })
        };
        let target = match order {
            Order::AttackMove(at) => all.standing_on(at.cell()),
            Order::Move(at) => all.standing_on(at.cell()).filter(is_selectable),
            _ => None,
        };
        let matters =
            target.is_some() || units.iter().any(|&id| world.unit::<Wrecker>(id).is_some());
        (matters && check(world, command).is_ok()).then(|| (units.clone(), target))
    });
    for (units, target) in aims.collect::<Vec<_>>() {
        units.into_iter().for_each(|id| _ = set_wrecker(world, id, target));
    }
}

pub(super) fn wreck(world: &mut World, wreckers: &mut QueryState<&SimId, With<Wrecker>>) {
    for id in in_id_order(world, wreckers) {
        if strike(world, id).is_none() {
            set_wrecker(world, id, None);
        }
    }
}

/// Gives nothing once there is no more to do.
fn strike(world: &mut World, id: SimId) -> Option<()> {
    let (who, Wrecker(number), stats) =
        (world.who(id)?, *world.unit(id)?, *world.unit::<Stats>(id)?);
    let all = world.resource::<Destructables>();
    let edge = all.get(number).filter(|it| it.stands()).and(all.edge_toward(number, who.at))?;
    let (attacker, is_idle) = (*world.unit::<Attacker>(id)?, world.unit::<Orders>(id)?.is_idle());
    if attacker.target.is_some() || stats.flags.disarmed {
        return Some(());
    } else if !who
        .at
        .within(stats.range + world.resource::<Rules>()[who.kind].radius() + CELL / 2, edge)
    {
        return if is_idle {
            assign(world, id, Order::AttackMove(edge).into(), false)
        } else {
            Some(())
        };
    }
    assign(world, id, Order::Stop.into(), false);
    world.unit_mut::<Position>(id)?.facing = Angle::of(edge - who.at);
    if attacker.cooldown == 0 {
        world.unit_mut::<Attacker>(id)?.cooldown = stats.cooldown;
        Events::report(world, Event::Struck(who));
        hurt(world, number, stats.damage.max(1))?;
    }
    Some(())
}
