use bevy_ecs::prelude::*;
use muster_sim::SimId;

use super::{Action, Cheat, Command, backlog, can_obey, check::known};
use crate::{
    Customs, Event, Events, Order, Orders, Players, Producer, Rules, Site, Source, Target, Units,
    defeat, diplomacy, economy::site, kill, movement::formation, order::assign, place, price_for,
    rules::Aim,
};

pub(crate) fn obey_commands(world: &mut World) {
    for command in backlog::take_due(world) {
        let owner = command.owner;
        match crate::gate::admit_command(world, command) {
            Ok(admitted) => admitted.into_iter().for_each(|command| obey(world, command)),
            Err(why) => Events::report(world, Event::Refused { owner, why }),
        }
    }
}

fn obey(world: &mut World, Command { owner, action }: Command) {
    match action {
        Action::Order { units, order, queued } => order_units(world, units, order, queued),
        Action::Produce { at, item } => {
            let price = price_for(world, owner, item);
            world.resource_mut::<Players>()[owner].stock -= price;
            producer(world, at).queue.push_back(item);
        }
        Action::Cancel { at, .. } if world.unit::<Site>(at).is_some() => {
            site::abandon(world, at);
        }
        Action::Cancel { at, index } => {
            if let Some(item) = producer(world, at).cancel(index.into()) {
                let price = price_for(world, owner, item);
                world.resource_mut::<Players>()[owner].stock += price;
            }
        }
        Action::Rally { at, target } => {
            producer(world, at).rally = Some(target).filter(|&target| target != Target::Unit(at));
        }
        Action::Ally { with, on } => {
            let change = if on { diplomacy::offer_alliance } else { diplomacy::end_alliance };
            change(&mut world.resource_mut(), owner, with);
            Events::report(world, Event::Overture { from: owner, to: with, friendly: on });
        }
        Action::ShareVision { with, on } => {
            let informers = &mut world.resource_mut::<Players>().into_inner()[with].informers;
            informers.set(crate::Owners::of(owner), on);
        }
        Action::Gift { to, stock } => {
            let mut players = world.resource_mut::<Players>();
            players[owner].stock -= stock;
            players[to].stock += stock;
            Events::report(world, Event::Gift { from: owner, to, stock });
        }
        Action::Delegate(on) => Events::report(world, Event::Delegated { owner, on }),
        Action::Mod { .. } => {}
        Action::Deed(deed) => (world.resource::<Customs>().obey)(world, owner, deed),
        Action::Signal(signal) => Events::report(world, Event::Signal { owner, signal }),
        Action::Surrender => defeat(world, owner),
        Action::Cheat(Cheat::Grant(stock)) => world.resource_mut::<Players>()[owner].stock += stock,
        Action::Cheat(Cheat::Reveal) => world.resource_mut::<Players>()[owner].sees_all ^= true,
        Action::Cheat(Cheat::Spawn { unit, at, count }) => {
            place(world, unit, at, count.into());
        }
        Action::Cheat(Cheat::Kill(id)) => kill(world, id),
    }
}

fn producer(world: &mut World, id: SimId) -> &mut Producer {
    world.unit_mut(id).expect("the command was checked")
}

/// Gives a well-formed order to those of the units that can obey it. Scripts call this directly.
pub fn order_units(world: &mut World, mut units: Vec<SimId>, order: Order, queued: bool) {
    units.sort_unstable();
    units.dedup();
    units.retain(|&id| can_obey(world, id, order).is_ok());
    let Some(owner) = units.first().and_then(|&id| world.who(id)).map(|who| who.owner) else {
        return;
    };
    let aim = order.target().and_then(|target| match target {
        Target::Ground(at) => Some(at),
        Target::Unit(id) => known(world, owner, id).map(|(_, at)| at),
    });
    // A remembered building may be gone, which its attackers must go there to find out.
    let order = match (order, aim) {
        (Order::Attack(id), Some(at)) if world.who(id).is_none() => Order::AttackMove(at),
        (Order::Gather(Source::Deposit(id)), Some(at)) if world.who(id).is_none() => {
            Order::Move(at)
        }
        _ => order,
    };
    let one_suffices = match order {
        Order::Cast { ability, .. } => world.resource::<Rules>()[ability].aim == Aim::Afar,
        _ => matches!(order, Order::Build { .. }),
    };
    if let Some(aim) = aim.filter(|_| one_suffices) {
        let aptness = |&id: &SimId| {
            let doing = world.unit::<Orders>(id).map(|orders| orders.current.order);
            let busy =
                matches!(doing, Some(Order::Build { .. } | Order::Repair(_) | Order::Cast { .. }));
            (busy, world.who(id).map(|who| who.at.distance(aim)))
        };
        units = units.into_iter().min_by_key(aptness).into_iter().collect();
    }
    for (id, task) in formation::tasks(world, &units, order) {
        assign(world, id, task, queued);
    }
}
