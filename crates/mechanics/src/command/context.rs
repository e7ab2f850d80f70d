use bevy_ecs::prelude::*;
use muster_sim::SimId;

use super::{can_obey, check::known};
use crate::{
    Customs, Health, Order, Players, Rules, Site, Source, Stats, Target, Units, Vision, Worker,
    rules::Aim,
};

/// The order that a unit takes from a plain click on a target, or from a rally point.
pub fn context_order(world: &World, id: SimId, target: Target) -> Option<Order> {
    let (rules, who) = (world.resource::<Rules>(), world.who(id)?);
    let fitting = match target {
        Target::Ground(at) => {
            let vision = Vision::of(world, who.owner);
            let tile = vision.tile(world.resource(), world.resource(), at.cell())?;
            let wooded = tile.wood > 0 && vision.explored(at.cell());
            vec![wooded.then_some(Order::Gather(Source::Tree(at.cell()))), Some(Order::Move(at))]
        }
        Target::Unit(other) => {
            let (unit, at) = known(world, who.owner, other)?;
            let def = &rules[unit.kind];
            let hostile = world.resource::<Players>().foes(who.owner).contains(unit.owner);
            let site = world.unit::<Site>(other).is_some();
            let full = world.unit::<Stats>(other).map_or(0, |stats| stats.health);
            let hurt = world.unit::<Health>(other).is_some_and(|it| it.now < full);
            let load = world.unit::<Worker>(id).and_then(|worker| worker.load);
            let takes_load = unit.owner == who.owner
                && !site
                && load.is_some_and(|load| def.accepts(load.resource));
            let quarry = hostile || def.ownerless && !site;
            let mut spells = rules[who.kind].abilities.iter().map(|ability| &**ability);
            let charge = spells.find(|&&it| rules[it].aim == Aim::Contact && rules[it].suits(def));
            vec![
                charge.filter(|_| quarry).map(|&ability| Order::Cast { ability, target }),
                quarry.then_some(Order::Attack(other)),
                Some(Order::Gather(Source::Deposit(other))),
                takes_load.then_some(Order::Return),
                Some(Order::Board(other)),
                (if site { !def.grows } else { hurt }).then_some(Order::Repair(other)),
                (!hostile && !def.is_building()).then_some(Order::Follow(other)),
                Some(Order::Move(at)),
            ]
        }
    };
    let custom = world.get_resource::<Customs>().and_then(|it| (it.context)(world, who, target));
    custom
        .into_iter()
        .chain(fitting.into_iter().flatten())
        .find(|&order| can_obey(world, id, order).is_ok())
}
